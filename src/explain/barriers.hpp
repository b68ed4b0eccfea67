#pragma once

#include <cstdint>
#include <vector>

#include "doors/regions.hpp"
#include "explain/wording.hpp"
#include "task/relaxed_reach.hpp"

namespace keymaze {

/// Says what stands between the starts and the things that a relaxed search has not reached.
class Barriers {
public:
    /// What would have to go for a walker to enter a thing's cell.
    enum class Access : std::uint8_t { in_a_wall, walled_off, against_a_ledge, open };

    /// `reach` is from the first state of the task. All must outlive this.
    Barriers(const Rules& rules, const Task& task, const RelaxedReach& reach);

    /// With every lock and gate open.
    Access access_to(const Feature& thing) const;
    /// Some locks, gates and exits, none of which a walker ever gets through, such that every way to the
    /// things leads through one of them. There are none if something else keeps a walker away, such as ice.
    /// The access to each thing must be `open`.
    Features before(const Features& things) const;

private:
    static std::vector<bool> flood(const Regions& regions);
    const Feature* as_barrier(const Regions::Part& part) const;

    const Rules& rules_;
    const RelaxedReach& reach_;
    const Regions regions_;
    const std::vector<const Node*> shut_ = reach_.barriers();
    const std::vector<bool> is_open_ = flood(regions_);  ///< By part.
    std::vector<bool> is_open_but_for_ledges_;
    Grouped<PartId> predecessors_;
};

}  // namespace keymaze
