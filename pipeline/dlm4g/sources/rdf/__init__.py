"""Readers of RDF, in every syntax that rdflib parses."""
