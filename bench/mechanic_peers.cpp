#include "mechanic_peers.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace keymaze::bench {
namespace {

/// The text between two rows of wall. Its line ends stand for the walls at the sides.
struct Board {
    explicit Board(std::string_view text) : stride(static_cast<int>(text.find('\n')) + 1) {
        cells.reserve(text.size() + 2 * stride + 2);
        cells.append(stride + 1, '#').append(text).append(stride + 1, '#');
        for (std::size_t end = 2 * stride; end < cells.size(); end += stride) cells[end] = '#';
        start = static_cast<int>(cells.find('@'));
    }

    int stride, start = 0;
    std::array<int, 4> steps{-1, 1, -stride, stride};
    std::string cells;
};

}  // namespace

std::int64_t bfs_with_portals(std::string_view text) {
    Board board(text);
    std::array<std::vector<int>, 26> portals;
    for (int at = 0; at < std::ssize(board.cells); ++at) {
        if (board.cells[at] >= 'a') portals[board.cells[at] - 'a'].push_back(at);
    }
    std::vector<int> now{board.start}, next;
    board.cells[board.start] = '#';
    for (std::int64_t steps = 1; !now.empty(); ++steps, now.swap(next), next.clear()) {
        for (const int at : now) {
            for (const int step : board.steps) {
                const char cell = board.cells[at + step];
                if (cell == '#') continue;
                if (cell == '$') return steps;
                const int single[] = {at + step};
                for (const int to : cell >= 'a' ? std::span<const int>(portals[cell - 'a']) : single) {
                    board.cells[to] = '#';
                    next.push_back(to);
                }
            }
        }
    }
    return -1;
}

std::int64_t bfs_with_toggle(std::string_view text) {
    const Board board(text);
    std::vector<char> seen(2 * board.cells.size());
    std::vector<int> now{2 * board.start}, next;
    for (std::int64_t steps = 1; !now.empty(); ++steps, now.swap(next), next.clear()) {
        for (const int state : now) {
            for (const int step : board.steps) {
                const char cell = board.cells[state / 2 + step];
                if (cell == '#' || cell == (state & 1 ? ':' : '=')) continue;
                if (cell == '$') return steps;
                const int to = (state + 2 * step) ^ (cell == '/');
                if (std::exchange(seen[to], 1) == 0) next.push_back(to);
            }
        }
    }
    return -1;
}

std::int64_t bfs_in_order(std::string_view text) {
    const Board board(text);
    std::vector<char> seen(board.cells.size());
    std::int64_t total = 0;
    std::vector<int> now, next;
    int from = board.start;
    for (char key = '1'; key <= '9'; ++key) {
        now.assign(1, from);
        for (; board.cells[from] != key; ++total, now.swap(next), next.clear()) {
            if (now.empty()) return -1;
            for (const int at : now) {
                for (const int step : board.steps) {
                    const int to = at + step;
                    if (board.cells[to] == '#' || std::exchange(seen[to], key) == key) continue;
                    if (board.cells[to] == key) from = to;
                    next.push_back(to);
                }
            }
        }
    }
    return total;
}

std::int64_t dial_with_costs(std::string_view text) {
    Board board(text);
    std::array<std::vector<int>, 16> buckets;
    buckets[0].push_back(board.start);
    for (std::int64_t cost = 0, queued = 1; queued > 0;
         queued -= std::ssize(buckets[cost & 15]), buckets[cost++ & 15].clear()) {
        for (const int at : buckets[cost & 15]) {
            for (const int step : board.steps) {
                const char cell = std::exchange(board.cells[at + step], '#');
                if (cell == '$') return cost + 1;
                if (cell < '1' || cell > '9') continue;
                buckets[(cost + cell - '0') & 15].push_back(at + step);
                ++queued;
            }
        }
    }
    return -1;
}

std::int64_t bfs_on_ice(std::string_view text) {
    const Board board(text);
    std::vector<char> seen(board.cells.size());
    std::vector<int> now{board.start}, next;
    for (std::int64_t steps = 1; !now.empty(); ++steps, now.swap(next), next.clear()) {
        for (const int at : now) {
            for (const int step : board.steps) {
                int to = at;
                while (board.cells[to + step] != '#') {
                    to += step;
                    if (board.cells[to] == '$') return steps;
                }
                if (std::exchange(seen[to], 1) == 0) next.push_back(to);
            }
        }
    }
    return -1;
}

std::int64_t bfs_with_diagonals(std::string_view text) {
    Board board(text);
    const int stride = board.stride;
    const std::array steps_around{-1, 1, -stride, stride, -stride - 1, -stride + 1, stride - 1, stride + 1};
    std::vector<int> now{board.start}, next;
    board.cells[board.start] = '#';
    for (std::int64_t steps = 1; !now.empty(); ++steps, now.swap(next), next.clear()) {
        for (const int at : now) {
            for (const int step : steps_around) {
                const char cell = board.cells[at + step];
                if (cell == '#') continue;
                if (cell == '$') return steps;
                board.cells[at + step] = '#';
                next.push_back(at + step);
            }
        }
    }
    return -1;
}

std::int64_t bfs_with_spikes(std::string_view text) {
    constexpr int period = 12;
    const Board board(text);
    const std::array moves{-1, 1, -board.stride, board.stride, 0};
    // A copy of the board for each phase, in which the deadly cells and those that have been seen are walls.
    std::array<std::string, period> boards;
    for (int phase = 0; phase < period; ++phase) {
        boards[phase] = board.cells;
        std::ranges::replace(boards[phase], phase < period / 2 ? '^' : 'v', '#');
    }
    std::vector<int> now{board.start}, next;
    for (std::int64_t steps = 1; !now.empty(); ++steps, now.swap(next), next.clear()) {
        std::string& cells = boards[(steps - 1) % period];
        for (const int at : now) {
            for (const int move : moves) {
                const char cell = cells[at + move];
                if (cell == '#') continue;
                if (cell == '$') return steps;
                cells[at + move] = '#';
                next.push_back(at + move);
            }
        }
    }
    return -1;
}

}  // namespace keymaze::bench
