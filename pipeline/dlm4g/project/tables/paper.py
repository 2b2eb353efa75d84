"""Each of the paper's tables is put together from its published figures, our runs, and the runs that are lacking."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from dlm4g import methods, params
from dlm4g.params import presets
from dlm4g.project.ablations import Study, studies
from dlm4g.project.experiments import PREFIX, Experiments
from dlm4g.project.tables.formats import PUBLISHED, Table
from dlm4g.project.tables.rows import Row, by_seed, grouped, one_of_each_seed, over_seeds, study_rows
from dlm4g.project.tables.runs import Run
from dlm4g.project.tables.settings import SEED, Settings, corpus_name, identity, measuring, model_name, settings_of, use

PAPER = params.read_yaml(Path(__file__).parent / "published.yaml")
SEEDS = 3  # as `dlm4g ablate` has by default
TITLES = {
    "main": "Main results",
    "grounding": "Grounding and edits",
    "schedules": "Noise schedules",
    "mappings": "Mappings",
    "aliases": "Alias budget",
    "steps": "Sampling steps",
    "molecules": "Molecule captions",
    "corpora": "Training sets",
}
CORPORA = ("pairs", "relations", "entities", "triples_least", "triples_most", "triples_mean")
LIKENESS = ("bleu_lc", "bleu", "chrf_lc", "meteor", "bertscore", "mauve")
GROUNDING = ("entity_recall", "invented_entities", "fgt_0_micro", "fgt_05_micro", "fgt_1_micro", "esr_published")
# The tables that compare systems: whether each is of molecules, and its columns. The others are of the ablations.
SYSTEMS = {
    "main": (False, LIKENESS),
    "grounding": (False, (*GROUNDING, "esr_micro", "fgt_05", "esr")),
    "molecules": (True, (*LIKENESS, "groups_present")),
}


def caption(title: str, columns: Collection[str], rows: Iterable[Row], slots: bool) -> str:
    """Follow a table's title with what a reader needs to know of its figures."""
    sentences = {
        f"{title}.": True,
        "Our BLEU and chrF++ are lower-cased unless marked.": "bleu_lc" in columns,
        "± is Student's 95% interval over training seeds.": any(row.get("Seeds", "1") != "1" for row in rows),
        "With slots, entity recall, FGT and ESR are near 1 by construction.": slots and "entity_recall" in columns,
    }
    return " ".join(sentence for sentence, applies in sentences.items() if applies)


def table(name: str, runs: Sequence[Run], present: params.Params) -> Table:
    """Build the table `name`. `present` holds the values of params.yaml."""
    if name == "corpora":
        rows = [{"Source": PUBLISHED, "Corpus": corpus} | row for corpus, row in PAPER[name]["published"].items()]
        return Table(name, f"{TITLES[name]}.", CORPORA, rows)
    draft = _Draft(name, present)
    if name in SYSTEMS:
        draft.add_systems([run for run in runs if methods.of(run.p).reads_molecules == SYSTEMS[name][0]])
        draft.add_lacking(runs)
    else:
        draft.add_studies(runs)
    text = caption(TITLES[name], draft.columns, draft.rows, draft.slots)
    return Table(name, text, draft.columns, draft.rows, list(dict.fromkeys(draft.notes)))


def ablated(name: str, study: Study, experiments: Experiments) -> Table:
    """Build the table of a study that has just run, with our figures alone."""
    runs = [Run("", experiments.changed(run), "", {params.OURS: dict(experiments.metrics(run))}) for run in study.runs]
    rows, slots = list(study_rows(study, experiments.base, runs)), methods.of(experiments.base).copies_names
    return Table(name, caption(study.title, study.columns, rows, slots), study.columns, rows)


