#include "repair/advice.hpp"

#include "base/strings.hpp"
#include "repair/lock_graph.hpp"

namespace keymaze::mending {
namespace {

std::string ground_noun(Tread tread) {
    if (tread.is_pit()) return "pit";
    if (tread.is_one_way()) return tread.has_ledge() ? "ledge" : "thin wall";
    return tread.is_slippery() ? "ice"
           : tread.crumbles()  ? "crumbling floor"
           : tread.cost() > 1  ? "costly floor"
                               : "floor";
}

class Adviser {
public:
    Adviser(const Maze& maze, const Repair& repair, bool any_cell_will_do)
        : source_(maze), mended_(repair.maze.data()) {
        if (!any_cell_will_do || !LockGraph::of(mended_, parts_)) parts_.clear();
    }

    std::string words_for(const Edit& edit) const {
        switch (edit.edit) {
            case EditSort::move: {
                std::string thing = thing_at(edit.cell);
                thing.replace(thing.rfind(" at " + place(edit.cell)), 4, " from ");
                return concat("move ", thing, " to ", landing(*edit.to));
            }
            case EditSort::add:
                return concat("add one ", kind_adjective(*edit.kind), "key ", parts_.empty() ? "at " : "in ",
                              landing(edit.cell));
            case EditSort::remove: return "remove " + thing_at(edit.cell);
            case EditSort::open: return "open the wall at " + place(edit.cell);
            case EditSort::wall: break;
        }
        return "put a wall at " + place(edit.cell);
    }

private:
    std::string place(Cell cell) const { return describe(maze_.place(cell)); }

    /// With its line, if it is an object of an editor's map.
    std::string thing_at(Cell cell) const {
        const auto crate = std::ranges::find(maze_.crates, cell, &Crate::cell);
        const std::string thing =
            crate != maze_.crates.end() ? describe_crate(maze_, *crate, cell)
            : maze_.feature_at(cell) != nullptr || maze_.chain_at(cell) != nullptr
                ? describe_cell(maze_, cell)
                : concat("the ", ground_noun(maze_.tread(maze_.open.index(cell))), " at ", place(cell));
        const bool is_an_object =
            std::ranges::count(maze_.lines, cell, &std::pair<Cell, std::int64_t>::first) > 0;
        return is_an_object ? concat(thing, " (line ", source_of(source_, cell).line, ')') : thing;
    }

    /// A region is named for the start, or for a lock beside it.
    std::string landing(Cell cell) const {
        if (parts_.empty()) return place(cell);
        const auto is_in_it = [&](Cell other) {
            return parts_[maze_.open.index(other)] == parts_[maze_.open.index(cell)];
        };
        std::string name;
        for (const Feature& thing : mended_.features) {
            const auto leads_in = [&](Direction way) { return is_in_it(neighbour(thing.cell, way)); };
            if (thing.role == Role::start && is_in_it(thing.cell)) name = " of the start";
            if (name.empty() && thing.role != Role::key && !is_in_it(thing.cell) &&
                std::ranges::any_of(directions, leads_in))
                name = " beside " + describe(mended_, thing);
        }
        return name.empty() ? "the area of " + place(cell)
                            : concat("the area", name, ", such as ", place(cell));
    }

    const Maze& source_;
    const MazeData &maze_ = source_.data(), &mended_;
    std::vector<LockGraph::Part> parts_;
};

}  // namespace

std::string advice_for(const Maze& maze, const Repair& repair, bool any_cell_will_do) {
    constexpr std::size_t most_told = 12;
    const auto places = [](const Edit& edit) { return edit.edit <= EditSort::add; };
    const Adviser adviser(maze, repair, any_cell_will_do && std::ranges::any_of(repair.edits, places));
    std::string advice;
    for (const Edit& edit : std::span(repair.edits).first(std::min(most_told, repair.edits.size())))
        advice += (advice.empty() ? "" : ", and ") + adviser.words_for(edit);
    if (repair.edits.size() > most_told) advice += concat(", and ", repair.edits.size() - most_told, " more");
    if (!repair.steps) return advice;
    const bool counts_pushes = maze.data().count == Count::pushes;
    return concat(advice, "; the level then takes ",
                  counts_pushes ? concat(*repair.steps, *repair.steps == 1 ? " push" : " pushes")
                                : counted(*repair.steps, "step"));
}

}  // namespace keymaze::mending
