import pytest

from dlm4g.runtime import resume, tables
from dlm4g.runtime.files import atomic_folder, write_lines


def test_what_a_killed_run_left_is_cleared_and_not_read(tmp_path):
    killed = atomic_folder(tmp_path / "out")
    (killed.__enter__() / "stale").touch()
    with atomic_folder(tmp_path / "out") as folder:
        (folder / "new").touch()
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["new", "out"]


def test_a_failed_write_keeps_the_old_table_and_leaves_nothing_else(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "SHARD_ROWS", 2)
    rows = [{"pair": n, "mentions": []} for n in range(5)]
    tables.write(tmp_path / "table", "mentions", rows)
    with pytest.raises(ZeroDivisionError):
        tables.write(tmp_path / "table", "mentions", ({"pair": 1 // n} for n in (1, 1, 1, 0)))
    assert list(tables.read(tmp_path / "table", "mentions")) == rows
    assert len(list(tmp_path.rglob("*"))) == 4  # the folder and its three shards


def test_finished_chunks_are_kept_for_a_run_with_the_same_inputs_alone(tmp_path):
    source, done = tmp_path / "input", []

    def run(items, settings="a"):
        def work(chunk):
            done.extend(chunk)
            return [10 // n for n in chunk]

        done.clear()
        with resume.scratch(tmp_path / "resume", settings, [source]) as kept:
            return list(resume.in_chunks(items, 3, 2, work, kept))

    for content, settings, redone in (("same", "a", [5]), ("same", "b", [1, 2, 5]), ("changed", "a", [1, 2, 5])):
        write_lines(source, ["same"])
        with pytest.raises(ZeroDivisionError):
            run([1, 2, 0])
        write_lines(source, [content])
        assert (run([1, 2, 5], settings), done) == ([10, 5, 2], redone)
        assert not (tmp_path / "resume").exists()
