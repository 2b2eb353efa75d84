"""This package holds what is particular to molecules and their captions."""
