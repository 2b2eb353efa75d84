"""Property graphs have nodes and edges with attributes: Neo4j and Gephi exports, GraphML, node-link JSON, networkx."""
