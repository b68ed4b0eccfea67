// The doubts that can be seen only in the finished maze.
#include "base/strings.hpp"
#include "editors/legend/vocabulary.hpp"
#include "editors/lint/doubts.hpp"
#include "mechanics/compile.hpp"
#include "task/relaxed_reach.hpp"

namespace keymaze::editor {
namespace {

/// Raises a doubt about an exit that cannot be reached. Exits that touch count as one wide exit, since a
/// route ends at the front row and never enters the back row.
void doubt_exits(MazeData& maze) {
    const Rules rules(maze);
    if (!rules.ends_at_exit || rules.census.exits < 2) return;
    const Task task = compile(rules);
    const Limits no_limits;
    Watchdog watchdog(no_limits);
    const RelaxedReach reach(task, task.first_state(), watchdog);
    if (!reach.can_win()) return;
    std::set<Cell> unreached;
    std::vector<Cell> fresh;
    for (const Feature& feature : maze.features) {
        if (feature.role == Role::exit)
            reach.enters(maze.open.index(feature.cell)) ? fresh.push_back(feature.cell)
                                                        : void(unreached.insert(feature.cell));
    }
    while (!fresh.empty()) {
        const Cell cell = fresh.back();
        fresh.pop_back();
        for (const Direction way : maze.ways()) {
            if (unreached.erase(neighbour(cell, way)) > 0) fresh.push_back(neighbour(cell, way));
        }
    }
    if (unreached.empty()) return;
    maze.doubt(
        describe(maze, *maze.feature_at(*unreached.begin())) +
            R"( cannot be reached, though another exit can; open a way to it, or give it a rule with is = "decoration")",
        {unreached.begin(), unreached.end()});
}

void doubt_arrivals(MazeData& maze) {
    for (const Feature& portal : maze.features) {
        const std::optional<Cell> to = maze.behaviour(portal).to;
        const Feature* there = to ? maze.feature_at(*to) : nullptr;
        if (there == nullptr || there->role == Role::start || there->role == Role::portal ||
            there->role == Role::landing)
            continue;
        return maze.doubt(
            concat(describe(maze, portal), " leads onto ", describe(maze, *there),
                   ", which does nothing to one who arrives so; let it lead to the floor beside that"),
            {portal.cell, *to});
    }
}

/// A kind that has no key is dropped from `order`, and a lock that needs all keys of that kind stands open.
/// So a misspelt kind makes the level easier, and no other finding would reveal it.
void doubt_keyless_kinds(MazeData& maze, const std::vector<std::string>& order) {
    std::set<std::string> asked, stocked;
    for (const std::string& kind : order) asked.insert(lower_case(kind));
    for (const Feature& feature : maze.features) {
        if (!feature.kind || (feature.role != Role::key && maze.behaviour(feature).needs != Behaviour::all))
            continue;
        (feature.role == Role::key ? stocked : asked)
            .insert(lower_case(maze.kind_names[static_cast<int>(*feature.kind)]));
    }
    for (const std::string& kind : asked) {
        const auto near = std::ranges::find_if(stocked, [&](const std::string& other) {
            return !asked.contains(other) && is_close(kind, other);
        });
        if (!stocked.contains(kind) && near != stocked.end())
            maze.doubt(concat("the kind ", json_string(kind), " is asked for but has no key, while ",
                              json_string(*near), " has; spell them alike"));
    }
}

}  // namespace

void lint_maze(MazeData& maze, const LegendData& legend) {
    for (const std::string& doubt : legend.text.unread_variable_doubts)
        maze.doubt(doubt, {}, "unread-variable");
    doubt_exits(maze);
    doubt_arrivals(maze);
    doubt_keyless_kinds(maze, legend.text.settings.order);
}

}  // namespace keymaze::editor
