"""Files that hold only molecules: SMILES lines, and SDF."""

import re
from io import StringIO
from typing import IO, Any

from dlm4g.errors import Dlm4gError
from dlm4g.runtime.files import decode, whole
from dlm4g.sources import delimited
from dlm4g.sources.columns import roles
from dlm4g.sources.rows import Found


def lines(file: IO[bytes], name: str) -> Found:
    """A SMILES on each line and, after a space or a tab, its id. With a header, it is a table."""
    numbered = enumerate(StringIO(decode(whole(file, name), name), None), 1)
    filled = [(number, line.strip()) for number, line in numbered if line.strip()[:1] not in ("", "#")]
    if filled and "smiles" in roles(re.split("[\t,;]", filled[0][1])):
        file.seek(0)
        return delimited.read(file, name)
    rows = ((f"line {number}", re.split(r"\s+", line, maxsplit=1)) for number, line in filled)
    return ((at, dict(zip(("smiles", "id"), own, strict=False))) for at, own in rows if own[0].lower() != "smiles")


def sdf(file: IO[bytes], name: str) -> Found:
    """A record's title is its id, unless a field is."""
    line = 1
    for record in re.split(r"(?m)^\$\$\$\$.*\n?", StringIO(decode(whole(file, name), name), None).read()):
        if record.strip():
            yield f"line {line}", _record(record)
        line += record.count("\n") + 1


def _record(record: str) -> dict[str, Any] | Dlm4gError:
    from rdkit import Chem, rdBase

    supplier = Chem.SDMolSupplier()
    with rdBase.BlockLogs():
        supplier.SetData(f"{record}\n$$$$\n")
        molecule = next(iter(supplier), None)
    if not molecule or not molecule.GetNumAtoms():
        return Dlm4gError("the record that starts here is not a valid molecule")
    fields = ["smiles", *molecule.GetPropNames()]
    own = {role: molecule.GetProp(fields[number]) for role, number in roles(fields).items() if number}
    return {"id": molecule.GetProp("_Name")} | own | {"smiles": Chem.MolToSmiles(molecule)}
