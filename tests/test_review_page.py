"""The page of `dlm4g review`, as it is used in Chromium."""

import pytest
from helpers import saved
from playwright.sync_api import expect

import dlm4g

pytestmark = pytest.mark.slow
expect.set_options(timeout=30_000)

IMAGE, SCRIPT = "<img src=x onerror=alert(1)>", "<script>alert(2)</script>"
TABLE = f"name,town,rooms,<b>note</b>\nAlder Hall,Harwick,1,{IMAGE}\n{SCRIPT},Fenby,4,\n"
PHRASES = """\
# Written for the brochure
version: 2
text:
  - "{s} is in {town}."   # keep this first
  - "It has {rooms} room(s)."
  - "Its note is {<b>note</b>}."
"""


@pytest.fixture(scope="module")
def served(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("review")
    table, file = saved(folder / "venues.csv", TABLE), saved(folder / "phrases.yaml", PHRASES)
    with dlm4g.review(table, file, browser=False, wait=False) as server:
        page = browser.new_page()
        page.on("dialog", lambda dialog: dialog.accept() if dialog.type == "beforeunload" else None)
        yield server, file, page


@pytest.fixture
def file(served):
    return saved(served[1], PHRASES)


@pytest.fixture
def page(served, file):
    """Every test also shows that the page asks for nothing but its server, and raises no error."""
    server, _, page = served
    asked, errors = [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(server.url)
    expect(page.locator("#verdict")).to_have_text("No faults")
    yield page
    assert (errors, [url for url in asked if not url.startswith(server.url)]) == ([], [])


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_cells_and_labels_stay_text(page):
    assert page.locator("main img, main script, main b").count() == 0
    for panel, text in (("#rows", IMAGE), ("#rows", SCRIPT), ("#columns", IMAGE), ("#lines", "{<b>note</b>}")):
        expect(page.locator(panel)).to_contain_text(text)


def test_rows_are_rewritten_as_you_type_and_saved_with_the_comments(page, file):
    press(page, "ArrowDown", "End", "ArrowLeft", "ArrowLeft")  # the caret starts at the first sentence
    page.keyboard.type(" to hire")
    first = page.locator("#rows .text").first
    expect(first).to_contain_text("Alder Hall is in Harwick. It has 1 room to hire.")
    expect(first.locator("mark")).to_have_text(["Alder Hall", "Harwick", "1", IMAGE])
    expect(page.locator("#state")).to_have_text("Unsaved changes")
    assert file.read_text() == PHRASES
    press(page, "Control+s")
    expect(page.locator("#state")).to_have_text("Saved")
    assert file.read_text() == PHRASES.replace("room(s)", "room(s) to hire")


def test_a_fault_leads_to_its_line_and_a_column_is_inserted_by_keyboard(page):
    press(page, "Control+End")
    page.keyboard.insert_text('  - "It has {romos}."')
    expect(page.locator("#faults")).to_contain_text("Line 7 error romos is no column")
    expect(page.locator("#lines .error")).to_have_text('- "It has {romos}."')
    for keys in (["Tab", "Enter"], ["F8"]):
        press(page, "Control+Home", *keys)
        expect(page.locator("#text")).to_be_focused()
        assert page.locator("#text").evaluate("area => area.value.slice(area.selectionStart)") == '- "It has {romos}."'
    press(page, "End", "Enter", *["Tab"] * 5, "Enter")  # past the fault, the help, the rows and {s}
    expect(page.locator("#text")).to_have_value(PHRASES + '  - "It has {romos}."\n  {town}')
    expect(page.locator("#rows")).to_have_class("stale")  # that is no YAML, and the last texts stay
    expect(page.locator("#rows")).to_contain_text("Alder Hall")
    press(page, "Control+z")
    expect(page.locator("#rows")).not_to_have_class("stale")


def test_a_change_on_disk_is_not_overwritten_and_neither_text_is_lost(page, file):
    press(page, "Control+End", "#")
    file.write_text(f"{PHRASES}# theirs\n")
    press(page, "Control+s")
    expect(page.get_by_role("alert")).to_contain_text("has changed on disk")
    with page.expect_download() as download:
        press(page, "Enter")
    assert (download.value.path().read_text(), file.read_text()) == (f"{PHRASES}#", f"{PHRASES}# theirs\n")
    press(page, "Tab", "Enter")
    expect(page.locator("#text")).to_have_value(file.read_text())
    file.write_text(PHRASES.replace("is in", "stands in"))  # with no edit to lose, the page follows the file
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#rows")).to_contain_text("Alder Hall stands in Harwick.")


def test_a_save_that_fails_says_so(page, file):
    press(page, "Control+End", "#")
    page.route("**/file", lambda route: route.abort(), times=1)
    press(page, "Control+s")
    expect(page.get_by_role("alert")).to_contain_text("Not saved")
    expect(page.locator("#state")).to_have_text("Unsaved changes")
    press(page, "Control+s")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert file.read_text() == f"{PHRASES}#"


@pytest.mark.parametrize("width", [360, 1000, 1400])
def test_nothing_overflows_and_the_coloured_lines_wrap_as_the_text_does(page, width):
    page.set_viewport_size({"width": width, "height": 700})
    page.locator("#text").evaluate(
        "(area, more) => area.setRangeText(more, 0, 0)", f"# {'a {town} ' * 300}{'x' * 900}\n"
    )
    press(page, "Control+End", "#")
    sizes = """() => {
        const area = document.getElementById("text");
        area.style.height = "0";
        return [area.scrollHeight - document.getElementById("lines").offsetHeight, document.body.scrollWidth];
    }"""
    assert page.evaluate(sizes) == [0, width]
