"""These modules fetch or draw a training corpus, read its published format, and write the corpus table."""
