// A level on its way into a maze. Its things get their senses, then their cells, and then it gets its place.
#pragma once

#include <deque>

#include "editors/legend/rules.hpp"

namespace keymaze::editor {

/// A tile of a layer, or an object, with what it was taken for.
struct Item {
    Subject subject;
    Match match;
    std::vector<Block> blocks{};  ///< The cells that an object takes.
};

struct SectionLayer {
    const Layer& layer;
    std::vector<Item> tiles{}, objects{};
};

/// A start or an exit that the legend supplies.
struct Marker {
    Role role;
    Block cell;
};

struct Doubt {
    std::string message;
    std::optional<Block> cell{};
    std::int64_t line = 0;
    std::int64_t repeats = 0;
};

struct Section {
    const Level& level;
    std::vector<SectionLayer> layers{};
    std::vector<Marker> markers{};
    std::optional<Error> fault{};  ///< It waits for the mazes before its own.
    std::size_t plane = 0;  ///< The levels of one plane lie where their world puts them, and may touch.

    Raster raster{};
    Block cells{};  ///< As the editor numbers them, as are all blocks here.
    BitGrid walls{};
    BitGrid occupied{};          ///< The cells with a thing or with ground of their own.
    std::vector<Edge> fences{};  ///< The ways that thin walls cut.
    Cell corner{};               ///< In the maze.

    /// By topic. Of several on one, the first stands for all.
    std::map<std::string, Doubt> doubts{};
    void doubt(const std::string& topic, const Doubt& one) {
        doubts.try_emplace(topic, one).first->second.repeats++;
    }
    /// A doubt about an object or a tile, which the words go on from.
    void doubt(const Item& item, const Block& cell, std::string_view words);

    bool holds(Role role) const;
    bool contains(const Block& cell) const { return !(cell & cells).empty(); }
    /// The top left of a block, in `walls` and `busy`, and in the maze.
    Cell local(const Block& cell) const {
        return {static_cast<std::int32_t>(cell.left - cells.left),
                static_cast<std::int32_t>(cell.top - cells.top)};
    }
    Cell in_maze(const Block& cell) const { return {corner.x + local(cell).x, corner.y + local(cell).y}; }
    bool is_open(const Block& cell) const { return contains(cell) && !walls.test(local(cell)); }
    std::string describe(const Block& cell) const;
    /// "the door "Hatch" at (3, 4) in Cellar".
    std::string describe(const Item& item, const Block& cell) const;

    void for_each_item(const auto& visit) const {
        for (const SectionLayer& one : layers) {
            for (const Item& item : one.tiles) visit(item);
            for (const Item& item : one.objects) visit(item);
        }
    }

    /// Calls `visit` with each of its cells in a block.
    void for_each_cell(const Block& block, const auto& visit) const {
        const Block inside = block & cells;
        for (std::int64_t y = inside.top; y < inside.bottom && !inside.empty(); ++y) {
            for (std::int64_t x = inside.left; x < inside.right; ++x) visit(Block::cell(x, y));
        }
    }
};

using Sections = std::vector<Section*>;

}  // namespace keymaze::editor
