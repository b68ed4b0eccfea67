#include "tour/local_search.hpp"

#include <algorithm>
#include <numeric>
#include <random>

namespace keymaze {
namespace {

class LocalSearch {
public:
    LocalSearch(const TourProblem& problem, Watchdog& watchdog)
        : problem_(problem),
          watchdog_(watchdog),
          places_(problem.size),
          forth_(problem.size),
          back_(problem.size),
          is_queued_(problem.size) {
        list_neighbours();
    }

    Tour run(std::size_t kicks) {
        begin_with_nearest_neighbours();
        for (const Stop stop : tour_) queue(stop);
        descend();
        Tour best = tour_, current = tour_;
        Cost least = forth_.back(), current_cost = least;
        for (; kicks > 0 && problem_.size > 4; --kicks) {
            kick();
            descend();
            if (forth_.back() < least) std::tie(best, least) = std::tie(tour_, forth_.back());
            // To accept a slightly worse tour now and then gets the search out of a rut.
            if (forth_.back() <= current_cost ||
                (forth_.back() <= least + least / 100 + 2 && random_() % 8 == 0)) {
                std::tie(current, current_cost) = std::tie(tour_, forth_.back());
            } else {
                tour_ = current;
                measure();
            }
        }
        return best;
    }

private:
    using Cost = TourProblem::Cost;
    static constexpr std::size_t neighbours_a_stop = 10, longest_kicked_stretch = 30;

    Cost cost(std::size_t from, std::size_t to) const { return problem_.cost(tour_[from], tour_[to]); }

    void list_neighbours() {
        for (Stop from = 0; from < problem_.size; ++from) {
            std::vector<Stop> others(problem_.size);
            std::iota(others.begin(), others.end(), 0);
            std::erase(others, from);
            std::ranges::stable_sort(others, {}, [&](Stop to) {
                return std::min(problem_.cost(from, to), problem_.cost(to, from));
            });
            others.resize(std::min(others.size(), neighbours_a_stop));
            neighbours_.push_back(std::move(others));
            watchdog_.spend(30 * problem_.size);
        }
    }

    void begin_with_nearest_neighbours() {
        std::vector<Stop> left(problem_.size - 2);
        std::iota(left.begin(), left.end(), 1);
        tour_ = {0};
        for (std::uint64_t given = 0; !left.empty(); std::erase(left, tour_.back())) {
            tour_.push_back(std::ranges::min(left, {}, [&](Stop to) {
                return std::pair((problem_.precedences[to].needs & ~given) != 0,
                                 problem_.cost(tour_.back(), to));
            }));
            given |= problem_.precedences[tour_.back()].gives;
        }
        tour_.push_back(problem_.end());
        measure();
    }

    void measure() {
        for (std::size_t place = 1; place < tour_.size(); ++place) {
            places_[tour_[place]] = place;
            forth_[place] = forth_[place - 1] + cost(place - 1, place);
            back_[place] = back_[place - 1] + cost(place, place - 1);
        }
        watchdog_.spend(3 * tour_.size());
    }

    void queue(Stop stop) {
        if (!std::exchange(is_queued_[stop], true)) queue_.push_back(stop);
    }

    /// Makes a change to the tour, unless it would break a precedence. The legs after the given places are
    /// those that it replaces.
    bool change(std::initializer_list<std::size_t> cuts, const auto& edit) {
        trial_ = tour_;
        edit(trial_.begin() + 1);
        watchdog_.spend(2 * tour_.size());
        if (!problem_.is_in_order(trial_)) return false;
        for (const std::size_t place : cuts) {
            queue(tour_[place]);
            queue(tour_[place + 1]);
        }
        tour_.swap(trial_);
        measure();
        return true;
    }

    /// The move called 2-opt: turns round the stretch between the legs after two places.
    bool gains_by_reversal(std::size_t a, std::size_t b) {
        if (a > b) std::swap(a, b);
        if (b >= problem_.end() || a + 1 >= b) return false;
        const Cost before = forth_[b + 1] - forth_[a],
                   after = cost(a, b) + back_[b] - back_[a + 1] + cost(a + 1, b + 1);
        return after < before && change({a, b}, [&](auto next) { std::reverse(next + a, next + b); });
    }

    /// Exchanges the two stretches between the legs after three places.
    bool exchange(std::size_t a, std::size_t b, std::size_t c) {
        return change({a, b, c}, [&](auto next) { std::rotate(next + a, next + b, next + c); });
    }

    /// The leg after `a` is to lead to the stop after `b`, and the leg after `b` to one of its neighbours.
    bool gains_by_exchange(std::size_t a, std::size_t b) {
        if (std::max(a, b) >= problem_.end() || a == b || cost(a, b + 1) >= cost(a, a + 1)) return false;
        const Cost gain = cost(a, a + 1) - cost(a, b + 1) + cost(b, b + 1);
        return std::ranges::any_of(neighbours_[tour_[b]], [&](Stop next) {
            const std::size_t c = places_[next] - std::size_t{1};
            if (c >= problem_.end() || (a < b) + (b < c) + (c < a) != 2 ||
                gain - cost(b, c + 1) + cost(c, c + 1) - cost(c, a + 1) <= 0)
                return false;
            std::array cuts{a, b, c};
            std::ranges::sort(cuts);
            return exchange(cuts[0], cuts[1], cuts[2]);
        });
    }

    void descend() {
        while (!queue_.empty()) {
            const Stop stop = queue_.back();
            queue_.pop_back();
            is_queued_[stop] = false;
            for (const Stop other : neighbours_[stop]) {
                const std::size_t a = places_[stop], b = places_[other];
                if (gains_by_reversal(a, b) || gains_by_reversal(a - 1, b - 1) || gains_by_exchange(a, b - 1))
                    break;
            }
            watchdog_.spend(25 * neighbours_a_stop);
        }
    }

    void kick() {
        const std::size_t legs = problem_.end(), longest = std::min(longest_kicked_stretch, (legs - 1) / 2);
        const std::size_t first = 1 + random_() % longest, second = 1 + random_() % longest,
                          from = random_() % (legs - first - second);
        exchange(from, from + first, from + first + second);
    }

    const TourProblem& problem_;
    Watchdog& watchdog_;
    std::vector<std::vector<Stop>> neighbours_;
    Tour tour_, trial_;
    std::vector<std::uint32_t> places_;  ///< By stop.
    std::vector<Cost> forth_,
        back_;                 ///< By place: the cost of the tour up to there, and of walking that backwards.
    std::vector<Stop> queue_;  ///< The stops whose legs have changed.
    std::vector<std::uint8_t> is_queued_;
    std::minstd_rand random_;
};

}  // namespace

Tour find_good_tour(const TourProblem& problem, std::size_t kicks, Watchdog& watchdog) {
    return LocalSearch(problem, watchdog).run(kicks);
}

}  // namespace keymaze
