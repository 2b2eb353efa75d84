"""The readers turn files and Python objects into examples: graphs, with their texts if they have any."""
