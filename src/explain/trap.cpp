#include "explain/crates.hpp"
#include "explain/findings.hpp"
#include "explain/own_rules.hpp"
#include "replay/playthrough.hpp"

namespace keymaze {
namespace {

struct Cause {
    std::string words;
    Cell cell;
    bool is_spending = false;
};

/// The first thing about a move that cannot simply be undone.
Cause cause_of(const Rules& rules, const Playthrough& game) {
    const std::span<const Step> steps = game.last_move();
    const MazeData& maze = rules.maze;
    const auto at = [&](std::string_view noun, Cell cell) {
        return Cause{concat(noun, " at ", describe(maze.place(cell))), cell};
    };
    const auto thing = [&](std::string_view verb, Cell cell) {
        return Cause{concat(verb, describe(maze, *maze.feature_at(cell))), cell};
    };
    const auto tread = [&](Cell cell) { return maze.tread(maze.open.index(cell)); };

    const Step &first = steps.front(), &last = steps.back();
    if (game.has_just_pushed()) {
        const Finding push = describe_push(maze, game);
        return {push.message, push.cells[0]};
    }
    if (!game.last_crate_moves().empty())
        return {concat(describe_cell(maze, last.to), " puts the crates back"), last.to};
    if (last.motion != Step::Motion::press && tread(last.to).is_pit())
        return at("a fall into the pit", last.to);
    for (const Step& step : steps) {
        if (step.event == Step::Event::pressed_switch) return thing("", step.to);
        if (step.event != Step::Event::opened_door) continue;
        const Feature& lock = *maze.feature_at(step.to);
        const int needs = maze.behaviour(lock).needs;
        if (rules.uses_up_keys(lock))
            return {
                concat("a player who spends ", needs == 1 ? "a key" : "keys", " on ", describe(maze, lock)),
                step.to, true};
    }
    for (const Step& step : steps) {
        const std::vector<RuleStage>* chain =
            step.motion == Step::Motion::jump || step.motion == Step::Motion::wait ? nullptr
                                                                                   : maze.chain_at(step.to);
        if (chain != nullptr && chain->front().source.effects)
            return {concat(describe_cell(maze, step.to), " does ", *chain->front().source.effects), step.to};
        if (const RuleStage* rule = game.new_rule_after(step))
            return {concat(describe_cell(maze, step.to), " becomes ", rule->name), step.to};
    }
    if (maze.own && maze.own->may_overflow(maze.own->each_move))
        return {concat(counted(game.moves(), "move"), " with each_move = \"", maze.own->settings.each_move,
                       "\", ending at ", describe(maze.place(last.to))),
                last.to};
    if (last.motion == Step::Motion::wait) return at("a wait", last.to);
    if (last.motion == Step::Motion::jump) return thing("", last.from);
    if (last.motion == Step::Motion::slide)
        return {concat("the slide from ", describe(maze.place(first.from)), " to ",
                       describe(maze.place(last.to))),
                first.from};
    const Direction back = direction_between(first.to, first.from);
    if (!tread(first.from).may_enter(back)) return at("the ledge", first.from);
    if (!tread(first.to).may_leave(back)) return at("the ledge", first.to);
    for (const Cell cell : {first.to, first.from}) {
        if (tread(cell).crumbles()) return at("the crumbling floor", cell);
    }
    if (const Feature* left = maze.feature_at(first.from); left != nullptr && !rules.purpose(*left).starts)
        return thing("leaving ", first.from);
    if (first.event != Step::Event::none) return thing("", first.to);
    if (const RuleStage* rule = game.new_rule_at(first.from))
        return {concat("leaving ", describe_cell(maze, first.from), ", which has become ", rule->name),
                first.from};
    if (maze.chain_at(first.from) != nullptr)
        return {"leaving " + describe_cell(maze, first.from), first.from};
    return at(tread(first.from).is_slippery() ? "leaving the ice" : "leaving the cell", first.from);
}

/// The keys and switches that were within reach at first, are out of reach now, and would open something that
/// is shut. If there are none, it is the exits that have gone out of reach.
Features missed(const Rules& rules, const Playthrough& game, const RelaxedReach& before,
                const RelaxedReach& after) {
    const BitGrid& open = rules.maze.open;
    KindSet kinds = rules.wanted_whole;
    for_each_bit(rules.wanted, [&](int kind) { kinds |= KindSet{!game.has_picked_up(kind)} << kind; });
    std::vector<bool> circuits(rules.links().circuit_names.size());
    for (const Node* node : after.barriers()) {
        const Feature* barrier = rules.maze.feature_at(open.cell(node->cell));
        if (barrier == nullptr) continue;
        kinds |= rules.purpose(*barrier).lock;
        if (rules.has_gate(*barrier)) circuits[rules.links().circuits_of(*barrier)[0]] = true;
    }

    const auto is_lost = [&](const Feature& one) {
        return before.enters(open.index(one.cell)) && !after.enters(open.index(one.cell));
    };
    const Features openers = features_where(rules, [&](const Feature& one, Purpose purpose) {
        const bool works_a_barrier =
            purpose.switches && std::ranges::any_of(rules.links().circuits_of(one),
                                                    [&](auto circuit) { return circuits[circuit]; });
        return (works_a_barrier || ((purpose.gives & kinds) && !game.is_done(one))) && is_lost(one);
    });
    return !openers.empty() ? openers : features_where(rules, [&](const Feature& one, Purpose purpose) {
        return purpose.ends && is_lost(one);
    });
}

}  // namespace

Finding explain_trap(const Rules& rules, const Task& task, const RelaxedReach& reach,
                     const std::string& route) {
    Playthrough game(rules);
    game.play(route, [](const Step&) {});
    const Cause cause = cause_of(rules, game);
    if (cause.is_spending)
        return {
            "soft-lock", Severity::error, cause.words + " can be left with no way to finish", {cause.cell}};

    const Limits no_limits;
    Watchdog watchdog(no_limits);
    const PackedState state = task.state_after(route);
    const RelaxedReach after(task, state, watchdog);
    std::optional<Finding> unmet =
        game.has_just_pushed() && !after.can_win() ? lost_by_crates(rules, task, game, state) : std::nullopt;
    if (!unmet && !after.can_win()) unmet = lost_condition(rules.maze, task, game, reach, after);
    if (!unmet && game.has_just_pushed() && after.can_win())
        unmet = lost_by_the_crate(rules.maze, task, game);
    if (unmet) {
        unmet->cells.insert(unmet->cells.begin(), cause.cell);
        return {"soft-lock", Severity::error, concat("after ", cause.words, ", ", unmet->message),
                unmet->cells};
    }
    const Features lost = after.can_win() ? Features() : missed(rules, game, reach, after);
    Finding finding{"soft-lock", Severity::error,
                    concat("after ", cause.words, ", ",
                           lost.empty() ? "the level can no longer be finished"
                                        : describe(rules.maze, lost, "and") + " cannot be reached"),
                    cells_of(lost)};
    finding.cells.insert(finding.cells.begin(), cause.cell);
    return finding;
}

}  // namespace keymaze
