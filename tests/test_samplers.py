import pytest
import torch

from dlm4g import params
from dlm4g.diffusion.noising import add_noise
from dlm4g.diffusion.samplers import Prediction, Process, reverse_step, sample
from dlm4g.diffusion.schedule import Schedule, sqrt_levels

T = 100
TABLE = torch.randn(9, 8, generator=torch.Generator().manual_seed(0))
TARGET = torch.tensor([[3, 1, 4, 1, 5, 8], [2, 7, 1, 8, 0, 0]])
MASK = torch.tensor([[True] * 6, [True] * 4 + [False] * 2])
SCHEDULE = Schedule("aligned", sqrt_levels(T), sqrt_levels(T).square().repeat(6, 1))


def run(attention=lambda t: torch.rand(t.shape), **settings):
    """Sample with a denoiser that knows the target, and return the result and all that the denoiser was shown."""
    torch.manual_seed(0)
    shown = []

    def perfect(z, t, previous):
        shown.append((z, t))
        return Prediction(TABLE[TARGET], -torch.cdist(TABLE[TARGET], TABLE), attention(t))

    process = Process(perfect, TABLE.__getitem__, lambda: torch.randn(2, 6, 8), MASK)
    return sample(process, SCHEDULE, params.Sample(**settings)), shown


@pytest.mark.parametrize("sampler", ["ancestral", "ddim"])
@pytest.mark.parametrize("options", [{}, {"blend": True}, {"rounding": True}, {"steps": T}])
def test_descending_samplers_carry_the_latent_to_the_target(sampler, options):
    result, shown = run(sampler=sampler, **options)
    assert result.tokens.equal(TARGET)
    assert (shown[0][1].unique().tolist(), shown[-1][1].unique().tolist()) == ([T], [1])
    # Not the denoiser alone: the last latent is itself the target, up to the noise that is left at t = 1.
    assert torch.cdist(shown[-1][0], TABLE).argmin(-1).equal(TARGET)
    assert (shown[-1][0] - TABLE[TARGET]).std() < 0.5


@pytest.mark.parametrize("steps", [1, 3, 12])
def test_settling_recovers_the_target(steps):
    assert run(sampler="settling", steps=steps)[0].tokens[MASK].equal(TARGET[MASK])


def test_settling_fixes_tokens_linearly_and_feeds_them_back_clean():
    _, shown = run(sampler="settling", steps=3)
    assert [((t == 0) & MASK).sum(1).tolist() for _, t in shown] == [[0, 0], [2, 2], [4, 3]]
    z, t = shown[-1]
    assert z[(t == 0) & MASK].equal(TABLE[TARGET][(t == 0) & MASK])


def test_settling_fixes_sure_tokens_at_once_and_stops_when_all_are_fixed():
    probabilities = (-torch.cdist(TABLE[TARGET], TABLE)).softmax(-1).max(-1).values
    sure = probabilities[MASK].median().item() + 1e-4
    result, shown = run(sampler="settling", steps=12, sure=sure)
    assert ((shown[1][1] == 0) & MASK).equal((probabilities > sure) & MASK)
    assert result.tokens[MASK].equal(TARGET[MASK])
    assert len(run(sampler="settling", steps=12, sure=0.5)[1]) == 1


@pytest.mark.parametrize("fresh", [True, False])
def test_a_reverse_step_keeps_the_forward_marginal(fresh):
    torch.manual_seed(0)
    z0, level, to = torch.full((200_000, 1, 1), 2.0), torch.tensor([[0.2]]), torch.tensor([[0.7]])
    z = add_noise(z0, level, torch.randn_like(z0))
    earlier = reverse_step(z, z0, level, to, torch.randn_like(z0) if fresh else None)
    assert earlier.mean().item() == pytest.approx(2 * 0.7**0.5, abs=0.01)
    assert earlier.var().item() == pytest.approx(0.3, rel=0.02)


def test_the_ancestral_step_is_the_posterior():
    z, z0, level, to, alpha = 0.4, 2.0, 0.2, 0.7, 0.2 / 0.7
    mean = (to**0.5 * (1 - alpha) * z0 + alpha**0.5 * (1 - to) * z) / (1 - level)
    deviation = ((1 - alpha) * (1 - to) / (1 - level)) ** 0.5
    found = reverse_step(*map(torch.tensor, ([z], [z0], level, to, [0.0, 1.0])))
    assert found.tolist() == pytest.approx([mean, mean + deviation])


def test_with_the_blend_a_token_never_grows_noisier():
    # Attention swings between the baseline and a far noisier anchor. Under DDIM, z - sqrt(abar) z_0 is a fixed
    # vector scaled by sqrt(1 - abar), so the levels can be read from the latents.
    _, shown = run(attention=lambda t: (t % 2).float(), sampler="ddim", steps=T, blend=True)
    first, z0 = shown[0][0][0, 0], TABLE[TARGET][0, 0]
    noise = first - SCHEDULE.base[T].sqrt() * z0
    signal = torch.stack([torch.linalg.lstsq(torch.stack([z0, noise], 1), z[0, 0]).solution[0] for z, _ in shown])
    assert (signal.diff() > -1e-4).all()
    assert (signal.diff().abs() < 1e-4).sum() > 30  # it waits whenever the anchor would take it back
