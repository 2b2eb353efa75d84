from pathlib import Path

from dlm4g.align import detect, shards
from dlm4g.align.aliases import alias_table
from dlm4g.align.link import link
from dlm4g.align.quality import agreement, coverage, detection
from dlm4g.graph import Span
from dlm4g.runtime import tables
from dlm4g.runtime.console import note, progress
from dlm4g.runtime.files import write_json
from dlm4g.runtime.parallel import mapped
from dlm4g.sources.read import read
from stages.common import read_params, run


def align_report(alignment: Path, detector: Path, out: Path) -> None:
    """What the links cover, and how far they agree with labelled dev mentions, with and without the detector."""
    p, each = read_params(), tables.shards(alignment, "alignment")
    report = {"coverage": coverage(progress(mapped(shards.coverage, each), "coverage", total=len(each)))}
    source = Path(p.align_report.gold)
    examples = tables.read_examples(source, "dev", tables.SAMPLE) if tables.is_table(source) else read(source)
    labelled = [
        (example.graph, text, gold)
        for example in examples
        for text, gold in zip(example.texts, example.gold, strict=False)
        if gold and example.split in ("dev", "")
    ]
    mentions: dict[str, list[list[Span]]] = {}
    if labelled:
        mentions["without_detector"] = [[] for _ in labelled]
        if model := detect.load(str(detector), device=p.device):
            mentions["with_detector"] = model.detect([text for _, text, _ in labelled], p.detect.threshold)
    else:
        note(f"{source} has no labelled dev mentions, so the report gives coverage alone; see align_report.gold.")
    for name, found in mentions.items():
        report[name] = agreement(
            (link(graph, text, spans, alias_table([graph], p.aliases.k), p.link.similarity).links, gold)
            for (graph, text, gold), spans in zip(labelled, found, strict=True)
        )
    if "with_detector" in mentions:
        report["detector_alone"] = detection(
            zip(mentions["with_detector"], (gold for *_, gold in labelled), strict=True)
        )
    write_json(out, report)


if __name__ == "__main__":
    run(align_report)
