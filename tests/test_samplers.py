import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.special import log_softmax

from dlm4g import params
from dlm4g.diffusion.samplers import Levels, Prediction, Process, recheck, reverse_step, sample, settle
from dlm4g.diffusion.schedule import sqrt_levels

T = 100
TABLE = np.eye(9, 8) * np.arange(2, 10)
TARGET = np.array([[3, 1, 4, 1, 5, 8], [2, 7, 1, 8, 0, 0]])
MASK = np.array([[True] * 6, [True] * 4 + [False] * 2])
LOGITS = -cdist(TABLE, TABLE)[TARGET]
BASE = sqrt_levels(T).numpy()
LEVELS = Levels.of("aligned", BASE, np.tile(BASE**2, (6, 1)))


def knowing(logits, table, mask, attention=np.zeros_like):
    """Return a process whose denoiser always gives these logits, and the list of what it is shown."""
    rng, shown = np.random.default_rng(1), []

    def denoise(query):
        shown.append(query)
        logs = log_softmax(logits if query.bias is None else logits + query.bias, -1)
        tokens = logs.argmax(-1)
        asked = np.take_along_axis(logs, (tokens if query.asked is None else query.asked)[..., None], -1)[..., 0]
        return Prediction(tokens, logs.max(-1), asked, table[tokens], attention(query.t))

    return Process(denoise, table, lambda: rng.standard_normal((*mask.shape, table.shape[1])), mask), shown


def run(attention=lambda t: np.random.default_rng(t.max()).random(t.shape), **settings):
    process, shown = knowing(LOGITS, TABLE, MASK, attention)
    return sample(process, LEVELS, params.Sample(**settings)), shown


@pytest.mark.parametrize("sampler", ["ancestral", "ddim"])
@pytest.mark.parametrize("options", [{}, {"blend": True}, {"rounding": True}, {"steps": T}])
def test_descending_samplers_carry_the_latent_to_the_target(sampler, options):
    result, shown = run(sampler=sampler, **options)
    assert result.tokens.tolist() == TARGET.tolist()
    assert (set(shown[0].t.flat), set(shown[-1].t.flat)) == ({T}, {1})
    # Not the denoiser alone: the last latent is itself the target, up to the noise that is left at t = 1.
    assert cdist(shown[-1].z.reshape(-1, 8), TABLE).argmin(-1).tolist() == TARGET.flatten().tolist()
    assert (shown[-1].z - TABLE[TARGET]).std() < 0.5


@pytest.mark.parametrize("steps", [1, 3, 12])
def test_settling_recovers_the_target(steps):
    assert run(sampler="settling", steps=steps)[0].tokens.tolist() == TARGET.tolist()


def test_settling_fixes_tokens_linearly_and_feeds_them_back_clean():
    _, shown = run(sampler="settling", steps=3)
    assert [((query.t == 0) & MASK).sum(1).tolist() for query in shown] == [[0, 0], [2, 2], [4, 3]]
    fixed = (shown[-1].t == 0) & MASK
    assert np.array_equal(shown[-1].z[fixed], TABLE[TARGET][fixed])


def test_settling_fixes_sure_tokens_at_once_and_stops_when_all_are_fixed():
    probabilities = np.exp(log_softmax(LOGITS, -1).max(-1))
    sure = np.median(probabilities[MASK]) + 1e-4
    result, shown = run(sampler="settling", steps=12, sure=sure)
    assert np.array_equal((shown[1].t == 0) & MASK, (probabilities > sure) & MASK)
    assert result.tokens.tolist() == TARGET.tolist()
    assert len(run(sampler="settling", steps=12, sure=0.5)[1]) == 1


def test_at_a_quick_pace_no_step_waits_after_the_sure_tokens():
    process, shown = knowing(np.array([[[9.0, 0]] * 4 + [[1, 0], [2, 0]]]), np.eye(2), np.ones((1, 6), bool))
    for quick, open_tokens in ((False, [6, 2, 2, 2, 2, 1]), (True, [6, 2, 1])):
        shown.clear()
        settle(process, T, 6, sure=0.99, quick=quick)
        assert [(query.t > 0).sum() for query in shown] == open_tokens


def test_settling_keeps_the_given_tokens_and_spreads_its_steps_over_the_others():
    process, shown = knowing(LOGITS, TABLE, MASK)
    kept = np.array([[6, 6, 6, 6, 0, 0], [6, 6, 6, 6, 0, 0]])
    assert settle(process, T, 2, kept=kept).tokens.tolist() == [[6, 6, 6, 6, 5, 8], [6, 6, 6, 6, 0, 0]]
    assert [(query.t > 0).sum(1).tolist() for query in shown] == [[2, 0], [1, 0]]


