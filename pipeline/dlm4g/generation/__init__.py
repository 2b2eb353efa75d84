"""The public face of a model, which takes a graph through planning, encoding, decoding and realizing."""
