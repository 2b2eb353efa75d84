"""How the cost of reading linked data grows, and how soon a file past a limit is refused. See `growth.py`."""

import bz2
import json
import lzma
import random
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import quote

import typer

from benchmarks.growth import SHAPES, Triples, apart, reading
from dlm4g.runtime.console import guarded
from dlm4g.runtime.files import write_lines
from dlm4g.sources.rdf.terms import MAX_BYTES

SYNTAXES = {".ttl": "turtle", ".nt": "nt", ".rdf": "xml", ".jsonld": "json-ld"}
NAMES = "a.ttl a.nt a.rdf a.jsonld wikidata.ttl wikidata.json kgtk.tsv results.srj iris.csv"
WD = "http://www.wikidata.org/"


def iri(label: str) -> str:
    return f"http://example.org/{quote(label.replace(' ', '_'))}"


def write(triples: Triples, path: Path) -> None:
    """Save the triples in the format that the file's name says."""
    import rdflib

    ids = {
        label: f"{kind}{9000 + n}" for at, kind in enumerate("QP") for n, label in enumerate({t[at] for t in triples})
    }
    if path.stem == "a":
        graph = rdflib.Graph()
        for head, relation, tail in triples:
            graph.add((rdflib.URIRef(iri(head)), rdflib.URIRef(iri(relation)), rdflib.Literal(tail)))
        graph.serialize(path, SYNTAXES[path.suffix], encoding="utf-8")
    elif path.name == "wikidata.ttl":
        lines = [f'<{WD}entity/{id_}> <{rdflib.RDFS.label}> "{label}"@en .' for label, id_ in ids.items()]
        for head, relation, tail in triples:
            full = f'<{WD}prop/statement/{ids[relation]}> "{tail}" ; <http://wikiba.se/ontology#rank> "normal"'
            lines.append(f"<{WD}entity/{ids[head]}> <{WD}prop/{ids[relation]}> [ {full} ] .")
        write_lines(path, lines)
    elif path.name == "wikidata.json":
        entities: dict[str, Any] = {i: {"id": i, "labels": {"en": label}, "claims": {}} for label, i in ids.items()}
        for head, relation, tail in triples:
            claim = {"mainsnak": {"datavalue": {"value": tail}}}
            entities[ids[head]]["claims"].setdefault(ids[relation], []).append(claim)
        path.write_text(json.dumps({"entities": entities}))
    elif path.stem == "kgtk":
        edges = (f"{ids[h]}\t{ids[r]}\t\"{t}\"\t'{h}'@en\t'{r}'@en" for h, r, t in triples)
        write_lines(path, ["node1\tlabel\tnode2\tnode1;label\tlabel;label", *edges])
    elif path.stem == "results":
        bound = [{v: {"type": "literal", "value": x} for v, x in zip("spo", t, strict=True)} for t in triples]
        path.write_text(json.dumps({"head": {"vars": list("spo")}, "results": {"bindings": bound}}))
    else:
        write_lines(path, ["s,p,o", *(f"{iri(head)},{iri(relation)},{tail}" for head, relation, tail in triples)])


def readers(folder: Path) -> None:
    print(f"{'':16}{'ms for 2,500':>14}{'MB for 25,000':>14}" + "".join(f"{shape:>14}" for shape in SHAPES))
    for name in NAMES.split():
        costs = []
        for shape in SHAPES.values():
            for times in (1, 10):
                apart(write, shape(times), folder / name)
                costs.append(apart(reading, folder / name, 3 if times == 1 else 2))
        ratios = "".join(f"{large[0] / small[0]:14.1f}" for small, large in zip(costs[::2], costs[1::2], strict=True))
        print(f"{name:16}{1000 * costs[0][0]:14.0f}{costs[1][1]:14.0f}{ratios}", flush=True)


def refusals(folder: Path) -> None:
    comments = b"".join(b"# %x\n" % random.Random(n).getrandbits(24) + b" " * 200 for n in range(5000))
    entities = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    files = {  # one compressed stream may follow another
        "large.ttl.bz2": bz2.compress(comments) * 200,
        "large.nt.xz": lzma.compress(comments) * 200,
        "blank.ttl.xz": lzma.compress(b" " * 10_000_000) * 100,
        "entities.rdf": f"<!DOCTYPE a [{entities}]><a>&e9;</a>".encode(),
    }
    for name, content in files.items():
        (folder / name).write_bytes(content)
    with (folder / "large.ttl").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    for name in ("large.ttl", *files):
        print(f"{name:16}refused in {{:.1f}} s and {{:.0f}} MB".format(*apart(reading, folder / name, 1, True)))


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        readers(Path(name))
        refusals(Path(name))


if __name__ == "__main__":
    guarded(lambda: typer.run(main))
