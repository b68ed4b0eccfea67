#include "judge/verifier.hpp"

#include <ranges>
#include "base/strings.hpp"
#include "keymaze/replay.hpp"
#include "text/sokoban.hpp"

namespace keymaze::contest {
namespace {

struct Claim {
    std::optional<std::int64_t> steps{};
    std::string_view route{};
};

/// Replaces each run of spaces and line ends by one space, and trims both ends.
std::string squeezed(std::string_view text) {
    std::string line;
    for (bool after_gap = false; const char letter : text) {
        const bool is_gap = letter == ' ' || letter == '\t' || letter == '\n';
        if (after_gap && !is_gap && !line.empty()) line += ' ';
        if (!is_gap) line += letter;
        after_gap = is_gap;
    }
    return line;
}

std::int64_t lines_with_words(std::string_view text) {
    return std::ranges::count_if(std::views::split(text, '\n'),
                                 [](auto line) { return !squeezed({line.begin(), line.end()}).empty(); });
}

/// Parses a line as an answer to the case. Returns nothing if it has neither of the problem's wordings.
std::optional<Claim> parse_claim(std::string_view line, const Case& which, const Solution& truth) {
    const auto worded = [&](std::optional<std::int64_t> steps) {
        return squeezed(answer_line(which, {steps ? Status::solved : Status::unsolvable, steps}));
    };
    Numbers numbers;
    std::string_view rest = line;
    wording_of(which).solved.take(rest, numbers);
    // Some wordings, such as "Yes", do not include the steps.
    const std::int64_t steps = numbers[Slot::steps].value_or(truth.steps.value_or(truth.lower_bound));
    const std::string answer = worded(steps);
    if (steps >= 0 && is_solved_in_time(which, {Status::solved, steps})) {
        if (line == answer) return Claim{steps};
        if (line.starts_with(answer + ' ')) return Claim{steps, line.substr(answer.size() + 1)};
    }
    return line == worded({}) ? std::optional(Claim{}) : std::nullopt;
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 60;
    return concat('\'', text.substr(0, longest), text.size() > longest ? "...'" : "'");
}

std::optional<std::string> route_fault(const Case& which, const Claim& claim) {
    std::string route(claim.route);
    if (wording_of(which).writes_lurd) {
        try {
            route = without_run_lengths(route);
        } catch (const Error& error) {
            return "in the route, " + error.cause();
        }
        for (char& letter : route)
            letter = static_cast<char>(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
    }
    const Replay walk = replay(which.maze, route);
    const bool counts_pushes = which.maze.data().count == Count::pushes;
    const std::int64_t steps = counts_pushes ? walk.pushes : walk.cost;
    if (walk.fault) return concat("step ", walk.moves + 1, " of the route is wrong: ", *walk.fault);
    if (!walk.finished) return concat("the route ends after step ", walk.moves, ", before the goal is met");
    if (steps != claim.steps)
        return concat(
            "the route has ",
            counts_pushes ? concat(steps, steps == 1 ? " push" : " pushes") : counted(steps, "step"),
            ", but the answer says ", *claim.steps);
    return {};
}

bool may_be_right(const Claim& claim, const Case& which, const Solution& truth) {
    if (truth.status != Status::limit)
        return claim.steps == (is_solved_in_time(which, truth) ? truth.steps : std::nullopt);
    if (!claim.steps) return !is_solved_in_time(which, {Status::solved, truth.best_steps});
    return claim.steps >= truth.lower_bound && claim.steps <= truth.best_steps.value_or(*claim.steps);
}

}  // namespace

Verifier::Verifier(std::string file, std::string_view output) : file_(std::move(file)), rest_(output) {
    if (rest_.starts_with("\xef\xbb\xbf")) rest_.remove_prefix(3);
}

std::string Verifier::next_line() {
    for (;;) {
        const std::size_t end = std::min(rest_.find_first_of("\r\n"), rest_.size());
        const std::string line = squeezed(rest_.substr(0, end));
        rest_.remove_prefix(end);
        if (!line.empty() || rest_.empty()) return line;
        rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
        ++line_;
    }
}

std::optional<Error> Verifier::judge(const Case& which, const Solution& truth) {
    const std::string right = answer_line(which, truth);
    std::string line;
    for (std::int64_t i =
             lines_with_words(truth.status == Status::limit ? wording_of(which).solved.filled({}) : right);
         i > 0; --i)
        line = squeezed(concat(line, ' ', next_line()));
    ++mazes_;
    if (truth.status != Status::limit && line == squeezed(right)) return {};
    const auto fault = [&](const std::string& cause) {
        return Error({file_, line_, 1}, concat("maze ", mazes_, ": ", cause));
    };
    const std::optional<Claim> claim = parse_claim(line, which, truth);
    if (!claim || !may_be_right(*claim, which, truth)) {
        const std::string expected =
            truth.status == Status::limit ? "another answer" : excerpt(squeezed(right));
        std::string cause = concat("expected ", expected, ", but ",
                                   line.empty() ? "there is no answer" : "got " + excerpt(line));
        if (claim && !claim->route.empty())
            cause +=
                concat("; ", route_fault(which, *claim).value_or("the route is legal, but not the shortest"));
        return fault(cause);
    }
    if (claim->route.empty()) return {};
    const std::optional<std::string> cause = route_fault(which, *claim);
    return cause ? std::optional(fault(*cause)) : std::nullopt;
}

std::optional<Error> Verifier::finish() {
    const std::string line = next_line();
    if (line.empty()) return {};
    return Error({file_, line_, 1}, concat("the input has ", counted(mazes_, "maze"),
                                           ", but the output goes on with ", excerpt(line)));
}

}  // namespace keymaze::contest
