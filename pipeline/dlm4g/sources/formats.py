"""A file's ending chooses its reader. Where the ending leaves a choice, the file's first bytes decide."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import PurePath
from typing import IO, Any, NamedTuple

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Example
from dlm4g.sources import molecule_files
from dlm4g.sources.corpora import webnlg
from dlm4g.sources.found import Found
from dlm4g.sources.json import jsonl
from dlm4g.sources.networks import markup
from dlm4g.sources.packed import OPENERS
from dlm4g.sources.rdf import facts, openings, sparql, wikibase_json
from dlm4g.sources.tables import delimited, frames, sheets


class Reader(NamedTuple):
    """A reader works in two steps, so that one process can cut a file while others parse its graphs."""

    cut: Callable[..., Found]  # a file and its name into graphs
    parse: Callable[[Any], Example] = jsonl.example
    has_columns: bool = False  # `cut` takes the user's choice of columns too


XML, JSON = Reader(webnlg.entries, webnlg.example), Reader(jsonl.items, has_columns=True)
DELIMITED, GRAPHML = Reader(delimited.read, has_columns=True), Reader(markup.read, has_columns=True)
TURTLE, JSON_LD, RDF_XML = (Reader(partial(facts.read, syntax)) for syntax in ("trig", "json-ld", "xml"))
SPARQL_JSON, SPARQL_XML = (Reader(partial(sparql.read, syntax), has_columns=True) for syntax in ("json", "xml"))
PARQUET = Reader(frames.parquet, has_columns=True)
READERS = {
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), JSON),
    **dict.fromkeys((".csv", ".tsv", ".tab", ".psv", ".txt"), DELIMITED),
    **dict.fromkeys((".graphml", ".gexf"), GRAPHML),
    **dict.fromkeys((".xlsx", ".xlsm"), Reader(sheets.workbook, has_columns=True)),
    **dict.fromkeys((".ttl", ".trig"), TURTLE),
    **dict.fromkeys((".rdf", ".owl"), RDF_XML),
    **dict.fromkeys((".smi", ".smiles"), Reader(molecule_files.lines)),
    **dict.fromkeys((".sdf", ".sd", ".mol"), Reader(molecule_files.sdf)),
    **dict.fromkeys((".nt", ".ntriples"), Reader(partial(facts.read, "nt"))),
    **dict.fromkeys((".nq", ".nquads"), Reader(partial(facts.read, "nquads"))),
    ".n3": Reader(partial(facts.read, "n3")),
    ".srj": SPARQL_JSON,
    ".srx": SPARQL_XML,
    ".jsonld": JSON_LD,
    ".parquet": PARQUET,
    ".xml": XML,
}
# TekGen's .tsv files, for one, hold JSON lines.
UNSURE = ("", ".txt", ".tsv", ".json", ".xml", ".owl")
GML = ".gml"  # some programs save GraphML under this ending, which is that of two other formats
_GRAPHML = rb"(?:<[?!].*)?<(?:graphml|gexf)[\s>]"
LINES = ((openings.WIKIBASE_JSON, Reader(wikibase_json.read)),)  # what JSON lines may also hold
OPENINGS = (
    (rb"PK\x03\x04", READERS[".xlsx"]),
    (rb"PAR1", PARQUET),
    (rb'[\[{].*"@(?:context|graph|id)"\s*:', JSON_LD),
    *LINES,
    (openings.SPARQL_JSON, SPARQL_JSON),
    (openings.SPARQL_XML, SPARQL_XML),
    (rb'\{\s*"|\[\s*[\[\]{"]', JSON),
    (rb"<(?:\?xml|[!\w]).*<?(?:\w+:)?RDF\s+xml", RDF_XML),
    (openings.OWL_XML, Reader(partial(facts.refuse, "OWL/XML"))),
    (openings.OWL_TEXT, Reader(partial(facts.refuse, "OWL's functional or Manchester syntax"))),
    (openings.SPARQL_TSV, Reader(sparql.read_tsv, has_columns=True)),
    (_GRAPHML, GRAPHML),
    (rb"<(?:\?xml|!|benchmark|entr)", XML),
    (rb"(?:#[^\n]*+\s*+)*+(?:@prefix|@base|(?i:prefix\s+\S*:|base)\s*<|(?:<[^\s<>]*>|_:\S+)\s+(?:<|a\s))", TURTLE),
    (rb"[^|]*\d +V[23]000\s", READERS[".sdf"]),
    (
        rb"(?:(?:\[[^\s\]]*\]?|Cl|Br|[-BCNOPSFIbcnops\d()=#%./\\])++(?:[ \t][^\t|,;\n]*+)?(?:\s*\n|\Z))++\Z",
        READERS[".smi"],
    ),
)


def ending(path: PurePath) -> str:
    """Return the file's suffix in lower case, ignoring a final one such as `.gz`."""
    return (PurePath(path.stem) if path.suffix.lower() in OPENERS else path).suffix.lower()


def reader(path: PurePath, file: IO[bytes]) -> Reader:
    """Choose the reader for a file, and leave the file at its start."""
    start = file.read(4096).removeprefix(b"\xef\xbb\xbf").lstrip()
    file.seek(0)
    if ending(path) == GML:
        if re.match(_GRAPHML, start, re.DOTALL):
            return GRAPHML
        raise Dlm4gError(f"{path}: GML is not read; save the graph as GraphML or GEXF")
    possible = OPENINGS if ending(path) in UNSURE else LINES if READERS[ending(path)] is JSON else ()
    found = (candidate for pattern, candidate in possible if re.match(pattern, start, re.DOTALL))
    return next(found, READERS[ending(path) or ".txt"])
