"""These modules read RDF as Turtle, TriG, N-Triples, N-Quads, JSON-LD or RDF/XML."""
