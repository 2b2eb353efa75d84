"""Reading an ONNX file's graph with no package for it. The numbers of the fields are those of `onnx.proto`."""

import struct
from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np

TYPES = {
    1: "float32",
    2: "uint8",
    3: "int8",
    5: "int16",
    6: "int32",
    7: "int64",
    9: "bool",
    10: "float16",
    11: "float64",
}

Fields = dict[int, list[Any]]


class Node(NamedTuple):
    operator: str
    inputs: list[str]  # one that is left out has no name
    outputs: list[str]
    attributes: dict[str, Any]


class OnnxGraph(NamedTuple):
    nodes: list[Node]  # each after those whose outputs it takes
    constants: dict[str, np.ndarray]  # less those that are stored in other files
    inputs: list[str]
    outputs: list[str]


def parsed(data: bytes) -> OnnxGraph:
    """Return the graph in a file's content, or raise a `ValueError` if it is damaged."""
    try:
        graph = _fields(_fields(data)[7][0])
        constants = {tensor[8][0].decode(): _array(tensor) for tensor in map(_fields, graph[5]) if tensor[9]}
        inputs, outputs = ([_fields(value)[1][0].decode() for value in graph[number]] for number in (11, 12))
        return OnnxGraph([_node(_fields(node)) for node in graph[1]], constants, inputs, outputs)
    except (LookupError, TypeError, AttributeError, struct.error):
        raise ValueError("it holds no graph that can be read") from None


def _node(node: Fields) -> Node:
    attributes = {attribute[1][0].decode(): _attribute(attribute) for attribute in map(_fields, node[5])}
    return Node(node[4][0].decode(), list(map(bytes.decode, node[1])), list(map(bytes.decode, node[2])), attributes)


def _attribute(attribute: Fields) -> Any:
    """Return a float, an integer, a text, a tensor or a list of integers."""
    if attribute[2]:
        return struct.unpack("<f", attribute[2][0])[0]
    if attribute[3]:
        return attribute[3][0]
    if attribute[4]:
        return attribute[4][0].decode()
    return _array(_fields(attribute[5][0])) if attribute[5] else attribute[8]


def _array(tensor: Fields) -> np.ndarray:
    return np.frombuffer(tensor[9][0], TYPES[tensor[2][0]]).reshape(tensor[1])


def _fields(message: bytes) -> Fields:
    """Cut a message of Protocol Buffers into the values of each field: integers, or else bytes."""
    fields: Fields = defaultdict(list)
    at = 0
    while at < len(message):
        key, at = _integer(message, at)
        number, kind = divmod(key, 8)
        value, at = _integer(message, at) if kind in (0, 2) else ({1: 8, 5: 4}[kind], at)
        if kind == 0:
            fields[number].append(value)
        elif 0 <= value <= len(message) - at:
            fields[number].append(message[at : at + value])
            at += value
        else:
            raise IndexError(at)
    return fields


def _integer(message: bytes, at: int) -> tuple[int, int]:
    """Read a signed integer that is stored seven bits to a byte, and return it with where it ends."""
    value = 0
    for shift in range(0, 70, 7):
        byte, at = message[at], at + 1
        value |= (byte & 0x7F) << shift
        if byte < 0x80:
            break
    return value - 2**64 if value >= 2**63 else value, at
