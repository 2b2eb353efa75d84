"""The mathematics of the diffusion: tensors in, tensors out."""
