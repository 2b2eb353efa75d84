import math

import numpy as np
import pytest
import torch
from helpers import tiny
from hypothesis import given
from hypothesis import strategies as st

from dlm4g.diffusion.noising import add_noise, draw_times
from dlm4g.diffusion.reestimate import MAPPINGS, grid_times, profiles, reestimate
from dlm4g.diffusion.schedule import Schedule, sqrt_levels
from dlm4g.training.dataset import Dataset
from dlm4g.training.difficulty import next_schedule

T = 200
BASE = Schedule.baseline(T, 2)


def learned_from(profile, mapping="linear", kind="aligned", current=BASE):
    return reestimate(current, np.array([profile, profile], float), grid_times(T, len(profile)), kind, mapping)


def test_baseline_follows_its_formula_and_is_clamped_at_the_end():
    levels = sqrt_levels(2000)
    assert levels[0] == 1
    assert levels[500].item() == pytest.approx(1 - math.sqrt(0.25 + 1e-4))
    assert 0 < levels[2000] < 1e-4


@pytest.mark.parametrize("level", [0.9, 0.3, 1e-5])
def test_forward_process_has_the_right_mean_and_variance(level):
    torch.manual_seed(0)
    z0 = torch.tensor([2.0, -1.0]).expand(200_000, 1, 2)
    z = add_noise(z0, torch.full((200_000, 1), level), torch.randn_like(z0))
    assert z.mean((0, 1)).tolist() == pytest.approx([2 * level**0.5, -(level**0.5)], abs=0.01)
    assert z.var((0, 1)).tolist() == pytest.approx([1 - level] * 2, rel=0.02)


def test_shared_times_cover_one_to_t_and_are_the_same_along_a_row():
    torch.manual_seed(0)
    t = draw_times("shared", torch.zeros(500, 6), 5)
    assert t.unique().tolist() == [1, 2, 3, 4, 5]
    assert (t == t[:, :1]).all()


def test_times_per_token_mix_clean_and_pure_noise_in_one_row():
    torch.manual_seed(0)
    t = draw_times("per_token", torch.zeros(4000, 12), T)
    assert (t.min(), t.max()) == (0, T)
    # A token is clean where u > t (1 + w) / w, which has probability w / (2 + 2 w); pure noise is its mirror image.
    clean = (math.log1p(math.e**3) - math.log1p(math.e**-2)) / 10
    assert [(t == end).float().mean().item() for end in (0, T)] == pytest.approx([clean, clean], abs=0.015)
    assert ((t == 0).any(1) & (t == T).any(1)).any()


@pytest.mark.parametrize("size", [2, 7, T])
def test_a_linear_profile_is_a_fixed_point(size):
    linear = 0.5 + 3 * grid_times(T, size)
    torch.testing.assert_close(learned_from(linear).learned, BASE.learned)
    bent = learned_from([0, 1, 5, 6])  # and not only of the baseline
    assert not torch.allclose(bent.learned, BASE.learned, atol=0.01)
    torch.testing.assert_close(learned_from(linear, current=bent).learned, bent.learned)


def test_difficulty_rises_evenly_along_the_new_schedule():
    noise = 1 - BASE.base[1:].double().numpy()
    difficulty_after = (1 - learned_from(noise**4).learned[0, 1:].double().numpy()) ** 4
    np.testing.assert_allclose(difficulty_after, np.linspace(noise[0] ** 4, noise[-1] ** 4, T), atol=1e-3)


@pytest.mark.parametrize(
    ("mapping", "at_a_quarter"),
    [("linear", 0.25), ("polynomial", 0.0625), ("exponential", 0.058526), ("cosine", 0.146447)],
)
def test_mappings_bend_a_segment_as_defined(mapping, at_a_quarter):
    straight = torch.linspace(1, 0.5, 6)  # T = 5, so time 2 lies a quarter of the way from time 1 to time 5
    new = reestimate(Schedule("all", straight, straight[None]), np.array([[0.0, 1]]), np.array([1, 5]), "all", mapping)
    assert new.learned[0, [1, 2, 5]].tolist() == pytest.approx([0.9, 0.9 - 0.4 * at_a_quarter, 0.5], abs=1e-6)


@given(st.lists(st.floats(0, 1e6), min_size=2, max_size=40), st.sampled_from(list(MAPPINGS)))
def test_any_profile_gives_a_monotone_schedule_inside_the_unit_interval(profile, mapping):
    schedule = learned_from(profile, mapping)
    levels = schedule.learned[0]
    assert levels[0] == 1
    assert ((levels[1:] > 0) & (levels[1:] < 1)).all()
    assert (levels.diff() <= 0).all()
    assert levels[-1] < 1e-3  # sampling starts from pure noise


