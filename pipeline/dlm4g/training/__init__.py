"""From encoded units to weights. Training knows tokens alone, and nothing of the method that made them."""
