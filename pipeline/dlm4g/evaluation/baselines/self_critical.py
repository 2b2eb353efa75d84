"""ReGen's second stage (Dognin et al. 2021) is self-critical sequence training, with BLEU as the reward."""

from collections.abc import Mapping, Sequence

from sacrebleu.metrics import BLEU
from torch import Tensor

from dlm4g import params
from dlm4g.evaluation.baselines.peer import EncodedPair, Peer


class SelfCritical:
    """The loss is -(R(sampled) - R(greedy)) log p(sampled), so a text that beats the greedy one grows likelier."""

    def __init__(self, references: Mapping[tuple[int, ...], Sequence[str]]) -> None:
        self.references, self.bleu = references, BLEU(lowercase=True, effective_order=True)

    def reward(self, prompt: list[int], text: str) -> float:
        """Return a text's BLEU against all references of its prompt, from 0 to 1."""
        return self.bleu.sentence_score(text, self.references[tuple(prompt)]).score / 100

    def __call__(self, peer: Peer, batch: Sequence[EncodedPair]) -> Tensor:
        prompts, most = [row.prompt for row in batch], params.Decoding().max_tokens
        greedy = peer.answers(prompts, most, do_sample=False, num_beams=1)
        sampled = peer.answers(prompts, most, do_sample=True, num_beams=1, top_k=0, top_p=1.0, temperature=1.0)
        advantages = [
            self.reward(prompt, peer.text(tried)) - self.reward(prompt, peer.text(usual))
            for prompt, tried, usual in zip(prompts, sampled, greedy, strict=True)
        ]
        losses = peer.losses(list(map(EncodedPair, prompts, sampled)))
        return (losses.new_tensor(advantages) * losses).mean()
