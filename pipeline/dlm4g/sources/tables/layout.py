"""The first rows of a table, and the user's `--columns`, decide how it is read.

Where two readings are plausible, the table is refused with the `--columns` value for each.
"""

import re
from collections.abc import Sequence
from pathlib import PurePath

from dlm4g.errors import Dlm4gError
from dlm4g.graph import Triple
from dlm4g.sources import qualifying
from dlm4g.sources.choice import Choice, index, option
from dlm4g.sources.columns import HEADS, SOURCES, TAILS, TARGETS, has_graph, has_triple, is_one_of, plain, roles
from dlm4g.sources.tables import headers, margins, naming, nouns, subjects, tiers
from dlm4g.sources.tables.table import KEYS, Layout, Sample, TableRow, by_column, is_value, names, width

IN_ORDER = {"head": 0, "relation": 1, "tail": 2}
VAGUE = "type label"  # these may name a relation, but as often name a property


def find(top: Sequence[TableRow], name: str, choice: Choice, title: str = "") -> Layout:
    """Lay out a table, given its first filled rows. `title` is the name of its sheet."""
    number = _header_row(top, name, choice)
    keyed = top[0].place == KEYS
    header = [] if number is None else names(top[number])
    joined = None
    if not keyed and not has_graph(roles(header)) and "tail" not in choice.roles:
        joined = tiers.joined(top, headers.first_full(top) if number is None else number)
        header, number = joined or (header, number)
    try:
        if number is None:
            layout = _without_header(top[keyed:], choice)
        else:
            if not keyed and not has_graph(roles(header)) and headers.has_row_names(header, top[number + 1 :]):
                header = ["", *header]
            titles = f"{PurePath(name).stem if PurePath(name).suffix else ''} {title}"
            below = top[number + 1 :]
            if not has_graph(roles(header)):
                below = [row for row in below if not margins.looks_like_total(row)] or below
            layout = with_header(header, by_column(below, len(header)), choice, titles)
    except Dlm4gError as error:
        raise Dlm4gError(
            f"{name}, {top[headers.first_full(top) if number is None else number].place}: {error}"
        ) from None
    layout.above = keyed if number is None else number + 1
    layout.tiers = 2 if joined else 1
    return layout


def _header_row(top: Sequence[TableRow], name: str, choice: Choice) -> int | None:
    if top[0].place == KEYS:  # a data frame that was made of bare rows has numbers for names
        return None if names(top[0]) == list(map(str, range(width(top[0])))) and top[1:] else 0
    first = headers.first_full(top)
    if wanted := [column for _, column in choice.pairs if not column.isdecimal()]:
        holding = (n for n, row in enumerate(top) if all(index(column, names(row)) is not None for column in wanted))
        return next((n for n in holding if width(top[n]) > 1), first)
    if (number := headers.header_at(top, name)) is not None:
        return number
    if first == 1 and not any(map(is_value, names(top[0]))) and headers.has_row_names(names(top[0]), top[1:]):
        return 0
    if _is_wide(choice):
        return first
    if "tail" in choice.roles:  # the user says that the rows are facts, so only known words make a header
        return first if len(roles(names(top[first])).keys() & Triple._fields) > 1 else None
    return first if headers.is_header(top[first], top[first + 1 :]) else None


def _is_wide(choice: Choice) -> bool:
    return "head" in choice.roles and choice.roles.isdisjoint(("relation", "tail")) and not choice.link


def _without_header(top: Sequence[TableRow], choice: Choice) -> Layout:
    """Take three columns as head, relation and tail, unless they seem to be in another order, and refuse any more."""
    header = [""] * max(map(width, top))
    if choice.roles & {"head", "relation", "tail"} or choice.link:
        chosen, skipped = choice.located(header)
        if lacking := [
            role for role in Triple._fields if role not in chosen and not (role == "relation" and choice.link)
        ]:
            raise Dlm4gError(f"the table has no header, so --columns must give the number of the {lacking[0]} too")
        return Layout(header, chosen, skipped, choice.link)
    sample, readings = by_column(top, len(header)), [IN_ORDER]
    as_wide = f"If its first row is a header, give {option({'head': 0}, header)}"
    if len(header) < 3:
        pairs = f"give --columns head=1,tail=2,link=WORDS to name the relation. {as_wide}"
        raise Dlm4gError(f"no column for the relation; {pairs}" if header[1:] else "no table: its lines have one cell")
    if len(header) == 3 and all(map(is_value, sample[1])):
        raise Dlm4gError(f"no header says what its 3 columns hold, and the second holds no relations. {as_wide}")
    if _ends_in_relations(sample):
        readings.insert(0, {"head": 0, "relation": 2, "tail": 1})
    if len(header) > 3 and {str(cell).lower() for cell in sample[3]} <= qualifying.YES | qualifying.NO:
        readings = [readings[0] | {"affirmed": 3}, readings[0] | {"skip": 3}]
    if len(header) == 3 and len(readings) == 1:
        return Layout(header, IN_ORDER | choice.located(header)[0])
    options = " or ".join(option(reading, header) for reading in readings)
    raise Dlm4gError(f"no header says what its {len(header)} columns hold; give {options}. {as_wide}")


