"""From requests to token sequences: sampling, constraints and reranking."""
