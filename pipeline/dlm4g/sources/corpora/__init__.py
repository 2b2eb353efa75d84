"""Training corpora: how each is fetched or drawn, read from its published format, and made into the corpus table."""