def _ends_in_relations(sample: Sample) -> bool:
    """Say whether the third column, rather than the second, is spelled as relations are or repeats as they do."""
    second, third = (set(map(str, cells)) for cells in sample[1:3])
    spelled = any(re.fullmatch(r"[a-z]{2,}(?:[A-Z_][a-z]+)+|[A-Z]+(?:_[A-Z]+)+", cell) for cell in third)
    if headers.are_relations(sample[1]):  # every name may be in lower case
        return headers.are_relations(sample[2]) and spelled and 3 * len(third) < len(second)
    return headers.are_relations(sample[2]) and (spelled or len(third) < len(second))


def with_header(header: list[str], sample: Sample, choice: Choice, titles: str = "") -> Layout:
    """Lay out a table whose columns have names. `titles` holds the names of its file and its sheet."""
    if choice.subject and "head" not in choice.roles and index(choice.subject, header) is not None:
        choice = choice._replace(pairs=(*choice.pairs, ("head", choice.subject)))
    chosen, skipped = choice.located(header)
    if "name" in chosen:
        raise Dlm4gError("--columns name= is for the nodes of a property graph; a table's rows are named by head=")
    if _is_wide(choice):
        return naming.wide_layout(header, sample, chosen, skipped, titles)
    taken = {*chosen.values(), *skipped}
    directions = [n for n, name in enumerate(header) if plain(name) == "type" and qualifying.are_directions(sample[n])]
    found = roles("" if n in taken or n in directions else name for n, name in enumerate(header))
    if directions:  # Gephi numbers each edge
        found.pop("id", None)
    if "tail" in chosen:
        found = {role: number for role, number in found.items() if role not in ("triples", "smiles")}
    if "triples" in found and sample[found["triples"]] and all(map(is_value, sample[found["triples"]])):
        del found["triples"]  # a count, as in baseball
    found |= chosen
    settled = bool(choice.link) or not chosen.keys().isdisjoint(Triple._fields)
    if not settled and not directions and _only_looks_like_facts(header, sample, found):
        return naming.wide_layout(header, sample, chosen, skipped, titles)
    if has_triple(found) or (choice.link and {"head", "tail"} <= found.keys()):
        labels = {plain(header[number]) for number in found.values()}
        ids = [n for n, name in enumerate(header) if {f"{plain(name)}label", f"{plain(name)}name"} & labels]
        qualifiers = qualifying.qualifier_roles(header, sample, {*found.values(), *skipped, *ids})
        layout = Layout(header, qualifiers | found, skipped, choice.link)
        if not settled:
            _refuse_rivals(layout, sample, is_edge_table=bool(directions))
        return layout
    if has_graph(found):
        return Layout(header, found, skipped)
    if settled or _is_incomplete(header, sample, found):
        raise _incomplete(header, sample, found)
    layout = naming.wide_layout(header, sample, chosen, skipped, titles)
    if len(header) == 3 and _may_be_triples(header, sample):
        raise _two_readings(option(IN_ORDER, header), option({"head": layout.roles.get("head", 0)}, header))
    return layout


def _may_be_triples(header: list[str], sample: Sample) -> bool:
    """Say whether the middle one of three columns holds relations, although its label does not say so."""
    repeated = len(set(map(str, sample[0]))) < len(sample[0])
    is_property = nouns.label(header[1]).sort not in ("", "class") or (nouns.is_known(header[1]) and not repeated)
    return headers.say_relations(sample[1]) and not is_property and (repeated or not naming.has_names(header))


def _only_looks_like_facts(header: list[str], sample: Sample, found: dict[str, int]) -> bool:
    """Say whether labels such as `subject`, `type`, `value`, `from` and `to` are those of a wide table's properties."""
    parts = {role: found[role] for role in Triple._fields if role in found}
    if len(parts) < 2 or "triples" in found:
        return False
    is_vague = "relation" not in parts or is_one_of(header[parts["relation"]], f"{VAGUE} property relationship")
    if is_vague and len(header) > 8 and naming.has_names(header[: min(parts.values())]):
        return True
    if not is_vague or ("relation" in parts and headers.say_relations(sample[parts["relation"]])):
        return False
    ends = [parts[role] for role in ("head", "tail") if role in parts]
    named = [n for n in range(len(header)) if n not in parts.values() and _names_rows(header[n], sample[n])]
    if _are_paired(header, found):
        return any(n < min(ends) or qualifying.are_dates(sample[ends[0]]) for n in named)
    if "relation" not in parts or named:
        return bool(named)
    if "head" not in parts or ("tail" in parts and not is_one_of(header[parts["tail"]], "value")):
        return False
    if not is_one_of(header[parts["relation"]], VAGUE):
        return is_one_of(header[parts["head"]], SOURCES) and parts["head"] > parts["relation"]
    heads = list(map(str, sample[parts["head"]]))
    return len(header) > 3 or 2 * len(set(heads)) > len(heads)


