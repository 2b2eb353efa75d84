"""The public face of a model: graphs in, texts out."""
