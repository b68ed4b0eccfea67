#pragma once

#include "minigrid/bound.hpp"
#include "search/a_star.hpp"

namespace keymaze::minigrid {

/// The refinement level: how exactly a search models each thing. Every real plan is also a plan of the
/// relaxation. So if an optimal plan of the relaxation wins the real level, it is optimal there too
/// (decremental state-space relaxation).
struct Refinement {
    static constexpr int ignored = -1, infinite = 1 << 20;

    /// By thing. An object that is not a witness vanishes once it has been moved and the agent is more than
    /// this many steps from it. An `ignored` object vanishes at once, and an `ignored` lock needs no key.
    std::vector<int> radii;
    /// If set, the real level is searched: no witness is chosen, nothing is pruned and there is no bound.
    bool is_plain = false;
    /// By thing, as proved by `things_out_of_reach`. Such a door stays locked, and such a key is never a
    /// witness.
    std::vector<bool> is_out_of_reach{};
};

/// The relaxed level, as a state space for `AStar`. Its first moves choose the witnesses, at no cost.
class Relaxation {
public:
    /// A real action, or nothing for a move that chooses a witness.
    using Action = std::optional<minigrid::Action>;

    Relaxation(const World& world, Bound& bound, const Refinement& refinement, const Config& config,
               Pose pose, Watchdog& watchdog);

    std::vector<std::uint64_t> first_state() const { return {first_}; }
    static std::int64_t estimate(std::span<const std::uint64_t>) { return 0; }
    void expand(const Expansion& from, AStar<Relaxation>& search);

private:
    struct Note {
        Bound::Estimate estimate;
        bool has_dropped_objects;  ///< Whether a dropped object may vanish when the agent moves.
    };

    std::vector<Id> candidates(std::size_t role) const;
    bool is_of_use(minigrid::Action action, Pose pose, bool is_first) const;
    /// Both ask about `next_`: whether all its witnesses are chosen, and whether a thing is a witness or
    /// contains one.
    bool is_chosen() const;
    bool is_needed(Id thing) const;
    /// Removes from `next_` whatever no longer matters, so that equivalent states become equal. Returns
    /// whether a dropped object remains that may vanish later.
    bool canonicalise(Pose pose);
    StateId number_next(bool has_dropped_objects);
    void reach(Action action, StateId config, Pose pose, std::int64_t cost, AStar<Relaxation>& search);

    const World& world_;
    Bound& bound_;
    const Refinement& refinement_;
    Watchdog& watchdog_;
    Config now_, next_;
    ConfigTable<Note> configs_;
    std::uint64_t first_;
};

}  // namespace keymaze::minigrid
