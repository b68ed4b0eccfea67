// The constants that decide which search is tried, and for how long. They were found by measuring. No answer
// depends on any of them, only the time that it takes. Work is in the watchdog's units, of about a
// nanosecond.
#pragma once

#include <algorithm>
#include <cstdint>

namespace keymaze::tuning {

// Turning scripts into edges.

/// A script is left as it is if one cell would need more edges than this, or all of them more work.
inline constexpr std::size_t most_script_cases = 64;
inline constexpr std::int64_t work_to_split_scripts = 20'000'000;

// Choosing a search.

/// With no more flags than this, a copy of the grid for each set of them costs less than a graph.
inline constexpr int few_flags = 3;
/// A grid of at least this many cells, with at least this many that are not plain floor, keys or doors, gets
/// a dense search before it is reduced. The reduction would take a good part of the time, and seldom help.
inline constexpr std::uint64_t large_grid = 1 << 16, many_odd_cells = 8;
/// A presolve is tried on a grid of at least so many cells, if an exit is near or the grid is crowded.
inline constexpr std::uint64_t least_presolved_cells = 400, crowded_cells = 4096, crowded_nodes = 31;
/// A presolve takes as many cells as the grid has, or up to this many on a crowded grid.
inline constexpr std::uint64_t presolved_cells = 1 << 16;
/// A dense search may always have this many layers, and has more only up to this much memory.
inline constexpr std::uint64_t free_layers = 16, most_layer_bytes = 256 << 20;
/// A layered search gives way to one of single states if, past the first cells, it has so many for each that
/// it has taken.
inline constexpr std::uint64_t free_layer_cells = 1 << 22, cells_a_taken_cell = 64;

// Building a graph.

/// With so many cells and nodes, a greedy route is found before the graph is built.
inline constexpr std::uint64_t least_cells_for_greed = 1 << 19, least_nodes_for_greed = 1000,
                               greedy_work_a_cell = 30;

/// Past either of these, macro-moves give way to a graph of all the cells.
inline constexpr std::uint64_t most_flooded_cells = 1 << 28, most_macro_arcs = 1 << 23;

/// On a grid of at least so many cells, once the floods for macro-moves have taken as long as
/// `floods_to_sample` floods of the whole grid, and `floods_to_postpone` more are foreseen, a graph of all
/// the cells is tried first. The trial gets a part of the work that it may save.
inline constexpr std::uint64_t least_cells_for_a_trial = 1 << 13, floods_to_sample = 2,
                               floods_to_postpone = 24, trial_work_a_cell = 8;

// Searching a graph.

/// The states after which a search counts as long, and earns the bounds that are expensive to set up.
inline constexpr std::uint64_t short_search = 128;
/// What a beam search may spend for each state of A*, where states can form cycles.
inline constexpr std::uint64_t beam_work_a_state = 4000;
/// Past this average, the walks from a key are too many to keep.
inline constexpr std::size_t most_walks_a_vertex = 24;

// Tours.

/// A long search is tried as a tour if it has so many required stops. Where doors put those in an order, the
/// tour seldom settles it, so the search must first have taken `work_before_an_ordered_tour`.
inline constexpr std::uint32_t fewest_tour_stops = 14, most_tour_stops = 1000, most_optional_stops = 5;
inline constexpr std::uint64_t work_before_an_ordered_tour = 30'000'000, work_for_a_loose_tour = 200'000'000;
constexpr std::size_t kicks_for_a_tour(std::size_t stops) {
    return std::min<std::size_t>(stops * stops / 8, 4000);
}
constexpr std::uint64_t work_to_follow_a_tour(std::uint64_t stops, std::uint64_t arcs) {
    return 20'000'000 + stops * (100 * arcs + 40 * stops * stops);
}

// Verifying and explaining.

/// Decision diagrams are not tried past these. Their operations recurse once for each level.
inline constexpr std::size_t most_diagram_levels = 1500;
inline constexpr std::int64_t most_diagram_values = 1024;

/// What is spent on making a trap smaller or shorter, once it is known that there is one.
inline constexpr std::uint64_t work_for_the_smallest_trap = 20'000'000, work_against_detours = 60'000'000;
inline constexpr std::size_t traps_to_compare = 16;
constexpr std::uint64_t work_for_the_cheapest_trap(std::uint64_t cells) { return 10'000'000 + 500 * cells; }
constexpr std::uint64_t work_to_judge_a_state(std::uint64_t cells) { return 5'000'000 + 500 * cells; }
/// A search for a shortage tries each set of the spent flags, so it is for no more of them than this.
inline constexpr int most_scarce_flags = 6;

/// The work of the first turn, where decision diagrams take turns with a search of single states.
constexpr std::uint64_t first_turn(std::uint64_t cells) { return 2'000'000 + 200 * cells; }

/// What a search is worth that only shortens a proof or words a finding.
constexpr std::uint64_t work_for_a_side_question(std::uint64_t cells) { return 50'000'000 + 200 * cells; }

/// A search with crates walks from one push to the next in one action, unless more than this many cells and
/// more than one in 16 end a walk.
inline constexpr std::uint64_t few_special_cells = 64;
/// The work that a search of whole states gets before the rooms of crates are searched apart.
inline constexpr std::uint64_t work_before_decoupling = 4'000'000;
/// A zone grows by at most so many cells to become a room with one way in. It takes in other zones only while
/// it has few crates, since their layouts multiply.
inline constexpr std::size_t cells_round_a_zone = 64, crates_in_joined_zones = 4;
/// The first turn of the meeting search on a Sokoban level, after which the other searches are set up.
inline constexpr std::uint64_t first_sokoban_turn = 60'000'000;
/// The work for each quick way to find a trap among crates.
inline constexpr std::uint64_t work_for_a_crate_trap = 300'000'000;

/// Past this many, the scripted cells of a task with a clock are taken to be within reach.
inline constexpr std::size_t few_scripted_cells = 64;

/// A repair that is not yet proved least is sought for this long, so that there is one to show at a limit.
inline constexpr std::uint64_t work_for_a_larger_repair = 100'000'000;
/// Once a least repair is known, the search for one that is preferred to it gets this much.
inline constexpr std::uint64_t work_for_a_better_repair = 100'000'000;
/// For each of the measures `reachable` and `walls_to_open`.
inline constexpr std::uint64_t work_for_a_measure = 3'000'000'000;

}  // namespace keymaze::tuning
