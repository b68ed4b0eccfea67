// The doubts about objects whose cells may not do what their shapes do.
#include "base/strings.hpp"
#include "editors/geometry/footprints.hpp"
#include "editors/lint/doubts.hpp"
#include "level/fields.hpp"

namespace keymaze::editor {
namespace {

bool bars_the_way(const Item& item) {
    return item.sense.is(Role::wall) || item.sense.is(Role::door) || item.sense.is(Role::gate);
}

/// Whether the straight way between two points goes right through a shape.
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

/// A small thing is read as at the centre of its cell, which may be on the other side of a thin wall or door.
void doubt_crossings(Site& site) {
    std::multimap<Cell, const Item*> barriers;
    site.for_each_item([&](const Item& item) {
        const Object* object = item.subject.object;
        if (object == nullptr || !bars_the_way(item) || object->stance == Object::Stance::upright) return;
        for (const Edge edge : site.raster.cuts(object->shape, site.cells)) {
            for (const Block& cell : {edge.first(), edge.second()}) {
                if (site.is_open(cell)) barriers.emplace(site.local(cell), &item);
            }
        }
    });
    if (barriers.empty()) return;
    site.for_each_item([&](const Item& item) {
        if (item.subject.object == nullptr || !item.sense.is_thing() || bars_the_way(item)) return;
        const Point place = foot_of(site, *item.subject.object);
        const Block cell = site.raster.cell_at(place);
        if (!site.contains(cell)) return;
        for (auto [at, end] = barriers.equal_range(site.local(cell)); at != end; ++at) {
            const Item& barrier = *at->second;
            if (lies_between(barrier.subject.object->shape, place, site.raster.middle_of(cell)))
                return site.doubt(
                    item, cell,
                    concat("has ", with_article(barrier.sense.meaning.role),
                           " between itself and the centre of its cell, where it is read as standing; "
                           "move it, or set a smaller cell_size"));
        }
    });
}

/// A door, a gate, a portal or an exit replaces the wall under it, though it may only overlap that a little.
void doubt_breach(Site& site, const Item& item) {
    const auto takes = [&](const Block& cell) {
        return std::ranges::any_of(item.blocks, [&](const Block& block) { return !(block & cell).empty(); });
    };
    const Shape& shape = item.subject.object->shape;
    const auto fills = [&](const Block& cell) {
        const Point reach = site.raster.cell_size() * Point{0.4, 0.4},
                    before = site.raster.middle_of(cell) - reach - shape.least(),
                    after = shape.least() + shape.size() - site.raster.middle_of(cell) - reach;
        return std::min({before.x, before.y, after.x, after.y}) >= 0;
    };
    const auto leads_on = [&](const Block& cell) {
        return std::ranges::any_of(directions, [&](Direction way) {
            const Cell step = neighbour({}, way);
            const Block next = Block::cell(cell.left + step.x, cell.top + step.y);
            return site.is_open(next) && !takes(next);
        });
    };
    bool is_on_floor = false;
    std::optional<Block> breach;
    for (const Block& block : item.blocks) {
        site.for_each_cell(block, [&](const Block& cell) {
            is_on_floor |= site.is_open(cell);
            if (!breach && !site.is_open(cell) && !fills(cell) && leads_on(cell)) breach = cell;
        });
    }
    if (is_on_floor && breach)
        site.doubt(item, *breach,
                   "spills over a part of a wall, and is read as a way through that; fit it to the grid");
}

}  // namespace

void doubt_misfits(Site& site) {
    doubt_crossings(site);
    site.for_each_item([&](const Item& item) {
        const Sense& sense = item.sense;
        if (item.subject.object != nullptr && sense.is_placed() && replaces_wall(sense.meaning.role))
            doubt_breach(site, item);
    });
}

}  // namespace keymaze::editor
