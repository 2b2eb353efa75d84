"""The teacher, its search, and the lessons that it gives."""

from contextlib import suppress
from itertools import product

import pytest
import torch
from helpers import learned, tiny

from dlm4g import Dlm4gError
from dlm4g.methods.slots import lessons
from dlm4g.training import distil
from dlm4g.training.teacher import Teacher, search

SOURCE = torch.tensor([[[1, 1], [2, 3], [3, 0]], [[1, 2], [3, 1], [0, 0]]])


def small_teacher(longest):
    torch.manual_seed(0)
    return Teacher(tiny().model, longest, tokens=4, features=4).eval()


def test_a_token_at_a_time_gives_the_logits_of_the_whole_text():
    teacher, tokens = small_teacher(5), torch.tensor([[0, 1, 3, 2], [0, 2, 2, 1]])
    state, steps = teacher.read(SOURCE), []
    for token in tokens.split(1, 1):
        logits, state = teacher(token, state)
        steps.append(logits)
    torch.testing.assert_close(torch.cat(steps, 1), teacher(tokens, teacher.read(SOURCE))[0])


def test_a_wide_beam_finds_every_allowed_text_with_its_likelihood():
    teacher, banned = small_teacher(3), torch.tensor([[0, 0, 0, -torch.inf]] * 2)
    texts = [text for length in range(4) for text in product((1, 2), repeat=length)]
    for source, found in zip(SOURCE, search(teacher, SOURCE, banned, 20), strict=True):
        expected = {}
        for text in texts:
            logits = teacher(torch.tensor([(0, *text)]), teacher.read(source[None]))[0][0] + banned[0]
            expected[text] = logits.log_softmax(-1)[range(len(text) + 1), (*text, 0)].mean().item()
        assert {own.tokens: own.likelihood for own in found} == pytest.approx(expected, abs=1e-5)
        assert found[0].tokens == max(expected, key=expected.get)


@pytest.mark.slow
def test_the_teacher_says_new_sources_soundly_and_human_units_keep_their_share(pairs, tmp_path):
    p = tiny("distil.steps=200", "distil.batch_size=16", "distil.graphs=150", "encode.rare_relation=3")
    encoder, (human, _), _ = learned(p, pairs)
    asked = lessons.requests([pair.graph for pair in pairs], encoder, {}, p.distil)
    assert len(set(asked)) == len(asked)
    assert {bool(request.nouns) for request in asked} == {False, True}
    teacher, _ = distil.trained_teacher(p, encoder.shape, human, tmp_path)
    answers = zip(asked, distil.answers(teacher, asked, encoder.vocabulary), strict=True)
    said = {request: text for request, text in answers if text}
    assert len(said) > len(asked) / 4
    for request, text in said.items():
        assert set(request.required) <= set(text) <= {*request.slots, *request.words}
        assert not request.is_faulty(text, encoder.vocabulary)
    written = distil.taught(p, teacher, asked, encoder.vocabulary, tmp_path)
    assert len(human) / len(distil.mixed(human, written, 0.25, tmp_path)) == pytest.approx(0.25, abs=0.02)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("precision", "fast_bf16", "expected"),
    [("fp32", True, torch.float32), ("bf16", False, torch.bfloat16), ("auto", True, torch.bfloat16)],
)
def test_the_teacher_trains_and_writes_at_the_chosen_precision(
    pairs, tmp_path, monkeypatch, precision, fast_bf16, expected
):
    monkeypatch.setattr("dlm4g.runtime.device.has_bf16", lambda _: fast_bf16)
    types = {"training": set(), "writing": set()}

    def watched_teacher(*arguments):
        def record(head, _, logits):
            types["training" if head.training else "writing"].add(logits.dtype)

        teacher = Teacher(*arguments)
        teacher.head.register_forward_hook(record)
        return teacher

    monkeypatch.setattr(distil, "Teacher", watched_teacher)
    p = tiny("distil.steps=2", "distil.batch_size=4", "distil.graphs=1", f"train.precision={precision}")
    encoder, (human, _), _ = learned(p, pairs[:10])
    teacher, _ = distil.trained_teacher(p, encoder.shape, human, tmp_path)
    with suppress(Dlm4gError):  # after two steps, none of its texts is sound
        asked = lessons.requests([pairs[0].graph], encoder, {}, p.distil)
        distil.taught(p, teacher, asked, encoder.vocabulary, tmp_path)
    assert types == {"training": {expected}, "writing": {expected}}


def test_a_teacher_needs_slots():
    with pytest.raises(Dlm4gError, match=r"distil\.steps above 0 needs method=slots"):
        tiny("distil.steps=10", preset="paper-small")
