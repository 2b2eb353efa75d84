"""A workbook reads as a person sees it: what it shows is said, and what it hides is not."""

import io
import random
import re
import zipfile
from datetime import datetime, time, timedelta

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.formatting.rule import CellIsRule, FormulaRule, Rule
from openpyxl.styles import Color, Font, PatternFill
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.styles.numbers import NumberFormat
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH
from openpyxl.worksheet.table import Table
from reading import INPUTS, facts

from dlm4g.errors import Dlm4gError
from dlm4g.sources.tables.workbooks.codes import parsed
from dlm4g.sources.tables.workbooks.sheet import Sheet
from dlm4g.sources.tables.workbooks.shown import Unsaid, shown

STOCK = [["name", "price", "cost", "margin"], ["Orb Lamp", 50, 12, 38], ["Fen Stool", 80, 31, 49]]
ACCOUNTS = r'_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)'
WHITE = Font(color="FFFFFF")


def sheet_of(rows):
    sheet = Workbook().active
    for row in rows:
        sheet.append(row)
    return sheet


def packed(sheet, old="", new=""):
    """Return the sheet's workbook as a file, with an edit to its XML that openpyxl cannot make."""
    file, edited = io.BytesIO(), io.BytesIO()
    sheet.parent.save(file)
    with zipfile.ZipFile(file) as before, zipfile.ZipFile(edited, "w") as after:
        for name in before.namelist():
            after.writestr(name, before.read(name).decode().replace(old, new))
    return edited


def seen(sheet, old="", new=""):
    book = load_workbook(packed(sheet, old, new), read_only=True)
    return [",".join(row.cells) for row in Sheet(book.active).rows()]


def read(tmp_path, sheet, old="", new=""):
    (tmp_path / "a.xlsx").write_bytes(packed(sheet, old, new).getvalue())
    return facts(tmp_path / "a.xlsx")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("values/red-negative.xlsx", ["-1,234.50 EUR", "-5 kg"]),
        ("values/builtin-date-31.xlsx", ["2021-03-04"]),
        ("values/rounding.xlsx", ["29%", "1.01"]),
        ("values/general.xlsx", ["3.3", "12.5 kg"]),
        ("values/escape.xlsx", ["12 Quay Road Port Ardel"]),
        ("tables/hidden-column.xlsx", ["50"]),
    ],
)
def test_the_values_of_a_file(name, expected):
    assert [" ".join(fact.rpartition(" | ")[2].split()) for fact in facts(name)] == expected


@pytest.mark.parametrize(
    ("value", "code", "text", "stated"),
    [
        (4500000000, "General", "4500000000", "number"),
        (0.1 + 0.2, "General", "0.3", "number"),
        (1234.5, "#,##0.00", "1234.50", "number"),
        (1234567, r"#\ ###\ ##0", "1234567", "number"),
        (2.5, "0", "3", "number"),
        (0.5, "#.##", "0.5", "number"),
        (-0.001, "0.00", "0.00", "number"),
        (-5, "0;[Red]0", "-5", "number"),
        (-5, "0;(0)", "-5", "number"),
        (-5, "0;0-", "-5", "number"),
        (0, '0;-0;"-"', "0", "number"),
        (1234, "00000", "01234", "text"),
        (12345, "00000", "12345", "text"),
        (42, '"INV-"0000', "INV-0042", "text"),
        (5551234567, "[<=9999999]###-####;(###) ###-####", "(555) 123-4567", "text"),
        (0, ACCOUNTS, "$0.00", ""),
        (-1234.5, ACCOUNTS, "-$1,234.50", ""),
        (-5, '0 "kg (net)";[Red]0 "kg (net)"', "-5 kg (net)", ""),
        (-5, '0 "t-km";[Red]0 "t-km"', "-5 t-km", ""),
        (-5, "[$€-407] 0;[$€-407] -0", "-€ 5", ""),
        (-33.9, '0.0"°N";0.0"°S"', "33.9°S", ""),
        (-2500, '[>=1000]0.0,"K";[<=-1000]0.0,"K";0', "-2.5K", ""),
        (12.5, "0.0 km", "12.5 km", ""),
        (12, '0 "sq. ft."', "12 sq. ft.", ""),
        (0, '0.00;-0.00;"Free"', "Free", ""),
        (1, '"Yes";;"No"', "Yes", ""),
        (99999, "0.00E+00", "1.00E+05", ""),
        (0.00123, "##0.0E+0", "1.2E-3", ""),
        (2.75, "# ?/?", "2 3/4", ""),
        (2.99, "# ?/8", "3", ""),
        (True, "General", "true", "boolean"),
        ("01234", "@", "01234", ""),
        ("Voss", '"Dr "@', "Dr Voss", ""),
        ("a_x0009_b_x1080_c", "General", "a\tb_x1080_c", ""),
        (44259.6, "m/d/yy", "2021-03-04", "date"),
        (44259.60001, "m/d/yy h:mm", "2021-03-04 14:24", "date"),
        (44259.99999999999, "d/m/yy h:mm:ss", "2021-03-05", "date"),
        (44259, '[$-411]ggge"年"m"月"d"日"', "2021-03-04", "date"),
        (44259, "[$-F800]dddd, mmmm dd, yyyy", "2021-03-04", "date"),
        (44259, "mmm-yy", "2021-03", "date"),
        (44259, "yyyy", "2021", "date"),
        (1, "yyyy-mm-dd", "1900-01-01", "date"),
        (44259, '"FY"yy', "FY21", "text"),
        (44259, "dddd", "Thursday", ""),
        (44259.5, "d-mmm h:mm", "4 March 12:00", ""),
        (0.5, "h:mm AM/PM", "12:00 PM", ""),
        (1.5, "[mm]:ss", "2160:00", ""),
    ],
)
def test_a_value_under_a_format(value, code, text, stated):
    cell = shown(value, parsed(code), WINDOWS_EPOCH)
    assert (cell, cell.stated) == (text, stated)


