"""These modules read JSON and JSON lines."""
