#pragma once

#include <cstdint>
#include <initializer_list>

#include "level/tread.hpp"

namespace keymaze {

/// Something that is proved of a maze. Each specialist, bound and pruning rule names those that it needs.
enum class Trait : std::uint8_t {
    unit_cost,   ///< Every move costs 1.
    on_grid,     ///< Every move ends in a cell beside the one that it leaves.
    reversible,  ///< Every move can be walked back, unless it ends the route.
    /// Nothing changes but the keys in hand and the doors that are open. Entering a key picks it up, one key
    /// opens a lock, and the goal asks for at most one key of a kind. So a key never harms.
    plain_locks,
    kept_keys,  ///< No lock uses up a key.
    one_kind,   ///< Keys and locks are of one kind at most.
    one_walker,
    exit_goal,  ///< The goal asks for an exit, and for nothing else.
    no_slides,  ///< A move enters one cell at most.
    /// No move takes away a way that was open, but by where it leaves its walker and the keys that it spends.
    nothing_shuts,
    few_kinds,   ///< So few that a copy of the grid for each set of them is cheap.
    few_things,  ///< So few that a flood from each is cheap, and no walk between two costs 2^32.
    /// An exit is so near the start, or the things so close together, that a plain search may end before a
    /// graph is built.
    worth_a_glance,
};

class Traits {
public:
    constexpr Traits(std::initializer_list<Trait> each = {}) {
        for (const Trait trait : each) bits_ |= 1U << static_cast<int>(trait);
    }
    static constexpr Traits all() { return Traits(~0U); }

    constexpr bool has(Traits needs) const { return (needs.bits_ & ~bits_) == 0; }
    constexpr Traits operator&(Traits other) const { return Traits(bits_ & other.bits_); }
    constexpr Traits operator|(Traits other) const { return Traits(bits_ | other.bits_); }
    constexpr Traits operator-(Traits other) const { return Traits(bits_ & ~other.bits_); }

private:
    explicit constexpr Traits(unsigned bits) : bits_(bits) {}

    unsigned bits_ = 0;
};

/// What grid kernels assume: a walk is a path over open cells, as long backwards as forwards.
inline constexpr Traits plain_steps{Trait::unit_cost, Trait::on_grid, Trait::reversible};

/// Walls, keys and doors, and nothing else.
inline constexpr Traits plain_maze = plain_steps | Traits{Trait::plain_locks};

/// The traits that are a matter of counting, which no role decides.
inline constexpr Traits counted_traits{Trait::kept_keys, Trait::one_kind, Trait::one_walker,
                                       Trait::exit_goal};

/// The traits that only say which solver will be quick.
inline constexpr Traits size_traits{Trait::few_kinds, Trait::few_things, Trait::worth_a_glance};

/// What is proved to hold in spite of a role. A new one keeps nothing until someone proves it.
constexpr Traits traits_kept_by(Role role) {
    constexpr Traits always = counted_traits | size_traits | Traits{Trait::no_slides};
    switch (role) {
        case Role::wall:
        case Role::floor:
        case Role::start:
        case Role::landing:
        case Role::exit:
        case Role::key:
        case Role::door: return always | plain_maze | Traits{Trait::nothing_shuts};
        case Role::portal: return always | Traits{Trait::plain_locks, Trait::nothing_shuts};
        case Role::switch_:
        case Role::gate: return always;
    }
    return {};
}

/// It names every field, so that a new one does not compile until it has been weighed here.
inline Traits traits_kept_by(const Behaviour& behaviour, bool keys_are_spent) {
    // Those that are passed over matter only with a role or a ground that has lost the traits already.
    const auto& [worth, needs, joined, passable, at_rest, does, solid, open, forced, jump_cost, link, targets,
                 to] = behaviour;
    const bool is_plain = (worth == 1 || !keys_are_spent) && needs == 1 && passable != true;
    if (!targets.empty()) return traits_kept_by(Role::gate);  // An exit or a portal may have a gate on it.
    return is_plain ? Traits::all() : Traits::all() - Traits{Trait::plain_locks};
}

inline Traits traits_kept_by(Tread tread) {
    Traits lost;
    if (tread.cost() > 1) lost = lost | Traits{Trait::unit_cost};
    if (tread.is_one_way()) lost = lost | Traits{Trait::reversible};
    // A door that has been opened no longer ends a slide.
    if (tread.is_slippery()) lost = lost | plain_maze | Traits{Trait::no_slides, Trait::nothing_shuts};
    if (tread.crumbles()) lost = lost | Traits{Trait::reversible, Trait::plain_locks, Trait::nothing_shuts};
    return Traits::all() - lost;
}

}  // namespace keymaze
