"""From aligned pairs to weights."""
