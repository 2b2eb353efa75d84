"""Plumbing that shapes no result: files, tables, tensors, progress, processes and resuming."""