@pytest.mark.parametrize("value", [123456789, -4.5, "123-45-6789", True])
@pytest.mark.parametrize("code", [";;;", '"***"', '"XXX-XX-XXXX"', "**;**;**;**", '"withheld"', '"";"";"";""'])
def test_a_mask_hides_every_kind_of_value(value, code):
    assert shown(value, parsed(code), WINDOWS_EPOCH) is Unsaid.MASKED


@pytest.mark.parametrize(("value", "code"), [(0, "0;-0;;@"), (-5, "0;;0"), (900, '[>500]"***";0'), ("a", "0;0;0;")])
def test_a_mask_may_hide_only_some_values(value, code):
    assert shown(value, parsed(code), WINDOWS_EPOCH) is Unsaid.MASKED
    assert shown(7, parsed(code), WINDOWS_EPOCH) == "7"


@pytest.mark.parametrize("days", [0, 1e9, float("nan")])
def test_a_number_that_is_no_date_is_an_error(days):
    assert shown(days, parsed("yyyy-mm-dd"), WINDOWS_EPOCH) is Unsaid.ERROR


def test_any_format_gives_a_text_or_a_reason():
    chance = random.Random(0)
    pieces = [*'00##??..,,%/;;"\\_*@ -(ymdhse8²', "E+", "General", "[h]", "[>5]", "[Red]", "[$€]", "AM/PM", "["]
    for _ in range(3000):
        code = "".join(chance.choices(pieces, k=chance.randint(1, 9)))
        value = chance.choice([0, -1.5, 0.004, 44259.6, 1e300, -1e-300, 10**30, "a"])
        assert isinstance(shown(value, parsed(code), WINDOWS_EPOCH), str | Unsaid), (code, value)


@pytest.mark.parametrize(("epoch", "iso"), [(WINDOWS_EPOCH, False), (MAC_EPOCH, False), (WINDOWS_EPOCH, True)])
def test_a_date_is_the_same_however_it_is_stored(epoch, iso):
    sheet = sheet_of([[datetime(2021, 3, 4, 5, 6), datetime(1850, 1, 2), time(14, 30), timedelta(hours=26)]])
    sheet.parent.epoch, sheet.parent.iso_dates = epoch, iso
    assert seen(sheet) == ["2021-03-04 05:06,1850-01-02,14:30:00,26:00:00"]


@pytest.mark.parametrize(
    "column", ['min="2" max="3" hidden="1" width="9"', 'min="2" max="3" width="0"', 'min="2" max="3" customWidth="1"']
)
def test_hidden_columns_are_empty(tmp_path, capsys, column):
    edit = "<sheetData>", f"<cols><col {column}/></cols><sheetData>"
    assert seen(sheet_of(STOCK), *edit) == ["name,,,margin", "Orb Lamp,,,38", "Fen Stool,,,49"]
    assert read(tmp_path, sheet_of(STOCK), *edit) == ["Orb Lamp | margin | 38", "Fen Stool | margin | 49"]
    assert "sheet Sheet: passed over the hidden columns B, C" in capsys.readouterr().err


@pytest.mark.parametrize(("collapsed", "expected"), [(True, ["name,price", "Fen Stool,80"]), (False, None)])
def test_a_group_is_hidden_only_while_it_is_collapsed(collapsed, expected):
    sheet = sheet_of(STOCK)
    sheet.column_dimensions.group("C", "D", hidden=collapsed)
    sheet.row_dimensions.group(2, 2, hidden=collapsed)
    assert seen(sheet) == (expected or seen(sheet_of(STOCK)))


