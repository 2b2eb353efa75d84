"""Running an ONNX graph in NumPy, where ONNX Runtime, which is quicker but takes 80 MB, is not installed."""

from collections.abc import Mapping

import numpy as np

from dlm4g.diffusion.runtimes.onnx_file import OnnxGraph
from dlm4g.diffusion.runtimes.operators import OPERATORS


class Interpreter:
    def __init__(self, graph: OnnxGraph, weights: Mapping[str, np.ndarray]) -> None:
        """The `weights` are the constants that the graph's file lacks. An unknown operator is `NotImplementedError`."""
        if unknown := {node.operator for node in graph.nodes} - OPERATORS.keys():
            raise NotImplementedError(", ".join(sorted(unknown)))
        self.graph, self.constants = graph, {"": None, **graph.constants, **weights}
        self._last_uses = {name: node for node in graph.nodes for name in node.inputs if name not in graph.outputs}

    def __call__(self, inputs: Mapping[str, np.ndarray]) -> list[np.ndarray]:
        """Return the graph's outputs. A value is forgotten after its last use."""
        values: dict = {**self.constants, **inputs}
        with np.errstate(all="ignore"):  # a row of padding may be all infinite
            for node in self.graph.nodes:
                found = OPERATORS[node.operator](*map(values.__getitem__, node.inputs), **node.attributes)
                values.update(zip(node.outputs, found if isinstance(found, list) else [found], strict=True))
                for name in node.inputs:
                    if self._last_uses.get(name) is node:
                        values.pop(name, None)
        return [values[name] for name in self.graph.outputs]
