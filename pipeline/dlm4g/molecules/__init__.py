"""All that is particular to molecules and their captions."""
