#pragma once

#include "editors/geometry/section.hpp"

namespace keymaze::editor {

/// An arrangement of levels in one rectangle.
struct Packing {
    /// Rejoins two neighbouring levels that were placed apart. It is a forced portal just outside one level,
    /// which leads to the cell of the other level that used to be there.
    struct Stitch {
        Cell portal, to;
    };

    std::int64_t width = 0, height = 0;
    std::vector<Stitch> stitches;
};

/// Sets each section's `corner`. A plane keeps its shape unless most of its rectangle would be gaps. In that
/// case levels that do not touch are placed apart. If that is not enough and `may_stitch` is set, so are
/// levels that touch only by plain floor. Throws `Error`.
Packing pack_levels(const Sections& sections, bool may_stitch);

}  // namespace keymaze::editor
