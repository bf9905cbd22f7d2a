"""Hints, drills, figures and books."""

import json
import pickle

import pytest
from support import command, sound

import ninefold


def test_notes_and_languages_are_the_commands():
    puzzle, notes = sound()[0], "1........" * 81
    expected = json.loads(command("hint", puzzle, "--json", "--notes", notes, "--language", "fr"))
    assert expected["kind"] == "step" and ninefold.hint(puzzle, notes=notes, language="fr") == expected
    own = ninefold.Classifier(language=ninefold.languages()["fr"])
    assert pickle.loads(pickle.dumps(own)).hint(puzzle, notes=notes) == expected
    with pytest.warns(RuntimeWarning, match="English stands in"):
        ninefold.hint(puzzle, language="language = de\n")
    with pytest.raises(ninefold.NinefoldError, match="line 2"):
        ninefold.hint(puzzle, language="language = de\nnonsense = 1")


def test_a_path_is_drawn_as_the_command_draws_it(tmp_path):
    for name in ("a.pdf", "a.html"):
        path = ninefold.explain(sound()[1], explainer=True, report=tmp_path / name, paper="a5")
        flags = ["--explainer", "--json", "--paper", "a5", "--report", str(tmp_path / f"b{name}")]
        assert path == json.loads(command("explain", sound()[1], *flags))
        assert (tmp_path / name).read_bytes() == (tmp_path / f"b{name}").read_bytes()
    with pytest.raises(TypeError, match="papr"):
        ninefold.explain(sound()[1], papr="a5")


def test_drills_and_books_are_the_commands(tmp_path):
    puzzles, text = tmp_path / "in.txt", tmp_path / "book.md"
    puzzles.write_text("\n".join(ninefold.generate(40, seed=1).to_pylist()))
    text.write_text("# One\n\n```figure\nx-wing\n```\n")
    found = ninefold.drills(puzzles, "pointing", count=3, output=tmp_path / "a.pdf")
    flags = ["--technique", "pointing", "--count", "3", "--records", "-", "--output", str(tmp_path / "b.pdf")]
    assert found == [json.loads(line) for line in command("drills", str(puzzles), *flags).splitlines()]
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()
    ninefold.print_pdf(puzzles, tmp_path / "a.pdf", text=text, large_print=True, order="graded")
    flags = ["--text", str(text), "--large-print", "--order", "graded", "--output", str(tmp_path / "b.pdf")]
    command("print", str(puzzles), *flags)
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()
