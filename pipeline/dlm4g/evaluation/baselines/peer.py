"""A peer is a pretrained left-to-right model: an encoder-decoder such as T5, or a decoder such as GPT-2."""

import unicodedata
from collections.abc import Sequence

import torch

from dlm4g import params
from dlm4g.errors import Dlm4gError
from dlm4g.runtime import pretrained
from dlm4g.runtime.console import note, progress
from dlm4g.runtime.device import autocast


class Peer:
    def __init__(self, name: str, device: str = "cpu") -> None:
        self.name, self.seq2seq = name, pretrained.load("AutoConfig", name).is_encoder_decoder
        self.tokenizer = pretrained.load_tokenizer(name)
        auto_class = "AutoModelForSeq2SeqLM" if self.seq2seq else "AutoModelForCausalLM"
        self.model = pretrained.load_model(auto_class, name, device)
        self.end = self.tokenizer.eos_token_id
        self.pad = self.end if self.tokenizer.pad_token_id is None else self.tokenizer.pad_token_id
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

    @torch.no_grad()
    def write(self, prompts: Sequence[list[int]], settings: params.Decoding, precision: str = "auto") -> list[str]:
        """Generate a text for each prompt, in batches of similar length."""
        order = sorted(range(len(prompts)), key=lambda number: -len(prompts[number]))
        texts, cut, on = [""] * len(prompts), 0, self.model.device
        ends = torch.tensor(self.model.generation_config.eos_token_id or self.end, device=on)
        self.check_length(max(map(len, prompts), default=0) + settings.max_tokens * (not self.seq2seq))
        for first in progress(range(0, len(order), settings.batch_size), "writing", leave=False):
            batch = order[first : first + settings.batch_size]
            inputs = pretrained.inputs([prompts[n] for n in batch], self.pad, on, "right" if self.seq2seq else "left")
            width = inputs["input_ids"].size(1)
            with autocast(on, precision):
                tokens = self.model.generate(
                    **inputs,
                    do_sample=False,
                    num_beams=settings.beams,
                    max_new_tokens=min(settings.max_tokens, 2 * width + 16),  # one text that loops holds up a batch
                    pad_token_id=self.pad,
                )[:, 1 if self.seq2seq else width :]
            cut += int((~torch.isin(tokens, ends).any(1)).sum())
            for number, text in zip(batch, self.tokenizer.batch_decode(tokens, skip_special_tokens=True), strict=True):
                texts[number] = " ".join(text.split())
        if cut:
            note(f"warning: {cut} of {len(texts)} texts of {self.name} had not ended at the limit, and stop there")
        return texts
