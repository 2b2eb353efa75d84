"""This plumbing shapes no result: it handles files, tables, tensors, progress, processes and resuming."""
