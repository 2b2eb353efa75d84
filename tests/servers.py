"""Chat servers on loopback: a mock that replies as it is told, and llama.cpp with a small instruct model."""

import json
import os
import shutil
import socket
import subprocess
import threading
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

import pytest
from helpers import ROOT

SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


class Response(NamedTuple):
    status: int
    body: object
    headers: tuple = ()


def completion(content, ending="stop", **more):
    return Response(200, {"choices": [{"message": {"content": content, **more}, "finish_reason": ending}]})


def failure(status, message, *headers):
    return Response(status, {"error": {"message": message}}, headers)


class Mock(ThreadingHTTPServer):
    """Each request gets the next of `replies`, and the last repeats. One is a text, a response, or makes either."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.replies, self.requests, self.headers, self.paths = [], [], [], []
        self.closing = threading.Event()

    @property
    def received(self):
        return json.dumps(self.requests, ensure_ascii=False)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        mock, request = self.server, json.loads(self.rfile.read(int(self.headers["content-length"])))
        mock.requests.append(request)
        mock.headers.append({name.lower(): value for name, value in self.headers.items()})
        mock.paths.append(self.path)
        reply = mock.replies.pop(0) if mock.replies[1:] else mock.replies[0]
        reply = reply(request) if callable(reply) else reply
        if reply is None:
            mock.closing.wait()
            return
        status, body, headers = completion(reply) if isinstance(reply, str) else reply
        content = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        for name, value in ({"content-type": "application/json"} | dict(headers)).items():
            self.send_header(name, value)
        self.send_header("content-length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@contextmanager
def mock_server():
    with Mock() as mock:
        threading.Thread(target=mock.serve_forever, args=[0.01]).start()
        try:
            yield mock
        finally:
            mock.closing.set()
            mock.shutdown()


def llama_program():
    program = shutil.which("llama-server") or shutil.which("llama-server", path=ROOT / "build/llama/bin")
    if not program:
        pytest.skip("needs llama.cpp's llama-server on the PATH; `make llama` installs it with micromamba")
    return program


def converted_model(path):
    """Write the small model as GGUF, the format that llama.cpp reads."""
    import gguf
    from huggingface_hub import snapshot_download
    from safetensors.torch import load_file

    try:
        folder = Path(snapshot_download(SMALL_MODEL, allow_patterns=["config.json", "tokenizer*", "*.safetensors"]))
        weights = load_file(folder / "model.safetensors")
    except OSError as error:
        pytest.skip(f"needs the model {SMALL_MODEL} ({str(error).splitlines()[0]})")
    config, writer = json.loads((folder / "config.json").read_text()), gguf.GGUFWriter(path, "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])

    tokenizer = json.loads((folder / "tokenizer.json").read_text(encoding="utf-8"))
    numbers, control = tokenizer["model"]["vocab"], {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(numbers, key=numbers.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if t in control else gguf.TokenType.NORMAL for t in tokens])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    half_head = config["hidden_size"] // config["num_attention_heads"] // 2
    for name, tensor in weights.items():
        array = tensor.float().numpy()
        if "q_proj" in name or "k_proj" in name:  # llama.cpp rotates neighbours, and transformers a head's two halves
            array = array.reshape(-1, 2, half_head, array.shape[1]).swapaxes(1, 2).reshape(array.shape)
        kind = gguf.GGMLQuantizationType.Q8_0 if array.ndim == 2 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(names.get_name(name, [".weight"]), gguf.quantize(array, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path


@contextmanager
def llama_server(model, *options):
    """Run llama.cpp on one thread, and yield its API's address once the model is loaded."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [llama_program(), "--model", model, "--host", "127.0.0.1", "--port", str(port), "--threads", "1"]
    command += ["--parallel", "1", "--flash-attn", "on", "--no-warmup", *options]
    log = model.with_suffix(".log")
    environment = os.environ | {"MKL_NUM_THREADS": "1"}
    with log.open("w") as file, subprocess.Popen(command, stdout=file, stderr=file, env=environment) as server:
        try:
            deadline = time.monotonic() + 300
            while not _is_ready(port):
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def _is_ready(port):
    connection = HTTPConnection("127.0.0.1", port, timeout=5)
    try:
        connection.request("GET", "/health")
        return connection.getresponse().status == 200
    except OSError:
        return False
    finally:
        connection.close()
