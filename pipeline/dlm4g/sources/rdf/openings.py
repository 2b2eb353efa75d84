"""These patterns tell linked data from other JSON and XML by a file's first bytes."""

WIKIBASE_JSON = (
    rb'[\[{].*(?:"entities"\s*:\s*\{\s*"[QP]\d+"\s*:|"mainsnak"\s*:'
    rb'|"(?:labels|aliases|descriptions)"\s*:\s*\{\s*"[\w-]+"\s*:\s*\[?\s*\{\s*"(?:language|value)")'
)
SPARQL_JSON = rb'\{\s*(?:"head"\s*:\s*\{[^{}]*(?:"vars"\s*:|\}\s*,\s*"boolean")|"results"\s*:\s*\{[^{}]*"bindings"\s*:)'
SPARQL_XML = rb"(?:<[?!].*)?<sparql[\s>]"
