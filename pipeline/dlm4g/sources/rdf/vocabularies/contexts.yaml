# The remote JSON-LD contexts that are known without a network. Each holds what is needed to read a document.
schema.org:
  address: '(?i)(https?://)?([\w-]+\.)?schema\.org(/|/docs/jsonldcontext\.json(ld)?)?'
  context:
    "@vocab": http://schema.org/
    id: "@id"
    type: "@type"
    schema: http://schema.org/
    rdf: http://www.w3.org/1999/02/22-rdf-syntax-ns#
    rdfs: http://www.w3.org/2000/01/rdf-schema#
    owl: http://www.w3.org/2002/07/owl#
    xsd: http://www.w3.org/2001/XMLSchema#
    skos: http://www.w3.org/2004/02/skos/core#
    foaf: http://xmlns.com/foaf/0.1/
    dc: http://purl.org/dc/elements/1.1/
    dct: http://purl.org/dc/terms/
    dcterms: http://purl.org/dc/terms/
