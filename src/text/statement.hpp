// What a judge's statement says beyond the rules: a legend's [layout], [answer] and [limits].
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
    Blanks blanks = Blanks::none;  ///< Where each maze has a blank line.
    bool is_json = false;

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
    bool must_beat_deadline = false;  ///< To equal it is too late.
};

using detail::Wording;

const Wording& wording_of(const Case& which);

struct Interval {
    std::int64_t least = 0;
    std::int64_t most = max_cells;

    bool allows(std::int64_t count) const { return count >= least && count <= most; }
    std::int64_t nearest(std::int64_t count) const { return std::clamp(count, least, most); }
    /// "3", or "from 1 to 5".
    std::string described() const {
        return least == most ? concat(least) : concat("from ", least, " to ", most);
    }
};

/// What the input is promised to keep to. Symbols are given as their `Symbols::code`.
struct Constraints {
    /// How many a maze has of these symbols together.
    struct Quota {
        std::string symbols;
        Interval allowed;
    };

    Location where{};  ///< Of the table, if the legend has it.
    Interval cases{1}, rows{1}, columns{1}, deadline{0, INT32_MAX};
    std::vector<Quota> quotas{};
    std::vector<std::string> runs{};  ///< Of each, a maze has the first few symbols and none of the rest.
    std::vector<std::pair<char, char>> twins{};  ///< A maze has as many of one as of the other.
    std::string pairs{};                         ///< A maze has none or two of each.
    bool walled = false;
    std::string in_wall{};  ///< What may stand in the wall all round.
    bool solvable = false;

    bool are_given() const { return where.line > 0; }
};

}  // namespace keymaze
