"""These helpers read a file and give its facts as lines, which tests can compare at a glance."""

from helpers import ROOT

import dlm4g

INPUTS = ROOT / "tests/inputs"


def lines(graphs):
    return [" | ".join(triple) for graph in graphs for triple in graph.triples]


def facts(path, **options):
    return lines(dlm4g.read(INPUTS / path, **options))
