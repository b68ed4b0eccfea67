#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "task/edge.hpp"

namespace keymaze {

/// The crates of a task, with its targets and plates. A task that has any of these is searched as one with
/// scripts is.
struct Crates {
    static constexpr std::uint32_t any_kind = ~0U;

    struct Piece {
        VariableId cell;  ///< Holds its cell, or 0 once it is gone.
        std::uint32_t kind;
        bool slides;
        std::uint32_t drawn_at;

        bool is_like(const Piece& other) const { return kind == other.kind && slides == other.slides; }
    };
    struct Spot {
        std::uint32_t cell;
        std::uint32_t number;  ///< A target's kind, or a plate's circuit.
    };
    /// A cell whose thing stops a crate, unless its script says otherwise.
    struct Barrier {
        std::uint32_t cell;
        std::optional<Guard> lifted;  ///< While this holds, a crate passes.
    };
    /// A variable that follows the plates of a circuit. It is 1 while `needs` of them are held or, if that is
    /// 0, their count.
    struct Gauge {
        VariableId variable;
        std::uint32_t circuit, needs;
    };

    /// Like crates stand together, and a state keeps their cells in order, so it does not tell them apart.
    std::vector<Piece> pieces;
    std::vector<Spot> targets;  ///< Empty unless the goal asks about crates.
    std::vector<Spot> plates;
    std::vector<Barrier> barriers;  ///< In reading order.
    std::vector<Gauge> gauges;
    /// If the goal asks about crates, this is 1 while each target holds one or, with `must_all_go`, while all
    /// are gone.
    std::optional<VariableId> placed;
    bool must_all_go = false;
    int strength = 1;
    bool counts_pushes = false;

    bool is_empty() const { return pieces.empty() && gauges.empty() && !placed; }
    const Barrier* barrier_at(Index cell) const {
        const auto found = std::ranges::lower_bound(barriers, cell, {}, &Barrier::cell);
        return found != barriers.end() && found->cell == cell ? &*found : nullptr;
    }
};

}  // namespace keymaze
