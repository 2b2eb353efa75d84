"""What a model reads of a molecule, and the tokens of its caption. Neither needs RDKit."""
