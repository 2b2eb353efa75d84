"""A cell's style is its number format and its colours. Text in the colour of its background cannot be seen."""

from typing import Any, NamedTuple

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.styles.colors import COLOR_INDEX

from dlm4g.sources.tables.workbooks.codes import BUILT_IN, Format, parsed

WHITE, BLACK = "FFFFFF", "000000"
UNKNOWN = "unknown"  # a background that is a pattern or a gradient

_NAMED = {"white": WHITE, "color2": WHITE, "color 2": WHITE, "black": BLACK}


class Look(NamedTuple):
    """What a style sets. A conditional one may leave any part empty, and then the cell's own holds."""

    format: Format | None
    ink: str
    ground: str

    def under(self, other: "Look") -> "Look":
        return Look(other.format or self.format, other.ink or self.ink, other.ground or self.ground)

    def is_invisible(self, value: str | float) -> bool:
        """A colour that the number format names overrules the font's."""
        section = self.format and (self.format.text if isinstance(value, str) else self.format.section(value))
        ink = _NAMED.get(section.colour, section.colour) if section and section.colour else self.ink
        return ink == (self.ground or WHITE)


def of_cell(sheet: Any, style: int, has_table: bool) -> Look:
    """Return the look of one of a workbook's numbered styles. A table paints the ground under its bold header."""
    cell = ReadOnlyCell(sheet, 1, 1, None, style_id=style)
    format = parsed(BUILT_IN.get(cell.style_array.numFmtId) or cell.number_format or "")
    pattern = getattr(cell.fill, "patternType", "gradient")
    ground = _colour(cell.fill.fgColor) if pattern == "solid" else ""
    if pattern not in ("solid", None) or (has_table and cell.font.b and not ground):
        ground = UNKNOWN
    return Look(format, _colour(cell.font.color) or BLACK, ground)


def of_rule(book: Any, attributes: dict[str, str]) -> Look:
    """Return what a rule of conditional formatting sets. A scale of colours or a bar has no style."""
    if "dxfId" not in attributes:
        return Look(None, "", "" if attributes.get("type") == "iconSet" else UNKNOWN)
    style = book._differential_styles[int(attributes["dxfId"])]
    ground = (_colour(getattr(style.fill, "bgColor", None)) or UNKNOWN) if style.fill else ""
    return Look(style.numFmt and parsed(style.numFmt.formatCode), _colour(style.font and style.font.color), ground)


def _colour(colour: Any) -> str:
    """Return a text that is equal for equal colours, or an empty one for the automatic colour."""
    if colour is None or colour.type == "auto":
        return ""
    if colour.type == "theme":
        name = {0: WHITE, 1: BLACK}.get(colour.theme, f"theme {colour.theme}")
    elif colour.type == "indexed":
        name = COLOR_INDEX[colour.indexed][2:] if 0 <= colour.indexed < 64 else ""
    else:
        name = colour.rgb[-6:].upper()
    return f"{name} {colour.tint:.2f}" if name and colour.tint else name
