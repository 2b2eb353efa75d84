"""Scores for any system's texts."""
