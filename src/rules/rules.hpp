#pragma once

#include "level/fields.hpp"
#include "level/maze_data.hpp"
#include "rules/traits.hpp"

namespace keymaze {

/// What a feature asks of a walker who enters it, and what it does.
struct Effect {
    KindSet gives = 0;   ///< The kind of its key.
    KindSet lock = 0;    ///< The kind of its lock.
    KindSet awaits = 0;  ///< The kinds that the goal wants collected first.
    bool starts = false;
    bool ends = false;  ///< Entering it meets the goal.
    bool switches = false, is_gate = false, transports = false;

    KindSet needs() const { return lock | awaits; }
    /// It is locked, and can be walked through once open.
    bool is_door() const { return lock != 0 && !ends; }
    /// A walker cannot always walk through it.
    bool is_barrier() const { return lock != 0 || ends; }
    bool is_idle() const { return gives == 0 && !starts && !is_barrier(); }
};

/// A maze, compiled: the only code that says what a role or a goal means. Solvers read a maze through this,
/// or play it through a `Game`.
class Rules {
public:
    /// Linear in the features. The maze must outlive this. Tests withhold traits, to force a solver.
    explicit Rules(const MazeData& its_maze, Traits trusted = Traits::all());

    const MazeData& maze;
    Census census;
    Traits traits;
    /// If not, the goal is met by the key that completes `wanted`, and exits are floor, or doors if locked.
    bool ends_at_exit = true;
    KindSet wanted = 0;        ///< The kinds that the goal asks for.
    KindSet wanted_whole = 0;  ///< Those of them of which it asks for several keys, and so for all.

    Effect effect(const Feature& feature) const {
        switch (feature.role) {
            case Role::wall:
            case Role::floor:
            case Role::landing: return {};
            case Role::switch_: return {.switches = true};
            case Role::gate: return {.is_gate = true};
            case Role::portal:
                return {.lock = bit_of(feature.kind), .is_gate = has_gate(feature), .transports = true};
            case Role::start: return {.starts = true};
            case Role::key: return {.gives = bit_of(feature.kind)};
            case Role::door: return {.lock = bit_of(feature.kind)};
            case Role::exit:
                return {.lock = bit_of(feature.kind),
                        .awaits = ends_at_exit ? wanted : 0,
                        .ends = ends_at_exit,
                        .is_gate = has_gate(feature)};
        }
        return {};
    }

    bool has_gate(const Feature& feature) const {
        return keymaze::has_gate(feature.role, maze.behaviour(feature));
    }
    bool uses_up_keys(const Feature& feature) const {
        return (effect(feature).lock & maze.spent) && maze.behaviour(feature).needs != Behaviour::all;
    }

    /// Only so under `empty_goal`.
    bool is_won_at_once() const { return !ends_at_exit && wanted == 0; }

    /// The kinds of which a lock uses up a key.
    KindSet spent() const { return census.locks & maze.spent; }
};

}  // namespace keymaze
