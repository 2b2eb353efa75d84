"""The denoiser, its schedule, its samplers and the runtimes that run it. They know tokens alone."""
