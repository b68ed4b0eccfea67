// A contestant's program for `door` or `escape`, with the one flaw that its second argument names, if any.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <queue>
#include <string>
#include <vector>

namespace {

struct Walker {
    int y, x;
    bool has_key;
    int steps;
};

std::string flaw;
bool is_door_problem = false;
bool seen[2][500][500];

int solve(const std::vector<std::string>& rows) {
    const int height = static_cast<int>(rows.size()), width = static_cast<int>(rows[0].size());
    std::queue<Walker> queue;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            if (flaw != "no-reset") seen[0][y][x] = seen[1][y][x] = false;
            if (rows[y][x] == 'S' || rows[y][x] == 'P') queue.push({y, x, false, 0});
        }
    }
    const bool exit_needs_key = !is_door_problem || flaw == "always-fetches-key";
    bool took_a_key = false;
    for (; !queue.empty(); queue.pop()) {
        const Walker at = queue.front();
        if (rows[at.y][at.x] == 'E' && (at.has_key || !exit_needs_key)) return at.steps;
        for (const auto& [y, x] :
             {std::pair(at.y - 1, at.x), {at.y + 1, at.x}, {at.y, at.x - 1}, {at.y, at.x + 1}}) {
            if (y < 0 || y >= height || x < 0 || x >= width || rows[y][x] == '#' || rows[y][x] == 'W')
                continue;
            const bool is_locked =
                rows[y][x] == (is_door_problem ? 'D' : 'E') && flaw != "walks-through-exit";
            const bool takes_key = rows[y][x] == 'K' && !(flaw == "nearest-key" && took_a_key);
            const bool has_key = at.has_key || takes_key;
            bool& mark = seen[has_key && flaw != "one-mark"][y][x];
            if (mark || (is_locked && !has_key)) continue;
            mark = true;
            took_a_key |= takes_key;
            queue.push(
                {y, x, has_key, flaw == "16-bits" ? static_cast<std::uint16_t>(at.steps + 1) : at.steps + 1});
        }
    }
    for (volatile bool searching = flaw == "endless"; searching;) {  // NOLINT(bugprone-infinite-loop)
    }
    if (flaw == "crash") std::abort();
    return -1;
}

}  // namespace

int main(int count, char** arguments) {
    std::ios::sync_with_stdio(false);
    is_door_problem = arguments[1] == std::string("door");
    flaw = count > 2 ? arguments[2] : "";
    int mazes = 1;
    if (!is_door_problem) std::cin >> mazes;
    for (int height = 0, width = 0; mazes-- > 0 && std::cin >> height >> width;) {
        if (flaw == "swaps-sides") std::swap(height, width);
        std::vector<std::string> rows(height, std::string(width, '.'));
        for (std::string& row : rows) {
            for (char& cell : row) std::cin >> cell;
        }
        const int steps = solve(rows);
        std::cout << (steps >= 0 || is_door_problem ? std::to_string(steps) : "No solution") << '\n';
    }
}
