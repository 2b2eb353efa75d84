"""A JSON-LD document is made whole without the network: schema.org's context is known, and any other is refused."""

import json
import re
from typing import Any

from dlm4g.errors import Dlm4gError
from dlm4g.sources.rdf.vocabulary import table

UNMAPPED = "urn:unmapped:"  # the namespace of keys that no context defines


def offline(text: str) -> str:
    """Return the document with each remote context written out."""
    return json.dumps(json.loads(text, object_hook=_resolved))


def _resolved(fields: dict[str, Any]) -> dict[str, Any]:
    if "@import" in fields:
        fields = _context(fields.pop("@import")) | fields
    if "@context" in fields:
        fields["@context"] = _context(fields["@context"])
    if isinstance(fields.get("@id"), str):
        fields["@id"] = fields["@id"].replace(" ", "%20")  # rdflib drops a node whose id holds a space
    return fields


def _context(given: Any) -> Any:
    if isinstance(given, list):
        return list(map(_context, given))
    if not isinstance(given, str):
        return given
    for known in table("contexts").values():
        if re.fullmatch(known["address"], given.strip()):
            return dict(known["context"])
    raise Dlm4gError(f"it names the remote @context {given}, which is never fetched; put the context in the file")
