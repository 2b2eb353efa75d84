"""A peer is a pretrained left-to-right model: an encoder-decoder such as T5, or a decoder such as GPT-2."""

import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from dlm4g import params
from dlm4g.errors import Dlm4gError
from dlm4g.runtime import pretrained
from dlm4g.runtime.console import note, progress
from dlm4g.runtime.device import autocast

IGNORED = -100


class EncodedPair(NamedTuple):
    """These are the tokens of a graph's prompt and of one of its texts."""

    prompt: list[int]
    target: list[int]


class Peer:
    def __init__(self, name: str, device: str = "cpu") -> None:
        self.name, self.seq2seq = name, pretrained.load("AutoConfig", name).is_encoder_decoder
        self.tokenizer = pretrained.load_tokenizer(name)
        auto_class = "AutoModelForSeq2SeqLM" if self.seq2seq else "AutoModelForCausalLM"
        self.model = pretrained.load_model(auto_class, name, device)
        self.end = self.tokenizer.eos_token_id
        self.pad = self.end if self.tokenizer.pad_token_id is None else self.tokenizer.pad_token_id
        self._ends = torch.tensor(self.model.generation_config.eos_token_id or self.end).view(-1).tolist()
        self._control = self.tokenizer.all_special_tokens

    def encode(self, text: str, special: bool = False) -> list[int]:
        """Tokenise a text. A letter that the tokenizer lacks loses its accent, or T5 could not write many names."""
        if not text.isascii():
            text = "".join(letter if letter.isascii() else self._known(letter) for letter in text)
        for token in self._control:  # T5 has them among its ordinary pieces too, so they must be broken up
            text = text.replace(token, f"{token[0]} {token[1:]}")
        return self.tokenizer.encode(text, add_special_tokens=special)

    def _known(self, letter: str) -> str:
        if self.tokenizer.unk_token_id not in self.tokenizer.encode(letter, add_special_tokens=False):
            return letter
        return unicodedata.normalize("NFKD", letter)[0].translate(str.maketrans("łŁøØđı–—", "lLoOdi--"))

    def check_length(self, tokens: int) -> None:
        limit = getattr(self.model.config, "max_position_embeddings", None)
        if limit and tokens > limit:
            raise Dlm4gError(f"{self.name} reads at most {limit} tokens, and a graph with its text needs {tokens}")

    def losses(self, batch: Sequence[EncodedPair]) -> Tensor:
        """Return -log p of each whole target given its prompt, [B].

        For a decoder, rows are padded on the left and end together, so that it computes logits only for their ends.
        """
        on, targets = self.model.device, [row.target for row in batch]
        with autocast(on):
            if self.seq2seq:
                labels = pretrained.padded(targets, IGNORED, on)
                inputs = pretrained.inputs([row.prompt for row in batch], self.pad, on)
                before = self.model.prepare_decoder_input_ids_from_labels(labels)
                logits = self.model(**inputs, decoder_input_ids=before, use_cache=False).logits
            else:
                labels = pretrained.padded(targets, IGNORED, on, "left")
                inputs = pretrained.inputs([row.prompt + row.target[:-1] for row in batch], self.pad, on, "left")
                inputs["position_ids"] = (inputs["attention_mask"].cumsum(1) - 1).clamp(min=0)
                logits = self.model(**inputs, logits_to_keep=labels.size(1), use_cache=False).logits
            each = cross_entropy(logits.flatten(0, 1), labels.flatten(), ignore_index=IGNORED, reduction="none")
        return each.view_as(labels).sum(1)

    @torch.no_grad()
    def answers(
        self, prompts: Sequence[list[int]], most: int, precision: str = "auto", **options: Any
    ) -> list[list[int]]:
        """Generate at `most` so many tokens for one batch of prompts. An answer that has ended keeps its end token."""
        inputs = pretrained.inputs(prompts, self.pad, self.model.device, "right" if self.seq2seq else "left")
        width = inputs["input_ids"].size(1)
        most = min(most, 2 * width + 16)  # one text that loops holds up a batch
        with autocast(self.model.device, precision):
            tokens = self.model.generate(**inputs, max_new_tokens=most, pad_token_id=self.pad, **options)
        rows = tokens[:, 1 if self.seq2seq else width :].tolist()
        return [row[: next((n for n, token in enumerate(row, 1) if token in self._ends), len(row))] for row in rows]

    def text(self, tokens: list[int]) -> str:
        return " ".join(self.tokenizer.decode(tokens, skip_special_tokens=True).split())

    def write(self, prompts: Sequence[list[int]], settings: params.Decoding, precision: str = "auto") -> list[str]:
        """Generate a text for each prompt, in batches of similar length."""
        order = sorted(range(len(prompts)), key=lambda number: -len(prompts[number]))
        texts, cut = [""] * len(prompts), 0
        self.check_length(max(map(len, prompts), default=0) + (0 if self.seq2seq else settings.max_tokens))
        for first in progress(range(0, len(order), settings.batch_size), "writing", leave=False):
            batch = order[first : first + settings.batch_size]
            given = [prompts[number] for number in batch]
            answers = self.answers(given, settings.max_tokens, precision, do_sample=False, num_beams=settings.beams)
            for number, tokens in zip(batch, answers, strict=True):
                texts[number] = self.text(tokens)
            cut += sum(tokens[-1] not in self._ends for tokens in answers)
        if cut:
            note(f"warning: {cut} of {len(texts)} texts of {self.name} had not ended at the limit, and stop there")
        return texts
