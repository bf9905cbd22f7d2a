"""Classify lists on a Dask cluster. Needs the extra `distributed`; docs/cluster.md is the manual."""

from __future__ import annotations

import importlib.util
import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

try:
    from distributed import Client, LocalCluster, as_completed
    from tqdm.auto import tqdm
except ImportError as missing:
    raise ImportError("ninefold.distributed needs Dask: pip install 'ninefold[distributed]'") from missing

import ninefold
from ninefold._options import listed, portable_scale

from .job import Job, Options
from .part import Part, write_whole

__all__ = ["classify"]

PathLike = str | os.PathLike[str]


def classify(
    paths: PathLike | Sequence[PathLike],
    output: PathLike,
    order: str | None = None,
    *,
    scheduler: str | Client | None = None,
    format: Literal["parquet", "jsonl"] | None = "parquet",
    parts: int | None = None,
    overwrite: bool = False,
    progress: bool | None = None,
    column: str | None = None,
    keep: Sequence[str] = (),
    counts: bool = False,
    essential: bool = False,
    assume_unique: bool = False,
    solution: bool = False,
    canon: bool = False,
    fields: str | Sequence[str] = (),
    by: str | Sequence[str] = (),
    scale: PathLike | None = None,
    **further: float | str,
) -> dict[str, Any]:
    """Classify the files into the folder `output`, and return the merged report.

    The workers must see the files and the folder under the same absolute paths. `scheduler` is an address
    or a client; without one, a local cluster runs. `format=None` writes no records. `parts` is the number of
    ranges in each file. `progress` is on by default where someone is watching. The other options are those
    of `classify_file`.

    Parts that an earlier run of the same job finished are skipped. A folder that holds another job is
    refused, unless `overwrite`.
    """
    kept = [keep] if isinstance(keep, str) else list(keep)
    options = Options(order, column, kept, counts, essential, assume_unique, solution, canon)
    more: dict[str, Any] = {**further, "fields": listed(fields)} if fields else further
    if by:
        more = {**more, "by": listed(by)}
    if scale is not None:
        more = {**more, "scale": portable_scale(scale)}
    files = [paths] if isinstance(paths, (str, os.PathLike)) else paths
    job = Job.describe([Path(file) for file in files], Path(output), options, format, more)
    with _client(scheduler) as client:
        _require_package(client)
        cuts = job.open(parts, sum(client.nthreads().values()), overwrite)
        _run(client, [part for cut in cuts for part in cut], progress)
    report = _merged(cuts)
    with write_whole(job.folder / "_report.json", job.private) as draft:
        draft.write_text(json.dumps(report) + "\n")
    job.remove_drafts()
    return report


@contextmanager
def _client(scheduler: str | Client | None) -> Iterator[Client]:
    if isinstance(scheduler, Client):
        yield scheduler
    elif scheduler is not None:
        with Client(scheduler, set_as_default=False) as client:
            yield client
    else:
        # Threads will do, since the work releases the GIL, and they spare a script the guard for `__main__`.
        loopback = {"protocol": "tcp", "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
        with (
            LocalCluster(
                n_workers=1, processes=False, scheduler_kwargs={"dashboard": False}, **loopback
            ) as cluster,
            Client(cluster, set_as_default=False) as client,
        ):
            yield client


def _require_package(client: Client) -> None:
    """Waits for a first worker too, as only then is it known how finely to cut the lists."""
    remedy = "install 'ninefold[distributed]' there, in this version"
    if client.run_on_scheduler(importlib.util.find_spec, "ninefold") is None:
        raise ninefold.NinefoldError(
            f"the scheduler lacks ninefold, which it needs to take the tasks; {remedy}"
        )
    # A task, since a cluster that scales by demand starts no worker without one.
    client.submit(int, pure=False).result()
    for worker, found in client.run(importlib.util.find_spec, "ninefold").items():
        if found is None:
            raise ninefold.NinefoldError(f"the worker {worker} lacks ninefold; {remedy}")


def _run(client: Client, parts: list[Part], progress: bool | None) -> None:
    waiting = [part for part in parts if not part.is_finished()]
    futures = client.map(Part.run, waiting, pure=False)
    hidden = None if progress is None else not progress
    try:
        with tqdm(total=len(parts), initial=len(parts) - len(waiting), unit="part", disable=hidden) as bar:
            for future in as_completed(futures, loop=client.loop):
                future.result()
                bar.update()
    finally:
        client.cancel(futures)


def _merged(cuts: list[list[Part]]) -> dict[str, Any]:
    # Two files with the same content both count, as in one run.
    return ninefold.merge([ninefold.merge([part.report for part in cut]) for cut in cuts], count_repeats=True)
