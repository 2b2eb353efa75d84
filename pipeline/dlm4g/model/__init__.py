"""The encoder-decoder that denoises."""
