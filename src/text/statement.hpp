// The parts of a judge's problem statement that are not rules of the maze: a legend's [layout], [answer] and
// [limits].
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "keymaze/answer.hpp"
#include "text/pattern.hpp"

namespace keymaze {

struct Layout {
    enum class Cases : std::uint8_t { one, count, until_zeros, until_end };
    enum class Blanks : std::uint8_t { none, before, between, after };
    static constexpr std::array slots{Slot::rows,     Slot::columns, Slot::side,
                                      Slot::deadline, Slot::kinds,   Slot::skipped};

    Cases cases = Cases::one;
    std::vector<Pattern> size_lines{Pattern("{rows} {columns}", slots)};
    Blanks blanks = Blanks::none;  ///< Where the blank lines are, relative to each maze.
    bool is_json = false;
    bool has_json_cells = false;  ///< A row is written as a list of cells. Either form is read.

    bool has(Slot slot) const {
        return std::ranges::any_of(size_lines, [&](const Pattern& line) { return line.count(slot) > 0; });
    }
};

template <>
inline constexpr auto names<Layout::Cases> = words("one", "count", "until-zeros", "until-end");
template <>
inline constexpr auto names<Layout::Blanks> = words("none", "before", "between", "after");

struct detail::Wording {
    static constexpr std::array slots{Slot::case_, Slot::steps, Slot::deadline};

    Pattern solved{"{steps}", slots}, unsolved{"-1", slots};
    bool must_beat_deadline = false;  ///< If set, arriving exactly at the deadline is too late.
    bool writes_lurd = false;
};

using detail::Wording;

const Wording& wording_of(const Case& which);

/// A wording, which may be null, with routes written as Sokoban's players write them.
inline std::shared_ptr<const Wording> with_lurd(const std::shared_ptr<const Wording>& given) {
    auto wording = std::make_shared<Wording>(given ? *given : Wording());
    wording->writes_lurd = true;
    return wording;
}

struct Interval {
    std::int64_t least = 0;
    std::int64_t most = max_cells;

    bool allows(std::int64_t count) const { return count >= least && count <= most; }
    std::int64_t nearest(std::int64_t count) const { return std::clamp(count, least, most); }
    /// Such as "3" or "from 1 to 5".
    std::string described() const {
        return least == most ? concat(least) : concat("from ", least, " to ", most);
    }
};

/// The constraints that a problem's input must satisfy. Symbols are given as their `Symbols::code`.
struct Constraints {
    /// How many cells a maze may have of these symbols, taken together.
    struct Quota {
        std::string symbols;
        Interval allowed;
    };

    Location where{};  ///< The position of the table [limits], if the legend has one.
    Interval cases{1}, rows{1}, columns{1}, deadline{0, INT32_MAX};
    std::vector<Quota> quotas{};
    std::vector<std::string> runs{};  ///< A maze uses a prefix of each string: "ab" of "abc", but not "ac".
    std::vector<std::pair<char, char>> twins{};  ///< A maze has equally many of the two symbols in a pair.
    std::string pairs{};                         ///< A maze has either none or two of each of these symbols.
    bool walled = false;
    std::string in_wall{};  ///< The symbols that may stand in the outer wall.
    bool solvable = false;

    bool are_given() const { return where.line > 0; }
};

}  // namespace keymaze
