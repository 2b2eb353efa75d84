"""These modules turn a molecule into a model's input and its caption into tokens. Neither needs RDKit."""
