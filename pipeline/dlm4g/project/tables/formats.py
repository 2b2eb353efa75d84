"""pandas writes the tables as Markdown, as a LaTeX document, or as one CSV file."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pandas as pd

from dlm4g.project.tables.rows import INTERVAL, LESS, Row

PUBLISHED = "published"
LABELS = ("Source", "Corpus", "Model", "Variant", "Seeds")
HEADERS = {
    "bleu_lc": "BLEU",
    "bleu": "BLEU, cased",
    "chrf_lc": "chrF++",
    "meteor": "METEOR",
    "bertscore": "BERTScore-F1",
    "mauve": "MAUVE",
    "groups_present": "Groups present",
    "entity_recall": "Entity recall",
    "invented_entities": "Invented a text",
    "fgt_05": "FGT@0.5",
    "fgt_0_micro": "FGT@0, micro",
    "fgt_05_micro": "FGT@0.5, micro",
    "fgt_1_micro": "FGT@1, micro",
    "esr": "ESR",
    "esr_micro": "ESR, micro",
    "esr_published": "ESR, as published",
    "link_precision": "Link precision",
    "link_recall": "Link recall",
    "link_f1": "Link F1",
    "links_per_pair": "Links a pair",
    "tokens_aligned": "Tokens aligned",
    "elements_aligned": "Elements aligned",
    "graphs_per_second": "Graphs a second",
    "pairs": "Pairs",
    "relations": "Relations",
    "entities": "Entities",
    "triples_least": "Fewest triples",
    "triples_most": "Most triples",
    "triples_mean": "Mean triples",
}
NOT_SHARES = ("bleu", "chrf", "links_per_pair", "graphs_per_second", "pairs", "relations", "entities", "triples")
PREAMBLE = r"""\documentclass{article}
\usepackage[a3paper,landscape,margin=15mm]{geometry}
\usepackage{booktabs,longtable}
\setlength{\LTcapwidth}{0.6\textwidth}
\begin{document}
\footnotesize\setlength{\tabcolsep}{4pt}"""
_SYMBOLS = {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "±": r"$\pm$"}
_UNTYPESET = re.compile(r"[<>|]|[^\n -~À-ÏÑ-ÖØ-Ýß-ïñ-öø-ýÿ]")  # what LaTeX's default fonts get wrong, or lack


class Table(NamedTuple):
    """A table holds rows of labels and figures. Its notes say what the runs were, and what fills the empty cells."""

    name: str
    caption: str
    columns: tuple[str, ...]
    rows: Sequence[Row]
    notes: Sequence[tuple[str, str]] = ()  # each is some words and a command

    def frame(self) -> pd.DataFrame:
        """Return the labels as text on one line, and each figure and its interval as a number."""
        frame = pd.DataFrame(self.rows)
        labels = frame[[name for name in LABELS if name in frame]].fillna("").replace(r"\s+", " ", regex=True)
        figures = frame.reindex(columns=[name + ending for name in self.columns for ending in ("", INTERVAL)])
        return labels.join(figures.astype(float))

    def shown(self) -> pd.DataFrame:
        """Return every cell as the text that people read."""
        frame = self.frame()
        cells = {HEADERS[name]: frame.apply(_cell, axis=1, args=(name,)) for name in self.columns}
        return frame.filter(LABELS).assign(**cells)


def _cell(row: pd.Series, metric: str) -> str:
    value, half, share = row[metric], row[metric + INTERVAL], not metric.startswith(NOT_SHARES)
    if pd.isna(value):
        return ""
    if row.get("Source") == PUBLISHED:  # with no more digits than it was given
        return f"{value:.3f}".removesuffix("0") if share else f"{value:,.10g}"
    sign, digits = "+" * (LESS in row.get("Variant", "")), 3 if share else 2
    return f"{value:{sign}z.{digits}f}" + ("" if pd.isna(half) else f" ± {half:.{digits}f}")


def markdown(tables: Sequence[Table]) -> Iterator[str]:
    """Yield each table under its caption, and its notes as a list."""
    for table in tables:
        shown = table.shown().replace(r"([\\|<>*_`&~$]|\](?=\())", r"\\\1", regex=True)
        yield from (table.caption, "", shown.to_markdown(index=False, disable_numparse=True), "")
        for words, command in table.notes:
            fence = "`" * (1 + max(map(len, re.findall("`+", command)), default=0))
            yield f"- {words}: {fence}{command}{fence}"
        yield from [""] * bool(table.notes)


def latex(tables: Sequence[Table]) -> Iterator[str]:
    """Yield a document that compiles as it is. Each table's notes are comments after it."""
    yield PREAMBLE
    for table in tables:
        shown = table.shown()
        text = shown.to_latex(
            index=False,
            escape=True,
            longtable=True,
            column_format="".join("l" if name in LABELS else "r" for name in shown),
            caption=table.caption.replace("%", r"\%"),
            label=f"tab:{table.name}",
        )
        yield _UNTYPESET.sub(lambda found: _SYMBOLS.get(found[0], f"U+{ord(found[0]):04X}"), text)
        yield from (f"% {line}" for note in table.notes for line in ": ".join(note).splitlines())
    yield r"\end{document}"


def csv(tables: Sequence[Table]) -> Iterator[str]:
    """Yield one CSV file for all the tables, without notes. An apostrophe keeps a label from running as a formula."""
    frame = pd.concat([table.frame().assign(Table=table.name) for table in tables])
    labels = frame.filter(["Table", *LABELS]).fillna("").replace(r"^(?=\s*[-+=@])", "'", regex=True)
    whole = pd.concat([labels.rename(columns=str.lower), frame.drop(columns=labels.columns)], axis=1)
    yield whole.to_csv(index=False, float_format="%.7g", lineterminator="\n").removesuffix("\n")
