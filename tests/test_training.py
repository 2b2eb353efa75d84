import pickle
import resource
from functools import partial

import pytest
import torch
from helpers import pair, tiny, untrained

from dlm4g import params
from dlm4g.diffusion.denoiser import Denoiser
from dlm4g.diffusion.vocabulary import Vocabulary
from dlm4g.errors import Dlm4gError
from dlm4g.generation.verbalizer import Verbalizer
from dlm4g.methods.corpus.lexicon import Lexicon
from dlm4g.methods.corpus.source import CorpusEncoder
from dlm4g.params import presets
from dlm4g.training.checkpoint import Checkpoint
from dlm4g.training.dataset import Dataset, EncodedUnit
from dlm4g.training.difficulty import next_schedule
from dlm4g.training.loop import train
from dlm4g.training.step import Stepper, learning_rate

HANDFUL = [
    pair("Oslo is the capital of Norway.", "Norway | capital | Oslo"),
    pair("Lima lies in Peru.", "Lima | country | Peru"),
    pair("Emma was written by Jane Austen.", "Emma_(novel) | author | Jane_Austen"),
    pair("The mayor of Zürich is Corine Mauch.", "Zürich | mayor | Corine_Mauch"),
    pair("Peru borders Chile and Brazil.", "Peru | borders | Chile", "Peru | borders | Brazil"),
]


def same(a, b):
    return a.keys() == b.keys() and all(a[name].equal(b[name]) for name in a)


@pytest.mark.slow
def test_the_paper_method_memorises_a_handful_of_pairs():
    p = tiny(
        *("encode.max_target=10", "model.width=64", "model.latent=32", "model.dropout=0", "schedule.pairs=5"),
        *("train.steps=900", "train.learning_rate=0.004", "train.warmup_steps=20"),
        preset="paper-small",
    )
    bundle, dataset, start = untrained(p, HANDFUL * 3)
    middle = train(p, bundle.model, dataset, bundle.schedule, start, 1)
    bundle.schedule, _ = next_schedule(p, bundle.model, dataset, bundle.schedule)
    train(p, bundle.model, dataset, bundle.schedule, middle, 2)
    for sampler, steps in (("ddim", 20), ("ancestral", 100)):
        settings = params.Sample(sampler=sampler, steps=steps, candidates=1, blend=True)
        outputs = Verbalizer(bundle).run([example.graph for example in HANDFUL], settings)
        assert [output.text for output in outputs] == [example.text for example in HANDFUL]


@pytest.mark.slow
def test_rounds_under_a_fixed_schedule_equal_one_long_run(pairs, tmp_path):
    settings = ("train.steps=12", "schedule.kind=sqrt", "model.dropout=0.1", "train.batch_size=64")
    p = tiny(*settings, "train.rounds=1")
    bundle, dataset, state = untrained(p, pairs[:20])  # few enough for the run to cross an epoch's end
    train(p, bundle.model, dataset, bundle.schedule, state, 1).save(tmp_path / "whole")
    for number in (1, 2, 3):
        train(tiny(*settings, "train.rounds=3"), bundle.model, dataset, bundle.schedule, state, number).save(
            tmp_path / "part"
        )
        state = Checkpoint.load(tmp_path / "part")
    whole = Checkpoint.load(tmp_path / "whole")
    assert same(state.weights, whole.weights)
    assert state.history.losses == whole.history.losses


@pytest.mark.slow
def test_an_interrupted_round_resumes_to_the_same_weights(pairs, tmp_path):
    p = tiny("train.steps=20", "train.save_every=3", "train.dev_every=4")
    bundle, dataset, start = untrained(p, pairs[:20])
    arguments = (p, bundle.model, dataset, bundle.schedule, start, 1)
    train(*arguments).save(tmp_path / "unbroken")
    calls = []

    def killed_at_step_8(step):
        calls.append(step)
        if len(calls) == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(*arguments, tmp_path / "resume", killed_at_step_8)
    assert Checkpoint.latest(tmp_path / "resume").history.step == 6
    resumed, unbroken = train(*arguments, tmp_path / "resume", killed_at_step_8), Checkpoint.load(tmp_path / "unbroken")
    assert calls == [4, 8, 8]
    assert same(resumed.weights, unbroken.weights)


