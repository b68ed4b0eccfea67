#pragma once

#include <span>
#include <vector>

#include "graph/graph_task.hpp"

namespace keymaze {

/// The walks from each key to the others, for a task that has only flags. A search that meets the same key in
/// thousands of states then need not flood the graph from it each time.
///
/// Which walk is the shortest depends on the doors that are open. So the table keeps each walk for which no
/// other is as short and needs no more keys. These are found by a search with several labels a vertex
/// (Martins, 1984).
class WalkTable {
public:
    /// No walks are listed before some have been asked for `calls_to_wait` times. The memory is charged to
    /// the watchdog's present scope.
    void reset(const GraphTask& task, std::uint64_t calls_to_wait, Watchdog& watchdog);

    /// Calls `visit` with each key that is still wanted and each exit, and with the steps of the shortest
    /// walk there, if those are under `most`. A walk that passes a new key is left out, since two actions
    /// make the same walk.
    ///
    /// False, with no call, while the walks are not yet worth listing, and once they have turned out to be
    /// too many. Throws `LimitReached`.
    bool for_each_walk(VertexId from, FlagSet collected, Steps most, const auto& visit) {
        if (is_overrun_ || calls_++ < calls_to_wait_) return false;
        if (most > sources_[from].reach && !measure(from, most)) return false;
        const Source& source = sources_[from];
        for (const Target& target : source.targets) {
            if (target.gives & collected) continue;
            const Walk* walk = &source.walks[target.first_walk];
            if (walk->steps >= most) break;
            while (walk->needs & ~collected) ++walk;
            if (walk->steps < most && !(walk->passes & ~collected)) visit(target.vertex, walk->steps);
        }
        return true;
    }

private:
    struct Walk {
        Steps steps;
        FlagSet needs, passes;
    };

    /// Its walks follow each other, the shortest first. They end in one that needs nothing and is endless.
    struct Target {
        FlagSet gives;
        VertexId vertex;
        std::uint32_t first_walk;
    };

    struct Source {
        Steps reach = 0;              ///< All the walks of fewer steps are listed.
        std::vector<Target> targets;  ///< The nearest first.
        std::vector<Walk> walks;
    };

    struct Label {
        Walk walk;
        VertexId vertex;
    };

    FlagSet with_earlier(FlagSet flags) const;
    bool measure(VertexId from, Steps most);
    bool is_dominated(const Label& label) const;
    void list_targets(Source& source);

    const GraphTask* task_ = nullptr;
    Watchdog* watchdog_ = nullptr;
    std::vector<Source> sources_;  ///< By terminal.
    bool is_overrun_ = false;
    std::uint64_t calls_ = 0, calls_to_wait_ = 0;
    /// By vertex: the flags that it needs, and those that come before them. To count both lets more walks
    /// dominate others.
    std::vector<FlagSet> needs_;

    // Of one search.
    std::vector<Label> queue_;              ///< A heap.
    std::vector<std::vector<Walk>> found_;  ///< By vertex.
    std::vector<VertexId> met_;
};

}  // namespace keymaze
