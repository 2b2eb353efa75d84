"""Turning the phrasebook into a glossary, and into the examples from which a model learns to word and to join."""
