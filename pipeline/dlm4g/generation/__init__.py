"""From a graph and a bundle to text."""
