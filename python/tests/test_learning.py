"""Scores, copies, parts, arrays, the `Classifier`, and the guide for models."""

import csv
import json
import multiprocessing
import os
import pickle
import re
import subprocess
import sys
from pathlib import Path

import datasets
import jsonschema
import numpy as np
import pyarrow.parquet as pq
import pytest
from support import command, json_lines, mixed, outside_run, saved, sound

import ninefold

DOCS = Path(__file__).parents[2] / "docs"
SCORES = ["correct", "cells_right", "blanks", "blanks_right", "first_wrong", "first_wrong_technique"]

# Some of the answers here are unreadable on purpose.
pytestmark = pytest.mark.filterwarnings("ignore:unreadable answers")


def answers():
    right = ninefold.solve(sound()).to_pylist()
    kinds = [right, sound(), right[::-1], [None] * 300, [it[:70] + it[:69:-1] for it in right], ["no"] * 300]
    return [kinds[number % 6][number] for number in range(300)]


def test_the_guide_runs_as_written(tmp_path):
    puzzles = ninefold.augment(sound(), 1, seed=1)
    with (tmp_path / "data.csv").open("w") as file:
        rows = zip(puzzles["puzzle"].to_pylist(), puzzles["solution"].to_pylist(), strict=True)
        table = [(f"set {number % 3}", *row, number % 7) for number, row in enumerate(rows)]
        csv.writer(file).writerows([("source", "question", "answer", "rating"), *table])
    path = f"{Path(os.environ['NINEFOLD']).parent}{os.pathsep}{os.environ['PATH']}"
    for language, code in re.findall(
        r"```(sh|python)\n(.*?)```", (DOCS / "guides/training.md").read_text(), re.S
    ):
        program = ["sh", "-ec"] if language == "sh" else [sys.executable, "-c"]
        subprocess.run([*program, code], cwd=tmp_path, env={**os.environ, "PATH": path}, check=True)
    train, test, copies = (
        pq.read_table(tmp_path / f"{name}.parquet") for name in ("train", "test", "augmented")
    )
    assert abs(len(train) - 240) <= 5 and len(copies) == 9 * len(train)
    for name in "grade", "kept.source", "kept.rating":
        assert copies[name].to_pylist()[8::9] == train[name].to_pylist()
    assert len((tmp_path / "leaks.csv").read_text().splitlines()) == 1
    report = json.loads((tmp_path / "score.json").read_text())
    jsonschema.validate(report, json.loads((DOCS / "report.schema.json").read_text()))
    assert report["score"]["answers"] == len(test)
    assert report["score"]["correct"] == test["grade"].to_pylist().count("easy") > 0


def test_score_augment_and_split_give_what_the_command_does(tmp_path):
    table = saved(
        tmp_path / "a.csv",
        ["puzzle,reply", *(f"{a},{b or ''}" for a, b in zip(sound(), answers(), strict=True))],
    )
    scored = ninefold.score(sound(), answers())
    records = json_lines(
        command("score", table, "--answer", "reply", "--records", "-", "--report", tmp_path / "r.json")
    )
    assert scored.to_arrow().select(SCORES).to_pylist() == [
        {name: it[name] for name in SCORES} for it in records
    ]
    assert outside_run(scored.report) == outside_run(json.loads((tmp_path / "r.json").read_text()))
    assert ninefold.classify_file(table, answer="reply")["correct"] == scored["correct"]
    with pytest.raises(ninefold.NinefoldError, match="there are 2 for 300"):
        ninefold.score(sound(), answers()[:2])

    copies = ninefold.augment(sound(), 2, seed=5, add_clues=(0, 9))["puzzle"].to_pylist()
    assert copies == command("augment", table, "--copies", 2, "--seed", 5, "--add-clues", "0..9").split()

    parts = ninefold.split([*sound(), None], {"train": 0.7, "test": 0.3}, 5, stratify="grade")[
        "part"
    ].to_pylist()
    plain = saved(tmp_path / "a.txt", sound())
    test = command(
        "split", plain, "--into", f"{os.devnull}=0.7", "--into=-=0.3", "--seed", 5, "--stratify", "grade"
    )
    assert [line for line, part in zip(sound(), parts, strict=False) if part == "test"] == test.split()
    assert parts[-1] is None


def test_answers_stay_with_their_puzzles_over_many_chunks():
    copies = ninefold.augment(sound()[:2], 20_000, seed=1)
    labels = ninefold.solutions(copies["puzzle"])
    labels[33_000, 5] = 0
    assert np.flatnonzero(~np.array(ninefold.score(copies["puzzle"], labels, "singles")["correct"])) == [
        33_000
    ]


