"""What the methods `words` and `slots` share, since both learn from linked texts: plans, a lexicon and a source."""
