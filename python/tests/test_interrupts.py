"""Each call here would not end by itself. A child process keeps a failure from hanging the tests."""

import subprocess
import sys
from pathlib import Path

import pytest

# The signal comes from a Python thread, which can run only if the call has released the GIL.
SCRIPT = """
import os, signal, threading, numpy, ninefold
signal.signal(signal.SIGINT, signal.default_int_handler)
puzzle = ninefold.generate(1, 1)[0].as_py()
cells = numpy.array([int(cell) for cell in puzzle.replace(".", "0")], numpy.uint8)
endless = numpy.broadcast_to(cells, (10**12, 81))
os.mkfifo("silent")
writer = os.open("silent", os.O_RDWR)
try:
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    ninefold.{call}
except KeyboardInterrupt:
    print("interrupted", ninefold.classify(puzzle)["puzzle"][0].as_py() == puzzle, os.listdir())
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals and named pipes")
@pytest.mark.parametrize(
    "call",
    [
        "classify(endless)",
        "solve(endless)",
        "canon(endless)",
        "dedupe(endless)",
        "classify_file('silent')",
        "write_records('silent', 'out.csv')",
        "generate(1000, clues=17, timeout=1e6)",
    ],
)
def test_other_threads_run_and_ctrl_c_is_answered(tmp_path: Path, call: str) -> None:
    arguments = [sys.executable, "-c", SCRIPT.format(call=call)]
    done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (0, "interrupted True ['silent']\n"), done.stderr
