"""The phrasebook becomes a glossary, and the examples from which the denoiser learns to word a label."""
