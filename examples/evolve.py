"""Evolves caves with a long way from corner to corner, and plots them. Usage: evolve.py [PICTURE]"""

import io
import sys

import keymaze
import numpy as np
from PIL import Image, ImageDraw

ROWS, COLUMNS, POPULATION, GENERATIONS = 12, 15, 2000, 150
START, EXIT = (1, 1), (COLUMNS - 2, ROWS - 2)


def main(picture: str = "evolved.png") -> None:
    random = np.random.default_rng(1)
    walls = random.random((POPULATION, ROWS, COLUMNS)) < 0.6
    best, best_steps = [], []
    for _ in range(GENERATIONS):
        found = keymaze.measure_batch(
            walls, start=START, exit=EXIT, only=["steps", "walls_to_open", "regions"]
        )
        # A cave with no route is not just -1: `walls_to_open` says how near it is to having one.
        fitness = found["steps"] - 10 * found["walls_to_open"] - found["regions"]
        parents = walls[np.argsort(-fitness, kind="stable")[: POPULATION // 20]]
        best.append(parents[0])
        best_steps.append(int(found["steps"].max()))
        walls = np.repeat(parents, 20, axis=0)
        walls[1:] ^= random.random(walls[1:].shape) < 0.012

    sheet = Image.new("RGB", (1280, 460), "white")
    for column, generation in enumerate((0, 10, 40, GENERATIONS - 1)):
        cells = np.where(best[generation], ord("W"), ord("."))
        cells[START[::-1]], cells[EXIT[::-1]] = ord("S"), ord("E")
        drawn = keymaze.draw(cells, format="door", medium="png", scale=18)
        tile = Image.open(io.BytesIO(drawn.data)).convert("RGB")
        tile.thumbnail((320, 290))
        sheet.paste(tile, (320 * column, 0))
    pen = ImageDraw.Draw(sheet)
    pen.line([(20 + 8 * number, 450 - 1.3 * steps) for number, steps in enumerate(best_steps)], "navy", 3)
    pen.text((20, 300), "the most steps in each generation", "black")
    sheet.save(picture)
    print(f"from {best_steps[0]} steps to {best_steps[-1]}; see {picture}")


if __name__ == "__main__":
    main(*sys.argv[1:])
