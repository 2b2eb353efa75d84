"""The report, as its stage writes it: the text, and the page in headless Chromium."""

import json
import re
import runpy
import sys

import pytest
from helpers import BUNDLE, ROOT, graph, saved

import dlm4g
from dlm4g import params
from dlm4g.align import quality
from dlm4g.evaluation.cases import Cases
from dlm4g.evaluation.metrics import results, semantic, truth
from dlm4g.evaluation.metrics import scores as stored
from dlm4g.evaluation.metrics.evaluate import METRICS, evaluate
from dlm4g.evaluation.report import examples, figures, meanings
from dlm4g.evaluation.report.plots import chart
from dlm4g.evaluation.systems import System
from dlm4g.graph import Example, Span
from dlm4g.params import presets
from dlm4g.runtime import tables
from dlm4g.sources.molecules.graphs import graph as molecule

SCRIPT = "</script><script>document.title = 'ran'</script>"
IMAGE = "<img src=absent.png>"
EXAMPLES = [
    Example(graph("Lima | country | Peru"), ("Lima is in Peru.",)),
    Example(graph("Oslo | country | Norway", "Oslo | river | Alna"), ("Oslo, on the Alna, is in Norway.",), seen=False),
    Example(graph(f"{SCRIPT} | {IMAGE} | Bern"), (f"{SCRIPT} is Bern.",)),
    Example(graph("Graz | country | Austria"), ("Graz is a city in Austria.",)),
    *[Example(graph("Rome | country | Italy"), ("Rome is in Italy.",))] * 19,
]
GARBLED, RIGHT = "Graz of of has the a Austria by by.", "Rome is in Italy."
OURS = ["🙂 Lima is in Peru, near Quito.", "Oslo is big.", f"{SCRIPT} is {IMAGE} Bern.", GARBLED, *[RIGHT] * 19]
CURVES = {
    "loss": [{"step": 1, "loss": 2.0}],
    "dev_bleu": [{"step": 1, "bleu_lc": 2.0, "bleu_lc_seen": 3.0, "bleu_lc_unseen": 1.0}],
    "difficulty": [{"t": 1} | {f"round {number}": 1.0 for number in range(1, 11)}],
    "schedule": [{"t": 1, "baseline": 0.5, "learned": 0.6, "position 4": 0.7}],
}
REPORT = params.read_yaml(ROOT / "dvc.yaml")["stages"]["report"]


def preset(name, *settings):
    return presets.resolve(presets.read(name), settings)


def scored(cases, systems):
    overlap, grounding = (evaluate(f, cases, systems, params.Params(), lambda: None) for f in ("overlap", "grounding"))
    return {name: overlap[name] | grounding[name] for name in systems}


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    """Store a small run's outputs, and run the stage's own command on them."""
    out, p = tmp_path_factory.mktemp("report") / "out", preset("webnlg", "train.seed=7", "intervals.resamples=100")
    cases = Cases(EXAMPLES, [(2, graph(f"{SCRIPT} | {IMAGE} | Thun"))])
    systems = {
        "dlm4g": System(OURS, [f"{SCRIPT} is {IMAGE} Thun."]),
        "empty": System([""] * len(OURS), [], {"file": IMAGE}),
        "references": System([example.texts[0] for example in EXAMPLES]),
    }
    scores = scored(cases, systems)
    scores["dlm4g"].marks[0].append(Span(OURS[0].index("Quito"), len(OURS[0]) - 1, ""))
    scores["dlm4g"].measures["entailment"] = stored.Measure.mean([(2, 1), (4, 0)], len(OURS), "a sample of two")
    found = {n: results.Result.of(scores[n], scores["dlm4g"], EXAMPLES, p.intervals, systems[n].facts) for n in systems}
    model = dlm4g.load(BUNDLE)
    steps = [{"case": 2, "steps": model.trace(EXAMPLES[2].graph, model.bundle.params.sample)}]
    for name, system in systems.items():
        system.save(out / ("sample" if name == "dlm4g" else f"baselines/{name}"))
    alignment = {"coverage": quality.coverage([]), "without_detector": quality.agreement([])}
    plain = {"../params.yaml": p.model_dump(), "sample/steps.json": steps, "alignment.json": alignment}
    for name, content in (plain | {f"curves/{name}.json": rows for name, rows in CURVES.items()}).items():
        saved(out / name, json.dumps(content))
    tables.write(out / "cases/graphs", "corpus", map(tables.example_row, EXAMPLES))
    tables.write(out / "cases/edits", "edits", [{"case": 2, "kind": "substitute", "triples": cases.edited[0].triples}])
    stored.save(out / "scores/all.json", scores)
    results.save(out / "results.json", found)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(out.parent)
        patch.syspath_prepend(ROOT)
        patch.setattr(sys, "argv", REPORT["cmd"].split()[2:])
        with pytest.raises(SystemExit, match="0"):
            runpy.run_module(sys.argv[0], run_name="__main__")
    return out / "report.html"


