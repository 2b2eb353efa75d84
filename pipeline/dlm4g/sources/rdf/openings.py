"""These patterns tell linked data from other JSON, XML and TSV by a file's first bytes."""

WIKIBASE_JSON = (
    rb'[\[{].*(?:"entities"\s*:\s*\{\s*"[QP]\d+"\s*:|"mainsnak"\s*:'
    rb'|"(?:labels|aliases|descriptions)"\s*:\s*\{\s*"[\w-]+"\s*:\s*\[?\s*\{\s*"(?:language|value)")'
)
SPARQL_JSON = rb'\{\s*(?:"head"\s*:\s*\{[^{}]*(?:"vars"\s*:|\}\s*,\s*"boolean")|"results"\s*:\s*\{[^{}]*"bindings"\s*:)'
SPARQL_XML = rb"(?:<[?!].*)?<sparql[\s>]"
# A table with KGTK's header is KGTK's if it also has lifted labels, typed cells or Wikidata's ids.
KGTK = (
    rb"(?=(?:[^\n]*\t)?node1\t)(?=[^\n]*\tnode2\s)(?=(?:[^\n]*\t)?(?:label|relation|predicate|relationship)\s)"
    rb"(?:[^\n]*;label\s|.*(?:'@[a-z]{2}|\t\^[-+]?\d|\tP\d+\t))"
)
