"""Jobs on Dask give what the command gives, once, whatever happens to the workers."""

import gzip
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import cloudpickle
import polars
import pyarrow.parquet
import pytest
from distributed import Client, LocalCluster
from support import command, json_lines, outside_run

import ninefold
import ninefold.distributed

PATIENCE = 120


def expected(*arguments):
    report = json.loads(command("classify", *arguments, "--report", "-"))
    return outside_run(report), json_lines(command("classify", *arguments, "--records", "-"))


def json_records(folder):
    return [
        json.loads(line) for part in sorted(folder.glob("*.jsonl")) for line in part.read_text().splitlines()
    ]


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


@pytest.fixture
def plain(tmp_path):
    lines = command("generate", "--count", 3000, "--seed", 1).splitlines()
    lines[700:700] = ["# a comment", "", lines[0][:80], "." * 81]
    path = tmp_path / "plain.txt"
    path.write_text("\n".join(lines))
    return path


@pytest.fixture
def cluster(tmp_path):
    """A scheduler and two workers, each a process of its own. Yields a client, and the workers by name."""
    with ExitStack() as stack:

        def start(*arguments):
            local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            process = stack.enter_context(
                subprocess.Popen([sys.executable, "-m", "dask", *arguments, *local])
            )
            stack.callback(process.kill)
            return process

        contact = str(tmp_path / "scheduler.json")
        start("scheduler", "--port", "0", "--scheduler-file", contact)
        worker = ["worker", "--scheduler-file", contact, "--nthreads", "1", "--no-nanny"]
        workers = {name: start(*worker, "--name", name) for name in ("doomed", "survivor")}
        client = stack.enter_context(Client(scheduler_file=contact, timeout=PATIENCE, set_as_default=False))
        client.wait_for_workers(2, timeout=PATIENCE)
        yield client, workers


def stall_in_second_part(dask_worker, signal):
    """On a worker: make the doomed one write a draft of its second part and then hang, to be killed there."""
    real, calls = ninefold.write_records, []

    def stalling(*arguments, **options):
        report = real(*arguments, **options)
        calls.append(report)
        if len(calls) == 2:
            signal.touch()
            time.sleep(PATIENCE)
        return report

    if dask_worker.name == "doomed":
        ninefold.write_records = stalling
    else:
        # The survivor must not finish the job before that.
        ninefold.write_records = lambda *arguments, **options: wait_for(signal.exists) and real(
            *arguments, **options
        )


def test_a_killed_worker_loses_and_repeats_nothing(cluster, plain, tmp_path):
    cloudpickle.register_pickle_by_value(sys.modules[__name__])
    (client, workers), output, signal = cluster, tmp_path / "out", tmp_path / "stalled"
    client.run(stall_in_second_part, signal=signal)
    with ThreadPoolExecutor() as pool:
        job = pool.submit(
            ninefold.distributed.classify, plain, output, scheduler=client.scheduler.address, parts=12
        )
        wait_for(lambda: signal.exists() or job.done())
        assert not job.done() and list(output.glob("_ninefold/draft-*")), job.result()
        workers["doomed"].kill()
        report = job.result(PATIENCE)

    expected_report, records = expected(plain)
    assert outside_run(report) == expected_report
    assert json.loads((output / "_report.json").read_text()) == report
    table = pyarrow.parquet.read_table(output).to_pylist()
    assert polars.read_parquet(output / "*.parquet").to_dicts() == table
    assert [{key: row[key] for key in record} for row, record in zip(table, records, strict=True)] == records
    assert not list(output.glob("_ninefold/draft-*"))


def test_a_local_cluster_takes_several_forms_and_resumes(plain, tmp_path):
    lines = plain.read_text().splitlines()
    packed, table, output = tmp_path / "same.gz", tmp_path / "table.csv", tmp_path / "out"
    packed.write_bytes(gzip.compress(plain.read_bytes()))
    table.write_text("id,puzzle\n" + "".join(f"{number},{line}\n" for number, line in enumerate(lines[:2])))
    (copy := tmp_path / "copy.txt").write_bytes(plain.read_bytes())
    files = [plain, packed, table, copy]

    def run(**options):
        return ninefold.distributed.classify(files, output, "singles", format="jsonl", counts=True, **options)

    report, in_order = expected(*files, "--order", "singles", "--counts")
    assert outside_run(run(parts=5)) == report
    # The parts of a compressed file take turns.
    assert (
        sorted(json_records(output), key=lambda it: (files.index(Path(it["file"])), it["index"])) == in_order
    )
    records, parts = json_records(output), sorted(output.glob("*.jsonl"))
    written = [part.stat().st_ino for part in parts]
    # Other names keep the old files alive, so that new ones cannot get their numbers.
    for number, part in enumerate(parts):
        os.link(part, tmp_path / f"link-{number}")
    parts[1].unlink()
    parts[2].write_text("cut off")
    next(output.glob(f"_ninefold/{parts[3].stem}-*.json")).unlink()
    run()
    assert [number for number, part in enumerate(parts) if part.stat().st_ino != written[number]] == [1, 2, 3]
    assert json_records(output) == records


