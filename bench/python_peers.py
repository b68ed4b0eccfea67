"""The Python package beside what a researcher would otherwise use, on `escape` mazes."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import keymaze
import networkx
import numpy as np
import numpy.typing as npt
from scipy.sparse import csgraph, csr_matrix
from tables import best_time, print_head, print_row

Cells = npt.NDArray[np.uint8]
WALL, START, KEY, EXIT = b"#PKE"


def least(sums: Iterable[float]) -> int:
    best = min(sums, default=np.inf)
    return -1 if best == np.inf else int(best)


def with_scipy(cells: Cells) -> int:
    flat, numbers = cells.ravel(), np.arange(cells.size).reshape(cells.shape)
    first = np.concatenate([numbers[:, :-1].ravel(), numbers[:-1].ravel()])
    second = np.concatenate([numbers[:, 1:].ravel(), numbers[1:].ravel()])
    tails, heads = np.concatenate([first, second]), np.concatenate([second, first])
    legal = (flat[tails] != WALL) & (flat[heads] != WALL) & (flat[heads] != EXIT)
    graph = csr_matrix((np.ones(legal.sum()), (tails[legal], heads[legal])), shape=(cells.size, cells.size))
    waves = csgraph.dijkstra(graph, indices=np.flatnonzero((flat == START) | (flat == EXIT)), unweighted=True)
    return least(waves.sum(axis=0)[flat == KEY])


def with_networkx(cells: Cells) -> int:
    def find(symbol: int) -> list[tuple[int, ...]]:
        return [tuple(cell) for cell in np.argwhere(cells == symbol).tolist()]

    graph = networkx.grid_2d_graph(*cells.shape)
    graph.remove_nodes_from(find(WALL))
    from_exit = networkx.single_source_shortest_path_length(graph, find(EXIT)[0])
    graph.remove_nodes_from(find(EXIT))
    from_start = networkx.single_source_shortest_path_length(graph, find(START)[0])
    return least(from_start.get(key, np.inf) + from_exit.get(key, np.inf) for key in find(KEY))


def with_plain_python(cells: Cells) -> int:
    stride = cells.shape[1] + 1
    flat = b"#" * stride + b"#".join(row.tobytes() for row in cells) + b"#" * (stride + 1)
    seen = (bytearray(len(flat)), bytearray(len(flat)))
    queue = deque([(flat.index(START), False, 0)])
    while queue:
        at, had_key, steps = queue.popleft()
        for cell in (at - 1, at + 1, at - stride, at + stride):
            symbol = flat[cell]
            if symbol == EXIT and had_key:
                return steps + 1
            has_key = had_key or symbol == KEY
            if symbol != WALL and symbol != EXIT and not seen[has_key][cell]:
                seen[has_key][cell] = 1
                queue.append((cell, has_key, steps + 1))
    return -1


def with_keymaze(maze: Cells | keymaze.Maze) -> int:
    return keymaze.solve(maze).steps or -1


def time_each(solve: Callable[[Any], int], mazes: Iterable[object]) -> float:
    return best_time(lambda: [solve(maze) for maze in mazes])


def small_mazes() -> None:
    cells = keymaze.generate_batch("escape", size=(16, 16), cases=1_000_000)
    steps, sample = keymaze.solve_batch(cells), cells[:2000]
    print_head(
        "Random `escape` mazes of 16x16; the batches have 1,000,000, and the loops the first 2,000:",
        "way",
        "mazes a second",
        "microseconds a maze",
    )
    for name, threads in (("`solve_batch`", None), ("`solve_batch`, one thread", 1)):
        seconds = best_time(partial(keymaze.solve_batch, cells, threads=threads)) / len(cells)
        print_row(name, 1 / seconds, seconds * 1e6)
    for name, solve in (
        ("`solve` in a loop", with_keymaze),
        ("plain Python", with_plain_python),
        ("SciPy", with_scipy),
        ("NetworkX", with_networkx),
    ):
        if [solve(maze) for maze in sample] != steps[: len(sample)].tolist():
            raise SystemExit(f"the answers of {name} differ")
        seconds = time_each(solve, sample) / len(sample)
        print_row(name, 1 / seconds, seconds * 1e6)


def large_mazes() -> None:
    print_head(
        "Milliseconds for the mazes of the `one-key` benchmark, from Python:",
        "family",
        "`solve` on each `Maze`",
        "`solve` on each array",
    )
    for family in ("open", "sparse", "dense", "rooms", "maze"):
        cells = keymaze.generate_batch("escape", family, size=(500, 500), keys=5, cases=50, solvable=True)
        mazes = [keymaze.Maze(maze) for maze in cells]
        print_row(family, 1e3 * time_each(with_keymaze, mazes), 1e3 * time_each(with_keymaze, cells))


def run() -> None:
    small_mazes()
    large_mazes()
