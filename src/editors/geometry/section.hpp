// One level, as a section of the maze that is being built. First its things are matched to rules, then they
// are given cells, and last the section is given its position in the maze.
#pragma once

#include <deque>

#include "editors/legend/rules.hpp"

namespace keymaze::editor {

/// A tile of a layer, or an object, with the rule that it matched.
struct Item {
    Subject subject;
    Match match;
    std::vector<Block> blocks{};  ///< The cells that an object occupies.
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
    /// An error in this level. It is thrown only after the earlier mazes of the file have been read.
    std::optional<Error> fault{};
    std::size_t plane = 0;  ///< The levels of one plane keep their positions in their world, and may touch.

    Raster raster{};
    Block cells{};  ///< In the editor's coordinates, like every `Block` here.
    BitGrid walls{};
    BitGrid occupied{};          ///< The cells that hold a thing or have special ground.
    std::vector<Edge> fences{};  ///< The steps between cells that thin walls block.
    Cell corner{};               ///< The position of the section's top left cell in the maze.

    /// By topic. Only the first doubt on a topic is kept, with a count of its repeats.
    std::map<std::string, Doubt> doubts{};
    void doubt(const std::string& topic, const Doubt& one) {
        doubts.try_emplace(topic, one).first->second.repeats++;
    }
    /// Raises a doubt about an object or a tile. The message is the item's description followed by `words`.
    void doubt(const Item& item, const Block& cell, std::string_view words);

    bool holds(Role role) const;
    bool contains(const Block& cell) const { return !(cell & cells).empty(); }
    /// Convert a block's top left cell to the coordinates of `walls` and `occupied`, or to those of the maze.
    Cell local(const Block& cell) const {
        return {static_cast<std::int32_t>(cell.left - cells.left),
                static_cast<std::int32_t>(cell.top - cells.top)};
    }
    Cell in_maze(const Block& cell) const { return {corner.x + local(cell).x, corner.y + local(cell).y}; }
    bool is_open(const Block& cell) const { return contains(cell) && !walls.test(local(cell)); }
    std::string describe(const Block& cell) const;
    /// For example: the door "Hatch" at (3, 4) in Cellar.
    std::string describe(const Item& item, const Block& cell) const;

    void for_each_item(const auto& visit) const {
        for (const SectionLayer& one : layers) {
            for (const Item& item : one.tiles) visit(item);
            for (const Item& item : one.objects) visit(item);
        }
    }

    /// Calls `visit` with each cell of a block that lies in this section.
    void for_each_cell(const Block& block, const auto& visit) const {
        const Block inside = block & cells;
        for (std::int64_t y = inside.top; y < inside.bottom && !inside.empty(); ++y) {
            for (std::int64_t x = inside.left; x < inside.right; ++x) visit(Block::cell(x, y));
        }
    }
};

using Sections = std::vector<Section*>;

}  // namespace keymaze::editor
