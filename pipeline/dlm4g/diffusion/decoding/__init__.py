"""From requests to token sequences: candidates are sampled in batches, and one is chosen."""
