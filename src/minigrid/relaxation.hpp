#pragma once

#include "minigrid/bound.hpp"
#include "search/a_star.hpp"

namespace keymaze::minigrid {

/// How much of a level a search takes seriously. Every plan of the level is one of the easier game too, so if
/// the best plan of that wins the level, it is the best there (decremental state-space relaxation).
struct Refinement {
    static constexpr int ignored = -1, infinite = 1 << 20;

    /// By thing. An object that is no witness vanishes once it is out of its first place and the agent is
    /// more than this far from it. A `ghost` vanishes at once or, if it is a lock, needs no key.
    std::vector<int> radii;
    /// No witness is chosen, nothing is pruned and there is no bound: the level itself.
    bool is_plain = false;
    /// By thing, as `things_out_of_reach` proves it. Such a door stays locked, and such a key is no witness.
    std::vector<bool> is_out_of_reach{};
};

/// The easier game, as a space for `AStar`. It begins by choosing each witness, at no cost.
class Relaxation {
public:
    /// An action, or none for the choice of a witness.
    using Action = std::optional<minigrid::Action>;

    Relaxation(const World& world, Bound& bound, const Refinement& refinement, const Config& config,
               Pose pose, Watchdog& watchdog);

    std::vector<std::uint64_t> first_state() const { return {first_}; }
    static std::int64_t estimate(std::span<const std::uint64_t>) { return 0; }
    void expand(const Expansion& from, AStar<Relaxation>& search);

private:
    struct Note {
        Bound::Estimate estimate;
        bool has_dropped_objects;  ///< Something may vanish with a step.
    };

    std::vector<Id> candidates(std::size_t role) const;
    bool is_of_use(minigrid::Action action, Pose pose, bool is_first) const;
    /// Of `next_`: whether it has all its witnesses, and whether a thing is one or has one inside.
    bool is_chosen() const;
    bool is_needed(Id thing) const;
    /// Makes `next_` forget what no longer matters. True if it has litter.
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