@pytest.mark.parametrize(
    "settings",
    [
        "encode.plan=none encode.length=padded model.self_conditioning=true",
        "encode.source=linear encode.articles=false encode.typicality=false encode.max_sentences=3 schedule.kind=all",
        "diffusion.loss=squared_error diffusion.noise=shared sample.sampler=ancestral sample.blend=true",
        "encode.source=linear method=words encode.relation_slots=0 encode.articles=false encode.typicality=false",
        "train.precision=bf16 model.self_conditioning=true sample.sampler=ddim sample.rounding=true",
    ],
)
@pytest.mark.slow
def test_each_choice_can_be_ablated(pairs, settings):
    p = tiny(*settings.split(), "train.steps=4", "schedule.grid=4", "sample.steps=2", "sample.candidates=2")
    bundle, dataset, start = untrained(p, pairs[:12])
    end = train(p, bundle.model, dataset, bundle.schedule, start, 2)
    assert [name for name, weight in end.weights.items() if weight.equal(start.weights[name])] == []
    bundle.schedule, measured = next_schedule(p, bundle.model, dataset, bundle.schedule)
    assert bundle.schedule.kind == p.schedule.kind
    assert [t for t, _ in measured["difficulty"]] == [1, 667, 1334, 2000]
    assert Verbalizer(bundle).generate([pairs[0].graph])[0].text.endswith((".", "!", "?"))


@pytest.mark.slow
def test_padding_does_not_change_a_prediction(pairs):
    p = tiny()
    bundle, dataset, _ = untrained(p, pairs[:20])
    batch, model = dataset.batch(torch.arange(0, 64, 4), p.encode), bundle.model
    row = int(batch.mask.sum(1).argmin())
    length, width = int(batch.mask[row].sum()), int((batch.source[row, :, 0] != 0).sum())
    z, t = torch.randn(*batch.mask.shape, 16), torch.randint(2000, batch.mask.shape)
    together = model.decode(model.encode(batch.source), z, t, batch.mask).states[row, :length]
    cut = (slice(row, row + 1), slice(length))
    alone = model.decode(model.encode(batch.source[row : row + 1, :width]), z[cut], t[cut], batch.mask[cut])
    torch.testing.assert_close(alone.states[0], together, atol=1e-5, rtol=0)


@pytest.mark.slow
def test_attention_on_the_whole_source_is_one_and_on_a_part_less(pairs):
    p = tiny()
    bundle, dataset, _ = untrained(p, pairs[:5])
    batch, model = dataset.batch(torch.arange(4), p.encode), bundle.model
    memory = model.encode(batch.source)
    decoded = model.decode(memory, model.embed(batch.target), batch.target * 0, batch.mask)
    torch.testing.assert_close(model.attention_on(memory.mask, memory, decoded), torch.ones(batch.mask.shape))
    assert (model.attention_on(batch.source[..., 0] > 1, memory, decoded) < 0.999).all()


def test_the_learning_rate_warms_up_holds_and_falls():
    settings = params.Train(steps=110, warmup_steps=10, decay_share=0.5, learning_rate=1)
    assert [learning_rate(step, settings) for step in (0, 9, 60, 85, 109)] == [0.1, 1, 1, 0.5, 0.02]


@pytest.mark.slow
def test_a_diverging_run_stops_with_advice(pairs):
    p = tiny("train.learning_rate=1e30", "train.steps=20")
    bundle, dataset, start = untrained(p, pairs[:5])
    with pytest.raises(Dlm4gError, match=r"lower train\.learning_rate"):
        train(p, bundle.model, dataset, bundle.schedule, start, 1)


@pytest.mark.parametrize(("preset", "size"), [("paper-50m", 50e6), ("paper-63m", 63e6)])
@pytest.mark.slow
def test_the_paper_presets_have_the_published_size_and_rounds(preset, size):
    p = presets.resolve(presets.read(preset))
    with torch.device("meta"):
        model = Denoiser(p, CorpusEncoder(p.encode, Vocabulary.pretrained(p.encode.tokenizer), Lexicon()).shape)
    assert sum(map(torch.numel, model.parameters())) == pytest.approx(size, rel=0.05)
    assert (len(p.rounds), p.train.steps / p.train.rounds) == (10, 20_000)
    rates = [learning_rate(step, p.train) for step in (4_999, 9_999, 105_000, 200_000)]
    assert rates == pytest.approx([5e-5, 1e-4, 5e-5, 0])


def first_gradients(p, pairs):
    """The losses and gradients of three steps, among which self-conditioning is both on and off."""
    bundle, dataset, start = untrained(p, pairs[:20])
    bundle.model.load_state_dict(start.weights)
    take, batch = Stepper(p, bundle.model, bundle.schedule), next(dataset.batches(p, range(1)))
    return [[take(step, batch), *(weight.grad.clone() for weight in take.weights)] for step in range(3)]


@pytest.mark.parametrize("preset", ["starter", "paper-small"])
@pytest.mark.parametrize("change", ["hardware.accumulation=5", "hardware.compile=true"])
@pytest.mark.slow
def test_accumulating_and_compiling_change_no_gradient(pairs, preset, change):
    settings = ("model.dropout=0", "model.decoder_layers=1", "train.learning_rate=1e-9")
    with torch.compiler.set_stance(force_backend="aot_eager"):  # traces as the real backend does, and is quick
        changed = first_gradients(tiny(*settings, change, preset=preset), pairs)
    torch.testing.assert_close(changed, first_gradients(tiny(*settings, preset=preset), pairs), atol=1e-5, rtol=1e-4)