def test_the_job_of_an_earlier_release_is_taken_up(plain, tmp_path):
    output = tmp_path / "out"
    report = ninefold.distributed.classify(plain, output, parts=2)
    manifest = output / "_ninefold" / "job.json"
    manifest.write_text(json.dumps({**json.loads(manifest.read_text()), "version": "0.1.0"}))
    kept, lost = sorted(output.glob("*.parquet"))
    written = kept.stat().st_mtime_ns
    lost.unlink()
    assert outside_run(ninefold.distributed.classify(plain, output)) == outside_run(report)
    assert lost.exists() and kept.stat().st_mtime_ns == written


def test_parts_that_took_whole_row_groups_are_redone_if_their_file_is_unfinished(plain, tmp_path):
    table, output = tmp_path / "a.parquet", tmp_path / "out"
    pyarrow.parquet.write_table(pyarrow.table({"puzzle": plain.read_text().splitlines()[:10]}), table)
    report = ninefold.distributed.classify(table, output, parts=2)
    manifest = output / "_ninefold" / "job.json"
    earlier = {**json.loads(manifest.read_text()), "version": "0.1.0"}
    del earlier["divides_row_groups"]
    manifest.write_text(json.dumps(earlier))
    first, second = sorted(output.glob("_ninefold/part-*.json"))
    first.write_text("the report of a part that took all ten rows")
    second.unlink()
    assert outside_run(ninefold.distributed.classify(table, output)) == outside_run(report)
    assert [pyarrow.parquet.read_table(part).num_rows for part in output.glob("*.parquet")] == [5, 5]


def test_another_job_is_refused_unless_it_overwrites(plain, tmp_path):
    output = tmp_path / "out"
    ninefold.distributed.classify(plain, output, parts=3)
    (output / "notes.txt").write_text("mine")
    with pytest.raises(ninefold.NinefoldError, match="differs in its options"):
        ninefold.distributed.classify(plain, output, "singles")
    plain.write_text(plain.read_text()[:820])
    with pytest.raises(ninefold.NinefoldError, match="differs in its input"):
        ninefold.distributed.classify(plain, output)
    assert ninefold.distributed.classify(plain, output, format=None, overwrite=True)["records"] == 10
    assert sorted(path.name for path in output.iterdir()) == ["_ninefold", "_report.json", "notes.txt"]
    (output / "_ninefold" / "job.json").write_text("{")
    with pytest.raises(ninefold.NinefoldError, match="job.json is damaged"):
        ninefold.distributed.classify(plain, output)


def test_the_module_runs_as_a_command(plain, tmp_path):
    def run(*arguments):
        module = [sys.executable, "-m", "ninefold.distributed", "--output", tmp_path / "out"]
        return subprocess.run([*module, *arguments], capture_output=True, text=True)

    assert run(plain, "--with", "solution").returncode == 1
    assert "solution" in pyarrow.parquet.read_table(tmp_path / "out").column_names
    refused = run(plain, "--order", "xwing")
    assert refused.returncode == 2 and "x-wing" in refused.stderr


def test_the_lists_are_cut_once_a_worker_has_joined(plain, tmp_path):
    packed, output = tmp_path / "parallel.zst", tmp_path / "out"
    packed.write_bytes(
        b"\x50\x2a\x4d\x18\0\0\0\0" + pyarrow.compress(plain.read_bytes(), "zstd", asbytes=True)
    )
    local = {"protocol": "tcp", "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "processes": False}
    with (
        LocalCluster(n_workers=0, threads_per_worker=4, **local) as empty,
        Client(empty, set_as_default=False) as client,
        ThreadPoolExecutor() as pool,
    ):
        job = pool.submit(ninefold.distributed.classify, packed, output, scheduler=client)
        wait_for(lambda: empty.scheduler.tasks or job.done())
        empty.scale(1)
        assert outside_run(job.result(PATIENCE)) == expected(plain)[0]
    # One for each thread, since every part unpacks all of it.
    assert json.loads((output / "_ninefold" / "job.json").read_text())["cuts"] == [4]


def test_a_scheduler_without_the_package_is_named(cluster, plain, tmp_path):
    client, _ = cluster
    client.run_on_scheduler(exec, "import sys; sys.modules['ninefold'] = None", {})
    with pytest.raises(ninefold.NinefoldError, match="the scheduler lacks ninefold"):
        ninefold.distributed.classify(plain, tmp_path / "out", scheduler=client)
