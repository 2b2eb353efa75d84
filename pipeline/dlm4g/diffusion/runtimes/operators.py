"""The operators of ONNX's set 20 that our exported graphs use, in NumPy. Attributes are keywords, by ONNX's names."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy import ndarray

from dlm4g.diffusion.runtimes.onnx_file import TYPES

_ERF = (1.061405429, -1.453152027, 1.421413741, -0.284496736, 0.254829592)  # Abramowitz and Stegun, 7.1.26


def _gelu(x: ndarray, approximate: str = "none") -> ndarray:
    """x Φ(x), to within the rounding of 32 bits. NumPy has no error function."""
    if approximate != "none":
        raise NotImplementedError(approximate)
    size = np.abs(x)
    t, tail = 1 / (1 + 0.3275911 * 0.5**0.5 * size), np.zeros_like(x)
    for coefficient in _ERF:
        tail += coefficient / 2
        tail *= t
    return np.maximum(x, 0) - size * tail * np.exp(-0.5 * x * x)


def _layer_norm(x: ndarray, scale: ndarray, bias: Any = 0, *, axis: int, epsilon: float, stash_type: int = 1) -> Any:
    axes = tuple(range(axis % x.ndim, x.ndim))
    x = x - x.mean(axes, keepdims=True)
    return x / np.sqrt((x * x).mean(axes, keepdims=True) + epsilon) * scale + bias


def _softmax(x: ndarray, axis: int = -1) -> ndarray:
    x = np.exp(x - x.max(axis, keepdims=True))
    return x / x.sum(axis, keepdims=True)


def _log_softmax(x: ndarray, axis: int = -1) -> ndarray:
    x = x - x.max(axis, keepdims=True)
    return x - np.log(np.exp(x).sum(axis, keepdims=True))


def _matmul(a: ndarray, b: ndarray) -> ndarray:
    """A batch times one matrix is one product, which is far quicker than one for each row of the batch."""
    return (a.reshape(-1, a.shape[-1]) @ b).reshape(*a.shape[:-1], b.shape[1]) if b.ndim == 2 else a @ b


def _gemm(a: ndarray, b: ndarray, c: Any = 0, *, alpha: float, beta: float, transA: int = 0, transB: int = 0) -> Any:
    return alpha * ((a.T if transA else a) @ (b.T if transB else b)) + beta * c


def _divide(a: ndarray, b: ndarray) -> ndarray:
    return a / b if a.dtype.kind == "f" else np.sign(a) * np.sign(b) * (abs(a) // abs(b))


def _slice(x: ndarray, starts: Any, ends: Any, axes: Any = None, steps: Any = None) -> ndarray:
    index = [slice(None)] * x.ndim
    for at, axis in enumerate(range(len(starts)) if axes is None else axes):
        index[axis] = slice(starts[at], ends[at], 1 if steps is None else steps[at])
    return x[tuple(index)]


def _reshape(x: ndarray, shape: ndarray, allowzero: int = 0) -> ndarray:
    return x.reshape([size if size or allowzero else x.shape[axis] for axis, size in enumerate(shape)])


def _pad(x: ndarray, pads: ndarray, value: Any = None, mode: str = "constant") -> ndarray:
    if mode != "constant":
        raise NotImplementedError(mode)
    return np.pad(x, pads.reshape(2, -1).T, constant_values=0 if value is None else value)


def _reduction(function: Callable[..., ndarray]) -> Callable[..., ndarray]:
    def reduced(x: ndarray, axes: Any = None, keepdims: int = 1, noop_with_empty_axes: int = 0) -> ndarray:
        over = tuple(axes) if axes is not None and len(axes) else () if noop_with_empty_axes else None
        return function(x, axis=over, keepdims=bool(keepdims))

    return reduced


def _argmax(x: ndarray, axis: int = 0, keepdims: int = 1, select_last_index: int = 0) -> ndarray:
    if select_last_index:
        raise NotImplementedError("select_last_index")
    return np.argmax(x, axis, keepdims=bool(keepdims))


OPERATORS: dict[str, Callable[..., Any]] = {
    "Add": np.add,
    "And": np.logical_and,
    "ArgMax": _argmax,
    "Cast": lambda x, to, saturate=1: x.astype(TYPES[to]),
    "Clip": lambda x, low=None, high=None: np.clip(x, low, high),
    "Concat": lambda *parts, axis: np.concatenate(parts, axis),
    "ConstantOfShape": lambda shape, value: np.full(shape, value[0]),
    "Cos": np.cos,
    "Div": _divide,
    "Equal": np.equal,
    "Exp": np.exp,
    "Expand": lambda x, shape: np.broadcast_to(x, np.broadcast_shapes(x.shape, tuple(shape))),
    "Gather": lambda x, indices, axis=0: np.take(x, indices, axis),
    "GatherElements": lambda x, indices, axis=0: np.take_along_axis(x, indices, axis),
    "Gelu": _gelu,
    "Gemm": _gemm,
    "Greater": np.greater,
    "Identity": lambda x: x,
    "LayerNormalization": _layer_norm,
    "Less": np.less,
    "LogSoftmax": _log_softmax,
    "MatMul": _matmul,
    "Mul": np.multiply,
    "Neg": np.negative,
    "Not": np.logical_not,
    "Or": np.logical_or,
    "Pad": _pad,
    "Pow": lambda x, power: x ** power.astype(x.dtype),
    "Range": lambda start, stop, step: np.arange(start, stop, step, dtype=start.dtype),
    "Reciprocal": np.reciprocal,
    "ReduceMean": _reduction(np.mean),
    "ReduceSum": _reduction(np.sum),
    "Reshape": _reshape,
    "Shape": lambda x, start=0, end=None: np.array(x.shape[start:end], np.int64),
    "Sin": np.sin,
    "Slice": _slice,
    "Softmax": _softmax,
    "Split": lambda x, sizes, axis=0: np.split(x, np.cumsum(sizes)[:-1], axis),
    "Sqrt": np.sqrt,
    "Squeeze": lambda x, axes=None: x.squeeze(None if axes is None else tuple(axes)),
    "Sub": np.subtract,
    "Transpose": lambda x, perm=None: x.transpose(perm),
    "Unsqueeze": lambda x, axes: np.expand_dims(x, tuple(axes)),
    "Where": np.where,
}
