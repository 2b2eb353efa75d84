"""This is the mathematics of the diffusion. It takes and returns tensors, and holds no training code."""
