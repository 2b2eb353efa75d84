"""GraphML and GEXF are XML. They are parsed here, and told apart by their root."""

from typing import IO
from xml.etree import ElementTree
from xml.parsers.expat import ExpatError

from dlm4g.errors import Dlm4gError, first_line
from dlm4g.runtime.files import whole
from dlm4g.sources.choice import NO_CHOICE, Choice
from dlm4g.sources.found import Found
from dlm4g.sources.networks import elements, gexf, graphml, network
from dlm4g.sources.rdf.guards import check_entities

READERS = {"graphml": graphml.graphs, "gexf": gexf.graphs}


def read(file: IO[bytes], name: str, choice: Choice = NO_CHOICE) -> Found:
    """Read each graph of a GraphML or GEXF file."""
    data = whole(file, name, elements.MAX_BYTES)
    try:
        if b"<!ENTITY" in data:
            check_entities(data)
        root = ElementTree.fromstring(data)
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]  # each version of a format has its own namespace
        if root.tag not in READERS:
            raise Dlm4gError(f"not valid GraphML or GEXF (its root is {root.tag[:80]})")
        found = list(READERS[root.tag](root))
    except (ElementTree.ParseError, ExpatError, LookupError, ValueError) as error:
        raise Dlm4gError(f"{name}: not valid GraphML or GEXF ({first_line(error)})") from None
    except Dlm4gError as error:
        raise Dlm4gError(f"{name}: {error}") from None
    for nodes, edges in found:
        yield from network.graphs(nodes, edges, name, choice)
