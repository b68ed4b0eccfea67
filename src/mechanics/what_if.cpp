#include "mechanics/what_if.hpp"

#include <map>
#include <utility>

namespace keymaze {
namespace {

using Sort = Constraint::Sort;

void change_ground(MazeData& maze, std::span<const Cell> cells, const Ground& ground) {
    const Tread::Patch patch(ground);
    maze.treads.resize(maze.open.end());
    for (const Cell cell : cells)
        maze.treads[maze.open.index(cell)] = maze.treads[maze.open.index(cell)].with(patch);
}

void change_things(MazeData& maze, std::span<const Cell> cells, const auto& change) {
    for (const Cell cell : cells)
        change(*std::ranges::lower_bound(maze.features, cell, reads_before, &Feature::cell));
}

void change_behaviours(MazeData& maze, std::span<const Cell> cells, const auto& change) {
    std::map<std::uint32_t, std::uint32_t> new_numbers;  // By the old.
    change_things(maze, cells, [&](Feature& feature) {
        const auto [known, is_new] = new_numbers.try_emplace(maze.behaviour_number(feature));
        if (is_new) {
            Behaviour behaviour = maze.behaviour(feature);
            change(behaviour);
            known->second = maze.add_behaviour(std::move(behaviour));
        }
        maze.set_behaviour(feature.object, known->second);
    });
}

void change_scripts(MazeData& maze, std::span<const Cell> cells, const auto& change) {
    if (!maze.own) return;
    OwnRules& own = *maze.own;
    std::map<std::uint32_t, std::uint32_t> new_numbers;  // By the old.
    for (const Cell cell : cells) {
        const auto use = std::ranges::lower_bound(own.cells, maze.open.index(cell), {}, &OwnRules::Use::cell);
        if (use == own.cells.end() || use->cell != maze.open.index(cell)) continue;
        const auto [known, is_new] = new_numbers.try_emplace(use->script, own.scripts.size());
        if (is_new) change(own.scripts.emplace_back(Script(own.scripts[use->script])));
        use->script = known->second;
    }
}

void remove(MazeData& maze, const Constraint& constraint) {
    const auto& [sort, cells] = constraint;
    const auto drop = [&](auto field) {
        change_scripts(maze, constraint.cells, [&](Script& script) { (script.*field).reset(); });
    };
    switch (sort) {
        case Sort::crates:
            return void(std::erase_if(maze.crates, [&](const Crate& one) {
                return std::ranges::binary_search(constraint.cells, one.cell, reads_before);
            }));
        case Sort::conditions: return drop(&Script::condition);
        case Sort::deadly: return drop(&Script::deadly);
        case Sort::ranges: return drop(&Script::effects);
        case Sort::each_move: return maze.own->settings.each_move.clear();
        case Sort::becomings: return drop(&Script::becomes);
        case Sort::belts: return drop(&Script::sends);
        case Sort::gates:
            change_behaviours(maze, cells, [](Behaviour& one) { one.targets.clear(); });
            return change_things(maze, cells, [](Feature& gate) {
                if (gate.role == Role::gate) gate.role = Role::floor;
            });
        case Sort::locks:
            return change_things(maze, cells, [](Feature& lock) {
                lock.kind.reset();
                if (lock.role == Role::door) lock.role = Role::floor;
            });
        case Sort::order: return maze.order.clear();
        case Sort::one_way:
            for (const Cell cell : cells)
                maze.treads[maze.open.index(cell)] = maze.treads[maze.open.index(cell)].without_ledges();
            return;
        case Sort::crumbling: return change_ground(maze, cells, {.crumbles = false});
        case Sort::ice: drop(&Script::slippery); return change_ground(maze, cells, {.slippery = false});
        case Sort::forced_portals:
            drop(&Script::becomes);
            return change_behaviours(maze, cells, [](Behaviour& one) { one.forced = false; });
        case Sort::shut_exits:
            return change_behaviours(maze, cells, [](Behaviour& one) { one.passable = true; });
    }
}

MazeData tidied(MazeData maze) {
    std::erase_if(maze.features, [](const Feature& feature) { return feature.role == Role::floor; });
    maze.settle_ground();
    parse_own_rules(maze);
    return maze;
}

using CellsByGroup = std::map<std::pair<Sort, std::string_view>, std::vector<Cell>>;

void note_scripts(const MazeData& maze, CellsByGroup& cells) {
    const OwnRules& own = *maze.own;
    std::vector<bool> may_overflow;
    may_overflow.reserve(own.chains.size());
    for (const std::vector<RuleStage>& chain : own.chains)
        may_overflow.push_back(own.may_overflow(chain[0].script.effects));
    for (const OwnRules::Use use : own.cells) {
        const Script& script = own.scripts[use.script];
        const auto note = [&](const std::optional<std::string>& text, Sort sort) {
            if (text)
                cells[{sort, sort == Sort::belts || sort == Sort::ice ? "" : std::string_view(*text)}]
                    .push_back(maze.open.cell(use.cell));
        };
        note(script.condition, Sort::conditions);
        note(script.deadly, Sort::deadly);
        if (may_overflow[use.script]) note(script.effects, Sort::ranges);
        if (maze.open.test(use.cell)) note(script.becomes, Sort::becomings);
        note(script.sends, Sort::belts);
        note(script.slippery, Sort::ice);
    }
    if (own.may_overflow(own.each_move)) cells[{Sort::each_move, ""}];
}

}  // namespace

std::vector<Constraint> constraints_of(const Rules& rules) {
    const MazeData& maze = rules.maze;
    CellsByGroup cells;
    for (const Feature& feature : maze.features) {
        const Purpose purpose = rules.purpose(feature);
        const Behaviour& behaviour = maze.behaviour(feature);
        const auto note_if = [&](bool is_so, Sort sort, std::string_view group = {}) {
            if (is_so) cells[{sort, group}].push_back(feature.cell);
        };
        if (purpose.lock != 0) note_if(true, Sort::locks, maze.kind_names[static_cast<int>(*feature.kind)]);
        if (purpose.is_gate) note_if(true, Sort::gates, gate_kind(feature.role, behaviour));
        note_if(purpose.gives != 0 && std::ranges::count(maze.order, feature.kind) > 0, Sort::order);
        note_if(purpose.transports && behaviour.forced, Sort::forced_portals);
        note_if(purpose.ends && purpose.needs() != 0 && behaviour.passable != true, Sort::shut_exits);
    }
    for (BitGrid::Index index = 0; index < maze.treads.size(); ++index) {
        const Tread tread = maze.treads[index];
        if (tread.has_ledge()) cells[{Sort::one_way, ""}].push_back(maze.open.cell(index));
        if (tread.crumbles()) cells[{Sort::crumbling, ""}].push_back(maze.open.cell(index));
        if (tread.is_slippery()) cells[{Sort::ice, ""}].push_back(maze.open.cell(index));
    }
    for (const Crate& crate :
         std::span(maze.crates).first(asks_for_crates(maze.goal) ? 0 : maze.crates.size()))
        cells[{Sort::crates, ""}].push_back(crate.cell);
    if (maze.own) note_scripts(maze, cells);
    std::vector<Constraint> constraints;
    constraints.reserve(cells.size());
    for (auto& [group, some] : cells) {
        if (group.first == Sort::ice) std::ranges::sort(some, reads_before);
        constraints.push_back({group.first, std::move(some)});
    }
    return constraints;
}

MazeData without(MazeData maze, std::span<const Constraint* const> constraints) {
    for (const Constraint* constraint : constraints) remove(maze, *constraint);
    return tidied(std::move(maze));
}

MazeData frozen(const Rules& rules, bool is_all_open) {
    MazeData maze = rules.maze;
    maze.goal = Goal::exit;
    maze.count = Count::moves;
    for (const Crate& crate : std::exchange(maze.crates, {})) {
        if (!is_all_open) change_ground(maze, {&crate.cell, 1}, {.enter = ""});
    }
    for (Feature& feature : maze.features) {
        const Purpose purpose = rules.purpose(feature);
        const Behaviour& behaviour = maze.behaviour(feature);
        const bool is_barred = purpose.is_gate && !behaviour.open,
                   is_shut = !is_all_open && (is_barred || purpose.needs() != 0);
        if (is_shut && (is_barred || behaviour.passable != true)) maze.open.reset(feature.cell);
        if (purpose.ends && !is_shut && !behaviour.at_rest)
            change_ground(maze, {&feature.cell, 1}, {.leave = ""});
        const bool stays = purpose.starts || purpose.transports || feature.role == Role::landing;
        feature = {feature.cell, stays ? feature.role : Role::floor, {}, feature.object};
    }
    for (Behaviour& behaviour : maze.behaviours) {
        behaviour.targets.clear();
        behaviour.does = Action::toggle;
    }
    if (maze.own) {
        maze.own->settings.each_move.clear();
        maze.own->settings.wait = false;
        for (Script& script : maze.own->scripts) {
            script.effects = script.becomes = std::nullopt;
            if (is_all_open) script.condition.reset();
            if (is_all_open && script.deadly != "true") script.deadly.reset();
        }
    }
    const Tread::Patch firm(Ground{.crumbles = false});
    for (Tread& tread : maze.treads) tread = tread.with(firm);
    return tidied(std::move(maze));
}

}  // namespace keymaze
