# What the terms of the common vocabularies mean. A term that is not here is said by its label, or by its IRI's end.

# Each prefix has one or more namespaces. http and https are alike.
prefixes:
  rdf: http://www.w3.org/1999/02/22-rdf-syntax-ns#
  rdfs: http://www.w3.org/2000/01/rdf-schema#
  owl: http://www.w3.org/2002/07/owl#
  xsd: http://www.w3.org/2001/XMLSchema#
  skos: http://www.w3.org/2004/02/skos/core#
  skosxl: http://www.w3.org/2008/05/skos-xl#
  foaf: http://xmlns.com/foaf/0.1/
  dc: http://purl.org/dc/elements/1.1/
  dct: http://purl.org/dc/terms/
  schema: http://schema.org/
  vcard: http://www.w3.org/2006/vcard/ns#
  prov: http://www.w3.org/ns/prov#
  geo: http://www.w3.org/2003/01/geo/wgs84_pos#
  geosparql: http://www.opengis.net/ont/geosparql#
  qudt: http://qudt.org/schema/qudt/
  unit: http://qudt.org/vocab/unit/
  crm: http://www.cidoc-crm.org/cidoc-crm/ http://erlangen-crm.org/current/
  obo: http://purl.obolibrary.org/obo/
  oio: http://www.geneontology.org/formats/oboInOwl#
  vs: http://www.w3.org/2003/06/sw-vocab-status/ns#
  vann: http://purl.org/vocab/vann/
  dbr: http://dbpedia.org/resource/
  dbo: http://dbpedia.org/ontology/
  dbp: http://dbpedia.org/property/
  dbt: http://dbpedia.org/datatype/
  yago: http://dbpedia.org/class/yago/
  wd: http://www.wikidata.org/entity/
  wdt: http://www.wikidata.org/prop/direct/
  wikibase: http://wikiba.se/ontology# http://wikiba.se/ontology-beta#
# A table's cell may use these too.
other prefixes:
  dcterms: http://purl.org/dc/terms/
  sdo: http://schema.org/
  dbpedia: http://dbpedia.org/resource/
  ex: http://example.org/

# The part of a local name that only numbers the term.
numbering:
  crm: '^[EP]\d+[a-z]?_'
  yago: '(?<=[a-z])\d{9}$'

# These name a thing, the better first, and are no facts.
labels: [rdfs:label, skos:prefLabel, schema:name, foaf:name, dct:title, dc:title]
# These name a thing that has none of the above. Otherwise they are facts.
fallback labels: [vcard:fn, schema:headline, schema:legalName, skosxl:literalForm]
# Failing those, so do these in any vocabulary, and then a given name with a family name.
own labels: [name, hasName, fullName]
given names: [givenName, givenname, given-name, firstName]
family names: [familyName, family_name, family-name, lastName, surname]

relations:
  rdf:type: is a
  rdfs:subPropertyOf: special case of
  rdfs:seeAlso: related to
  rdfs:member: member
  owl:sameAs: same as
  owl:differentFrom: different from
  owl:inverseOf: inverse of
  owl:equivalentProperty: same as
  skos:altLabel: also known as
  skos:broader: broader concept
  skos:broaderTransitive: broader concept
  skos:broadMatch: broader concept
  skos:narrower: narrower concept
  skos:narrowerTransitive: narrower concept
  skos:narrowMatch: narrower concept
  skos:related: related to
  skos:relatedMatch: related to
  skos:exactMatch: same as
  skos:closeMatch: similar to
  skos:inScheme: part of
  skos:topConceptOf: top concept of
  skos:hasTopConcept: top concept
  skosxl:altLabel: also known as
  foaf:mbox: email address
  foaf:nick: nickname
  foaf:phone: phone number
  foaf:based_near: based near
  foaf:weblog: blog
  foaf:made: creator of
  foaf:maker: creator
  foaf:family_name: family name
  foaf:givenname: given name
  dct:created: date created
  dct:issued: date issued
  dct:modified: date modified
  dct:available: date available
  dct:valid: period of validity
  dct:alternative: also known as
  dct:spatial: spatial coverage
  dct:temporal: temporal coverage
  dct:relation: related to
  dc:relation: related to
  schema:alternateName: also known as
  schema:sameAs: same as
  schema:inLanguage: language
  schema:addressLocality: locality
  schema:addressRegion: region
  schema:addressCountry: country
  schema:recipeIngredient: ingredient
  schema:itemListElement: item
  vcard:fn: full name
  vcard:hasEmail: email address
  vcard:hasTelephone: phone number
  vcard:bday: birth date
  geo:lat: latitude
  geo:long: longitude
  geo:alt: altitude
  geosparql:asWKT: coordinates
  crm:consists_of: made of
  crm:has_current_owner: current owner
  crm:has_type: type
  crm:has_note: note
  obo:IAO_0000115: definition
  obo:IAO_0000118: also known as
  obo:IAO_0000112: example
  obo:BFO_0000050: part of
  obo:BFO_0000051: has part
  oio:hasExactSynonym: also known as
  oio:hasRelatedSynonym: related term
  oio:hasBroadSynonym: broader term
  oio:hasNarrowSynonym: narrower term

