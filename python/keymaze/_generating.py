"""Random and adversarial mazes. The same arguments give the same mazes on every machine."""

import numpy as np
import numpy.typing as npt

from . import _native
from ._types import Format, Path, encoded


def generate(
    format: Format | None = None,
    family: str = "random",
    *,
    size: tuple[int, int],
    keys: int | None = None,
    cases: int = 1,
    seed: int = 1,
    solvable: bool = False,
    legend: Path | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    steps: tuple[int, int] | None = None,
) -> str:
    """The text that `keymaze generate` writes, for `parse` to read. `size` is (rows, columns).

    With a legend, `solvable` takes a search of each maze. The limits are as in `solve`, and a search that
    meets one raises `Error`. With `steps=(least, most)` each maze passes `check`, and its least steps
    lie there.
    """
    allowed = (time_limit, memory_limit)
    return _native.Generator(
        format, family, *size, keys, cases, seed, solvable, encoded(legend), allowed, steps
    ).text()


def generate_batch(
    format: Format,
    family: str = "random",
    *,
    size: tuple[int, int],
    keys: int | None = None,
    cases: int = 1,
    seed: int = 1,
    solvable: bool = False,
    steps: tuple[int, int] | None = None,
) -> npt.NDArray[np.uint8]:
    """The mazes of `generate`, as an array of symbols of the shape [cases, rows, columns]."""
    generator = _native.Generator(
        format, family, *size, keys, cases, seed, solvable, None, (None, None), steps
    )
    cells = np.empty((cases, *size), np.uint8)
    generator.fill(cells)
    return cells
