"""These patterns tell linked data from other JSON, XML and text by a file's first bytes."""

WIKIBASE_JSON = (
    rb'[\[{].*(?:"entities"\s*:\s*\{\s*"[QP]\d+"\s*:|"mainsnak"\s*:'
    rb'|"(?:labels|aliases|descriptions)"\s*:\s*\{\s*"[\w-]+"\s*:\s*\[?\s*\{\s*"(?:language|value)")'
)
SPARQL_JSON = rb'\{\s*(?:"head"\s*:\s*\{[^{}]*(?:"vars"\s*:|\}\s*,\s*"boolean")|"results"\s*:\s*\{[^{}]*"bindings"\s*:)'
SPARQL_XML = rb"(?:<[?!].*)?<sparql[\s>]"
SPARQL_TSV = rb"\?\w+ *(?:\t *\?\w+ *)+\t*[\r\n]"
OWL_XML = rb"(?:<[?!].*)?<(?:\w+:)?Ontology\s"
OWL_TEXT = rb"(?:#[^\n]*+\s*+)*+(?:Prefix|Ontology) ?(?:\(|: +(?:\w*:\s*)?<)"  # the functional and Manchester syntaxes
