#include "sokoban/portfolio.hpp"

#include <set>

#include "search/tuning.hpp"
#include "sokoban/meeting_search.hpp"
#include "sokoban/push_space.hpp"

namespace keymaze::sokoban {
namespace {

struct BestFirst {
    BestFirst(const Puzzle& puzzle, Aim aim, int greed, Watchdog& watchdog)
        : space(puzzle, aim, greed, watchdog), search(space, watchdog, plan) {}

    PushSpace space;
    Plan<PushSpace::Action> plan = space.no_plan();
    AStar<PushSpace> search;
};

class Portfolio {
public:
    Portfolio(const Puzzle& puzzle, Request request, Watchdog& watchdog, Knowledge& known)
        : puzzle_(puzzle), request_(request), watchdog_(watchdog), known_(known) {}

    void run() {
        if (watchdog_.fires(Technique::meeting_search))
            meeting_ = MeetingSearch::of(puzzle_, counts_pushes_, request_.wants_path, watchdog_);
        std::uint64_t work = tuning::first_sokoban_turn;
        while (!take_turns(work)) work += work / 2;
        if (known_.least && request_.aim == Aim::pushes_then_moves) shorten_walks();
    }

private:
    /// True once a search has ended. One that runs out of memory is dropped, and leaves the memory to the
    /// others.
    bool take_turns(std::uint64_t work) {
        if (meeting_ && unless_out_of_memory(meeting_, [&] { return meet(work); })) return true;
        if (!known_.path && seek_any_path(work / 3)) return true;
        if (may_use_best_first_) {
            const bool has_ended = unless_out_of_memory(
                best_first_, [&] { return search_best_first(meeting_ ? work / 3 : work); });
            may_use_best_first_ = best_first_ != nullptr;
            if (has_ended) return true;
        }
        if (!meeting_ && !may_use_best_first_) throw LimitReached{.by_memory = true};
        return false;
    }

    static bool unless_out_of_memory(auto& search, const auto& turn) {
        bool has_ended = false;
        const std::optional<LimitReached> limit = within_limits([&] { has_ended = turn(); });
        if (limit && !limit->by_memory) throw LimitReached(*limit);
        if (limit) search.reset();
        return has_ended;
    }

    std::int64_t count_pushes(const Path& path) const {
        std::set<int> crates(puzzle_.crates.begin(), puzzle_.crates.end());
        std::int64_t pushes = 0;
        for (int walker = puzzle_.walker; const Direction way : path) {
            walker = puzzle_.beside(walker, way);
            if (crates.erase(walker) == 0) continue;
            crates.insert(puzzle_.beside(walker, way));
            ++pushes;
        }
        return pushes;
    }

    void keep(Path path) {
        watchdog_.progress.best_steps = known_.count = counts_pushes_ ? count_pushes(path) : std::ssize(path);
        known_.path = std::move(path);
    }

    bool meet(std::uint64_t work) {
        const bool has_ended = meeting_->advance(work);
        watchdog_.progress.lower_bound = std::max(watchdog_.progress.lower_bound, meeting_->lower_bound);
        if (meeting_->least && request_.wants_path && has_ended) keep(meeting_->path());
        if (has_ended) known_.least = meeting_->least;
        return has_ended;
    }

    bool search_best_first(std::uint64_t work) {
        if (!best_first_)
            best_first_ =
                std::make_unique<BestFirst>(puzzle_, counts_pushes_ ? Aim::pushes : Aim::moves, 1, watchdog_);
        for (const std::uint64_t end = watchdog_.work_done() + work; !best_first_->search.advance(16);) {
            if (watchdog_.work_done() >= end) return false;
        }
        meeting_.reset();
        if (best_first_->plan.is_found()) keep(best_first_->space.path_of(best_first_->plan));
        if (best_first_->plan.is_found()) known_.least = known_.count;
        return true;
    }

    /// True if that settles the request.
    bool seek_any_path(std::uint64_t work) {
        constexpr int greed = 8;
        std::unique_ptr<BestFirst> greedy;
        unless_out_of_memory(greedy, [&] {
            greedy = std::make_unique<BestFirst>(puzzle_, Aim::pushes, greed, watchdog_);
            return watchdog_.within_budget(work, [&] { greedy->search.guided_search(); });
        });
        if (greedy && greedy->plan.is_found()) keep(greedy->space.path_of(greedy->plan));
        // A search by pushes has far fewer layers than one by moves.
        if (!known_.path && !counts_pushes_ && meeting_ && !std::exchange(has_tried_pushes_, true))
            by_pushes_ = MeetingSearch::of(puzzle_, /*counts_pushes=*/true, /*keeps_path=*/true, watchdog_);
        if (by_pushes_ && !known_.path &&
            unless_out_of_memory(by_pushes_, [&] { return by_pushes_->advance(work); })) {
            if (!by_pushes_->least) return true;
            keep(by_pushes_->path());
        }
        if (known_.path) by_pushes_.reset();
        if (known_.path && request_.takes_any_path) known_.least = known_.count;
        return known_.least.has_value();
    }

    /// Among the paths with the fewest pushes, finds one with the fewest moves.
    void shorten_walks() {
        known_.least.reset();
        watchdog_.progress.lower_bound = known_.count;
        best_first_.reset();
        BestFirst shortest(puzzle_, Aim::pushes_then_moves, 1, watchdog_);
        if (meeting_) shortest.space.allow_only(meeting_->best_placements());
        meeting_.reset();
        shortest.search.advance();
        keep(shortest.space.path_of(shortest.plan));
        known_.least = known_.count;
    }

    const Puzzle& puzzle_;
    const Request request_;
    Watchdog& watchdog_;
    Knowledge& known_;
    const bool counts_pushes_ = request_.aim != Aim::moves;
    std::unique_ptr<MeetingSearch> meeting_, by_pushes_;
    std::unique_ptr<BestFirst> best_first_;
    bool may_use_best_first_ = true, has_tried_pushes_ = false;
};

}  // namespace

void solve(const Puzzle& puzzle, Request request, Watchdog& watchdog, Knowledge& known) {
    Portfolio(puzzle, request, watchdog, known).run();
}

}  // namespace keymaze::sokoban
