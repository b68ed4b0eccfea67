#pragma once

#include <cstdint>

namespace keymaze {

/// Each reduction, short cut, pruning rule and bound. None may change an answer, and a test turns each off
/// alone to show that. docs/algorithms.md describes them.
enum class Technique : std::uint8_t {
    // Reductions.
    idle_scripts,
    scripts_to_edges,
    drop_irrelevant,
    drop_unreachable,
    promote_flags,
    saturate_counters,
    shadow_flags,
    // Ways to search.
    one_key_kernels,
    presolve,
    dense_search,
    layered_search,
    close_layers,
    gates_by_layer,
    glide_table,
    state_space_relaxation,
    grid_contraction,
    macro_moves,
    beam_search,
    plan_by_doors,
    plan_by_tour,
    tour_parity,
    stops_on_the_way,
    // Crates.
    sokoban_solver,
    meeting_search,
    dead_cells,
    frozen_crates,
    matching_bound,
    walks_to_pushes,
    decoupled_search,
    postponed_visits,
    // Pruning on a graph.
    bypassed_doors,
    forced_pairs,
    dominated_doors,
    unavoidable_doors,
    useless_keys,
    surplus_keys,
    walkers_in_turn,
    shared_floods,
    cached_walks,
    // Lower bounds.
    exit_bound,
    crossing_bound,
    spanning_bound,
    landmark_bound,
    // Verification.
    door_search,
    regions_of_places,
    hall_condition,
    exhausted_flags,
    self_paying_doors,
    equivalent_doors,
    empty_doors,
    monotone_proof,
    decision_diagrams,
    passing_places,
    idle_nodes,
    relaxed_dead_ends,
    // Repairs and measures.
    lock_graphs,
    edits_at_the_proof,
    wall_distances,
    small_measures,
};

inline constexpr int technique_count = static_cast<int>(Technique::small_measures) + 1;

/// Which techniques a search may use, and which of them have made a difference.
class Techniques {
public:
    void turn_off(Technique technique) { off_ |= bit(technique); }
    bool is_on(Technique technique) const { return !(off_ & bit(technique)); }
    /// To be asked at the moment at which a technique would make a difference. False if it is turned off.
    bool fires(Technique technique) {
        fired_ |= bit(technique) & ~off_;
        return is_on(technique);
    }
    bool has_fired(Technique technique) const { return fired_ & bit(technique); }

private:
    static constexpr std::uint64_t bit(Technique technique) {
        return std::uint64_t{1} << static_cast<int>(technique);
    }

    static_assert(technique_count <= 64);
    std::uint64_t off_ = 0, fired_ = 0;
};

}  // namespace keymaze
