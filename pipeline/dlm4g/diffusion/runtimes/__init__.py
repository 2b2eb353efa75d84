"""A denoiser runs in PyTorch or, on a CPU and without PyTorch, in ONNX Runtime."""
