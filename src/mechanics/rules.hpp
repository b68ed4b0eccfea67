#pragma once

#include <array>
#include <optional>

#include "level/fields.hpp"
#include "level/links.hpp"

namespace keymaze {

/// What a feature is for, under the goal of its maze.
struct Purpose {
    KindSet gives = 0;   ///< The kind of its key.
    KindSet lock = 0;    ///< The kind of its lock.
    KindSet awaits = 0;  ///< The kinds that the goal wants collected before it opens.
    bool starts = false;
    bool ends = false;  ///< Entering it meets the goal.
    bool switches = false, is_gate = false, transports = false;

    KindSet needs() const { return lock | awaits; }
    /// It is locked, and can be walked through once it is open.
    bool is_door() const { return lock != 0 && !ends; }
    /// A walker cannot always walk through it.
    bool is_barrier() const { return lock != 0 || ends; }
};

/// A maze with its goal worked out. The mechanics, the replayer and the findings read a maze through this.
class Rules {
public:
    /// Linear in the features. The maze must outlive this.
    explicit Rules(const MazeData& its_maze);

    const MazeData& maze;
    Census census;

    /// If not, the goal is met by a crate or by the key that completes `wanted`, and exits are floor, or
    /// doors if locked.
    bool ends_at_exit = true;
    KindSet wanted = 0;        ///< The kinds that the goal asks for.
    KindSet wanted_whole = 0;  ///< Those kinds of which there are several keys, and the goal asks for all.

    /// Computed on the first call.
    const Links& links() const { return links_ ? *links_ : links_.emplace(maze); }
    bool has(Role role) const { return census.roles >> static_cast<int>(role) & 1; }

    Purpose purpose(const Feature& feature) const {
        switch (feature.role) {
            case Role::wall:
            case Role::floor:
            case Role::landing:
            case Role::crate:
            case Role::target: return {};
            case Role::switch_: return {.switches = true};
            case Role::gate: return {.is_gate = true};
            case Role::portal:
                return {.lock = bit_of(feature.kind), .is_gate = has_gate(feature), .transports = true};
            case Role::start: return {.starts = true, .switches = is_plate(maze.behaviour(feature))};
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
        return (purpose(feature).lock & maze.spent) && maze.behaviour(feature).needs != Behaviour::all;
    }
    /// This can be so only under `empty_goal`.
    bool is_won_at_once() const { return ends_with_keys() && wanted == 0; }
    bool ends_with_keys() const { return !ends_at_exit && maze.goal != Goal::crates; }
    /// For each kind, the kinds that `order` puts before it.
    std::array<KindSet, max_kinds> kinds_before() const;

private:
    mutable std::optional<Links> links_;
};

}  // namespace keymaze