@pytest.fixture
def page(browser, file):
    """Every test also shows that the page asks for nothing but itself, and raises no error."""
    page, events = browser.new_page(), []
    page.on("request", lambda request: events.append(request.url))
    page.on("pageerror", events.append)
    page.on("console", events.append)
    page.goto(file.as_uri())
    yield page
    page.close()
    assert events == [file.as_uri()]


@pytest.mark.slow
def test_labels_are_text_wherever_they_appear(page):
    assert (page.title(), page.locator("img").count(), page.locator("script").count()) == (
        "dlm4g on 23 test graphs of webnlg",
        0,
        2,
    )
    for section in ("#examples", "#denoising", "#edits"):
        assert SCRIPT in page.inner_text(section)
        assert IMAGE in page.inner_text(section)


@pytest.mark.slow
def test_the_worst_come_first_with_their_faults_marked(page):
    """A garbled text with every name is worse than a good one in which the detector saw one name too many."""
    texts, cards = page.locator("#list .text").all_inner_texts(), page.locator("#list article")
    assert texts[:3] == [OURS[1], GARBLED, OURS[0]]
    grades = [float(notes.split()[1]) for notes in page.locator("#list .notes").all_inner_texts()]
    assert grades == sorted(grades)
    assert set(cards.first.locator(".graph .missing").all_inner_texts()) == {"Norway", "Alna"}
    assert cards.first.locator(".reference").inner_text().endswith(EXAMPLES[1].texts[0])
    assert cards.nth(2).locator(".text .linked").all_inner_texts() == ["Lima", "Peru"]
    assert cards.nth(2).locator(".text .invented").all_inner_texts() == ["Quito"]


@pytest.mark.slow
def test_a_metric_of_a_sample_orders_the_texts_that_it_judged_before_the_others(page):
    page.select_option("#filters [name=order]", "entailment")
    assert page.locator("#list .text").all_inner_texts()[:3] == [RIGHT, OURS[2], OURS[1]]
    page.select_option("#filters [name=fault]", "unentailed")
    assert page.locator("#list .text").all_inner_texts() == [RIGHT]


def test_an_empty_caption_is_worse_than_one_that_names_a_wrong_group():
    cases = Cases([Example(molecule("CCO"), ("It is an alcohol.",))] * 3, [])
    systems = {"dlm4g": System(["", "It is an alcohol and a ketone.", "It is an alcohol."])}
    listed = examples.listing(cases, systems, scored(cases, systems))
    empty, wrong, right = (entry["texts"]["dlm4g"]["grades"] for entry in listed)
    assert [grades["entities"] for grades in (empty, wrong, right)] == [0, 50, 100]
    assert empty["grade"] < wrong["grade"] < right["grade"]


def test_a_list_that_is_cut_keeps_the_worst_of_every_system(monkeypatch):
    monkeypatch.setattr(examples, "LISTED", 2)
    cases, theirs = Cases(EXAMPLES, []), [*(example.texts[0] for example in EXAMPLES[:-1]), "No."]
    systems = {"dlm4g": System(OURS), "theirs": System(theirs)}
    listed = examples.listing(cases, systems, scored(cases, systems))
    assert [entry["texts"]["theirs"]["missing"] for entry in listed] == [[], ["Rome", "Italy"]]
    assert listed[0]["texts"]["dlm4g"]["missing"] == ["Norway", "Alna"]


@pytest.mark.parametrize(
    ("field", "value", "count"),
    [("seen", "unseen", 1), ("fault", "invented", 1), ("search", "ROME", 19), ("size", "2", 1)],
)
@pytest.mark.slow
def test_filters_narrow_the_list(page, field, value, count):
    (page.fill if field in ("search", "size") else page.select_option)(f"#filters [name={field}]", value)
    assert (page.locator("#list article").count(), page.inner_text("output")) == (count, f"{count} of 23 graphs")


@pytest.mark.slow
def test_every_example_of_every_system_can_be_reached(page):
    page.select_option("#filters [name=system]", "empty")
    page.click("#more")
    assert page.locator("#list .text").all_inner_texts() == ["(empty)"] * 23
    assert page.is_hidden("#more")


@pytest.mark.slow
def test_systems_stand_side_by_side_and_what_was_not_scored_is_absent(page):
    def row(score):
        return page.locator(f"[data-score={score}]:visible td")

    page.click("#folded summary")
    assert row("entity_recall").locator(".worse").all_inner_texts() == ["0.0000"]
    assert row("entailment").all_inner_texts()[1] == "absent"
    assert "empty has no esr: there are no edited graphs" in page.text_content("#absent")
    page.select_option("#part", "_unseen")
    assert row("entity_recall").locator("span").all_inner_texts() == ["0.3333", "0.0000", "1.0000"]


