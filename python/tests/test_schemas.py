"""What ninefold stores follows the JSON Schemas in docs/."""

import json
import os
from pathlib import Path

import jsonschema
import msgspec
import pytest
from support import command, json_lines, mixed, saved, sound

import ninefold
from ninefold.distributed import classify
from ninefold.distributed.job import Manifest

ROOT = Path(__file__).parents[2]
EVERY_FIELD = ",".join(field.name for field in ninefold.fields())


def validator(name):
    schema = json.loads((ROOT / "docs" / f"{name}.schema.json").read_text())
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


def check(name, value, *damages):
    validator(name).validate(value)
    for damage in damages:
        assert not validator(name).is_valid({**value, **damage}), damage


@pytest.fixture
def table(tmp_path):
    rows = [f"{row},{place % 5}" for place, row in enumerate([*sound()[:40], "123", "11" + "." * 79])]
    return saved(tmp_path / "list.csv", ["puzzle,rating", *rows])


@pytest.mark.parametrize(
    "flags",
    ["", "--shard 2/3", f"--keep rating --scale hodoku --with {EVERY_FIELD},moves.pointing --assume-unique"],
)
def test_reports_and_records(table, flags):
    report = json.loads(command("classify", table, *flags.split(), "--report", "-"))
    check("report", report, {"records": -1}, {"status": {}}, {"used": {"a": "1"}}, {"schema_version": 2})
    records = json_lines(command("classify", table, *flags.split(), "--records", "-"))
    check("record", records[0], {"status": None}, {"puzzle": "123"}, {"used": "naked-single"})
    schema = validator("record")
    for record in records:
        schema.validate(record)
        assert record.keys() - {"moves.pointing"} <= schema.schema["properties"].keys()


@pytest.mark.parametrize(
    "flags", ["--order basic --order human --counts", "--ablate", "--search --budget 0.1"]
)
def test_comparisons(table, flags):
    check(
        "comparison", json.loads(command("compare", table, *flags.split(), "--report", "-")), {"pairs": [{}]}
    )


def test_explanations():
    for puzzle in [*sound()[:10], "11" + "." * 79]:
        check("explanation", ninefold.explain(puzzle, "expert"), {"steps": [{"sweep": 1}]}, {"clues": "17"})


def test_hints():
    for strength in (1, 2, 3):
        check("hint", ninefold.hint(sound()[0], strength=strength), {"kind": 1}, {"cell": "r1c1"})


def test_the_steps_of_a_rating():
    for puzzle in [*sound()[:10], "11" + "." * 79]:
        path = json.loads(command("explain", puzzle, "--explainer", "--json"))
        check("rated-path", path, {"steps": [{"rating": 1.2}]}, {"er": "1.2"})


def test_stored_files_of_the_first_release():
    stored = ROOT / "tests" / "command" / "stored"
    check("report", json.loads((stored / "shard-v1.json").read_text()))
    check("benchmark", json.loads((stored / "bench-v1.json").read_text()), {"cases": [{}]})


def test_benchmarks(table):
    check("benchmark", json.loads(command("bench", table, "--budget", "0.5", "--report", "-")))


def test_dask_jobs(tmp_path):
    """`UPDATE_SCHEMAS=1` writes the schema anew."""
    path, schema = ROOT / "docs" / "dask-job.schema.json", msgspec.json.schema(Manifest)
    if "UPDATE_SCHEMAS" in os.environ:
        path.write_text(json.dumps(schema, indent=2) + "\n")
    assert json.loads(path.read_text()) == schema
    classify(saved(tmp_path / "list.txt", mixed()), tmp_path / "out", format=None, parts=1)
    check("dask-job", json.loads((tmp_path / "out" / "_ninefold" / "job.json").read_text()), {"cuts": ["1"]})
