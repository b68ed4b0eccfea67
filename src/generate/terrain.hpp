// Generators of walls and floor, with no things. Each works at any size from 1x1.
#pragma once

#include "generate/plot.hpp"

namespace keymaze::contest {

Plot scattered(int width, int height, int percent_of_walls, Random& random);
/// A grid of rooms, with a gap in most of the walls between them.
Plot rooms(int width, int height, Random& random);
/// A labyrinth with one path between any two cells, in which some walls between corridors are then opened.
Plot labyrinth(int width, int height, int percent_opened, Random& random);
/// Four labyrinths around a small hall.
Plot hub(int width, int height, Random& random);
/// A labyrinth with corridors several cells wide.
Plot halls(int width, int height, Random& random);
/// Open ground with large round and square obstacles.
Plot field(int width, int height, Random& random);
/// One corridor that runs to and fro, along the rows or along the columns.
Plot snake(int width, int height, bool along_rows);
/// One corridor that zigzags like a staircase. It covers two cells in three, where a snake covers one in two.
Plot staircase(int width, int height);

}  // namespace keymaze::contest
