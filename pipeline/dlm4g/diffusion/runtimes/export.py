"""Writing a denoiser's two calls as ONNX graphs, which take their weights from the bundle's safetensors files."""

import warnings
from copy import deepcopy
from hashlib import blake2b
from pathlib import Path
from typing import Any

import onnx
import onnxruntime
import torch
from onnx.external_data_helper import set_external_data
from safetensors.numpy import load_file
from torch import Tensor, nn

from dlm4g.diffusion.denoiser import Denoiser
from dlm4g.diffusion.runtimes.onnx_network import BORROWED, BORROWED_VERSION, DENOISING, READING, Place
from dlm4g.diffusion.runtimes.passes import Denoising, Reading
from dlm4g.runtime.files import write_stamped

# PyTorch has deprecated its tracer, but its successor takes 27 s of CPU time for a tiny bundle, where this takes
# under 1 s, and needs the package onnxscript. A new operator in a graph goes into `operators.py` too.
TRACING: dict[str, Any] = {"dynamo": False, "opset_version": 20}
SMALL = 1024  # bytes; a graph keeps such a tensor, since ONNX Runtime may need it to work out shapes


@torch.no_grad()
def export(model: Denoiser, folder: Path) -> None:
    """Trace the model on a made-up batch, none of whose sizes is kept. The `folder` holds its weights already."""
    model = deepcopy(model).cpu().eval()
    source = torch.zeros(2, 5, 8, dtype=torch.long).index_fill(-1, torch.tensor(0), 1)
    _save(Reading(model), [(source, "BSF")], folder / READING)
    memory = Reading(model)(source)[2:]
    z, t, among = torch.zeros(2, 3, model.settings.latent), torch.zeros(2, 3, dtype=torch.long), torch.arange(4)
    query = [(z, "BL"), (t, "BL"), (z.clone(), "BL"), (torch.zeros(2, 3, 4), "BAV"), (t.clone(), "BL")]
    masks = [(t == 0, "BL"), (source[..., 0] > 0, "BS"), (source[..., 0] > 0, "BS")]
    _save(Denoising(model), [(among, "V"), *query, *masks, *((layer, "BS") for layer in memory)], folder / DENOISING)
    stored = _stored(folder)
    borrowed = {name: _borrow(folder / name, stored) for name in (READING, DENOISING)}
    write_stamped(folder / BORROWED, BORROWED_VERSION, borrowed)


def _save(module: nn.Module, inputs: list[tuple[Tensor, str]], path: Path) -> None:
    """Each input comes with a letter for each of its leading axes, whose sizes vary. Its name holds its number.

    The graph is stored after ONNX Runtime's portable simplifications, which saves making them at each start.
    """
    axes = {f"input{number}": dict(enumerate(letters)) for number, (_, letters) in enumerate(inputs)}
    tensors = tuple(tensor for tensor, _ in inputs)
    with warnings.catch_warnings(action="ignore"):  # of the deprecation
        torch.onnx.export(module.eval(), tensors, path, input_names=list(axes), dynamic_axes=axes, **TRACING)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath, options.intra_op_num_threads = str(path), 1
    onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])


def _stored(folder: Path) -> dict[tuple[tuple[int, ...], bytes], Place]:
    """Return the place of each tensor in the folder, by its shape and content. Tracing transposes most matrices."""
    places = {}
    for file in sorted(folder.glob("*.safetensors")):
        for key, array in sorted(load_file(file).items()):
            for transposed, form in ((True, array.T), (False, array)):
                places[form.shape, blake2b(form.tobytes()).digest()] = Place(file.name, key, transposed)
    return places


def _borrow(path: Path, stored: dict[tuple[tuple[int, ...], bytes], Place]) -> dict[str, Place]:
    """Take the `stored` tensors out of a graph, so that a bundle holds each once. Return their places by name."""
    graph, borrowed = onnx.load(path), {}
    for tensor in graph.graph.initializer:
        if len(tensor.raw_data) > SMALL and (
            place := stored.get((tuple(tensor.dims), blake2b(tensor.raw_data).digest()))
        ):
            borrowed[tensor.name] = place
            set_external_data(tensor, place.file)
            tensor.ClearField("raw_data")
    path.write_bytes(graph.SerializeToString())
    return borrowed
