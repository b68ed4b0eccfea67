#include "generate/by_steps.hpp"

#include "keymaze/check.hpp"

namespace keymaze::contest {
namespace {

class StepClimber {
public:
    StepClimber(const RowSource& source, StepRange range, const Limits& limits, Random& random)
        : source_(source), range_(range), limits_(limits), random_(random) {}

    Rows climb() {
        for (std::int64_t tries = 0, stalled = 0; tries < most_tries_; ++tries) {
            // Walls that are moved spoil the look of a family, so that is the last resort.
            const bool moves_walls = tries > most_tries_ / 4;
            const bool starts_anew = !best_ || stalled >= (moves_walls ? 600 : 60);
            if (starts_anew) best_.reset();
            const Rows rows = starts_anew ? source_.draw() : changed(moves_walls && random_.chance(70));
            const std::int64_t before = best_ ? miss_of(best_->second) : -1;
            weigh(rows);
            if (best_ && miss_of(best_->second) == 0) return rows;
            stalled = best_ && miss_of(best_->second) != before ? 0 : stalled + 1;
        }
        throw Error(
            concat("no such maze was found that takes from ", range_.least, " to ", range_.most, " steps",
                   nearest_ ? concat("; the nearest took ", *nearest_) : ", nor any that passes its check"));
    }

private:
    using Cells = std::vector<std::vector<std::pair<std::string, Role>>>;

    std::int64_t miss_of(std::int64_t steps) const {
        return std::abs(steps - std::clamp(steps, range_.least, range_.most));
    }

    /// Keeps the rows if they pass their check, and are no farther from the range than the best so far.
    void weigh(const Rows& rows) {
        const std::optional<Maze> maze = source_.read(rows);
        if (!maze) return;
        const std::int64_t cells = std::int64_t{maze->width()} * maze->height();
        most_tries_ = std::clamp<std::int64_t>(20'000'000 / cells, 100, maze->crates().empty() ? 4000 : 600);
        const Solution solution = solver_.solve(*maze, {.limits = limits_});
        require_no_limit(solution.status == Status::limit);
        if (!solution.steps || (best_ && miss_of(*solution.steps) > miss_of(best_->second))) return;
        const auto& severities = reading_of(*maze).severities;
        if (!severities.contains("soft-lock") ||
            std::ranges::count(severities, Severity::error, [](const auto& one) { return one.second; }) > 0) {
            const Report report = verdicts(*maze, limits_);
            require_no_limit(!report.is_decided);
            if (std::ranges::count(report.findings, Severity::error, &Finding::severity) > 0) return;
        }
        best_ = {rows, *solution.steps};
        if (!nearest_ || miss_of(*solution.steps) < miss_of(*nearest_)) nearest_ = solution.steps;
    }

    static void require_no_limit(bool is_met) {
        if (is_met) throw Error("a limit was reached before the steps of a maze were known");
    }

    /// The best rows, with one thing or one inner wall on another cell of floor. Locks stay in their
    /// doorways.
    Rows changed(bool moves_a_wall) {
        Cells symbols;
        std::vector<Cell> things, floors;
        for (const std::string& row : best_->first) {
            const int y = static_cast<int>(symbols.size());
            for (int x = 0; const auto& [text, role] : symbols.emplace_back(source_.split(row))) {
                const bool is_inner =
                    x > 0 && y > 0 && x + 1 < std::ssize(symbols[y]) && y + 1 < std::ssize(best_->first);
                if (role == Role::floor) floors.push_back({x, y});
                if (moves_a_wall ? role == Role::wall && is_inner
                                 : role > Role::floor && role != Role::door && role != Role::gate)
                    things.push_back({x, y});
                ++x;
            }
        }
        if (things.empty() || floors.empty()) return source_.draw();
        const Cell from = random_.pick(things), to = random_.pick(floors);
        std::swap(symbols[from.y][from.x], symbols[to.y][to.x]);
        Rows rows = best_->first;
        for (const int y : {from.y, to.y}) {
            rows[y].clear();
            for (const auto& [text, role] : symbols[y])
                rows[y].append(rows[y].empty() ? "" : source_.separator).append(text);
        }
        return rows;
    }

    const RowSource& source_;
    const StepRange range_;
    const Limits& limits_;
    Random& random_;
    Solver solver_;
    std::int64_t most_tries_ = 100;
    std::optional<std::pair<Rows, std::int64_t>> best_;  ///< With its steps.
    std::optional<std::int64_t> nearest_;
};

}  // namespace

Rows maze_with_steps(const RowSource& source, StepRange range, const Limits& limits, Random& random) {
    if (range.least > range.most) throw Error("the range of steps is empty");
    return StepClimber(source, range, limits, random).climb();
}

}  // namespace keymaze::contest
