import json
from pathlib import Path
from typing import Any

import pytest
from support import command, json_lines, mixed, saved, sound

import ninefold


@pytest.mark.parametrize("name", ["solve", "canon"])
def test_answers_are_the_commands(tmp_path: Path, name: str) -> None:
    expected = command(name, saved(tmp_path / "list.txt", mixed())).split()
    assert getattr(ninefold, name)(mixed()).to_pylist() == expected
    assert getattr(ninefold, name)(mixed()[0]) == expected[0]


def test_explain_is_the_commands() -> None:
    expected = json.loads(command("explain", sound()[3], "--order", "expert", "--json"))
    assert ninefold.explain(sound()[3], "expert") == expected
    for wrong in "123", sound():
        with pytest.raises(ninefold.NinefoldError):
            ninefold.explain(wrong)


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, ""),
        ({"method": "random-add", "symmetry": "rotate-180"}, "--method random-add --symmetry rotate-180"),
        ({"uses": ["pointing"], "clues": (None, 25)}, "--uses pointing --clues ..25"),
    ],
)
def test_generate_is_the_commands(options: dict[str, Any], flags: str) -> None:
    expected = command("generate", "--count", 5, "--seed", 7, *flags.split()).split()
    assert ninefold.generate(5, 7, **options).to_pylist() == expected


def test_a_pattern_is_text_or_a_path(tmp_path: Path) -> None:
    pattern = "x.x.x.x.x.x.x.x.x." * 4 + "x.x.x.x.x"
    file = saved(tmp_path / "pattern.txt", [pattern])
    expected = command("generate", "--count", 1, "--seed", 7, "--pattern", file).split()
    assert ninefold.generate(1, 7, pattern=pattern).to_pylist() == expected
    assert ninefold.generate(1, 7, pattern=file).to_pylist() == expected


def test_a_timeout_keeps_what_was_found() -> None:
    with pytest.warns(RuntimeWarning, match="timeout") as caught:
        found = ninefold.generate(10**12, 1, timeout=1).to_pylist()
    assert f"with {len(found)} of" in str(caught[0].message)
    assert found[:300] == sound()[: len(found)]


@pytest.mark.parametrize(("by", "keep_repeats"), [("puzzle", False), ("puzzle", True), ("solution", False)])
def test_dedupe_is_the_commands(tmp_path: Path, by: str, keep_repeats: bool) -> None:
    rows, against = mixed() + [puzzle[::-1] for puzzle in sound()[:20]], sound()[10:15]
    lists = saved(tmp_path / "a.txt", rows), "--against", saved(tmp_path / "b.txt", against)
    matches = tmp_path / "matches.jsonl"
    kept = command("dedupe", *lists, "--by", by, "--matches", matches, *["--keep-repeats"] * keep_repeats)
    result = ninefold.dedupe(rows, against, by=by, keep_repeats=keep_repeats).to_arrow().to_pylist()
    assert [row for row, it in zip(rows, result, strict=True) if it["kept"]] == kept.split()
    dropped = [(row, it["reason"], it["match"]) for row, it in enumerate(result) if it["match"] is not None]
    expected = json_lines(matches.read_text())
    assert dropped == [(it["line"] - 1, it["reason"], it["match_line"] - 1) for it in expected]


def test_dedupe_tells_of_malformed_rows() -> None:
    with pytest.warns(RuntimeWarning, match="row 1"):
        result = ninefold.dedupe([None, *sound()[:2]], [sound()[1], "123"])
    assert result["reason"].to_pylist() == ["malformed", None, "against"]


def test_short_paths_and_hints_are_the_commands() -> None:
    puzzle = sound()[3]
    assert ninefold.explain(puzzle, short=True) == json.loads(command("explain", puzzle, "--short", "--json"))
    for strength in (1, 2, 3):
        expected = json.loads(command("hint", puzzle, "--json", "--strength", str(strength)))
        assert ninefold.hint(puzzle, strength=strength) == expected
    assert ninefold.hint(puzzle, entries=ninefold.solve(puzzle))["kind"] == "solved"
    assert ninefold.hint(puzzle, marks="1........" * 81)["kind"] == "mistake"
    with pytest.raises(ninefold.NinefoldError, match="several solutions"):
        ninefold.hint("." * 81)
