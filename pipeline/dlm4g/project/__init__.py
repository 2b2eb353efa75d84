"""Workspaces, experiments and ablations. Only this package and the command line know of DVC."""
