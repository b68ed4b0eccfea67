"""Timing, and printing as Markdown."""

import time
from collections.abc import Callable


def best_time(job: Callable[[], object]) -> float:
    """The least time of a few runs, in seconds. A slow job gets fewer."""
    times: list[float] = []
    while len(times) < 15 and sum(times) < 1:
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def figure(value: float) -> str:
    return f"{value:,.{2 if value < 1 else 1 if value < 100 else 0}f}"


def print_row(*cells: str | float) -> None:
    print("|", " | ".join(cell if isinstance(cell, str) else figure(cell) for cell in cells), "|", flush=True)


def print_head(title: str, *columns: str) -> None:
    print(f"\n{title}\n")
    print_row(*columns)
    print_row(*["---"] * len(columns))
