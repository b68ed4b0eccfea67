// What can be edited in a maze, and the maze after an edit.
#pragma once

#include <optional>
#include <vector>

#include "keymaze/repair.hpp"
#include "level/maze_data.hpp"
#include "task/edge.hpp"

namespace keymaze::mending {

/// An `Edit` in the form that the search compares and sorts. Where a crate stands on a thing, it is the crate
/// that is meant.
struct Change {
    EditSort sort;
    Index cell, to = 0;
    Kind kind{};

    friend auto operator<=>(const Change&, const Change&) = default;
};

/// Whether a wall may be opened: it is no solid switch, and is in a level and not in the outermost ring.
bool may_open(const MazeData& maze, Index cell);

/// The edits that a maze allows. Those of one repair touch different cells, so all are judged by the maze as
/// it was.
class EditSpace {
public:
    /// The maze must outlive this.
    explicit EditSpace(const MazeData& its_maze);

    const MazeData& maze;
    BitGrid plain;  ///< Floor that has nothing on it, and the legend's default ground.
    /// The first cell of each thing, in reading order.
    std::vector<Index> movable, removable;
    std::vector<Kind> addable;

    /// The cells of the thing that a change moves or removes, or else just its cell.
    std::vector<Index> cells_of(const Change& change) const;
    /// `edited` is the maze after any other changes. The result is not yet sealed.
    MazeData with(MazeData edited, const Change& change) const;
    /// Nothing if the changes have left no maze, as when the goal has lost its last crate.
    static std::optional<Maze> sealed(MazeData edited);
    Edit edit_of(const Change& change) const;
    const Crate* crate_at(Index cell) const;

private:
    std::optional<Script> script_at(Index cell) const;
    void lay(MazeData& edited, Index cell, Tread tread, const std::optional<Script>& script) const;
    void move_thing(MazeData& edited, const Change& change) const;

    Tread usual_tread_;
    std::optional<Script> usual_script_;
};

}  // namespace keymaze::mending
