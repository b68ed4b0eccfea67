#pragma once

#include "generate/plot.hpp"
#include "keymaze/read.hpp"
#include "text/row_parser.hpp"

namespace keymaze::contest {

/// One maze of an input, with one byte for each cell: see `Symbols::code`.
struct Instance {
    Rows rows;
    /// The deadline minus the least steps. Storing the difference keeps a tight deadline tight while the maze
    /// is shrunk.
    std::int64_t slack = 0;
    friend bool operator==(const Instance&, const Instance&) = default;
};

/// The mazes of one file.
using Input = std::vector<Instance>;

/// A judge's problem: a legend, with what the generators, the validator and the stress test need to know of
/// it.
class Problem {
public:
    explicit Problem(Format format);
    /// Throws `Error` if the legend has no symbols.
    explicit Problem(const Legend& its_legend);

    /// Set if the problem is a dialect, whose mazes come from the dialect's own generators.
    std::optional<Format> dialect;
    Legend source;
    const TextLegend& legend;
    const Symbols& symbols;
    const Constraints& constraints;
    Layout layout;
    /// The first plain symbol of each of these roles. If the legend has no wall, `wall` equals `floor`.
    char floor, wall;

    /// Throws `Error` unless a cell is one character. The tools for judges need that.
    const Problem& with_usual_cells() const {
        if (!legend.cells.is_usual())
            throw Error(
                "this needs a problem with one character for each cell, and so no setting 'cells'; posts and "
                "sokoban have that setting");
        return *this;
    }
    std::int64_t most_cases() const {
        return layout.cases == Layout::Cases::one ? 1 : constraints.cases.most;
    }
    /// The cells that an outer wall adds to each dimension: 2 or 0.
    int ring() const { return constraints.walled ? 2 : 0; }
    /// The range of sides to generate. If the limits give no maximum, a practical one is supplied.
    Interval usable(Interval side) const;

    Rows spelt(Rows rows) const;
    /// Reads rows by the problem's legend, or by `other`, which must have the same symbols. Throws `Error`.
    Maze maze_of(const Rows& rows, const TextLegend* other = nullptr) const;
    /// The maze with its answer's wording and its deadline. Working out the deadline solves the maze.
    Case case_of(const Instance& instance, std::int64_t number) const;

    struct Violation {
        std::optional<Cell> cell;  ///< Unset if the violation concerns the whole maze.
        std::string cause;
    };
    /// The ways in which a rectangle of symbols violates the limits; at most the first twenty.
    std::vector<Violation> violations(const Rows& rows) const;
    /// Whether the legend can read the rows, and they are within every limit.
    bool allows(const Rows& rows) const;

private:
    void count_violations(const Rows& rows, std::vector<Violation>& found) const;
    std::string noun_for(std::string_view codes) const;
};

/// The limits of a dialect, as its generators need them.
struct DialectLimits {
    std::int64_t most_mazes;
    int longest_side;
    bool walled, distinct_keys;
    Interval starts, exits, keys, doors;
};

const DialectLimits& limits_of(Format format);

}  // namespace keymaze::contest
