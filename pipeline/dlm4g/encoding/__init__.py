"""From planned sentences to model inputs, and from texts to tokens."""
