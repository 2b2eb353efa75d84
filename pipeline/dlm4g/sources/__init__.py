"""Readers: files in, examples out."""
