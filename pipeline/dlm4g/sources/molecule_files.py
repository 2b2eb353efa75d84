"""These readers join the formats of `molecules/files.py` to the column names that every table shares."""

import re
from typing import IO

from dlm4g.runtime.files import decode, whole
from dlm4g.sources.columns import roles
from dlm4g.sources.found import Found
from dlm4g.sources.molecules.files import sdf_records, smiles_fields, smiles_lines
from dlm4g.sources.tables import delimited


def lines(file: IO[bytes], name: str) -> Found:
    """Read a molecule from each line. A file that starts with a header is read as a table instead."""
    filled = smiles_lines(decode(whole(file, name), name))
    if filled and "smiles" in roles(re.split("[\t,;]", filled[0][1])):
        file.seek(0)
        return delimited.read(file, name)
    molecules = ((f"line {number}", smiles_fields(line)) for number, line in filled)
    return ((place, fields) for place, fields in molecules if fields["smiles"].lower() != "smiles")


def sdf(file: IO[bytes], name: str) -> Found:
    """Read a molecule from each record of an SDF file."""
    for line, fields in sdf_records(decode(whole(file, name), name), roles):
        yield f"line {line}", fields
