"""Evaluation runs our model and the baselines on the same cases, scores their texts, and writes the report."""