@pytest.mark.slow
def test_the_seed_and_the_step_alone_decide_the_noise(pairs):
    def losses(seed, steps):
        p = tiny(f"train.seed={seed}", "train.learning_rate=1e-30")  # so the weights stay as they are
        take = Stepper(p, bundle.model, bundle.schedule)
        return [take(step, batch).item() for step in steps]

    bundle, dataset, _ = untrained(tiny(), pairs[:5])
    batch = next(dataset.batches(tiny(), range(1)))
    first, second = losses(0, [0, 1])
    assert losses(0, [1, 0]) == [second, first]
    assert len({first, second, *losses(1, [0])}) == 3


@pytest.mark.slow
def test_a_spawned_loader_gives_the_same_batches_and_no_copy_of_the_units_is_made(pairs, tmp_path, monkeypatch):
    p, spawning = tiny(), partial(torch.utils.data.DataLoader, multiprocessing_context="spawn")
    untrained(p, pairs[:20])[1].save(tmp_path / "units")
    dataset = Dataset.load(tmp_path / "units")
    expected, address = list(dataset.batches(p, range(9)))[3:], dataset.source.data_ptr()
    monkeypatch.setattr("dlm4g.training.dataset.DataLoader", spawning)
    torch.testing.assert_close(list(dataset.batches(p, range(3, 9), loaders=1)), expected)
    assert dataset.source.data_ptr() == address  # it was not moved to shared memory


def test_units_are_mapped_from_their_file_in_every_process(tmp_path):
    Dataset.of([EncodedUnit([(1,)], [1], [True])]).save(tmp_path / "units")
    here = Dataset.load(tmp_path / "units")
    there = pickle.loads(pickle.dumps(here))
    Dataset.of([EncodedUnit([(1,)], [2], [True])]).save(tmp_path / "other")
    with (tmp_path / "units").open("r+b") as file:
        file.write((tmp_path / "other").read_bytes())
    assert (here.target.item(), there.target.item()) == (2, 2)


@pytest.mark.slow
def test_a_trial_ends_when_its_time_is_up(pairs):
    p = tiny()
    bundle, dataset, start = untrained(p, pairs[:5])
    history = train(p, bundle.model, dataset, bundle.schedule, start, 1, seconds=0).history
    assert (history.step, len(history.losses)) == (1, 1)


@pytest.mark.parametrize(
    ("preset", "settings", "cause"),
    [
        ("starter", "sample.checkpoint=best train.dev_graphs=0", "needs train.dev_graphs above 0"),
        ("starter", "sample.start=nearest encode.captions=5", "sample.start=nearest are for molecules"),
        ("chebi20", "sample.start=nearest encode.captions=0", "sample.start=nearest needs"),
        ("chebi20", "sample.start=nearest encode.captions=5 encode.source=linear", "sample.start=nearest needs"),
        ("chebi20", "sample.start=nearest encode.captions=5 sample.sampler=ddim", "sample.start=nearest needs"),
    ],
)
def test_a_way_of_sampling_is_refused_without_what_it_needs(preset, settings, cause):
    with pytest.raises(Dlm4gError, match=cause):
        tiny(*settings.split(), preset=preset)


@pytest.mark.slow
def test_a_full_disk_or_a_cut_checkpoint_is_named_and_the_last_good_one_survives(pairs, tmp_path):
    p = tiny("train.steps=8", "train.save_every=1")
    bundle, dataset, start = untrained(p, pairs[:5])
    arguments = (p, bundle.model, dataset, bundle.schedule, start)
    train(*arguments, 2).save(tmp_path / "unbroken")
    train(*arguments, 1, tmp_path / "kept")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, limits[1]))  # writing fails midway, as on a full disk
    try:
        with pytest.raises(Dlm4gError, match=r"could not write .*step-0+5.* make room"):
            train(*arguments, 2, tmp_path / "kept")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    third, fourth = sorted((tmp_path / "kept").iterdir())
    assert Checkpoint.load(fourth).history.step == 4
    fourth.write_bytes(fourth.read_bytes()[:-100])
    with pytest.raises(Dlm4gError, match=f"{fourth.name}: damaged checkpoint .* delete it"):
        train(*arguments, 2, tmp_path / "kept")
    fourth.unlink()
    assert Checkpoint.load(third).history.step == 3
    assert same(train(*arguments, 2, tmp_path / "kept").weights, Checkpoint.load(tmp_path / "unbroken").weights)
