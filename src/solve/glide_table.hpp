#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "task/move_table.hpp"

namespace keymaze {

/// For a grid with much ice: how far each move goes, so that a search need not follow a slide cell by cell. A
/// *glide* is a step or a slide that meets only plain floor, plain ice and walls.
class GlideTable {
public:
    /// Every step must cost 1.
    static bool suits(const MoveTable& moves);

    /// Linear in the cells. It takes `has_other_steps` away from the cells whose moves are all glides.
    explicit GlideTable(MoveTable& moves);

    /// In cells. 0 if the move is barred by a wall, or is no glide.
    unsigned length(Index from, unsigned way) const { return lengths_[way][from]; }

private:
    std::array<std::vector<std::uint8_t>, 4> lengths_;
};

}  // namespace keymaze
