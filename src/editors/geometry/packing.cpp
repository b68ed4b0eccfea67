#include "editors/geometry/packing.hpp"

#include <cmath>

#include "base/strings.hpp"
#include "level/maze_data.hpp"

namespace keymaze::editor {
namespace {

struct Piece {
    Section* section;
    Block place;  ///< Where the level lies in its plane.

    Block cell_at(const Block& at) const {
        return Block::cell(at.left - place.left + section->cells.left,
                           at.top - place.top + section->cells.top);
    }
    bool is_occupied(const Block& at) const { return section->occupied.test(section->local(cell_at(at))); }
    bool is_passable(const Block& at) const { return section->is_open(cell_at(at)) || is_occupied(at); }
};

using Cluster = std::vector<Piece>;

Block bounds_of(const Cluster& cluster) {
    Block whole;
    for (const Piece& piece : cluster) whole = whole | piece.place;
    return whole;
}

bool is_mostly_gaps(const Cluster& cluster, double cells_afforded) {
    const auto area = [](const Block& block) {
        return static_cast<double>(block.width()) * static_cast<double>(block.height());
    };
    double cells = 0;
    for (const Piece& piece : cluster) cells += area(piece.place);
    return area(bounds_of(cluster)) > std::max(4 * cells, cells_afforded);
}

bool touch(const Piece& one, const Piece& other) {
    const Block both = one.place & other.place;
    return both.width() >= 0 && both.height() >= 0;
}

/// Calls `visit(from, to)` for each step that leads from a cell of one piece into a cell of the other.
void for_each_crossing(const Piece& one, const Piece& other, const auto& visit) {
    if (!touch(one, other)) return;
    for (const Direction way : directions) {
        const auto [across, down] = neighbour({}, way);
        const Block beyond = Block{one.place.left + across, one.place.top + down, one.place.right + across,
                                   one.place.bottom + down} &
                             other.place;
        for (std::int64_t y = beyond.top; y < beyond.bottom; ++y) {
            for (std::int64_t x = beyond.left; x < beyond.right; ++x) {
                const Block from = Block::cell(x - across, y - down), to = Block::cell(x, y);
                if (one.is_passable(from) && other.is_passable(to)) visit(from, to);
            }
        }
    }
}

/// Whether two pieces cannot be joined by stitches. Arriving by a portal picks up no key and ignores the
/// ground, so a stitch is only right between cells of plain floor.
bool must_stay_together(const Piece& one, const Piece& other) {
    bool is_bound = !(one.place & other.place).empty();
    if (!is_bound)
        for_each_crossing(one, other, [&](const Block& from, const Block& to) {
            is_bound |= one.is_occupied(from) || other.is_occupied(to);
        });
    return is_bound || (touch(one, other) && !(one.section->fences.empty() && other.section->fences.empty()));
}

std::vector<Cluster> split(Cluster rest, const auto& belong_together) {
    std::vector<Cluster> clusters;
    while (!rest.empty()) {
        Cluster& cluster = clusters.emplace_back(Cluster{rest.front()});
        rest.erase(rest.begin());
        for (std::size_t next = 0; next < cluster.size(); ++next) {
            const auto joining = std::ranges::stable_partition(
                rest, [&](const Piece& piece) { return !belong_together(cluster[next], piece); });
            cluster.insert(cluster.end(), joining.begin(), joining.end());
            rest.erase(joining.begin(), joining.end());
        }
    }
    return clusters;
}

/// Lays the levels out in their planes. A level that is off the grid moves to the nearest cell, so that its
/// own cells stay whole.
std::map<std::size_t, Cluster> planes_of(const Sections& sections) {
    const auto corner_of = [](const Section& section) {
        return (section.level.position + section.raster.origin()) / section.raster.cell_size();
    };
    std::map<std::size_t, Cluster> planes;
    for (Section* section : sections) {
        Cluster& plane = planes[section->plane];
        const Point shift = corner_of(*section) - corner_of(plane.empty() ? *section : *plane[0].section);
        const std::int64_t left = std::llround(std::floor(shift.x + 0.5)) + section->cells.left,
                           top = std::llround(std::floor(shift.y + 0.5)) + section->cells.top;
        const Piece piece{section, {left, top, left + section->cells.width(), top + section->cells.height()}};
        const auto under = std::ranges::find_if(
            plane, [&](const Piece& other) { return !(other.place & piece.place).empty(); });
        if (under != plane.end())
            section->doubt(
                "overlap",
                {concat("the levels '", under->section->level.name, "' and '", section->level.name,
                        R"(' overlap, so the walls of both stand; move one, or set levels = "separate")")});
        plane.push_back(piece);
    }
    return planes;
}

/// Shelf packing: the clusters go in rows, whose width is chosen to make the whole roughly square.
Packing pack_in_shelves(const std::vector<Cluster>& clusters, std::int64_t margin) {
    const std::int64_t gap = 1 + 2 * margin;
    double area = 0;
    for (const Cluster& cluster : clusters)
        area += static_cast<double>(bounds_of(cluster).width() + gap) *
                static_cast<double>(bounds_of(cluster).height() + gap);
    Packing packing;
    std::int64_t left = margin, top = margin;
    for (const Cluster& cluster : clusters) {
        const Block whole = bounds_of(cluster);
        if (left > margin && static_cast<double>(left + whole.width()) > 1.5 * std::sqrt(area) + 2) {
            left = margin;
            top = packing.height + 1 + margin;
        }
        packing.width = std::max(packing.width, left + whole.width() + margin);
        packing.height = std::max(packing.height, top + whole.height() + margin);
        require_size(packing.width, packing.height);
        for (const auto& [section, place] : cluster)
            section->corner = {static_cast<std::int32_t>(left + place.left - whole.left),
                               static_cast<std::int32_t>(top + place.top - whole.top)};
        left += whole.width() + gap;
    }
    return packing;
}

}  // namespace

Packing pack_levels(const Sections& sections, bool may_stitch) {
    // Stitches are portals, which slow the solvers down. So far more empty cells are tolerated before
    // stitching than before moving apart levels that do not touch.
    constexpr double cells_before_a_cut = 1 << 16, cells_before_stitches = 1 << 24;
    std::vector<Cluster> clusters, stitched;
    for (const auto& [number, plane] : planes_of(sections)) {
        for (const Cluster& cluster :
             is_mostly_gaps(plane, cells_before_a_cut) ? split(plane, touch) : std::vector<Cluster>{plane}) {
            const bool is_cut = may_stitch && is_mostly_gaps(cluster, cells_before_stitches);
            std::ranges::move(is_cut ? split(cluster, must_stay_together) : std::vector<Cluster>{cluster},
                              std::back_inserter(clusters));
            if (is_cut) stitched.push_back(cluster);
        }
    }
    Packing packing = pack_in_shelves(clusters, stitched.empty() ? 0 : 1);
    for (const Cluster& cluster : stitched) {
        for (const Piece& one : cluster) {
            for (const Piece& other : cluster) {
                if (&one == &other || !(one.place & other.place).empty()) continue;
                for_each_crossing(one, other, [&](const Block&, const Block& to) {
                    const Packing::Stitch stitch{one.section->in_maze(one.cell_at(to)),
                                                 other.section->in_maze(other.cell_at(to))};
                    if (stitch.portal != stitch.to) packing.stitches.push_back(stitch);
                });
            }
        }
    }
    return packing;
}

}  // namespace keymaze::editor
