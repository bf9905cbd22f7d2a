from collections.abc import Sequence
from typing import Literal, final

from ._classify import Files
from ._commands import Wanted
from ._options import Workers

VERSION: str

@final
class Job:
    def wait(
        self,
    ) -> tuple[Literal["idle", "hungry", "frame", "warning", "done", "failed", "panicked"], bytes]: ...
    def feed(self, numbers: bool, data: bytes, bounds: bytes, missing: bytes) -> None: ...
    def close(self) -> None: ...

@final
class Classifier:
    def __new__(
        cls,
        order: str,
        backend: str,
        assume_unique: bool,
        fields: Sequence[str],
        limits: Sequence[tuple[str, int]],
    ) -> Classifier: ...
    def columns(self, from_files: bool) -> list[tuple[str, str]]: ...
    def techniques(self) -> list[str]: ...

def fields() -> list[tuple[str, str, str, bool, int | None]]: ...
def classify(
    classifier: Classifier,
    puzzles: int | Files,
    records: bool | str,
    workers: Workers,
    no_sets: bool,
    resume: str | None,
) -> Job: ...
def answer(solves: bool, count: int, backend: str, workers: Workers) -> Job: ...
def explain(classifier: Classifier, short: bool) -> Job: ...
def hint(classifier: Classifier, has_entries: bool, has_marks: bool, strength: int) -> Job: ...
def generate(classifier: Classifier, wanted: Wanted, workers: Workers) -> Job: ...
def dedupe(
    count: int, against: int | None, by: str, keep_repeats: bool, backend: str, workers: Workers
) -> Job: ...
def merge(reports: Sequence[tuple[str, str] | str], partial: bool, count_repeats: bool) -> Job: ...