@pytest.mark.parametrize("sure", [0, 1])
def test_settling_avoids_neighbours_that_training_never_had(sure):
    """Alone, the first token would be 1 and the second 2, but only `1 3` and `3 2` were seen."""
    logits = np.array([[[-9.0, 2, -9, 1], [-9, -9, 2, 1]]])
    logits[0, sure, 3] = -9
    unseen = np.ones((4, 4), bool)
    unseen[[1, 3], [3, 2]] = False
    process, _ = knowing(logits, np.eye(4), np.ones((1, 2), bool))
    assert settle(process, 10, 2).tokens.tolist() == [[1, 2]]
    assert settle(process._replace(unseen=unseen), 10, 2).tokens.tolist() == [[[1, 3], [3, 2]][sure]]


def test_rechecking_noises_each_token_once_and_gives_its_own_probability():
    process, shown = knowing(LOGITS, TABLE, MASK)
    assert recheck(process, np.full_like(TARGET, 6), T) == pytest.approx(log_softmax(LOGITS, -1)[..., 6])
    assert (sum(query.t for query in shown) == T).all()


@pytest.mark.parametrize("fresh", [True, False])
def test_a_reverse_step_keeps_the_forward_marginal(fresh):
    first, second = np.random.default_rng(0).standard_normal((2, 200_000, 1, 1))
    z = 0.2**0.5 * 2 + 0.8**0.5 * first
    earlier = reverse_step(z, np.full_like(z, 2), np.array([[0.2]]), np.array([[0.7]]), second if fresh else None)
    assert earlier.mean() == pytest.approx(2 * 0.7**0.5, abs=0.01)
    assert earlier.var() == pytest.approx(0.3, rel=0.02)


def test_the_ancestral_step_is_the_posterior():
    z, z0, level, to, alpha = 0.4, 2.0, 0.2, 0.7, 0.2 / 0.7
    mean = (to**0.5 * (1 - alpha) * z0 + alpha**0.5 * (1 - to) * z) / (1 - level)
    deviation = ((1 - alpha) * (1 - to) / (1 - level)) ** 0.5
    found = reverse_step(*map(np.array, ([z], [z0], level, to, [0.0, 1.0])))
    assert found.tolist() == pytest.approx([mean, mean + deviation])


def test_the_blend_moves_from_the_baseline_to_the_anchor():
    levels = Levels.of("aligned", np.array([1, 0.8]), np.array([[1, 0.2], [1, 0.6], [1, 0.4]]))
    assert levels.blend(1, np.array([0, 0.25, 1])).tolist() == pytest.approx([0.8, 0.7, 0.4])


@pytest.mark.parametrize(("kind", "usual"), [("sqrt", [0.8, 0.8]), ("aligned", [0.8, 0.8]), ("all", [0.2, 0.6])])
def test_sampling_follows_the_learned_levels_only_where_all_tokens_did(kind, usual):
    assert Levels.of(kind, np.array([1, 0.8]), np.array([[1, 0.2], [1, 0.6]])).usual[:, 1].tolist() == usual


def test_with_the_blend_a_token_never_grows_noisier():
    # Attention swings between the baseline and a far noisier anchor. Under DDIM, z - sqrt(abar) z_0 is a fixed
    # vector scaled by sqrt(1 - abar), so the levels can be read from the latents.
    _, shown = run(attention=lambda t: t % 2, sampler="ddim", steps=T, blend=True)
    first, z0 = shown[0].z[0, 0], TABLE[TARGET][0, 0]
    basis = np.stack([z0, first - BASE[T] ** 0.5 * z0], 1)
    rises = np.diff([np.linalg.lstsq(basis, query.z[0, 0])[0][0] for query in shown])
    assert (rises > -1e-4).all()
    assert (abs(rises) < 1e-4).sum() > 30  # it waits whenever the anchor would take it back


@pytest.mark.parametrize("steps", [1, 4])
def test_euler_steps_stay_on_the_straight_line_from_the_noise_to_the_target(steps):
    result, shown = run(sampler="euler", steps=steps)
    assert result.tokens.tolist() == TARGET.tolist()
    assert [query.t[0, 0] for query in shown] == [T - T * step // steps for step in range(steps)]
    for query in shown:
        share = query.t[0, 0] / T
        np.testing.assert_allclose(query.z, (1 - share) * TABLE[TARGET] + share * shown[0].z)


@pytest.mark.parametrize("sampler", ["ancestral", "ddim", "euler"])
def test_tokens_are_asked_for_only_where_they_are_used(sampler):
    assert [query.guess for query in run(sampler=sampler, steps=3)[1]] == [False, False, True]
    assert run(sampler=sampler, steps=1)[1][0].guess
