"""The cases, the baselines, the metrics and the report."""