def _names_rows(label: str, cells: Sequence[object]) -> bool:
    """Say whether a column beside a triple's plainly names a thing of its own in each row, as `player` may."""
    found = nouns.label(label)
    is_naming = naming.has_names([label]) or (found.sort in ("thing", "event") and len(found.stem) == 1)
    if found.keys and found.sort != "event":
        return False
    return is_naming and 2 * len(set(map(str, cells))) > len(cells) and (found.keys or subjects.are_words(cells))


def _are_paired(header: list[str], found: dict[str, int]) -> bool:
    """Say whether the head and the tail have names that go together, as `source` and `target` do."""
    if "head" not in found or "tail" not in found:
        return False
    head, tail = header[found["head"]], header[found["tail"]]
    pairs = ((f"{HEADS} xname", f"{TAILS} yname"), (SOURCES, TARGETS))
    return any(is_one_of(head, heads) and is_one_of(tail, tails) for heads, tails in pairs)


def _is_incomplete(header: list[str], sample: Sample, found: dict[str, int]) -> bool:
    """Say whether a header names two parts of a triple so plainly that the table is not a wide one."""
    if _are_paired(header, found):
        return not (naming.has_names(header) and qualifying.are_dates(sample[found["head"]]))
    plainly = "relation" in found and not is_one_of(header[found["relation"]], f"{VAGUE} p r property interaction")
    valued = len(header) == 3 and "relation" in found and "tail" in found
    return valued or (plainly and ("head" in found or "tail" in found))


def _incomplete(header: list[str], sample: Sample, found: dict[str, int]) -> Dlm4gError:
    lacking = [role for role in Triple._fields if role not in found]
    others = [n for n in range(len(header)) if n not in found.values() and not all(map(is_value, sample[n]))]
    guess = {role: found[role] for role in Triple._fields if role in found}
    options = []
    if len(others) >= len(lacking):
        options.append(option(guess | dict(zip(lacking, others, strict=False)), header))
    if lacking == ["relation"]:
        options.append(f"{option(guess, header, 'link=WORDS')} if every row has the same relation")
    options.append(f"{option({'head': found.get('head', 0)}, header)} if each row is a subject and its properties")
    among = str(header)[:200]
    return Dlm4gError(f"no column for the {' or '.join(lacking)} among {among}; give {', or '.join(options)}")


def _two_readings(as_facts: str, as_subjects: str) -> Dlm4gError:
    return Dlm4gError(
        f"the table can be read in two ways; give {as_facts} if each row is one fact, "
        f"or {as_subjects} if each row is a subject and its properties"
    )


def _refuse_rivals(layout: Layout, sample: Sample, is_edge_table: bool) -> None:
    """Refuse a header whose names for a triple may mean something else, or whose nodes are only ids."""
    header, found = layout.header, {role: layout.roles[role] for role in Triple._fields}
    head, relation, tail = (header[number] for number in found.values())
    unused = [number for number in layout.unused if header[number]]
    if is_one_of(relation, VAGUE) and not is_one_of(head, HEADS) and unused and not _are_paired(header, found):
        raise _two_readings(option(found, header), option({"head": found["head"]}, header))
    rival = dict(found)
    for number in unused:
        if is_one_of(tail, "value") and is_one_of(header[number], "to"):
            rival["tail"] = number
            if not is_one_of(head, HEADS):
                rival["head"] = next((n for n in unused if is_one_of(header[n], SOURCES)), found["head"])
        elif is_one_of(head, SOURCES) and plain(header[number]) == "entity":
            rival["head"] = number
        elif is_one_of(relation, "attribute") and is_one_of(tail, TARGETS) and plain(header[number]) == "value":
            rival["tail"] = number
    if rival != found:
        raise Dlm4gError(f"the table can be read in two ways; give {option(found, header)} or {option(rival, header)}")
    ends = [*sample[found["head"]], *sample[found["tail"]]]
    if (is_edge_table or plain(head).endswith("id")) and ends and all(map(is_opaque, ends)):
        raise Dlm4gError(
            "its edges join ids, not names; give the folder that holds the table of nodes too, "
            f"or {option(found, header)} to have the ids said"
        )


def is_opaque(cell: object) -> bool:
    """Say whether a cell is an id that means nothing to a reader, such as `17` or `n3`."""
    return bool(re.fullmatch(r"[A-Za-z]?\d+|[\da-f-]{16,}", str(cell)))