# The noun for an unnamed thing that a predicate leads to: "the offer of the kettle".
roles:
  schema:offers: offer
  schema:geo: position
  schema:recipeInstructions: step
  schema:step: step
  schema:itemListElement: item
  crm:was_produced_by: production
  crm:was_created_by: creation
  crm:was_born: birth
  crm:died_in: death
  crm:has_time-span: time span
  crm:has_dimension: dimension
  crm:is_identified_by: identifier
# A relation that matches this is no noun, so nothing can be named "the ... of" after it.
verbs: >-
  ^(is|was|are|were|can|knows|likes|loves|owns|uses|contains|includes|requires|wrote|made)\b
  | \b(about|as|at|by|for|from|in|into|near|of|on|to|with)$

# An amount takes the first of the units that stands beside it.
amounts:
  schema:value: [schema:unitText, schema:unitCode, schema:currency]
  schema:minValue: [schema:unitText, schema:unitCode, schema:currency]
  schema:maxValue: [schema:unitText, schema:unitCode, schema:currency]
  schema:price: [schema:priceCurrency]
  schema:lowPrice: [schema:priceCurrency]
  schema:highPrice: [schema:priceCurrency]
  schema:minPrice: [schema:priceCurrency]
  schema:maxPrice: [schema:priceCurrency]
  qudt:numericValue: [qudt:unit, qudt:hasUnit]
  qudt:value: [qudt:unit, qudt:hasUnit]
  crm:has_value: [crm:has_unit]
  rdf:value: [qudt:unit, qudt:hasUnit, schema:unitText, schema:unitCode]
# An unnamed node that holds only one of these is replaced by it.
values: schema:value schema:price schema:text qudt:numericValue qudt:value crm:has_value rdf:value vcard:hasValue
# The predicate that leads to such a value, where the one that led to its node would be wrong.
value predicates:
  schema:offers: schema:price
  schema:priceSpecification: schema:price

# The values of these are in the file's order, even where no list holds them.
ordered: schema:recipeInstructions schema:step schema:itemListElement schema:track

# These give the parts of the statement that a node stands for.
annotations: {
  owl:annotatedSource: subject, owl:annotatedProperty: predicate, owl:annotatedTarget: value,
  rdf:subject: subject, rdf:predicate: predicate, rdf:object: value,
}
# The name of a file's only graph is said if it matches this, since it then dates or doubts the statements.
telling graphs: >-
  (?i)(?<!\d)(1[89]|20)\d\d(?!\d) | refut | false | disput | retract | reject | deprecat | cancel | hypothe | draft
  | propos | planned | former | rumou?r | alleg | unverif | unconfirm | obsolete | delet | fiction

# These date the fact that a node such as schema.org's Role stands for.
spans: {schema:startDate: start, schema:endDate: end}

# A text under one of schema.org's properties with such a name may be an ISO date or duration.
times: (?i)date|time|duration|valid|period

# These are about the file or its upkeep, and not about its things.
bookkeeping: >-
  ^(owl:(imports|versionIRI|versionInfo|priorVersion|backwardCompatibleWith|incompatibleWith)
  | rdfs:isDefinedBy | skos:(hiddenLabel|changeNote|editorialNote) | foaf:mbox_sha1sum | vs:.* | vann:.*
  | db[op]:wikiPage.* | oio:(id|hasDbXref|hasOBONamespace|hasAlternativeId|inSubset|created_by|creation_date)
  | obo:IAO_0000(114|116|117|119|412) | schema:(potentialAction|mainEntityOfPage))$
media: foaf:depiction foaf:img foaf:thumbnail foaf:logo dbo:thumbnail schema:image schema:logo schema:thumbnailUrl
# These are bookkeeping if they lead out of the file.
links: >-
  owl:sameAs owl:equivalentClass owl:equivalentProperty rdfs:seeAlso schema:sameAs skos:exactMatch skos:closeMatch
  skos:relatedMatch skos:broadMatch skos:narrowMatch prov:wasDerivedFrom foaf:isPrimaryTopicOf

# To be of one of these types is a declaration, and no fact.
class types: owl:Class rdfs:Class owl:DeprecatedClass
declarations: >-
  owl:Class rdfs:Class rdfs:Datatype rdfs:Resource rdf:Property rdf:List owl:NamedIndividual owl:ObjectProperty
  owl:DatatypeProperty owl:AnnotationProperty owl:OntologyProperty skos:Concept skosxl:Label
empty types: ^(yago:Yago.*|Q\d+|[Tt]hing)$
# DBpedia's YAGO types without a number are Wikipedia's categories, such as BridgesInNorway.
categories: ^https?://dbpedia\.org/class/yago/(?:Wikicat)?(?!.*[a-z]\d{9}$)(.+)

# A relation whose last word is one of these leads to a web page, whose address stays whole.
pages: page homepage webpage url website weblog blog