@pytest.mark.parametrize(("kind", "follows"), [("sqrt", [0, 0]), ("aligned", [1, 0]), ("all", [1, 1])])
def test_unaligned_tokens_keep_the_baseline_unless_all_adapt(kind, follows):
    level = learned_from([0, 1, 10], kind=kind).level(torch.tensor([[80, 80]]), torch.tensor([[True, False]]))
    assert (level[0] != BASE.base[80]).int().tolist() == follows


def test_positions_are_pooled_with_their_neighbours_only_as_far_as_their_tokens_vary():
    positions = np.repeat([0, 1, 2, 4], [400, 400, 400, 1])
    losses = np.array([[0, 0.2, 1], [0, 0.5, 1], [0, 0.8, 1], [0, 0, 0], [0, 0.1, 1]])[positions]
    np.testing.assert_allclose(profiles(positions, losses, 6)[:, 1], [0.2, 0.5, 0.8, 0.8, 0.8, 0.8], atol=0.01)
    losses[:, 1] += 0.5 * (-1) ** np.arange(len(losses))
    np.testing.assert_allclose(profiles(positions, losses, 6)[:, 1], 0.5, atol=0.01)


VARIANCES = torch.tensor([0.25, 0.25, 4, 4])
LATENT = 64


class Wiener(torch.nn.Module):
    """The best linear denoiser of latents of variance v. Its squared error is v (1 - a) / (v a + 1 - a) at level a."""

    predicts_tokens = flows = joint = False

    def __init__(self, variances, schedule):
        super().__init__()
        self.variances, self.schedule = variances, schedule

    def embed(self, tokens):
        return (self.variances.sqrt() * (-1) ** tokens)[..., None].expand(-1, -1, LATENT)

    def encode(self, source):
        return None

    def decode(self, memory, z, t, mask, previous):
        level = self.schedule.level(t, mask)
        return (self.variances * level.sqrt() / (self.variances * level + 1 - level))[..., None] * z

    def latents(self, decoded):
        return decoded

    def attention_on(self, positions, memory, decoded):
        return torch.zeros(decoded.shape[:2])


@pytest.fixture
def loose(monkeypatch):
    """Let a few hundred tokens be enough for a position to keep its own profile."""
    monkeypatch.setattr("dlm4g.diffusion.reestimate.TOLERANCE", 0.01)


def wiener_schedule(current=None, seed=0, noise="shared"):
    """Re-estimate a schedule of four positions, all aligned, and return it with the difficulty that was measured."""
    settings = ("encode.max_target=4", f"diffusion.timesteps={T}", f"diffusion.noise={noise}", "schedule.grid=25")
    p = tiny(*settings, "sample.sampler=ddim", f"model.latent={LATENT}", f"schedule.seed={seed}", "schedule.pairs=500")
    offsets, current = torch.arange(4001), current or Schedule.baseline(T, 4)
    units = Dataset(
        source=torch.ones(4000, 1, dtype=torch.long),
        source_offsets=offsets,
        target=torch.arange(16_000) % 3,
        aligned=torch.ones(16_000, dtype=torch.bool),
        target_offsets=4 * offsets,
    )
    schedule, measured = next_schedule(p, Wiener(VARIANCES, current), units, current)
    return schedule, np.array([loss for _, loss in measured["difficulty"]])


@pytest.mark.usefixtures("loose")
def test_the_schedule_of_a_model_whose_difficulty_is_known_is_found_and_then_stays():
    v, ends = VARIANCES[:, None], BASE.base[[1, T]]
    first, last = (v * (1 - ends) / (v * ends + 1 - ends)).split(1, 1)
    even = first + torch.linspace(0, 1, T) * (last - first)
    expected = (v - even) / (v - even + v * even)  # the level at which the error is `even`
    found, _ = wiener_schedule()
    assert (expected - BASE.base[1:]).abs().amax(1).min() > 0.1
    torch.testing.assert_close(found.learned[:, 1:], expected, atol=0.03, rtol=0)
    torch.testing.assert_close(wiener_schedule(found, seed=1)[0].learned[:, 1:], expected, atol=0.03, rtol=0)


@pytest.mark.parametrize("noise", ["shared", "per_token"])
@pytest.mark.usefixtures("loose")
def test_difficulty_never_falls_and_the_seed_hardly_moves_the_schedule(noise):
    (one, difficulty), (other, _) = (wiener_schedule(seed=seed, noise=noise) for seed in (0, 1))
    assert (np.diff(difficulty) > 0).all()
    assert 0 < (one.learned - other.learned).abs().max() < 0.1 * (one.learned - one.base).abs().max()
