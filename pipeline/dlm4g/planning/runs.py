"""A planned graph in pieces that the model can take. Nothing is ever cut off."""

from collections.abc import Callable, Iterable, Iterator

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Triple
from dlm4g.planning.plan import Sentence

Takes = Callable[[list[Sentence]], bool]


def runs(sentences: Iterable[Sentence], takes: Takes) -> Iterator[list[Sentence]]:
    """Consecutive sentences, as many at a time as the model `takes`."""
    run: list[Sentence] = []
    for sentence in (piece for whole in sentences for piece in _split(whole, takes)):
        if run and not takes([*run, sentence]):
            yield run
            run = []
        run.append(sentence)
    yield run


def _split(sentence: Sentence, takes: Takes) -> Iterator[Sentence]:
    triples: tuple[Triple, ...] = ()
    tail_first = sentence.tail_first
    for triple in sentence.triples:
        if triples and not takes([Sentence((*triples, triple))]):
            yield Sentence(triples, tail_first)
            triples, tail_first = (), False
        if not triples and not takes([Sentence((triple,))]):
            raise Dlm4gError(f"the triple {' | '.join(triple)[:80]} alone is longer than the model's encode.max_source")
        triples += (triple,)
    yield Sentence(triples, tail_first)
