#include "judge/shrinker.hpp"

#include <algorithm>

namespace keymaze::contest {
namespace {

struct OutOfTime {};

Rows transposed(const Rows& rows) {
    Rows columns(rows.front().size());
    for (const std::string& row : rows) {
        for (std::size_t x = 0; x < row.size(); ++x) columns[x] += row[x];
    }
    return columns;
}

/// Delta debugging: tries to remove ever shorter runs of items, but always leaves one. `accept` says whether
/// a removal stands.
template <class Item>
void remove_runs(std::vector<Item> items, const auto& accept) {
    for (std::size_t length = items.size() / 2; length > 0; length /= 2) {
        for (std::size_t at = 0; at + length <= items.size() && length < items.size();) {
            std::vector<Item> fewer = items;
            fewer.erase(fewer.begin() + at, fewer.begin() + at + length);
            if (accept(fewer)) {
                items = std::move(fewer);
            } else {
                // Short runs are tried at every offset, since the two turns of a corridor may lie anywhere.
                at += length > 2 ? length : 1;
            }
        }
    }
}

class Shrinker {
public:
    Shrinker(Input& input, const Problem& problem, const std::function<bool(const Input&)>& accept)
        : input_(input), problem_(problem), accept_(accept) {}

    void run() {
        for (Input before; input_ != before;) {
            before = input_;
            remove_runs(input_, [&](const Input& fewer) { return attempt(fewer); });
            for (std::size_t maze = 0; maze < input_.size(); ++maze) {
                if (problem_.layout.has(Slot::side)) {
                    remove_crosses(maze);
                    continue;
                }
                remove_lines(maze, [](const Rows& rows) { return rows; });
                remove_lines(maze, transposed);
            }
            // Clearing single cells takes many runs, so it waits until no more lines can be removed.
            for (std::size_t maze = 0; maze < input_.size() && input_ == before; ++maze) clear_cells(maze);
        }
    }

private:
    bool is_thing(char symbol) const { return symbol != problem_.wall && symbol != problem_.floor; }

    /// Restores the limits on symbols that belong together, after a removal. A symbol that has lost its
    /// partner is removed too, and later letters are renamed to close a gap.
    Rows tidied(Rows rows) const {
        const Constraints& constraints = problem_.constraints;
        const auto has = [&](char code) {
            std::int64_t count = 0;
            for (const std::string& row : rows) count += std::ranges::count(row, code);
            return count;
        };
        const auto replace = [&](char from, char to) {
            for (std::string& row : rows) std::ranges::replace(row, from, to);
        };
        for (const char code : constraints.pairs) {
            if (has(code) == 1) replace(code, problem_.floor);
        }
        for (const auto& [first, second] : constraints.twins) {
            if (has(first) == has(second)) continue;
            replace(first, problem_.floor);
            replace(second, problem_.floor);
        }
        const auto twin = [&](char code) {
            const auto found = std::ranges::find(constraints.twins, code, &std::pair<char, char>::first);
            return found == constraints.twins.end() ? code : found->second;
        };
        for (const std::string& run : constraints.runs) {
            for (std::size_t free = 0; const char code : run) {
                if (has(code) == 0) continue;
                replace(code, run[free]);
                replace(twin(code), twin(run[free++]));
            }
        }
        return rows;
    }

    bool attempt(const Input& candidate) {
        if (!accept_(candidate)) return false;
        input_ = candidate;
        return true;
    }

    bool attempt(std::size_t maze, Rows rows) {
        Input candidate = input_;
        candidate[maze].rows = tidied(std::move(rows));
        if (candidate == input_) return false;
        return attempt(candidate);
    }

    /// Removes rows or columns. `turned` is the identity for rows and the transpose for columns.
    void remove_lines(std::size_t maze, const auto& turned) {
        remove_runs(turned(input_[maze].rows),
                    [&](const Rows& fewer) { return attempt(maze, turned(fewer)); });

        // A line that holds a necessary thing can still be removed if the thing moves to a neighbouring line.
        const Rows lines = turned(input_[maze].rows);
        for (std::size_t gone = 0; gone < lines.size(); ++gone) {
            for (const std::size_t next : {gone - 1, gone + 1}) {
                if (next >= lines.size()) continue;
                Rows fewer = lines;
                for (std::size_t x = 0; x < lines[gone].size(); ++x) {
                    if (is_thing(lines[gone][x])) fewer[next][x] = lines[gone][x];
                }
                if (fewer[next] == lines[next]) continue;
                fewer.erase(fewer.begin() + gone);
                if (attempt(maze, turned(fewer))) return;
            }
        }
    }

    /// For a maze that must stay square: removes as many rows as columns, in ever shorter runs.
    void remove_crosses(std::size_t maze) {
        const Rows& rows = input_[maze].rows;
        for (std::size_t side = rows.size(), length = side / 2; length > 0; length /= 2) {
            for (std::size_t y = 0; y + length <= side; y += length) {
                for (std::size_t x = 0; x + length <= side; x += length) {
                    Rows fewer = rows;
                    fewer.erase(fewer.begin() + y, fewer.begin() + y + length);
                    for (std::string& row : fewer) row.erase(x, length);
                    if (attempt(maze, std::move(fewer))) return;
                }
            }
        }
    }

    /// Tries to turn each cell into floor and, failing that, each thing into wall.
    void clear_cells(std::size_t maze) {
        for (std::size_t y = 0; y < input_[maze].rows.size(); ++y) {
            for (std::size_t x = 0; x < input_[maze].rows[y].size(); ++x) {
                for (const char plain : {problem_.floor, problem_.wall}) {
                    const char symbol = input_[maze].rows[y][x];
                    if (symbol == plain || symbol == problem_.floor) break;
                    Rows simpler = input_[maze].rows;
                    simpler[y][x] = plain;
                    attempt(maze, std::move(simpler));
                }
            }
        }
    }

    Input& input_;
    const Problem& problem_;
    const std::function<bool(const Input&)>& accept_;
};

}  // namespace

bool shrink(Input& input, const Problem& problem, const std::function<bool(const Input&)>& still_fails,
            std::chrono::steady_clock::time_point deadline) {
    try {
        Shrinker(input, problem, [&](const Input& candidate) {
            if (std::chrono::steady_clock::now() > deadline) throw OutOfTime();
            return still_fails(candidate);
        }).run();
        return true;
    } catch (const OutOfTime&) {
        return false;
    }
}

}  // namespace keymaze::contest
