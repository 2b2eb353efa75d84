"""How the cost of each reader and of the planner grows: ten times the work should cost at most 13 times the time.

Each case runs at a usual size and at ten times it, in a process of its own. Times are CPU seconds, the least of a few
runs, so that a busy machine changes little. Memory is the rise in the process's peak.
"""

import csv
import gzip
import io
import json
import multiprocessing
import resource
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Graph
from dlm4g.runtime.console import guarded
from dlm4g.runtime.files import MAX_BYTES, write_lines
from dlm4g.sources.read import stream

Triples = list[tuple[str, str, str]]
HEADER = ("head", "relation", "tail")
RELATIONS = ("birthPlace", "employer", "warranty period", "supplies", "colour")

SHAPES: dict[str, Callable[[int], Triples]] = {  # the triples, given 1 or 10
    "rows": lambda times: [(f"Thing {n // 5}", RELATIONS[n % 5], f"Value {n}") for n in range(2500 * times)],
    "one subject": lambda times: [("Thing", f"part {n % (100 * times)}", f"Value {n}") for n in range(900 * times)],
    "cell length": lambda times: [(f"Thing {n}", "motto", f"{n} " + "long word " * 9 * times) for n in range(500)],
}


def records(triples: Triples) -> list[dict[str, str]]:
    """Return a wide table's rows. A subject that has several values of a relation gets a row for each."""
    rows: list[dict[str, str]] = []
    for head, relation, tail in triples:
        if not rows or rows[-1]["name"] != head or relation in rows[-1]:
            rows.append({"name": head})
        rows[-1][relation] = tail
    return rows


def write(triples: Triples, path: Path) -> None:
    """Save the triples in the format that the file's name says."""
    import networkx as nx
    import pandas as pd

    frame = pd.DataFrame(records(triples)) if path.stem == "wide" else pd.DataFrame(triples, columns=list(HEADER))
    network = nx.MultiDiGraph([(head, tail, {"relation": relation}) for head, relation, tail in triples])
    writers: dict[str, Callable[[], object]] = {
        ".csv": lambda: frame.to_csv(path, index=False),
        ".xlsx": lambda: frame.to_excel(path, index=False),
        ".parquet": lambda: frame.to_parquet(path, row_group_size=10_000),
        ".jsonl": lambda: frame.to_json(path, orient="records", lines=True),
        ".txt": lambda: write_lines(path, (" | ".join(t) + "\n" * (n % 5 == 4) for n, t in enumerate(triples))),
        ".graphml": lambda: nx.write_graphml(network, path),
        ".json": lambda: path.write_text(json.dumps(nx.node_link_data(network))),
        "": lambda: write_export(network, path),
    }
    writers[path.suffix]()


def write_export(network: Any, folder: Path) -> None:
    ids = {name: number for number, name in enumerate(network)}
    write_lines(folder / "nodes.csv", [":ID,name", *(f"{number},{name}" for name, number in ids.items())])
    edges = (f"{ids[head]},{ids[tail]},{relation}" for head, tail, relation in network.edges(data="relation"))
    write_lines(folder / "edges.csv", [":START_ID,:END_ID,:TYPE", *edges])


