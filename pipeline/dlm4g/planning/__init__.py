"""Which facts go together, and in what order."""
