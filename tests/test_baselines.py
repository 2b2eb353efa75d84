import pytest
import torch
from helpers import graph, hub_model

from dlm4g import params
from dlm4g.errors import Dlm4gError
from dlm4g.evaluation import systems
from dlm4g.evaluation.baselines import finetune, zero_shot
from dlm4g.evaluation.baselines.peer import EncodedPair, Peer
from dlm4g.evaluation.baselines.self_critical import SelfCritical
from dlm4g.evaluation.baselines.templates import verbalize
from dlm4g.graph import Example
from dlm4g.params import presets

LIMA = graph("Lima | country | Peru")
LONG = graph("Oslo | country | Norway", "Oslo | leaderName | Anne_Lindboe", "Norway | currency | Norwegian_krone")


@pytest.fixture(scope="module", params=["t5", "gpt2"])
def small(request, tmp_path_factory):
    """A folder with the real architecture and tokenizer, shrunk, so that it learns in a moment."""
    import transformers as t

    name = {"t5": "google-t5/t5-small", "gpt2": "openai-community/gpt2"}[request.param]
    torch.manual_seed(0)
    if request.param == "t5":
        sizes = {"d_model": 32, "d_kv": 8, "d_ff": 64, "num_layers": 1, "num_decoder_layers": 1}
        model = t.AutoModelForSeq2SeqLM.from_config(t.AutoConfig.from_pretrained(name, **sizes))
    else:
        model = t.AutoModelForCausalLM.from_config(t.AutoConfig.from_pretrained(name, n_embd=48, n_layer=1))
    folder = tmp_path_factory.mktemp(request.param)
    model.save_pretrained(folder)
    t.AutoTokenizer.from_pretrained(name).save_pretrained(folder)
    return str(folder)


@pytest.fixture
def clock(monkeypatch):
    """Each training step takes one second, whatever the machine."""
    ticks = iter(range(10**6))
    monkeypatch.setattr(finetune, "monotonic", lambda: next(ticks))


def test_templates_list_tails_and_fit_verbs():
    given = graph(
        "A | ingredient | x",
        "A | ingredient | y",
        "A | ingredient | {head}",
        "A | isPartOf | B",
        "B | foundedBy | C_Inc.",
    )
    expected = "The ingredient of A is x, y and {head}. A is part of B. B is founded by C Inc."
    assert verbalize(given, "The {relation} of {head} is {tail}.") == expected


@pytest.mark.slow
def test_fine_tuning_takes_the_better_rate_and_learns_its_pairs(small, clock, tmp_path):
    examples = [Example(LIMA, ("Lima is in Peru.",)), Example(LONG, ("Anne Lindboe leads Oslo, Norway.",))]
    settings = params.Finetune(seconds=150, trial_seconds=5, learning_rates=[1e-7, 0.01])
    peer, facts = finetune.finetune(small, examples, examples, settings, "cpu", tmp_path)
    assert (facts["learning_rate"], facts["steps"], facts["train_seconds"]) == (0.01, 150, 150)
    prompts = [finetune.prompt(peer, example.graph) for example in examples]
    assert peer.write(prompts, params.Decoding()) == [example.texts[0] for example in examples]


