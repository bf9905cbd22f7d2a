"""`python -m ninefold.distributed`, with the exit statuses of the ninefold command."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from distributed import KilledWorker

from ninefold import NinefoldError
from ninefold._options import FURTHER, LIMITS

from . import classify


def main() -> int:
    parser = argparse.ArgumentParser("python -m ninefold.distributed", description="Classify lists on Dask.")
    parser.add_argument("paths", nargs="+", metavar="FILE")
    parser.add_argument("--output", required=True, metavar="FOLDER", help="for the parts and _report.json")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="default: start a local cluster")
    parser.add_argument(
        "--format", choices=["parquet", "jsonl", "none"], default="parquet", help="of the records"
    )
    parser.add_argument("--parts", type=int, metavar="N", help="ranges in each file")
    parser.add_argument("--overwrite", action="store_true", help="replace the job in the folder")
    shared = parser.add_argument_group("as for ninefold classify")
    shared.add_argument("--order", metavar="LIST")
    shared.add_argument("--scale", metavar="NAME|FILE")
    shared.add_argument("--column", metavar="NAME")
    for option in ("--input-format", "--encoding"):
        shared.add_argument(option, default=argparse.SUPPRESS, metavar="NAME")
    shared.add_argument("--keep", type=lambda names: names.split(","), default=[], metavar="NAME,...")
    shared.add_argument("--with", default="", metavar="FIELD,...")
    shared.add_argument("--by", default="", metavar="FIELD,...")
    for limit in LIMITS:
        shared.add_argument("--" + limit.replace("_", "-"), type=int, default=argparse.SUPPRESS, metavar="N")
    shared.add_argument("--time-limit", type=float, default=argparse.SUPPRESS, metavar="SECONDS")
    for flag in ("--counts", "--essential", "--assume-unique"):
        shared.add_argument(flag, action="store_true")
    options = vars(parser.parse_args())
    asked = [name for name in options.pop("with").split(",") if name]
    # As keywords where there are such, which is how stored jobs have them.
    options.update({name: True for name in asked if name in FURTHER})
    options["fields"] = [name for name in asked if name not in FURTHER]
    if options["format"] == "none":
        options["format"] = None
    try:
        report = classify(**options)
    except (NinefoldError, OSError, KilledWorker) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("interrupted; the same command resumes the job", file=sys.stderr)
        return 130
    statuses = ", ".join(f"{count:,} {status}" for status, count in report["status"].items() if count)
    print(f"{statuses}; `ninefold merge {Path(options['output'], '_report.json')}` shows the report")
    return 1 if report["status"]["malformed"] or "timed-out" in report["status"] else 0


if __name__ == "__main__":
    sys.exit(main())
