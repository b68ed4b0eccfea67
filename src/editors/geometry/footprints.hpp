// Works out which cells each thing of a level occupies. docs/editors.md states the rules.
#pragma once

#include "editors/geometry/section.hpp"

namespace keymaze::editor {

/// Sets each section's `raster` and `cells`. The sections of one plane get the same cell size. Throws `Error`
/// past a limit.
void choose_grids(const Sections& sections, const LegendData& legend);

/// Finds a section's walls and thin walls, and the cells of its objects. Throws `Error`.
void trace_footprints(Section& section, const LegendData& legend);

/// The cells that the nth tile of a run occupies. For a thing that occupies all that it covers, such as a
/// wall, `count` tiles from the nth on are taken together.
Block footprint(const Section& section, const Item& tile, const Run& run, std::int64_t nth,
                std::int64_t count = 1);

/// The cell that an object stands in.
Block standpoint(const Section& section, const Object& object);
/// The point, in pixels, on which an object stands.
Point foot_of(const Section& section, const Object& object);

}  // namespace keymaze::editor
