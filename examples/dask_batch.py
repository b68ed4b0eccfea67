"""Solves an array of mazes that is spread over a Dask cluster."""

import dask.array as da
import keymaze
import numpy as np
from dask.distributed import Client


def solve_chunks(cells: da.Array) -> da.Array:
    """`cells` is chunked along its first axis only. Dask gives each task a thread, so each takes one."""
    steps: da.Array = cells.map_blocks(
        keymaze.solve_batch,
        "escape",
        on_error="mark",
        threads=1,
        drop_axis=(1, 2),
        meta=np.empty(0, np.int64),
    )
    return steps


if __name__ == "__main__":
    mazes = keymaze.generate_batch("escape", size=(16, 16), cases=100_000)
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None):  # Or a scheduler's address.
        steps = solve_chunks(da.from_array(mazes, chunks=(10_000, -1, -1))).compute()
    print((steps >= 0).sum(), "of", len(steps), "have a route")
