"""Rules of one's own, and reports by group."""

import json
import pickle
import sys
from pathlib import Path

import pytest
from support import command, saved, sound

import ninefold

EXAMPLE = Path(__file__).parent.parent / "examples" / "pointing.py"
MINE = ninefold.Rule("mine", [sys.executable, EXAMPLE], grade="medium")
SCALE = "weights = { naked-single = 1, hidden-single = 2, mine = 9 }\n"


def test_a_rule_stands_in_an_order():
    puzzles = sound()[:60]
    own = ninefold.classify(puzzles, ["singles", MINE], scale=SCALE).report
    built_in = ninefold.classify(puzzles, "singles,pointing", scale=SCALE.replace("mine", "pointing")).report
    assert own["histograms"]["cost"] == built_in["histograms"]["cost"]
    assert (
        len(ninefold.filter(puzzles, order=["singles", MINE], hardest="mine")["row"])
        == own["hardest"]["mine"]
    )
    compared = ninefold.compare(puzzles, {"with": ["singles", MINE], "without": "singles"}, scale=SCALE)
    assert compared["pairs"][0]["only_a"] == built_in["hardest"]["pointing"] > 0
    copy = pickle.loads(pickle.dumps(ninefold.Classifier(["singles", MINE])))
    assert sum(copy.classify(puzzle)["hardest"] == "mine" for puzzle in puzzles) == own["hardest"]["mine"]


def test_a_rule_that_fails_raises_with_the_position():
    broken = ninefold.Rule("broken", [sys.executable, "-c", "pass"])
    for call in (ninefold.classify, lambda puzzle, order: ninefold.Classifier(order).classify(puzzle)):
        with pytest.raises(ninefold.NinefoldError, match="the rule broken failed.*\nThe position"):
            call(sound()[0], [broken])


def test_groups_are_those_of_the_command(tmp_path):
    path = saved(tmp_path / "a.txt", sound())
    report = ninefold.classify(sound(), by=["clues", "er"]).report
    assert report["by"] == json.loads(command("classify", path, "--by", "clues,er", "--report", "-"))["by"]
    ninefold.merge(report, report=tmp_path / "charts" / "%n.svg")
    assert "by clues" in (tmp_path / "charts" / "1.svg").read_text()