def seconds(work: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return min(times)


def reading(path: Path, runs: int, refused: bool = False) -> tuple[float, float]:
    """Return the seconds that it takes to read a file, or to refuse it, and the MB."""

    def work() -> None:
        with redirect_stderr(io.StringIO()), suppress(*[Dlm4gError] * refused):
            sum(1 for _ in stream(path, None, None, False))
            assert not refused, f"{path} was read"

    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds(work, runs), (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1e3


def apart(function: Callable[..., Any], *arguments: Any) -> Any:
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply(function, arguments)


def readers(folder: Path) -> None:
    names = "facts.csv wide.csv facts.txt facts.jsonl wide.jsonl facts.xlsx facts.parquet a.graphml a.json neo4j"
    print(f"{'':16}{'ms for 2,500':>14}" + "".join(f"{shape:>14}" for shape in SHAPES))
    for name in names.split():
        costs = []
        for shape in SHAPES.values():
            for times in (1, 10):
                apart(write, shape(times), folder / name)
                costs.append(apart(reading, folder / name, 3 if times == 1 else 2)[0])
        ratios = "".join(f"{large / small:14.1f}" for small, large in zip(costs[::2], costs[1::2], strict=True))
        print(f"{name:16}{1000 * costs[0]:14.0f}{ratios}", flush=True)


def memory(folder: Path) -> None:
    for name in ("facts.csv", "wide.csv", "wide.jsonl"):
        peaks = []
        for count in (25_000, 250_000):
            header = HEADER if name == "facts.csv" else ("name", "City", "Employer")
            rows = ((f"Thing {n // 5}", RELATIONS[n % 5].title(), f"Value {n}") for n in range(count))
            with (folder / name).open("w", newline="") as file:
                if name.endswith(".csv"):
                    csv.writer(file).writerow(header)
                    csv.writer(file).writerows(rows)
                else:
                    file.writelines(json.dumps(dict(zip(header, row, strict=True))) + "\n" for row in rows)
            peaks.append(apart(reading, folder / name, 1)[1])
        print(f"{name:16}{peaks[0]:.0f} MB for 25,000 rows, {peaks[1]:.0f} MB for 250,000", flush=True)


def refusals(folder: Path) -> None:
    write_lines(folder / "graph.csv", ["head,relation,tail", *(f"a,b,{n}" for n in range(200_000))])
    write_lines(folder / "line.csv", ["head,relation,tail", "a,b," + "c" * 5_000_000])
    (folder / "blank.csv.gz").write_bytes(gzip.compress(b"s,p,o\n" + b"\n" * 10_000_000) * 100)
    (folder / "line.jsonl.gz").write_bytes(gzip.compress(b" " * 10_000_000) * 100)
    for name in ("file.xlsx", "file.graphml", "file.json"):
        with (folder / name).open("wb") as file:
            file.truncate(MAX_BYTES + 1)
    for name in ("graph.csv", "line.csv", "blank.csv.gz", "line.jsonl.gz", "file.xlsx", "file.graphml", "file.json"):
        print(f"{name:16}refused in {{:.1f}} s and {{:.0f}} MB".format(*apart(reading, folder / name, 1, True)))


def planned_graphs() -> Iterator[tuple[str, list[list[Graph]]]]:
    """Yield each shape's name, with its graphs at the usual size and at ten times it."""
    shapes: dict[str, Callable[[int], list[Triples]]] = {
        "graphs": lambda times: [[(f"Thing {n}", r, f"{r} {n}") for r in RELATIONS] for n in range(50 * times)],
        "one subject": lambda times: [[("Thing", f"part {n}", f"Value {n}") for n in range(300 * times)]],
        "one list": lambda times: [[("Thing", "supplies", f"Value {n}") for n in range(300 * times)]],
        "one object": lambda times: [[(f"Thing {n}", "warranty period", "12.5") for n in range(300 * times)]],
        "one date": lambda times: [[(f"Thing {n}", "last audit", "2020-03-01") for n in range(300 * times)]],
        "a chain": lambda times: [[(f"Thing {n}", RELATIONS[n % 5], f"Thing {n + 1}") for n in range(300 * times)]],
        "cell length": lambda times: [[(f"T{n}", "motto", f"{n} " + "long word " * 9 * times)] for n in range(100)],
    }
    return ((name, [list(map(Graph.of, shape(times))) for times in (1, 10)]) for name, shape in shapes.items())


def planner() -> None:
    import dlm4g

    model = dlm4g.load("shipped")

    def cost(graphs: list[Graph]) -> float:
        model.run(graphs, model.model.params.sample)  # the model words each relation once, untimed
        return seconds(lambda: model.run(graphs, model.model.params.sample), 2)

    for name, sizes in planned_graphs():
        small, large = map(cost, sizes)
        print(f"planner, {name:14}{1000 * small:6.0f} ms; ten times that costs {large / small:.1f} times", flush=True)


def main(parts: Annotated[list[str] | None, typer.Argument(help="readers, memory, refusals, planner")] = None) -> None:
    with tempfile.TemporaryDirectory() as name:
        for part in (readers, memory, refusals):
            if not parts or part.__name__ in parts:
                part(Path(name))
    if not parts or "planner" in parts:
        planner()


if __name__ == "__main__":
    guarded(lambda: typer.run(main))
