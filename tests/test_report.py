"""The HTML report, in headless Chromium."""

import pytest
from helpers import BUNDLE, graph

import dlm4g
from dlm4g import params
from dlm4g.evaluation.cases import Cases
from dlm4g.evaluation.metrics.evaluate import evaluate
from dlm4g.evaluation.metrics.results import Result
from dlm4g.evaluation.report import html
from dlm4g.evaluation.report.plots import chart
from dlm4g.evaluation.systems import System
from dlm4g.graph import Example, Span

SCRIPT = "</script><script>document.title = 'ran'</script>"
IMAGE = "<img src=absent.png>"
EXAMPLES = [
    Example(graph("Lima | country | Peru"), ("Lima is in Peru.",)),
    Example(graph("Oslo | country | Norway", "Oslo | river | Alna"), ("Oslo, on the Alna, is in Norway.",), seen=False),
    Example(graph(f"{SCRIPT} | {IMAGE} | Bern"), (f"{SCRIPT} is Bern.",)),
    *[Example(graph("Rome | country | Italy"), ("Rome is in Italy.",))] * 20,
]
OURS = ["🙂 Lima is in Peru, near Quito.", "Oslo is big.", f"{SCRIPT} is {IMAGE} Bern.", *["Rome is in Italy."] * 20]


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    cases, p = Cases(EXAMPLES, [(2, graph(f"{SCRIPT} | {IMAGE} | Thun"))]), params.Params()
    systems = {
        "dlm4g": System(OURS, [f"{SCRIPT} is {IMAGE} Thun."]),
        "empty": System([""] * len(OURS), [], {"file": IMAGE}),
    }
    overlap, grounding = (evaluate(family, cases, systems, p, lambda: None) for family in ("overlap", "grounding"))
    scores = {name: overlap[name] | grounding[name] for name in systems}
    scores["dlm4g"].marks[0].append(Span(OURS[0].index("Quito"), len(OURS[0]) - 1, ""))
    results = {
        name: Result.of(scores[name], scores["dlm4g"], EXAMPLES, p.intervals, systems[name].facts) for name in systems
    }
    model = dlm4g.load(BUNDLE)
    steps = [{"case": 2, "steps": model.trace(EXAMPLES[2].graph, model.bundle.params.sample)}]
    curves = {"loss": [{"step": 1, "loss": 2.0}], "dev_bleu": [], "difficulty": [], "schedule": []}
    run = html.Run("a few graphs", [], cases, systems, scores, results, {"coverage": {"pairs": 3}}, curves, steps)
    path = tmp_path_factory.mktemp("report") / "report.html"
    path.write_text(html.render(run), encoding="utf-8")
    return path


@pytest.fixture
def page(browser, file):
    """Every test also shows that the page asks for nothing but itself, and raises no error."""
    page, events = browser.new_page(), []
    page.on("request", lambda request: events.append(request.url))
    page.on("pageerror", events.append)
    page.on("console", events.append)
    page.goto(file.as_uri())
    yield page
    assert events == [file.as_uri()]


@pytest.mark.slow
def test_labels_are_text_wherever_they_appear(page):
    assert (page.title(), page.locator("img").count(), page.locator("script").count()) == (
        "dlm4g on a few graphs",
        0,
        2,
    )
    for section in ("#examples", "#denoising", "#edits"):
        assert SCRIPT in page.inner_text(section)
        assert IMAGE in page.inner_text(section)


@pytest.mark.slow
def test_the_worst_come_first_with_their_faults_marked(page):
    first, second = page.locator("#list article").all()[:2]
    assert set(first.locator(".graph .missing").all_inner_texts()) == {"Norway", "Alna"}
    assert second.locator(".text .linked").all_inner_texts() == ["Lima", "Peru"]
    assert second.locator(".text .invented").all_inner_texts() == ["Quito"]


@pytest.mark.parametrize(
    ("field", "value", "count"),
    [("seen", "unseen", 1), ("fault", "invented", 1), ("search", "ROME", 20), ("size", "2", 1)],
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
    def row(label):
        return page.locator("[data-part]:visible tr", has_text=label).locator("td")

    assert row("Entity recall").locator(".worse").all_inner_texts() == ["0.0000"]
    assert row("ESR, substituting").all_inner_texts()[1] == "absent"
    assert "empty has no esr: there are no edited graphs" in page.inner_text("#systems")
    page.select_option("#part", "_unseen")
    assert row("Entity recall").locator("span").all_inner_texts() == ["0.3333", "0.0000"]


@pytest.mark.slow
def test_an_edit_shows_only_what_changed(page):
    assert [page.locator(f"#edits p {tag}").all_inner_texts() for tag in ("del", "ins")] == [["Bern."], ["Thun."]]


def test_a_chart_maps_its_range_onto_the_plotting_area():
    drawn = chart("", [{"t": 0, "a": 0.0}, {"t": 2000, "a": 1.0}], "t")
    assert drawn.lines == {"a": "44.0,230.0 444.0,10.0"}
    assert [label for _, label in drawn.y_ticks] == ["0", "0.2", "0.4", "0.6", "0.8", "1"]
