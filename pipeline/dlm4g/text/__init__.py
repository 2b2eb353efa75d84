"""Between graphs, token ids and readable text."""