@pytest.mark.parametrize("setting", ['hidden="1"', 'hidden="true"', 'ht="0" customHeight="1"'])
def test_a_hidden_row_is_not_read(tmp_path, capsys, setting):
    found = read(tmp_path, sheet_of(row[:2] for row in STOCK), '<row r="2"', f'<row r="2" {setting}')
    assert found == ["Fen Stool | price | 80"]
    assert "passed over 1 hidden or filtered row" in capsys.readouterr().err


def test_masked_cells_and_errors_are_missing_values(tmp_path, capsys):
    sheet = sheet_of([["name", "price", "cost"], ["Orb Lamp", 50, 12], ["Fen Stool", "#DIV/0!", 31]])
    sheet["C2"].number_format = ";;;"
    assert read(tmp_path, sheet) == ["Orb Lamp | price | 50", "Fen Stool | cost | 31"]
    told = capsys.readouterr().err
    assert "1 cell that a format or a colour hides (first C2) and 1 cell with an error such as #N/A (first B3)" in told


def test_a_masked_number_is_in_no_text_and_no_message(cli):
    result = cli("generate", INPUTS / "tables/masked-cell.xlsx")
    assert ("6789" in result.out + result.err, "a format or a colour hides" in result.err) == (False, True)


def test_a_formula_with_no_value_is_no_fault_where_it_is_hidden():
    sheet = sheet_of([["name", "price", "cost"], ["Orb Lamp", 50, "=B2/4"]])
    sheet.column_dimensions["C"].hidden = True
    assert seen(sheet) == ["name,price", "Orb Lamp,50"]


def test_text_in_the_colour_of_its_ground_is_hidden():
    sheet = sheet_of([["white", "themed", "on blue", "redacted", 5, "plain"]])
    sheet["A1"].font = sheet["C1"].font = WHITE
    sheet["B1"].font = Font(color=Color(theme=0))
    sheet["C1"].fill, sheet["D1"].fill = PatternFill("solid", "0000FF"), PatternFill("solid", "000000")
    sheet["E1"].number_format = "[White]0"
    assert seen(sheet) == [",,on blue,,,plain"]


def test_the_white_header_of_a_table_is_seen():
    sheet = sheet_of(STOCK)
    sheet.add_table(Table(displayName="Stock", ref="A1:D3"))
    for cell in sheet[1]:
        cell.font = Font(color="FFFFFF", bold=True)
    assert seen(sheet) == seen(sheet_of(STOCK))


MASKING = DifferentialStyle(numFmt=NumberFormat(200, ";;;"))


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        (CellIsRule("greaterThan", ["20"], font=WHITE), ["12", ""]),
        (CellIsRule("between", ["10", "20"], font=WHITE), ["", "31"]),
        (CellIsRule("greaterThan", ["20"], font=WHITE, fill=PatternFill(bgColor="FF0000")), ["12", "31"]),
        (FormulaRule(["C2=12"], font=WHITE), ["", "31"]),
        (FormulaRule(["ISERROR(C2)"], font=WHITE), ["12", "31"]),
        (FormulaRule(["$A2=$Z$1"], font=Font(color="FF0000")), ["12", "31"]),
        (Rule("expression", dxf=MASKING, formula=['$Z$1<>"show"']), ["", ""]),
    ],
)
def test_conditional_formatting_may_hide_a_cell(rule, expected):
    sheet = sheet_of(STOCK)
    sheet.conditional_formatting.add("C2:C3", rule)
    assert [row.split(",")[2] for row in seen(sheet)[1:]] == expected


def test_a_sheet_may_hide_its_zeros():
    sheet = sheet_of([[0, False, 1]])
    sheet.sheet_view.showZeros = False
    assert seen(sheet) == [",false,1"]


def test_empty_rows_are_kept_between_filled_ones():
    sheet = sheet_of([["a"], [], [], ["b"]])
    sheet["A9"].font = WHITE
    assert seen(sheet) == ["a", "", "", "b"]


def test_a_merged_heading_holds_for_each_year_under_it(tmp_path):
    sheet = sheet_of([["Sales"], ["name", "revenue"], [None, 2023, 2024], ["Orb Works", 10, 20]])
    for area in ("A1:C1", "A2:A3", "B2:C2"):
        sheet.merge_cells(area)
    first, second = read(tmp_path, sheet)
    assert re.fullmatch(r"Orb Works \| revenue.*2023.* \| 10", first)
    assert re.fullmatch(r"Orb Works \| revenue.*2024.* \| 20", second)


