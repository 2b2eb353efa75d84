"""These modules read linked data: RDF, Wikidata's JSON, KGTK, SPARQL results, and RDF's terms in a table's cells."""