class _Draft:
    """This is a table in the making. Each set of our settings gets a number in it, which the notes refer to."""

    def __init__(self, name: str, present: params.Params) -> None:
        self.name, self.present, self.number, self.slots = name, present, 0, False
        self.columns = SYSTEMS[name][1] if name in SYSTEMS else studies(present, SEEDS)[name].columns
        self.notes: list[tuple[str, str]] = []
        self.rows: list[Row] = []
        for corpus, published in PAPER[name]["published"].items():
            for label, figures in published.items():
                labels = {"Model": label} if name in SYSTEMS else {"Model": "DLM4G", "Variant": label}
                self.rows.append({"Source": PUBLISHED, "Corpus": corpus, "Seeds": "1"} | labels | figures)

    def begin(self, settings: Settings, runs: Sequence[Run], varied: Collection[str] = ()) -> Row:
        """Number another set of settings, note what they are, and return the labels of their rows."""
        self.number += 1
        model = model_name(settings, varied)
        if runs:
            more = f" and {len(runs) - 1} more" * (len(runs) > 1)
            self.notes.append((f"[{self.number}] ({runs[0].name}{more}) is", use(settings, self.present.hardware)))
            model += f", {runs[0].systems[params.OURS]['parameters'] / 1e6:.3g}M"
        if methods.CLASSES[settings["method"]].copies_names:
            self.slots, model = True, f"{model}, slots"
        return {"Source": f"ours [{self.number}]", "Corpus": corpus_name(settings), "Model": model}

    def fill(self, settings: Settings, runs: Sequence[Run], command: str = "dvc exp run") -> None:
        """Note the command that runs these settings, with every metric of the table.

        Only a run shows whether the corpus lacks the labelled mentions that links are scored against.
        """
        wanted = self.lacking(runs) | {name for name in self.columns if not name.startswith("link_")}
        chosen = use(measuring(settings, wanted), self.present.hardware)
        self.notes.append((f"To fill [{self.number}]", f"{chosen} && {command}"))

    def lacking(self, runs: Iterable[Run]) -> set[str]:
        """Return the columns for which some run has no figure."""
        return {name for run in runs for name in self.columns if name not in run.systems[params.OURS]}

    def add_systems(self, runs: Sequence[Run]) -> None:
        """Add our model and its baselines for each set of settings, except the variants that `ablate` made."""
        present, seen = identity(settings_of(self.present)), []
        for alike in grouped(runs, lambda run: (run.inputs, identity(run.settings))).values():
            if identity(alike[0].settings) != present and all(run.name.startswith(PREFIX) for run in alike):
                continue
            kept = one_of_each_seed(alike)
            labels = self.begin(kept[0].settings, kept)
            self.rows.append(labels | over_seeds(by_seed(kept, self.columns)))
            for name in kept[0].p.baselines.names:
                found = kept[0].systems[name]
                row = {"Corpus": labels["Corpus"], "Model": f"{name}, baseline"}
                row |= {column: found[column] for column in self.columns if column in found}
                if row not in seen:
                    seen.append(row)
                    self.rows.append(labels | row)
            for run in kept:
                if self.lacking([run]):
                    self.fill(run.settings, [run])

    def add_lacking(self, runs: Sequence[Run]) -> None:
        """Add empty rows for the runs that would repeat the published ones."""
        done = {(model_name(run.settings), run.p.data.name, run.p.cases.split) for run in runs}
        for preset, corpus in PAPER[self.name]["ours"]:
            p = presets.resolve(presets.read(preset), [f"data.name={corpus}"])
            if (preset, corpus, p.cases.split) not in done:
                labels = self.begin(settings_of(p), [])
                self.rows += [labels, *(labels | {"Model": f"{name}, baseline"} for name in p.baselines.names)]
                self.fill(settings_of(p), [])

    def add_studies(self, runs: Sequence[Run]) -> None:
        """Add the study of params.yaml, and that of any other settings under which two variants have run."""
        study = studies(self.present, SEEDS)[self.name]
        present, shown = identity(settings_of(self.present) | study.runs[0], study.varied), set()
        for alike in grouped(runs, lambda run: (run.inputs, identity(run.settings, study.varied))).values():
            key = identity(alike[0].settings, study.varied)
            if key == present or len({run.settings[study.varied[0]] for run in alike}) > 1:
                bases = [self.present] * (key == present) + [run.p for run in alike]
                self.add_study(min(bases, key=lambda base: self.unrun(base, alike)), alike)
                shown.add(key)
        if present not in shown:
            self.add_study(self.present, [])

    def unrun(self, base: params.Params, runs: Sequence[Run]) -> int:
        """Count the runs that `dlm4g ablate` would add to these, if params.yaml held `base`."""
        study = studies(base, SEEDS)[self.name]
        planned = {_place(study, settings_of(base) | changes) for changes in study.runs}
        return len(planned - {_place(study, run.settings) for run in runs})

    def add_study(self, base: params.Params, runs: Sequence[Run]) -> None:
        """Add the variants of one study of `base`, whether they have run or not."""
        study, settings = studies(base, SEEDS)[self.name], settings_of(base)
        labels = self.begin(settings, runs, study.varied)
        if self.name == "mappings":
            labels["Model"] += f", grid {base.schedule.grid}"
        self.rows += [labels | row for row in study_rows(study, base, runs)]
        if self.unrun(base, runs) or self.lacking(runs):
            self.fill(settings, runs, f"dlm4g ablate {self.name}")


def _place(study: Study, settings: Settings) -> tuple[str, int]:
    """Return the variant and the seed of a run."""
    return study.label(settings), settings[SEED]
