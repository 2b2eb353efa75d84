"""Alignment finds where a text mentions each entity and relation of its graph."""
