"""The texts that training writes for dev graphs as it goes."""

from collections.abc import Callable

from dlm4g import params
from dlm4g.bundle import Bundle
from dlm4g.generation.verbalizer import Verbalizer
from dlm4g.graph import Example

STEPS = 8


def dev_writer(bundle: Bundle, examples: list[Example]) -> Callable[[], list[str]] | None:
    """Quick, and with settings of its own, so that a change to `sample` retrains nothing."""
    p = bundle.params
    steps = min(STEPS, p.diffusion.timesteps)
    settings = params.Sample(sampler="ddim" if p.diffusion.noise == "shared" else "settling", steps=steps, candidates=1)

    def write() -> list[str]:
        return [output.text for output in Verbalizer(bundle, p.device).run([e.graph for e in examples], settings)]

    return write if examples else None
