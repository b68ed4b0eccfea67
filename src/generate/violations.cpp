// Finds the ways in which a maze's contents violate a problem's limits.
#include "generate/problem.hpp"

namespace keymaze::contest {
namespace {

constexpr std::size_t most_violations = 20;

/// The cell of the nth occurrence, from 1, of any of these symbols.
std::optional<Cell> nth_of(const Rows& rows, std::string_view codes, std::int64_t nth) {
    for (int y = 0; y < std::ssize(rows); ++y) {
        for (int x = 0; x < std::ssize(rows[y]); ++x) {
            if (codes.find(rows[y][x]) != std::string_view::npos && --nth == 0) return Cell{x, y};
        }
    }
    return {};
}

}  // namespace

/// What a message calls some symbols: the role, such as "key", if they are all the symbols of that role, and
/// otherwise the symbols themselves.
std::string Problem::noun_for(std::string_view codes) const {
    const Role role = symbols.decoded(codes[0]).role;
    const bool is_whole_role = std::ranges::all_of(symbols.all(), [&](const Symbol& symbol) {
        return (symbol.role == role) == (codes.find(symbols.code(symbol)) != std::string_view::npos);
    });
    if (is_whole_role) return concat(name_of(role));
    return concat(codes.size() > 1 ? "symbol of '" : "'", spelt({std::string(codes)})[0], '\'');
}

void Problem::count_violations(const Rows& rows, std::vector<Violation>& found) const {
    std::array<std::int64_t, 256> counts{};
    for (const std::string& row : rows) {
        for (const char code : row) ++counts[static_cast<unsigned char>(code)];
    }
    const auto count = [&](char code) { return counts[static_cast<unsigned char>(code)]; };
    const auto quoted = [&](char code) { return concat('\'', symbols.decoded(code).text, '\''); };
    const auto at_nth = [&](char code, std::int64_t nth, std::string cause) {
        found.push_back({nth_of(rows, {&code, 1}, nth), std::move(cause)});
    };

    for (const auto& [codes, allowed] : constraints.quotas) {
        std::int64_t total = 0;
        for (const char code : codes) total += count(code);
        if (total > allowed.most)
            found.push_back(
                {nth_of(rows, codes, allowed.most + 1),
                 concat("one ", noun_for(codes), " too many: a maze has at most ", allowed.most)});
        if (total < allowed.least)
            found.push_back({{},
                             total == 0 ? "the maze has no " + noun_for(codes)
                                        : concat("the maze has ", total, " of the ", allowed.least,
                                                 " that it needs: ", noun_for(codes))});
    }
    for (const std::string& run : constraints.runs) {
        for (std::size_t i = 1; i < run.size(); ++i) {
            if (count(run[i]) > 0 && count(run[i - 1]) == 0)
                at_nth(run[i], 1, concat("the maze has ", quoted(run[i]), " but no ", quoted(run[i - 1])));
        }
    }
    for (auto [more, fewer] : constraints.twins) {
        if (count(more) < count(fewer)) std::swap(more, fewer);
        if (count(more) > count(fewer))
            at_nth(more, count(fewer) + 1,
                   concat("this ", quoted(more), " has no ", quoted(fewer), " to match it"));
    }
    for (const char code : constraints.pairs) {
        if (count(code) != 0 && count(code) != 2)
            at_nth(code, count(code) > 2 ? 3 : 1,
                   concat("a maze has two ", quoted(code), " or none, and this has ", count(code)));
    }
}

std::vector<Problem::Violation> Problem::violations(const Rows& rows) const {
    std::vector<Violation> found;
    const int height = static_cast<int>(rows.size()), width = static_cast<int>(rows.front().size());
    for (int y = 0; y < height && constraints.walled && found.size() < most_violations; ++y) {
        for (int x = 0; x < width; x += y == 0 || y + 1 == height ? 1 : std::max(width - 1, 1)) {
            if (symbols.decoded(rows[y][x]).role != Role::wall &&
                constraints.in_wall.find(rows[y][x]) == std::string::npos)
                found.push_back({Cell{x, y}, "the maze needs a wall all round"});
        }
    }
    count_violations(rows, found);
    if (found.size() > most_violations) found.resize(most_violations);
    if (!found.empty()) return found;
    try {
        const Maze maze = maze_of(rows);
        if (constraints.solvable && !solve(maze).steps)
            found.push_back({{}, "the maze has no route, and the problem promises one"});
    } catch (const Error& error) {
        found.push_back({{}, error.cause()});
    }
    return found;
}

}  // namespace keymaze::contest
