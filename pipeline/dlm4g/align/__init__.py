"""Alignment: which span of a text names which element of its graph."""