def test_arrays_agree_with_the_records():
    puzzles = [*mixed(), None]
    records = ninefold.classify(puzzles, solution=True).to_arrow().to_pylist()
    solutions, trace, held = (
        ninefold.solutions(puzzles),
        ninefold.trace(puzzles),
        ninefold.candidates(puzzles),
    )
    assert held.shape == (len(puzzles), 81, 9) and held.dtype == bool
    for row, record in enumerate(records):
        assert "".join(map(str, solutions[row])) == (record["solution"] or "0" * 81)
        cells = trace["cell"][row][trace["cell"][row] >= 0]
        if record["status"] in ("malformed", "no-solution"):
            assert len(cells) == 0 and not held[row].any()
        elif record["solution"]:
            assert (trace["digit"][row][: len(cells)] == solutions[row][cells]).all()
            assert held[row].sum() == 81 - record["open"] + record["candidates"]
            assert held[row][np.arange(81), solutions[row] - 1].all()
            assert record["hardest"] in (None, trace.techniques[trace["technique"][row].max()])
    assert ninefold.candidates("5" + "." * 80, None).sum() == 729 - 28
    assert ninefold.trace([])["cell"].shape == ninefold.solutions([]).shape == (0, 81)


def test_offset_and_one_hot_arrays():
    digits = np.array([[int(cell) for cell in line.replace(".", "0")] for line in sound()])
    hot = digits[:, :, None] == np.arange(1, 10)
    for array in hot, hot.reshape(-1, 9, 9, 9).astype("f4"), hot.reshape(-1, 729).astype(float).tolist():
        assert ninefold.classify(array)["puzzle"].to_pylist() == sound()
    assert ninefold.classify(digits + 1, offset=1)["puzzle"].to_pylist() == sound()
    padded = np.vstack([np.zeros((1, 81), int), digits + 1])
    for call in ninefold.classify, ninefold.solve, lambda rows: ninefold.Classifier().classify(rows[-1]):
        with pytest.raises(ninefold.NinefoldError, match="offset=1"):
            call(padded)
    judge, right = ninefold.Classifier(offset=1), ninefold.solutions(digits)[0]
    assert judge.score(digits[0] + 1, (right + 1).reshape(9, 9).tolist())["correct"]
    odd = [(right + 1).tolist(), "no idea", float("nan"), np.eye(9)[right - 1], "".join(map(str, right))]
    with pytest.warns(RuntimeWarning, match="unreadable answers"):
        scored = ninefold.score([sound()[0]] * 5, odd, offset=1)
    assert scored["correct"].to_pylist() == [True, False, False, True, True]
    assert judge.solve(hot[0]) == "".join(map(str, right))


def test_a_models_numbers_and_probabilities_are_scored_against_text():
    right = ninefold.solutions(sound())
    probabilities = np.where(right[:, :, None] == np.arange(1, 10), 0.6, 0.05)
    logits = np.where(right[:, :, None] + 1 == np.arange(11), 3.0, -2.0)
    for answers in right + 1, probabilities, probabilities.reshape(-1, 729).tolist(), logits:
        assert all(ninefold.score(sound(), answers)["correct"].to_pylist())
    with pytest.warns(
        RuntimeWarning, match="unreadable answers: 2. The first is the row at position 0: no idea"
    ):
        ninefold.score(sound()[:2], ["no idea", ""])


def test_a_classifier_gives_the_batch_results_also_when_pickled_or_forked():
    judge = pickle.loads(pickle.dumps(ninefold.Classifier("graded", fields=["er"])))
    for puzzle, record in zip(
        mixed(), ninefold.classify(mixed(), "graded", er=True).to_arrow().to_pylist(), strict=True
    ):
        alone = judge.classify(puzzle)
        assert alone == {name: record[name] for name in alone} and "er" in alone
    scores = ninefold.score(sound(), answers(), "graded").to_arrow().select(SCORES).to_pylist()
    assert list(map(judge.score, sound(), answers())) == scores
    assert not any(judge.score(sound()[0], odd)["correct"] for odd in (7, [], [1, [2]], {}, float("nan")))
    assert judge.hint(sound()[0], strength=2) == ninefold.hint(sound()[0], "graded", strength=2)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map(judge.solve, mixed()) == ninefold.solve(mixed()).to_pylist()


def test_results_suit_a_batched_map():
    data = datasets.Dataset.from_dict({"question": sound(), "reply": answers()})
    options = {"batched": True, "batch_size": 64}
    scored = data.map(lambda batch: ninefold.score(batch["question"], batch["reply"], counts=True), **options)
    assert list(scored["correct"]) == ninefold.score(sound(), answers())["correct"].to_pylist()
    traced = data.map(lambda batch: ninefold.trace(batch["question"]), **options)
    assert traced[299]["cell"] == ninefold.trace(sound())["cell"][299].tolist()
    copies = data.map(
        lambda it: ninefold.augment(it["question"], 2, 1), remove_columns=data.column_names, **options
    )
    assert len(copies) == 900