@pytest.mark.slow
def test_what_slots_make_perfect_is_folded_until_it_is_asked_for(page, file):
    assert page.locator("[data-score=esr]:visible").count() == 0
    page.click("#folded summary")
    assert page.locator("[data-score=esr]:visible td").first.inner_text().strip() == "1.0000"
    text = file.with_suffix(".txt").read_text(encoding="utf-8")
    assert not re.search(r"(?m)^esr +\d", text)
    assert re.search(r"not\s+shown:\s+entity_recall,[\w\s,]*\besr,", text)


@pytest.mark.parametrize(
    ("name", "folded"),
    [("starter", ["entity_recall", "invented_entities", "esr_micro"]), ("paper-50m", []), ("chebi20", [])],
)
def test_only_slots_fold_a_row_and_only_one_that_they_made_perfect(name, folded):
    values = {"entity_recall": 0.999, "fgt_0": 0.8, "invented_entities": 0.01, "esr_micro": 1, "locality_add": 1}
    assert figures.trivial(preset(name), values) == folded


@pytest.mark.slow
@pytest.mark.parametrize("width", [360, 1280])
def test_each_row_shows_its_explanation_and_its_figures_without_scrolling_sideways(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.click("#folded summary")
    shown = page.locator("[data-score]:visible").evaluate_all("rows => rows.map(r => [r.dataset.score, r.innerText])")
    assert {"bleu", "esr_micro"} < dict(shown).keys()
    assert all(meanings.SCORES[score].text in text for score, text in shown)
    assert page.locator("html, .scroll").evaluate_all("all => all.every(e => e.scrollWidth <= e.clientWidth)")


def test_every_figure_that_the_scorers_give_is_explained():
    oslo, norway, alna = EXAMPLES[1], "Oslo | country | Norway", "Oslo | river | Alna"
    edits = [graph(norway), graph(norway, "Oslo | river | Aker"), graph(norway, alna, "Oslo | mayor | Lee")]
    molecules = [Example(molecule(smiles), ("It is an alcohol.",)) for smiles in ("CCO", "CCCO")]
    given = {*semantic.METRICS, "entailment", *truth.KEYS}  # these need a model from the hub
    for cases in (Cases([oslo], [(0, edited) for edited in edits]), Cases(molecules, [])):
        system = System([example.texts[0] for example in cases.examples], ["Oslo."] * len(cases.edits))
        given |= scored(cases, {"dlm4g": system})["dlm4g"].signatures.keys()
    assert all(any(metric in name for name in given) for metric in METRICS)
    assert meanings.SCORES.keys() == given | results.of_references(dict.fromkeys(given, 0)).keys()
    assert meanings.COVERAGE.keys() == quality.coverage([]).keys()


@pytest.mark.slow
def test_axes_have_titles_and_each_line_has_words_and_a_look_of_its_own(page):
    assert page.locator("figure").count() == len(CURVES)
    for figure in page.locator("figure").all():
        titles, legends = (figure.locator(part).all_text_contents() for part in (".axis", ".legend span"))
        looks = figure.locator("polyline").evaluate_all("lines => lines.map(line => line.getAttribute('class'))")
        assert (len(titles), len(legends)) == (2, len(set(looks)))
        assert all(re.fullmatch(r"[A-Z][^_]* [^_]+", words) for words in titles + legends)


@pytest.mark.slow
def test_both_reports_say_which_run_they_show(page, file):
    expected = [
        "webnlg; the whole test split: 23 graphs, 1 of them unseen, and 1 edit",
        "nearest to webnlg, with train.seed=7 (not 0), intervals.resamples=100 (not 1000)",
        "train.seed=7, sample.seed=0; the other seeds are 0",
        "unknown: git finds no commit of this code",
    ]
    assert page.locator("#origin dd").all_inner_texts() == expected
    text = file.with_suffix(".txt").read_text(encoding="utf-8")
    assert [line.split(maxsplit=1)[1] for line in text.splitlines()[:4]] == expected
    assert meanings.SCORES["bleu"].text in text


@pytest.mark.slow
def test_an_edit_shows_only_what_changed(page):
    assert [page.locator(f"#edits p {tag}").all_inner_texts() for tag in ("del", "ins")] == [["Bern."], ["Thun."]]


def test_a_chart_maps_its_range_onto_the_plotting_area():
    drawn = chart("", [{"t": 0, "a": 0.0}, {"t": 2000, "a": 1.0}], "t", "")
    assert drawn.lines == {"a": "44.0,230.0 444.0,10.0"}
    assert [label for _, label in drawn.y_ticks] == ["0", "0.2", "0.4", "0.6", "0.8", "1"]
