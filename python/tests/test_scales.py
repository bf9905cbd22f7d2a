"""Scales, moves and `calibrate` give in Python what they give in the command."""

import json
import pickle
from pathlib import Path

import pandas
import pytest
from support import command, json_lines, saved

import ninefold

PUZZLES = ninefold.generate(120, 1).to_pylist()
HOUSE = """order = "singles,pointing"
weights = { naked-single = 1, hidden-single = 2, pointing = 30 }
level = [{ name = "Soft", where = ["grade=easy"] }, { name = "Firm" }]
"""


def test_a_scale_is_a_name_a_path_or_a_text(tmp_path):
    file, listed = tmp_path / "house.toml", saved(tmp_path / "list.txt", PUZZLES)
    file.write_text(HOUSE)
    records = json_lines(command("classify", listed, "--scale", file, "--with=moves.pointing", "--records=-"))
    for scale in (file, str(file), HOUSE):
        result = ninefold.classify(PUZZLES, scale=scale, fields="moves.pointing")
        for name in ("level", "cost", "moves.pointing"):
            assert result[name].to_pylist() == [record[name] for record in records]
    single = pickle.dumps(ninefold.Classifier(scale=file))
    file.unlink()
    assert pickle.loads(single).classify(PUZZLES[0])["level"] == records[0]["level"]
    assert ninefold.scales() == {name: command("scales", name) for name in ("everyday", "hodoku")}
    assert ninefold.classify([], "singles", scale=HOUSE).report["ordering"] == [
        "naked-single",
        "hidden-single",
    ]
    with pytest.raises(ninefold.NinefoldError, match=r"line 2: .* none for claiming"):
        ninefold.classify(PUZZLES, "singles,claiming", scale=HOUSE)
    with pytest.raises(ninefold.NinefoldError, match="such as scale='everyday'"):
        ninefold.classify(PUZZLES, level=True)


def test_every_function_with_an_ordering_takes_a_scale(tmp_path):
    order = "singles,pointing"
    soft = [it == "easy" for it in ninefold.classify(PUZZLES, order)["grade"].to_pylist()]
    assert len(ninefold.filter(PUZZLES, "level=Soft", scale=HOUSE)["row"]) == sum(soft)
    assert ninefold.augment(PUZZLES, 0, scale=HOUSE)["level"].to_pylist() == [
        ["Firm", "Soft"][it] for it in soft
    ]
    assert ninefold.split(PUZZLES, {"a": 1}, stratify="level", scale=HOUSE)["part"].null_count == 0
    assert (ninefold.candidates(PUZZLES, scale=HOUSE) == ninefold.candidates(PUZZLES, order)).all()
    assert ninefold.trace(PUZZLES, scale=HOUSE).techniques[2:] == ["pointing"]
    assert ninefold.hint(PUZZLES[0], scale=HOUSE) == ninefold.hint(PUZZLES[0], order)
    assert len(ninefold.compare(PUZZLES, scale=HOUSE, against_rating="cost")["orderings"]) == 1
    ninefold.print_pdf(PUZZLES[:8], tmp_path / "a.pdf", scale="everyday")
    command(
        "print", saved(tmp_path / "a.txt", PUZZLES[:8]), "--scale=everyday", "--output", tmp_path / "b.pdf"
    )
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()
    explained = json.loads(command("explain", PUZZLES[0], "--moves", "--scale=hodoku", "--json"))
    assert ninefold.explain(PUZZLES[0], scale="hodoku", moves=True) == explained


def test_generate_fills_quotas_past_an_archive(tmp_path):
    options = {"seed": 1, "scale": "everyday", "quota": {"level=Beginner": 2, "level=Hard and clues<25": 1}}
    flags = ["--seed=1", "--scale=everyday", "--quota=level=Beginner:2", "--quota=level=Hard and clues<25:1"]
    first = ninefold.generate(**options)
    assert first.to_pylist() == command("generate", *flags).split()
    archive = Path(saved(tmp_path / "old.txt", first.to_pylist()))
    expected = json_lines(command("generate", *flags, "--against", archive, "--records=-"))
    for against in (first, archive):
        records = ninefold.generate(**options, against=against, records=True)
        for name in ("puzzle", "level", "quota"):
            assert records[name].to_pylist() == [record[name] for record in expected]
    with pytest.raises(ninefold.NinefoldError, match="either count= or quota="):
        ninefold.generate()


def test_calibrate_takes_columns_or_files(tmp_path):
    frame = pandas.DataFrame({"puzzle": PUZZLES})
    frame["stars"] = ninefold.classify(PUZZLES, scale=HOUSE).to_pandas()["level"].map({"Soft": 1, "Firm": 2})
    frame.to_csv(tmp_path / "a.csv", index=False)
    text = command("calibrate", tmp_path / "a.csv", "--label=stars", "--levels=1,2", "--output=-")
    learned = ninefold.calibrate(frame["puzzle"], frame["stars"], [1, 2], output=tmp_path / "s.toml")
    assert learned["scale"] == text == (tmp_path / "s.toml").read_text()
    assert learned["accuracy"] == 1 and sum(map(sum, learned["confusions"])) == len(PUZZLES)
    assert ninefold.calibrate(tmp_path / "a.csv", "stars", "1,2") == learned
    assert ninefold.classify(PUZZLES, scale=text)["level"].to_pylist() == [str(it) for it in frame["stars"]]
    with pytest.warns(RuntimeWarning, match="1 row without a label"):
        ninefold.calibrate(PUZZLES, [None, *frame["stars"][1:]], [1, 2], order="singles")
