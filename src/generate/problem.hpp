#pragma once

#include "generate/plot.hpp"
#include "keymaze/read.hpp"
#include "text/row_parser.hpp"

namespace keymaze::contest {

/// One maze of an input, with a byte to a cell: see `Symbols::code`.
struct Instance {
    Rows rows;
    /// The deadline less the least steps. As a maze shrinks, a deadline that was just met stays so.
    std::int64_t slack = 0;
    friend bool operator==(const Instance&, const Instance&) = default;
};

/// The mazes of one file.
using Input = std::vector<Instance>;

/// A legend, as the tools for judges' problems see it.
class Problem {
public:
    explicit Problem(Format format);
    /// Throws `Error` if it has no symbols.
    explicit Problem(const Legend& its_legend);

    /// Set where a dialect's own generators make the mazes.
    std::optional<Format> dialect;
    Legend source;
    const TextLegend& legend;
    const Symbols& symbols;
    const Constraints& constraints;
    Layout layout;
    /// The first plain symbol of each sort. Where the legend has no wall, both are its floor.
    char floor, wall;

    std::int64_t most_cases() const {
        return layout.cases == Layout::Cases::one ? 1 : constraints.cases.most;
    }
    /// 2 if there is a wall all round.
    int ring() const { return constraints.walled ? 2 : 0; }
    /// What the limits allow, or where they name no greatest size, what is of use.
    Interval usable(Interval side) const;

    Rows spelt(Rows rows) const;
    /// By the legend, or by another with the same symbols. Throws `Error`.
    Maze maze_of(const Rows& rows, const TextLegend* other = nullptr) const;
    /// With its wording and its deadline, for which it is solved.
    Case case_of(const Instance& instance, std::int64_t number) const;

    struct Violation {
        std::optional<Cell> cell;  ///< Unset if the fault is the whole maze's.
        std::string cause;
    };
    /// How the contents of a rectangle of symbols break the limits: the first twenty ways at most.
    std::vector<Violation> violations(const Rows& rows) const;
    /// Whether the legend reads it and every limit allows it.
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
