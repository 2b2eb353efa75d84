"""Two file formats hold only molecules: SMILES lines, and SDF (structure-data files)."""

import re
from collections.abc import Callable, Iterator
from io import StringIO

from dlm4g.errors import Dlm4gError

Roles = Callable[[list[str]], dict[str, int]]  # from the names of fields to the index of each role, such as "text"


def smiles_lines(text: str) -> list[tuple[int, str]]:
    """Return the lines that are neither empty nor comments, each with its number."""
    numbered = enumerate(StringIO(text, None), 1)
    return [(number, line.strip()) for number, line in numbered if line.strip()[:1] not in ("", "#")]


def smiles_fields(line: str) -> dict[str, str]:
    """Split a line into its `smiles` and, if anything follows a space or a tab, its `id`."""
    return dict(zip(("smiles", "id"), re.split(r"\s+", line, maxsplit=1), strict=False))


def sdf_records(text: str, roles: Roles) -> Iterator[tuple[int, dict[str, str] | Dlm4gError]]:
    """Yield the line at which each record starts, with the record's fields by role or with its error.

    A record's title is its id, unless one of its data fields is.
    """
    line = 1
    for record in re.split(r"(?m)^\$\$\$\$.*\n?", StringIO(text, None).read()):
        if record.strip():
            yield line, _sdf_fields(record, roles)
        line += record.count("\n") + 1


def _sdf_fields(record: str, roles: Roles) -> dict[str, str] | Dlm4gError:
    from rdkit import Chem, rdBase

    supplier = Chem.SDMolSupplier()
    with rdBase.BlockLogs():
        supplier.SetData(f"{record}\n$$$$\n")
        molecule = next(iter(supplier), None)
    if not molecule or not molecule.GetNumAtoms():
        return Dlm4gError("the record that starts here is not a valid molecule")
    names = ["smiles", *molecule.GetPropNames()]
    data_fields = {role: molecule.GetProp(names[number]) for role, number in roles(names).items() if number}
    return {"id": molecule.GetProp("_Name")} | data_fields | {"smiles": Chem.MolToSmiles(molecule)}
