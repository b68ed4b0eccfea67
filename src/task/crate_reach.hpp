#pragma once

#include <map>

#include "task/task.hpp"

namespace keymaze {

/// Where crates could ever go, if no other crate were in the way, every door and gate were open, and a walker
/// could be wherever there is room to push. So what this does not reach, no crate does.
class CrateReach {
public:
    /// What the crates of a state can still do. Each number is a bound that no route can pass.
    struct Prospects {
        std::vector<Index> filled{};  ///< The cells that a crate might fill.
        std::vector<std::uint32_t>
            held{};  ///< By gauge: the plates of its circuit that crates might hold at once.
        std::size_t placed =
            0;  ///< The targets that might be covered at once, or else the crates that might go.
        bool may_place_all = false;
    };

    /// The task must outlive this, or else not be asked about any more.
    explicit CrateReach(const Task& task);

    /// The cells that a crate can be in or vanish in, its own first. Linear in them.
    std::vector<Index> flood(Index from, bool slides) const;
    /// Whether a crate could come to a target that takes it or, if all must go, to a cell in which it
    /// vanishes.
    bool can_be_placed(const Crates::Piece& piece, Index from) const;
    /// The plates, targets and holes among the cells of `flood`, in reading order. They are kept for later
    /// calls.
    const std::vector<Index>& ends(Index from, bool slides) const;
    Prospects prospects(State state) const;
    /// Whether some cell puts the crates back. Only `prospects` allows for that.
    bool may_restore() const { return may_restore_; }
    /// Whether a walker on a plate of a gauge's circuit could ever open a way by that.
    bool do_walkers_count(const Crates::Gauge& gauge) const {
        return walkers_count_[&gauge - task_.crates.gauges.data()];
    }

private:
    bool may_have_fate(Index cell, CrateFate fate) const;
    bool may_swallow(Index cell) const {
        return may_have_fate(cell, CrateFate::sink) || may_have_fate(cell, CrateFate::fill);
    }
    bool may_step(Index from, Direction way) const;
    bool is_beside_its_gate(const Crates::Gauge& gauge) const;
    bool reaches(const Crates::Piece& piece, Index from, Index to) const;
    /// The most spots that can each be given a crate of their own.
    std::size_t count_matched(State state, std::span<const Crates::Spot> spots, bool have_kinds) const;

    const Task& task_;
    BitGrid is_end_{task_.open().width(), task_.open().height()};
    bool may_restore_ = false;
    std::vector<bool> walkers_count_;
    mutable std::map<std::pair<Index, bool>, std::vector<Index>> ends_;
    mutable std::vector<std::uint16_t> marks_;  ///< By cell, for `flood`, which leaves them clear.
};

}  // namespace keymaze