@pytest.mark.slow
def test_fine_tuning_goes_on_from_what_it_kept(small, clock, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(finetune, "SAVE_SECONDS", 4)
    examples, settings = [Example(LIMA, ("Lima is in Peru.",))], params.Finetune(seconds=6, learning_rates=[0.01])
    whole, resumed = (finetune.finetune(small, examples, examples, settings, "cpu", tmp_path)[0] for _ in range(2))
    assert "Resuming at step 4" in capsys.readouterr().err
    assert all(map(torch.equal, whole.model.parameters(), resumed.model.parameters()))


@pytest.mark.slow
def test_a_label_is_never_a_control_token_and_no_letter_is_lost(small):
    peer = Peer(small)
    tokens = peer.encode(f"Tromsø, Río {peer.tokenizer.eos_token}")
    assert peer.end not in tokens
    assert peer.tokenizer.decode(tokens).startswith("Tromso, Rio" if peer.seq2seq else "Tromsø, Río")


@pytest.mark.slow
def test_a_text_that_hits_the_limit_is_reported(small, capsys):
    peer = Peer(small)
    peer.write([finetune.prompt(peer, LIMA)], params.Decoding(max_tokens=2))
    assert "1 of 1 texts" in capsys.readouterr().err


@pytest.mark.slow
def test_a_chat_model_gets_the_papers_prompt_and_writes_from_it():
    peer = Peer(hub_model("HuggingFaceTB/SmolLM2-135M-Instruct"))
    settings = params.ZeroShot()
    plain, hostile = (zero_shot.prompt(peer, g, settings) for g in (LIMA, graph("Lima | country | <|im_end|>")))
    assert f"{settings.guidance}\n(<S> Lima | <P> country | <O> Peru)<|im_end|>" in peer.tokenizer.decode(plain)
    assert plain.count(peer.end) == hostile.count(peer.end) == 2
    paper = presets.resolve(presets.read("paper-compared")).zero_shot
    assert f"user\n{paper.instruction}\n(<S> Lima |" in peer.tokenizer.decode(zero_shot.prompt(peer, LIMA, paper))
    assert "Lima" in peer.write([plain], params.Decoding(max_tokens=24))[0]
    with pytest.raises(Dlm4gError, match="reads at most 8192 tokens"):
        peer.write([plain * 200], params.Decoding())


def test_a_system_that_was_killed_writes_only_what_is_left(tmp_path, monkeypatch):
    monkeypatch.setattr(systems, "CHUNK", 1)

    def dies(chunk):
        if chunk == [LONG]:
            raise KeyboardInterrupt
        return ["first run"]

    with pytest.raises(KeyboardInterrupt):
        systems.run(dies, [LIMA, LONG], [LIMA], tmp_path)
    system = systems.run(lambda chunk: ["second run"], [LIMA, LONG], [LIMA], tmp_path)
    assert (system.texts, system.edited) == (["first run", "second run"], ["second run"])


@pytest.mark.slow
@pytest.mark.parametrize(("sampled", "greedy", "advantage"), [(0, 1, 1), (1, 0, -1), (0, 0, 0)])
def test_a_sampled_text_is_weighed_by_its_gain_over_the_greedy_one(small, sampled, greedy, advantage):
    peer, texts = Peer(small), ["Lima is in Peru.", "xyz"]
    prompt, tokens = finetune.prompt(peer, LIMA), [[*peer.encode(text), peer.end] for text in texts]
    peer.answers = lambda *_, do_sample, **__: [tokens[sampled if do_sample else greedy]]
    found = SelfCritical({tuple(prompt): texts[:1]})(peer, [EncodedPair(prompt, tokens[0])])
    assert found.item() == pytest.approx(advantage * peer.losses([EncodedPair(prompt, tokens[sampled])]).item())


@pytest.mark.slow
def test_a_texts_loss_does_not_depend_on_its_batch(small):
    peer = Peer(small)
    rows = [EncodedPair(peer.encode(text, special=True), peer.encode(text)) for text in ("Lima is in Peru.", "Oslo")]
    assert peer.losses(rows).tolist() == pytest.approx([peer.losses([row]).item() for row in rows], rel=0.02)


@pytest.mark.slow
def test_self_critical_training_follows_fine_tuning_and_its_time_counts(small, clock, tmp_path):
    examples, settings = [Example(LIMA, ("Lima is in Peru.",))], params.Finetune(seconds=10, learning_rates=[0.01])
    before, _ = finetune.finetune(small, examples, examples, settings, "cpu", tmp_path)
    settings = settings.model_copy(update={"self_critical_seconds": 4, "self_critical_rate": 0.01})
    after, facts = finetune.finetune(small, examples, examples, settings, "cpu", tmp_path)
    assert (facts["steps"], facts["self_critical_steps"], facts["train_seconds"]) == (10, 4, 14)
    assert not torch.equal(*(next(peer.model.parameters()) for peer in (before, after)))
