#include "generate/posts.hpp"

#include "generate/terrain.hpp"
#include "level/maze_data.hpp"

namespace keymaze::contest {

Rows maze_of_posts(const Recipe& recipe, const Symbols& symbols, Random& random) {
    const int cells = recipe.rows * recipe.columns, start = random.below(cells);
    if (cells < 2) throw Error("there is no room for the contents; choose a larger size");
    require_size(2 * std::int64_t{recipe.columns}, 2 * std::int64_t{recipe.rows});
    const int exit = (start + 1 + random.below(cells - 1)) % cells;
    const auto symbol_for = [&](Role role) {
        const auto found = std::ranges::find(symbols.all(), role, &Symbol::role);
        if (found == symbols.all().end()) throw Error("the legend has no symbol for " + with_article(role));
        return found->text;
    };

    // The plot has the cells at its even places, and the walls and posts between them.
    const int width = 2 * recipe.columns - 1, height = 2 * recipe.rows - 1;
    Plot plot = labyrinth(width, height, recipe.family == Family::maze ? 0 : 15, random);
    Rows lines;
    for (int y = -1; y <= height; ++y) {
        std::string& line = lines.emplace_back();
        for (int x = -1; x <= width; ++x) {
            const bool is_wall = x < 0 || y < 0 || x == width || y == height || plot.at(x, y) == Plot::wall;
            const int cell = y / 2 * recipe.columns + x / 2;
            if (y % 2 != 0) {
                line += x % 2 != 0 ? "+" : is_wall ? "---" : "   ";
            } else if (x % 2 != 0) {
                line += is_wall ? '|' : ' ';
            } else {
                line += concat(' ',
                               cell == start  ? symbol_for(Role::start)
                               : cell == exit ? symbol_for(Role::exit)
                                              : " ",
                               ' ');
            }
        }
    }
    return lines;
}

}  // namespace keymaze::contest
