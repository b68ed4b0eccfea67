"""A plausible solution to `escape`, with a fault for `keymaze stress` to find."""

import sys
from collections import deque


def solve(rows: list[str]) -> str:
    cells = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol != "#"}
    queue = deque((cell, False, 0) for cell, symbol in cells.items() if symbol == "P")
    seen = set()
    while queue:
        (x, y), has_key, steps = queue.popleft()
        if cells[x, y] == "E" and has_key:
            return str(steps)
        for cell in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            state = cell, has_key or cells.get(cell) == "K"
            if cell in cells and state not in seen:
                seen.add(state)
                queue.append((*state, steps + 1))
    return "No solution"


words = iter(sys.stdin.read().split())
for _ in range(int(next(words))):
    height, _width = int(next(words)), next(words)
    print(solve([next(words) for _ in range(height)]))
