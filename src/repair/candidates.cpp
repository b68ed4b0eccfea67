#include "repair/candidates.hpp"

#include <map>
#include <set>

namespace keymaze::mending {

Candidates::Candidates(const EditSpace& space, const MazeData& edited, std::span<const Change> made,
                       Grain grain)
    : space_(space), edited_(edited), grain_(grain), touched_(edited.open.width(), edited.open.height()) {
    for (const Change& change : made) {
        for (const Index cell : space.cells_of(change)) touched_.set(cell);
        if (change.sort == EditSort::move) touched_.set(change.to);
    }
}

void Candidates::focus_on(const BitGrid& cells) {
    BitGrid& focus = focus_.emplace(cells);
    for (Index at = cells.index({0, 0}); at < cells.index({0, cells.height()}); at += 64) {
        for (const Direction way : edited_.ways()) focus.merge_at(at, cells.bits_at(at + cells.offset(way)));
    }
}

bool Candidates::is_in_focus(const Change& change) const {
    return std::ranges::any_of(space_.cells_of(change), [&](Index cell) { return is_in_focus(cell); });
}

int Candidates::count_open_beside(Index cell) const {
    return static_cast<int>(std::ranges::count_if(
        directions, [&](Direction way) { return edited_.open.test(cell + edited_.open.offset(way)); }));
}

std::vector<Index> Candidates::landings() const {
    BitGrid free = space_.plain;
    touched_.for_each_cell([&](Index cell) { free.reset(cell); });
    std::vector<Index> cells;
    if (grain_ == Grain::every_cell) {
        free.for_each_cell([&](Index cell) { cells.push_back(cell); });
        return cells;
    }
    std::uint32_t count = LockGraph::Parts().size();
    const std::vector<std::uint32_t> own =
        parts != nullptr ? std::vector<std::uint32_t>() : number_pieces(free, count);
    const std::vector<std::uint32_t>& regions = parts != nullptr ? *parts : own;
    // The middle cell of a region, in reading order, is less often in a corner than its first.
    std::vector<std::int64_t> sizes(count + 1), seen(count + 1);
    free.for_each_cell([&](Index cell) { ++sizes[regions[cell]]; });
    free.for_each_cell([&](Index cell) {
        if (seen[regions[cell]]++ == sizes[regions[cell]] / 2) cells.push_back(cell);
    });
    return cells;
}

std::vector<Change> Candidates::placements(EditSort sort) const {
    const std::vector<Index> cells = landings();
    std::vector<Change> changes;
    if (sort == EditSort::add) {
        // A new key counts wherever it lies, if the goal, an order or a lock asks about all the keys.
        const bool counts_anywhere =
            asks_for_keys(edited_.goal) || !edited_.order.empty() ||
            std::ranges::count(edited_.behaviours, Behaviour::all, &Behaviour::needs) > 0;
        for (const Kind kind : space_.addable) {
            for (const Index cell : cells) {
                if (counts_anywhere || is_in_focus(cell)) changes.push_back({sort, cell, 0, kind});
            }
        }
        return changes;
    }
    for (const Index thing : space_.movable) {
        const bool matters_where_it_is = is_in_focus({sort, thing});
        for (const Index cell : std::span(cells).first(touched_.test(thing) ? 0 : cells.size())) {
            if ((matters_where_it_is || is_in_focus(cell)) &&
                (parts == nullptr || (*parts)[thing] != (*parts)[cell]))
                changes.push_back({sort, thing, cell});
        }
    }
    return changes;
}

std::vector<Change> Candidates::openings(bool is_last) const {
    const BitGrid& open = edited_.open;
    std::vector<Change> changes;
    std::set<std::set<LockGraph::Part>> joined;
    for (Index cell = open.index({0, 0}); cell < open.index({0, open.height()}); ++cell) {
        if (open.test(cell) || !is_in_focus(cell) || touched_.test(cell)) continue;
        const bool must_join = is_last && grain_ == Grain::regions;
        if (must_join && parts != nullptr) {
            std::array<LockGraph::Part, 4> beside{};
            std::ranges::transform(directions, beside.begin(),
                                   [&](Direction way) { return (*parts)[cell + open.offset(way)]; });
            const LockGraph::Part greatest = std::ranges::max(beside);
            if (std::ranges::all_of(beside,
                                    [&](LockGraph::Part one) { return one == 0 || one == greatest; }) ||
                !may_open(space_.maze, cell) || !joined.emplace(beside.begin(), beside.end()).second)
                continue;
        }
        if ((!must_join || count_open_beside(cell) > 1) && may_open(space_.maze, cell))
            changes.push_back({EditSort::open, cell});
    }
    return changes;
}

/// It cannot if the open cells around it form one arc, and none of them is a thing.
bool Candidates::may_cut(Index cell) const {
    constexpr std::array ring{up, up_right, right, down_right, down, down_left, left, up_left};
    const auto at = [&](std::size_t place) { return cell + edited_.open.offset(ring[place % ring.size()]); };
    int arcs = 0;
    for (std::size_t place = 0; place < ring.size(); ++place) {
        if (!edited_.open.test(at(place))) continue;
        if (!is_free(at(place))) return true;
        arcs += !edited_.open.test(at(place + 1));
    }
    return arcs > 1;
}

std::vector<Change> Candidates::walls(bool is_last) const {
    const auto is_a_corridor = [&](Index cell) { return is_free(cell) && count_open_beside(cell) == 2; };
    std::vector<Change> changes;
    space_.plain.for_each_cell([&](Index cell) {
        if (touched_.test(cell) || !is_in_focus(cell)) return;
        // All the cells of a corridor cut the same way.
        const auto has_an_earlier_twin = [&] {
            return is_a_corridor(cell) &&
                   (is_a_corridor(cell - 1) || is_a_corridor(cell - edited_.open.stride()));
        };
        if (!is_last || grain_ == Grain::every_cell || (may_cut(cell) && !has_an_earlier_twin()))
            changes.push_back({EditSort::wall, cell});
    });
    return changes;
}

std::vector<Change> Candidates::of_sort(EditSort sort, bool is_last) const {
    if (sort == EditSort::open) return openings(is_last);
    if (sort == EditSort::wall) return walls(is_last);
    if (sort != EditSort::remove) return placements(sort);
    std::vector<Change> changes;
    for (const Index cell : space_.removable) {
        // To a lock graph, special ground is as good as plain.
        const bool matters =
            parts == nullptr || space_.maze.feature_at(space_.maze.open.cell(cell)) != nullptr;
        if (matters && !touched_.test(cell) && is_in_focus({sort, cell})) changes.push_back({sort, cell});
    }
    return changes;
}

}  // namespace keymaze::mending
