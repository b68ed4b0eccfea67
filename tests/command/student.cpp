// Solutions to the built-in problems as a strong contestant would write them, and the mistakes of weaker
// ones. It shares nothing with keymaze. Usage: student PROBLEM [MISTAKE] < INPUT
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace {

std::string_view mistake;
constexpr int far = 1 << 29;

/// With a wall all round.
struct Grid {
    int width = 0;
    std::string cells;

    std::array<int, 4> steps() const { return {1, -1, width, -width}; }
    int size() const { return static_cast<int>(cells.size()); }
    int find(char symbol) const { return static_cast<int>(cells.find(symbol)); }
};

int number() {
    int value = 0;
    return std::scanf("%d", &value) == 1 ? value : 0;  // NOLINT(cert-err34-c): judges' input is sound.
}

Grid read_rows(int rows, int columns, char wall) {
    if (mistake == "swaps-sides") std::swap(rows, columns);
    Grid grid{columns + 1, std::string(static_cast<std::size_t>(rows + 2) * (columns + 1), wall)};
    for (int y = 1; y <= rows; ++y) {
        if (std::scanf(" ") < 0 ||
            std::fread(&grid.cells[static_cast<std::size_t>(y) * grid.width], 1, columns, stdin) == 0)
            break;
    }
    return grid;
}

/// The rows of a JSON array, or bare ones.
Grid read_words(char wall) {
    std::string text(1 << 16, 0), rows;
    text.resize(std::fread(text.data(), 1, text.size(), stdin));
    std::size_t width = 0;
    for (const char* row = std::strtok(text.data(), "[\",]\n"); row != nullptr;
         row = std::strtok(nullptr, "[\",]\n")) {
        width = std::strlen(row) + 1;
        (rows += row) += wall;
    }
    return {static_cast<int>(width), std::string(width, wall) + rows + std::string(width, wall)};
}

/// Breadth-first, up to a cell if one is given.
std::vector<int> distances(const Grid& grid, int from, int to, const auto& is_open) {
    std::vector<int> steps(grid.size(), far);
    static std::vector<int> queue;
    queue.assign(1, from);
    steps[from] = 0;
    for (std::size_t head = 0; head < queue.size() && queue[head] != to; ++head) {
        for (const int step : grid.steps()) {
            const int next = queue[head] + step;
            if (steps[next] != far || !is_open(grid.cells[next])) continue;
            steps[next] = steps[queue[head]] + 1;
            queue.push_back(next);
        }
    }
    return steps;
}

/// Breadth-first over (cell, keys). `is_goal` is asked of each.
int with_keys(const Grid& grid, int from, char wall, int kinds, const auto& is_goal) {
    std::vector<bool> seen(static_cast<std::size_t>(grid.size()) << kinds);
    std::vector<std::pair<int, int>> now{{from, 0}}, later;
    for (int steps = 1; !now.empty(); ++steps, now.swap(later), later.clear()) {
        for (const auto& [cell, held] : now) {
            for (const int step : grid.steps()) {
                const char symbol = grid.cells[cell + step];
                int keys = held;
                if (symbol >= 'a' && symbol < 'a' + kinds) keys |= 1 << (symbol - 'a');
                const bool is_door = symbol >= 'A' && symbol < 'A' + kinds;
                if (symbol == wall ||
                    (is_door && !(keys >> (symbol - 'A') & 1) && mistake != "ignores-doors"))
                    continue;
                if (is_door && mistake == "spends-keys") keys &= ~(1 << (symbol - 'A'));
                if (is_goal(cell + step, keys)) return steps;
                const int state = (mistake == "one-mark" ? 0 : keys) * grid.size() + cell + step;
                if (seen[state]) continue;
                seen[state] = true;
                later.emplace_back(cell + step, keys);
            }
        }
    }
    return -1;
}

/// The shortest tour from the start through the cells that are wanted, and then to `end` if that is given.
int tour(const Grid& grid, int start, char wall, const auto& is_wanted, int end = -1) {
    std::vector<int> stops;
    for (int cell = 0; cell < grid.size(); ++cell) {
        if (is_wanted(grid.cells[cell])) stops.push_back(cell);
    }
    const int count = static_cast<int>(stops.size());
    stops.push_back(start);
    if (mistake == "returns") end = start;
    std::vector<std::vector<int>> from;
    from.reserve(stops.size());
    for (const int stop : stops)
        from.push_back(distances(grid, stop, -1, [&](char symbol) { return symbol != wall; }));
    std::vector<std::array<int, 11>> best(std::size_t{1} << count);
    for (auto& by_last : best) by_last.fill(far);
    best[0][count] = 0;
    int least = far;
    for (int done = 0; done < 1 << count; ++done) {
        for (int last = 0; last <= count; ++last) {
            const int so_far = best[done][last];
            if (so_far >= far) continue;
            if (done + 1 == 1 << count) least = std::min(least, so_far + (end < 0 ? 0 : from[last][end]));
            int nearest = far;
            for (int next = 0; next < count && mistake == "nearest-first"; ++next)
                nearest = std::min(nearest, done >> next & 1 ? far : from[last][stops[next]]);
            for (int next = 0; next < count; ++next) {
                if (done >> next & 1 || from[last][stops[next]] > nearest) continue;
                int& known = best[done | 1 << next][next];
                known = std::min(known, so_far + from[last][stops[next]]);
            }
        }
    }
    return least < far ? least : mistake == "never-impossible" ? 0 : -1;
}

/// From each symbol of `order` to the next. `is_open` is told the symbol that is sought.
int in_order(const Grid& grid, std::string_view order, const auto& is_open) {
    int total = 0;
    for (std::size_t i = 1; i < order.size() && grid.find(order[i]) >= 0; ++i) {
        const int to = grid.find(order[i]), from = grid.find(order[mistake == "from-the-start" ? 0 : i - 1]);
        const int steps = distances(grid, from, to, [&](char symbol) {
            return is_open(symbol, order[i]) && (symbol != order[0] || mistake != "start-blocks");
        })[to];
        if (steps == far) return -1;
        total += steps;
    }
    return total;
}

void say(int answer) { std::printf("%d\n", answer); }

Grid read_sized(char wall) {
    const int rows = number();
    return read_rows(rows, number(), wall);
}

void leetcode864() {
    const Grid grid = read_words('#');
    const int kinds =
        static_cast<int>(std::ranges::count_if(grid.cells, [](char symbol) { return symbol >= 'a'; }));
    say(with_keys(grid, grid.find('@'), '#', kinds, [&](int, int keys) { return keys + 1 == 1 << kinds; }));
}

/// Breadth-first by pushes over (box, walker), with the walks of a layer flooded first.
void leetcode1263() {
    std::string cells;
    std::size_t width = 0;
    for (int symbol = 0, last = 0; symbol != EOF; last = symbol) {
        symbol = std::getchar();
        if (symbol > 0 && std::strchr("#.SBT", symbol) != nullptr) cells += static_cast<char>(symbol);
        if (symbol == ']' && last != ']') cells += '#';
        if (symbol == ']' && width == 0) width = cells.size();
    }
    const Grid grid{static_cast<int>(width), std::string(width, '#') + cells + std::string(width, '#')};
    std::vector<bool> seen(grid.cells.size() * grid.cells.size());
    std::vector<std::pair<int, int>> now{{grid.find('B'), grid.find('S')}}, later;
    for (int pushes = 0; !now.empty(); ++pushes, now.swap(later)) {
        while (!now.empty()) {
            const auto [box, walker] = now.back();
            now.pop_back();
            if (grid.cells[box] == 'T') return say(pushes);
            if (seen[box * grid.size() + walker]) continue;
            seen[box * grid.size() + walker] = true;
            for (const int step : grid.steps()) {
                const int next = walker + step;
                if (grid.cells[next] == '#') continue;
                if (next != box || mistake == "walks-through")
                    (mistake == "counts-moves" ? later : now).emplace_back(box, next);
                if (next == box && grid.cells[box + step] != '#') later.emplace_back(box + step, box);
            }
        }
    }
    say(-1);
}

void aoc2016_24() {
    const Grid grid = read_words('#');
    say(tour(grid, grid.find('0'), '#', [](char symbol) { return symbol > '0'; }));
}

void boj1194() {
    const Grid grid = read_sized('#');
    const int first = mistake == "first-exit" ? grid.find('1') : -1;
    say(with_keys(grid, grid.find('0'), '#', 6,
                  [&](int cell, int) { return first < 0 ? grid.cells[cell] == '1' : cell == first; }));
}

void boj17244() {
    const int columns = number();
    const Grid grid = read_rows(number(), columns, '#');
    const bool is_empty = grid.find('X') < 0 && mistake == "needs-a-thing";
    say(is_empty
            ? 0
            : tour(grid, grid.find('S'), '#', [](char symbol) { return symbol == 'X'; }, grid.find('E')));
}

void programmers159993() {
    say(in_order(read_words('X'), mistake == "no-lever" ? "SE" : "SLE", [](char symbol, char sought) {
        return symbol != 'X' && (symbol != 'E' || sought != 'L' || mistake != "exit-blocks");
    }));
}

void cleaning_robot() {
    while (const int columns = number()) {
        const Grid grid = read_rows(number(), columns, 'x');
        say(tour(grid, grid.find('o'), 'x', [](char symbol) { return symbol == '*'; }));
    }
}

void hdu1429() {
    while (const int rows = number()) {
        const int columns = number(), deadline = number();
        const Grid grid = read_rows(rows, columns, '*');
        const int steps =
            with_keys(grid, grid.find('@'), '*', 10, [&](int cell, int) { return grid.cells[cell] == '^'; });
        say(steps < deadline || (steps == deadline && mistake == "just-in-time") ? steps : -1);
    }
}

void joi_cheese() {
    const int rows = number(), columns = number();
    number();
    say(in_order(read_rows(rows, columns, 'X'), "S123456789", [](char symbol, char sought) {
        return symbol != 'X' && (symbol <= sought || symbol > '9' || mistake != "later-ones-block");
    }));
}

void lightoj1066() {
    for (int cases = number(), which = 1; which <= cases; ++which) {
        const int side = number();
        const int steps =
            in_order(read_rows(side, side, '#'), "ABCDEFGHIJKLMNOPQRSTUVWXYZ", [](char symbol, char sought) {
                return symbol != '#' && (symbol <= sought || mistake == "crosses-later-ones");
            });
        const bool is_impossible = steps < 0 || (steps == 0 && mistake == "zero-is-impossible");
        std::printf("Case %d: %s\n", which, is_impossible ? "Impossible" : std::to_string(steps).c_str());
    }
}

/// Breadth-first from a state, a depth at a time. `expand` is true at the goal.
int by_depth(int first, const auto& expand) {
    std::vector<int> now{first}, later;
    for (int steps = 0; !now.empty(); ++steps, now.swap(later), later.clear()) {
        for (const int state : now) {
            if (expand(state, later)) return steps;
        }
    }
    return -1;
}

void abc184e() {
    Grid grid = read_sized('#');
    std::array<std::vector<int>, 26> ends;
    for (int cell = 0; cell < grid.size(); ++cell) {
        if (grid.cells[cell] < 'a') continue;
        std::vector<int>& same = ends[grid.cells[cell] - 'a'];
        if (same.size() < 2 || mistake != "pairs-only") same.push_back(cell);
    }
    const std::string symbols = grid.cells;
    const bool must_jump = mistake == "must-jump", never_jumps = mistake == "never-jumps";
    say(by_depth(grid.find('S'), [&](int cell, std::vector<int>& later) {
        const auto reach = [&](int next) {
            if (std::exchange(grid.cells[next], '#') != '#') later.push_back(next);
        };
        if (symbols[cell] >= 'a' && !never_jumps) {
            const std::vector<int> same = std::exchange(ends[symbols[cell] - 'a'], {});
            for (const int end : same) reach(end);
            if (must_jump && same.size() > 1) return false;
        }
        for (const int step : grid.steps()) reach(cell + step);
        return symbols[cell] == 'G';
    }));
}

void cornmaze() {
    Grid grid = read_sized('#');
    std::array<int, 26> sums{};
    for (int cell = 0; cell < grid.size(); ++cell) {
        if (grid.cells[cell] >= 'A') sums[grid.cells[cell] - 'A'] += cell;
    }
    const int goal = grid.find('=');
    const bool once = mistake == "each-slide-once", may_stay = mistake == "may-stay",
               never_slides = mistake == "never-slides";
    say(by_depth(grid.find('@'), [&](int cell, std::vector<int>& later) {
        for (const int step : grid.steps()) {
            const int next = cell + step;
            const char symbol = std::exchange(grid.cells[next], '#');
            if (symbol == '#') continue;
            const int end = symbol >= 'A' && !never_slides ? sums[symbol - 'A'] - next : next;
            later.push_back(end);
            if (once) grid.cells[end] = '#';
            if (may_stay && end != next) later.push_back(next);
        }
        return cell == goal;
    }));
}

void abc420d() {
    const Grid grid = read_sized('#');
    std::vector<char> seen(2 * static_cast<std::size_t>(grid.size()));
    const int one_mark = mistake == "one-mark", presses_once = mistake == "presses-once";
    say(by_depth(2 * grid.find('S'), [&](int state, std::vector<int>& later) {
        for (const int step : grid.steps()) {
            const char symbol = grid.cells[state / 2 + step];
            if (symbol == '#' || symbol == (state % 2 ? 'o' : 'x')) continue;
            const int next = symbol == '?' ? ((state + 2 * step) ^ 1) | presses_once : state + 2 * step;
            if (std::exchange(seen[next | one_mark], 1) == 0) later.push_back(next);
        }
        return grid.cells[state / 2] == 'G';
    }));
}

}  // namespace

int main(int count, char** words) {
    constexpr std::array<std::pair<std::string_view, void (*)()>, 13> problems{{
        {"leetcode1263", leetcode1263},
        {"leetcode864", leetcode864},
        {"aoc2016-24", aoc2016_24},
        {"boj1194", boj1194},
        {"boj17244", boj17244},
        {"programmers159993", programmers159993},
        {"cleaning-robot", cleaning_robot},
        {"hdu1429", hdu1429},
        {"joi-cheese", joi_cheese},
        {"lightoj1066", lightoj1066},
        {"abc184e", abc184e},
        {"cornmaze", cornmaze},
        {"abc420d", abc420d},
    }};
    if (count > 2) mistake = words[2];
    for (const auto& [name, solve] : problems) {
        if (count < 2 || name != words[1]) continue;
        solve();
        return 0;
    }
    return 2;
}
