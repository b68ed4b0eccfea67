#pragma once

#include "editors/geometry/section.hpp"

namespace keymaze::editor {

/// Levels in one rectangle.
struct Packing {
    /// A forced portal just outside a level, in place of a cell of its neighbour that was put elsewhere.
    struct Stitch {
        Cell portal, to;
    };

    std::int64_t width = 0, height = 0;
    std::vector<Stitch> stitches;
};

/// Gives each site its corner. A plane keeps its shape unless that is mostly gaps. Then it is cut where its
/// levels do not touch and, if `may_stitch` and that is not enough, where they touch by plain floor alone.
/// Throws `Error`.
Packing pack_levels(const Sections& sections, bool may_stitch);

}  // namespace keymaze::editor
