"""The metrics score the texts of any system, ours or a baseline."""