def test_a_merged_value_holds_for_its_columns_and_a_name_does_not():
    sheet = sheet_of([["name", "Saturday", "Sunday"], ["Orb Works", "closed"], ["Fen Mill", None, "open"]])
    for area in ("B2:C2", "A3:B3"):
        sheet.merge_cells(area)
    assert seen(sheet)[1:] == ["Orb Works,closed,closed", "Fen Mill,,open"]


def test_a_row_of_group_names_is_no_header(tmp_path):
    sheet = sheet_of([["Details", "Values"], *STOCK])
    sheet.merge_cells("B1:D1")
    assert read(tmp_path, sheet) == read(tmp_path, sheet_of(STOCK))


STAFF = [
    ["name", "salary", "grade", "manager", "town"],
    ["Mara Voss", 50, 2, "Bo Rask", "Ardel"],
    ["Ann Vale", 60, 3, "Cy Dunn", "Bexmoor"],
]


def test_hidden_names_do_not_give_a_salary_to_the_manager(tmp_path):
    sheet = sheet_of(STAFF)
    sheet.column_dimensions["A"].hidden = True
    with pytest.raises(Dlm4gError, match="the column of names is hidden"):
        read(tmp_path, sheet)
    assert "Ardel | salary | 50" in facts(tmp_path / "a.xlsx", columns="head=town")


@pytest.mark.parametrize("label", ["manager", "company", "manager name"])
def test_a_hidden_column_does_not_cut_a_table_in_two(tmp_path, label):
    sheet = sheet_of(STAFF)
    sheet["D1"], sheet.column_dimensions["C"].hidden = label, True
    assert "Mara Voss | town | Ardel" in read(tmp_path, sheet)


def test_a_later_sheet_is_read_in_any_layout(tmp_path):
    sheet = sheet_of(STOCK)
    turned = sheet.parent.create_sheet("More")
    for row in zip(STOCK[0], ["Elm Desk", 90, 40, 50], ["Ash Shelf", 30, 10, 20], strict=True):
        turned.append(row)
    assert {"Orb Lamp | price | 50", "Ash Shelf | price | 30"} <= set(read(tmp_path, sheet))


def test_cells_that_are_merged_only_to_be_larger_are_given_once():
    sheet = sheet_of([["name", "town", None, "age"], ["Mara Voss", "Ardel", None, 30], [], ["Bo Rask", "Fen", None, 4]])
    for area in ("B1:C1", "A2:A3", "B2:C3", "D2:D3", "B4:C4"):
        sheet.merge_cells(area)
    assert seen(sheet) == ["name,town,,age", "Mara Voss,Ardel,,30", "Bo Rask,Fen,,4"]


def test_a_merged_cell_is_seen_while_any_of_its_rows_is_and_covers_the_cells_under_it():
    sheet = sheet_of([["Orb Works", "secret"], ["covered", "lamps"]])
    sheet.row_dimensions[1].hidden = True
    assert seen(sheet, "</sheetData>", '</sheetData><mergeCells><mergeCell ref="A1:A2"/></mergeCells>') == [
        "Orb Works,lamps"
    ]


def test_a_sheet_that_shows_nothing_is_noted(tmp_path, capsys):
    sheet = sheet_of(row[:2] for row in STOCK)
    other = sheet.parent.create_sheet("Costs")
    other.append(["Orb Lamp", 12])
    other.row_dimensions[1].hidden = True
    assert len(read(tmp_path, sheet)) == 2
    assert "sheet Costs: passed over 1 hidden" in capsys.readouterr().err


@pytest.mark.parametrize("edit", [("<v>50</v>", "<v>fifty</v>"), ('r="B2"', 'r="B2" s="99"'), ('r="B2"', 'r="?"')])
def test_a_damaged_sheet_gets_one_message(tmp_path, edit):
    with pytest.raises(Dlm4gError, match="a damaged one"):
        read(tmp_path, sheet_of(STOCK), *edit)


@pytest.mark.parametrize("is_hidden", [False, True])
def test_an_empty_column_parts_two_tables_unless_it_is_hidden(tmp_path, is_hidden):
    rows = [["product", "price", None, "supplier", "town"], ["Orb Lamp", 50, None, "Vale Ltd", "Leeds"]]
    sheet = sheet_of([*rows, ["Fen Stool", 80, None, "Rask AS", "Oslo"]])
    sheet.column_dimensions["C"].hidden = is_hidden
    sheet.parent.save(tmp_path / "a.xlsx")
    found = facts(tmp_path / "a.xlsx")
    assert ("Orb Lamp | town | Leeds" in found, "Vale Ltd | town | Leeds" in found) == (is_hidden, not is_hidden)
