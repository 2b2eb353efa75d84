# How the axioms of RDFS and OWL are said.

# The head of "... is a VALUE", for a statement with this predicate.
heads:
  rdfs:subClassOf: Every {}
  owl:equivalentClass: Every {}
  owl:disjointWith: No {}
  rdfs:domain: Every subject of “{}”
  rdfs:range: Every value of “{}”

# The tail of a restriction. {one} and {many} are the class in the singular and the plural, and {some} agrees with {n}.
restrictions:
  owl:someValuesFrom: at least one {one}
  owl:allValuesFrom: only {many}
  owl:qualifiedCardinality: exactly {n} {some}
  owl:minQualifiedCardinality: at least {n} {some}
  owl:maxQualifiedCardinality: at most {n} {some}

# Both ends of the first predicates are classes, and the value of the others is one.
join classes: rdfs:subClassOf owl:equivalentClass owl:disjointWith
lead to classes: >-
  rdfs:domain rdfs:range owl:onClass owl:someValuesFrom owl:allValuesFrom owl:unionOf owl:intersectionOf
  owl:complementOf

# A node with one of these predicates or types, if it is blank, is part of an axiom and no thing.
structure: >-
  owl:onProperty owl:unionOf owl:intersectionOf owl:complementOf owl:oneOf owl:members owl:distinctMembers
  owl:annotatedSource owl:sourceIndividual owl:onDatatype owl:inverseOf owl:Restriction owl:Class rdfs:Datatype
  owl:Axiom xsd:minInclusive xsd:maxInclusive xsd:minExclusive xsd:maxExclusive xsd:pattern xsd:length
  xsd:minLength xsd:maxLength

# These are axioms that no fact can hold.
unsaid: >-
  owl:unionOf owl:intersectionOf owl:complementOf owl:oneOf owl:disjointUnionOf owl:propertyChainAxiom owl:hasKey
  owl:propertyDisjointWith owl:onDatatype owl:withRestrictions owl:onProperty owl:someValuesFrom owl:allValuesFrom
  owl:hasValue
