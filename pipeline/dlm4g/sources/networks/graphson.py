"""TinkerPop's GraphSON wraps values in their types, and lists each vertex with its edges."""

from typing import Any


def untyped(value: Any) -> Any:
    """Replace each `{"@type": ..., "@value": ...}` by its value."""
    if isinstance(value, list):
        return list(map(untyped, value))
    if not isinstance(value, dict):
        return value
    if value.keys() == {"@type", "@value"}:
        return untyped(value["@value"])
    return {key: untyped(item) for key, item in value.items()}


def is_vertex(value: dict[str, Any]) -> bool:
    """Say whether an object is a vertex, as a line of GraphSON holds one."""
    if not {"id", "label"} <= value.keys():
        return False
    properties = value.get("properties")
    wrapped = isinstance(properties, dict) and all(
        isinstance(values, list) and all(isinstance(one, dict) and "value" in one for one in values)
        for values in untyped(properties).values()
    )
    if isinstance(value.get("outE", value.get("inE")), dict):
        return True
    return value.keys() == {"id", "label", "properties"} and wrapped


def edges(vertex: dict[str, Any]) -> list[dict[str, Any]]:
    """Return the edges that leave a vertex. Those that enter it are listed again where they leave."""
    leaving = vertex.get("outE")
    by_label = leaving.items() if isinstance(leaving, dict) else ()
    return [
        {"properties": {}} | edge | {"label": label, "outV": vertex["id"]}
        for label, listed in by_label
        for edge in (listed if isinstance(listed, list) else [listed])
        if isinstance(edge, dict)
    ]


def unwrapped(value: Any) -> Any:
    """Return a property's value or values, without the id or the key that GraphSON keeps beside each."""
    if isinstance(value, list) and value and all(map(_is_wrapped, value)):
        return list(map(unwrapped, value)) if value[1:] else unwrapped(value[0])
    return value["value"] if _is_wrapped(value) else value


def _is_wrapped(value: Any) -> bool:
    return isinstance(value, dict) and "value" in value and value.keys() <= {"id", "key", "label", "vertex", "value"}
