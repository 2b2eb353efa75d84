import math

import numpy as np
import pytest
from helpers import graph

from dlm4g import params
from dlm4g.evaluation.metrics.estimates import compare, values
from dlm4g.evaluation.metrics.scores import Measure, Scores
from dlm4g.evaluation.report.figures import verdict
from dlm4g.graph import Example

ONE = Example(graph("a | r | b"))
SETTINGS = params.Intervals(resamples=2000)


def means(numbers):
    return Scores({"x": Measure.mean(enumerate(numbers), len(numbers), "")})


def test_the_interval_of_a_share_is_the_normal_one():
    found = values(means([0, 1] * 200), [ONE] * 400, SETTINGS)
    half = 1.96 * math.sqrt(0.25 / 400)
    assert found == pytest.approx({"x": 0.5, "x_low": 0.5 - half, "x_high": 0.5 + half}, abs=0.004)


def test_items_of_one_graph_are_resampled_together_and_unsampled_graphs_are_left_out():
    tripled = Scores({"x": Measure.mean([(2 * n, n % 2) for n in range(50)] * 3, 100, "")})
    assert values(tripled, [ONE] * 100, SETTINGS) == pytest.approx(values(means([0, 1] * 25), [ONE] * 50, SETTINGS))


def test_scores_are_broken_down_by_seen_and_by_size():
    large = Example(graph(*(f"a | r | {n}" for n in range(9))), seen=False)
    found = values(means([1, 0, 0.25]), [ONE, ONE, large], SETTINGS)
    expected = {"x_seen": 0.5, "x_unseen": 0.25, "x_size_1": 0.5, "x_size_8_up": 0.25}
    assert {name: found[name] for name in expected} == expected
    assert "x_unseen_low" not in found  # one graph gives no interval


def test_identical_systems_get_p_1():
    same = means([0.1, 0.7, 0.3] * 10)
    found = compare(same, same, [ONE] * 30, SETTINGS)
    assert found == {"x_difference": 0, "x_difference_low": 0, "x_difference_high": 0, "x_p": 1}


def test_on_wins_and_losses_p_is_the_sign_tests():
    found = compare(means([1] * 8 + [0] * 2), means([0] * 8 + [1] * 2), [ONE] * 10, SETTINGS)
    assert found["x_p"] == pytest.approx(2 * sum(math.comb(10, k) for k in range(3)) / 2**10, abs=0.015)


def test_pairing_sees_a_small_steady_gain_that_the_intervals_hide():
    base = np.random.default_rng(0).random(50)
    a, b, examples = means(base + 0.01), means(base), [ONE] * 50
    assert values(a, examples, SETTINGS)["x_low"] < values(b, examples, SETTINGS)["x_high"]
    assert [verdict("x", compare(*pair, examples, SETTINGS)) for pair in ((a, b), (b, a), (a, a))] == [
        "worse",
        "better",
        "",
    ]


def test_fewer_inventions_is_better():
    assert verdict("invented_entities", {"invented_entities_p": 0.01, "invented_entities_difference": 1}) == "better"
