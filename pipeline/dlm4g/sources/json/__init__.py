"""Readers of JSON and JSON lines."""
