"""Whatever the table of fields holds reaches Python."""

import json

import pytest
from support import command, json_lines, mixed, outside_run, saved

import ninefold
import ninefold.distributed

NAMES = [field.name for field in ninefold.fields()]
LIMITED = [field.name for field in ninefold.fields() if field.limit is not None]
OPTIONS = {f"max_{name}": 5 for name in LIMITED} | {"scale": "hodoku"}
FLAGS = ["--scale=hodoku", "--with", ",".join(NAMES), *(f"--max-{name}=5" for name in LIMITED)]


def rows():
    """Every odd line, and few enough others for the slow fields."""
    return mixed()[125:185]


def test_every_field_is_the_commands(tmp_path):
    file = saved(tmp_path / "list.txt", rows())
    result, records = (
        ninefold.classify_file(file, fields=NAMES, **OPTIONS),
        json_lines(command("classify", file, *FLAGS, "--records", "-")),
    )
    assert list(result) == NAMES
    for name in set(NAMES) - {"sweeps"}:
        values = result[name].to_pylist()
        if name in {"offered", "taken"}:
            # A struct has every technique, and JSON only those that count.
            values = [row and {key: count for key, count in row.items() if count} for row in values]
        assert values == [record.get(name) for record in records], name
    assert outside_run(result.report) == outside_run(
        json.loads(command("classify", file, *FLAGS, "--report", "-"))
    )


def test_a_field_is_a_keyword_too():
    for field in ninefold.fields():
        if not field.standard:
            by_keyword = ninefold.classify(rows(), scale="hodoku", **{field.name: True})
            assert (
                by_keyword[field.name]
                == ninefold.classify(rows(), scale="hodoku", fields=field.name)[field.name]
            )
    with pytest.raises(ninefold.NinefoldError, match="the choices are file, line"):
        ninefold.classify(rows(), fields=["colour"])
    with pytest.raises(TypeError, match="colour"):
        ninefold.classify(rows(), colour=True)


def test_fields_and_limits_reach_dask(tmp_path):
    files = [saved(tmp_path / name, rows()) for name in ("a.txt", "b.txt")]
    report = ninefold.distributed.classify(files, tmp_path / "out", fields=NAMES, **OPTIONS)
    assert outside_run(report) == outside_run(
        json.loads(command("classify", *files, *FLAGS, "--report", "-"))
    )


def test_generate_takes_tests():
    expected = command("generate", "--count=3", "--seed=7", "--where=open>=40", "--where=clues<25").split()
    assert ninefold.generate(3, 7, where=["open>=40", "clues<25"]).to_pylist() == expected


def test_options_in_messages_are_keywords_and_other_text_is_untouched(tmp_path):
    with pytest.raises(ninefold.NinefoldError, match=r"ask for hardest='x-wing'$"):
        ninefold.generate(1, needs="x-wing")
    with pytest.raises(ninefold.NinefoldError, match=r"a --column b\.txt"):
        ninefold.classify_file(tmp_path / "a --column b.txt")
