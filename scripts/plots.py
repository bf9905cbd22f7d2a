"""What the plots for the docs share."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path


def percentiles(values: Sequence[float]) -> list[float]:
    """The 5th percentile, the quartiles with the median, and the 95th."""
    return [sorted(values)[len(values) * at // 100] for at in (5, 25, 50, 75, 95)]


def svg(width: int, height: int, parts: Sequence[str]) -> str:
    size = f'width="{width}" height="{height}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="11">'
    return "\n".join([head, f'<rect {size} fill="#fff"/>', *parts, "</svg>\n"])


def write_whole(path: Path, text: str) -> None:
    partial = path.with_suffix(".partial")
    partial.write_text(text)
    partial.replace(path)
