// Doubts about objects whose cells may not behave as their drawn shapes do.
#include "base/strings.hpp"
#include "editors/geometry/footprints.hpp"
#include "editors/lint/doubts.hpp"
#include "level/fields.hpp"

namespace keymaze::editor {
namespace {

bool bars_the_way(const Item& item) {
    return item.match.is(Role::wall) || item.match.is(Role::door) || item.match.is(Role::gate);
}

/// Whether the segment between two points passes right through a shape.
bool lies_between(const Shape& shape, Point one, Point other) {
    const auto is_left = [](Point from, Point to, Point point) {
        return (to.x - from.x) * (point.y - from.y) > (to.y - from.y) * (point.x - from.x);
    };
    const std::size_t count = shape.points.size();
    int crossings = 0;
    for (std::size_t next = 1; next < count + shape.closed; ++next) {
        const Point from = shape.points[next - 1], to = shape.points[next % count];
        crossings += is_left(from, to, one) != is_left(from, to, other) &&
                     is_left(one, other, from) != is_left(one, other, to);
    }
    return crossings > int{shape.closed};
}

/// A small thing is read as if it stood at the centre of its cell. This raises a doubt if a thin wall or door
/// lies between the thing and that centre.
void doubt_crossings(Section& section) {
    std::multimap<Cell, const Item*> barriers;
    section.for_each_item([&](const Item& item) {
        const Object* object = item.subject.object;
        if (object == nullptr || !bars_the_way(item) || object->anchoring == Object::Anchoring::upright)
            return;
        for (const Edge edge : section.raster.cuts(object->shape, section.cells)) {
            for (const Block& cell : {edge.first(), edge.second()}) {
                if (section.is_open(cell)) barriers.emplace(section.local(cell), &item);
            }
        }
    });
    if (barriers.empty()) return;
    section.for_each_item([&](const Item& item) {
        if (item.subject.object == nullptr || !item.match.is_thing() || bars_the_way(item)) return;
        const Point place = foot_of(section, *item.subject.object);
        const Block cell = section.raster.cell_at(place);
        if (!section.contains(cell)) return;
        for (auto [at, end] = barriers.equal_range(section.local(cell)); at != end; ++at) {
            const Item& barrier = *at->second;
            if (lies_between(barrier.subject.object->shape, place, section.raster.middle_of(cell)))
                return section.doubt(
                    item, cell,
                    concat("has ", with_article(barrier.match.meaning.role),
                           " between itself and the centre of its cell, where it is read as standing; "
                           "move it, or set a smaller cell_size"));
        }
    });
}

/// A door, a gate, a portal or an exit replaces the wall in its cells. This raises a doubt if the thing only
/// partly overlaps such a wall, since the opening may be an accident.
void doubt_wall_overlap(Section& section, const Item& item) {
    const auto takes = [&](const Block& cell) {
        return std::ranges::any_of(item.blocks, [&](const Block& block) { return !(block & cell).empty(); });
    };
    const Shape& shape = item.subject.object->shape;
    const auto fills = [&](const Block& cell) {
        const Point reach = section.raster.cell_size() * Point{0.4, 0.4},
                    before = section.raster.middle_of(cell) - reach - shape.least(),
                    after = shape.least() + shape.size() - section.raster.middle_of(cell) - reach;
        return std::min({before.x, before.y, after.x, after.y}) >= 0;
    };
    const auto leads_on = [&](const Block& cell) {
        return std::ranges::any_of(directions, [&](Direction way) {
            const Cell step = neighbour({}, way);
            const Block next = Block::cell(cell.left + step.x, cell.top + step.y);
            return section.is_open(next) && !takes(next);
        });
    };
    bool is_on_floor = false;
    std::optional<Block> opened_wall;
    for (const Block& block : item.blocks) {
        section.for_each_cell(block, [&](const Block& cell) {
            is_on_floor |= section.is_open(cell);
            if (!opened_wall && !section.is_open(cell) && !fills(cell) && leads_on(cell)) opened_wall = cell;
        });
    }
    if (is_on_floor && opened_wall)
        section.doubt(item, *opened_wall,
                      "spills over a part of a wall, and is read as a way through that; fit it to the grid");
}

}  // namespace

void lint_geometry(Section& section) {
    doubt_crossings(section);
    section.for_each_item([&](const Item& item) {
        const Match& match = item.match;
        if (item.subject.object != nullptr && match.is_placed() && replaces_wall(match.meaning.role))
            doubt_wall_overlap(section, item);
    });
}

}  // namespace keymaze::editor
