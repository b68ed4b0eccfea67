// Which cells the things of a level take. docs/editors.md has the rules.
#pragma once

#include "editors/geometry/section.hpp"

namespace keymaze::editor {

/// Gives each site its raster and its cells. Those of one plane have cells of one size. Throws `Error` past a
/// limit.
void choose_grids(const Sections& sections, const LegendData& legend);

/// Finds a site's walls and fences, and the cells of its objects. Throws `Error`.
void trace_footprints(Section& section, const LegendData& legend);

/// The cells that the nth tile of a run takes or, for a thing that takes all that it covers, `count` from
/// there.
Block footprint(const Section& section, const Item& tile, const Run& run, std::int64_t nth,
                std::int64_t count = 1);

/// The cell that an object stands in.
Block standpoint(const Section& section, const Object& object);
/// The same, as a pixel.
Point foot_of(const Section& section, const Object& object);

}  // namespace keymaze::editor
