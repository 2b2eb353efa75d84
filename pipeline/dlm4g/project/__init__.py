"""This package makes workspaces and runs experiments in them. Only it and the command line know of DVC."""
