#include "grid/rectangle_search.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace keymaze {
namespace {

constexpr std::size_t positions_per_list = 128;
constexpr std::size_t most_beacons = 128;

}  // namespace

void RectangleSearch::Stops::index_rows(int height) {
    first_in_row.assign(height + 1, 0);
    for (const Stop& stop : all) ++first_in_row[stop.cell.y + 1];
    std::partial_sum(first_in_row.begin(), first_in_row.end(), first_in_row.begin());
}

void RectangleSearch::reset(const OneKeyProblem& problem) {
    const BitGrid& open = *problem.open;
    without_doors_ = open;
    for (const Cell cell : problem.shut) without_doors_.reset(cell);
    open_ = {&without_doors_, &open};

    for (Stops& stops : stops_) stops.all.clear();
    for (const auto [cell, is_key] : problem.waypoints) {
        stops_[without_key].all.push_back({cell, is_key ? with_key : finished});
    }
    exit_box_ = {open.width(), 0, problem.exits.front().y, problem.exits.back().y};
    for (const Cell cell : problem.exits) {
        stops_[with_key].all.push_back({cell, finished});
        exit_box_.left = std::min(exit_box_.left, cell.x);
        exit_box_.right = std::max(exit_box_.right, cell.x);
    }
    for (Stops& stops : stops_) stops.index_rows(open.height());
    find_bands(problem);
    choose_beacons(problem);

    // One move, or one pick-up, raises the estimated length by less than the number of buckets.
    buckets_.assign(std::bit_ceil(2U * (open.width() + open.height()) + 1), no_visit);
    crossings_.assign(open.end() / positions_per_list + 1, no_visit);
    visit_count_ = 1;
    waiting_ = work_ = crossed_ = 0;
    visits_.reserve(visit_count_ + 1);
    bound_ = estimate(problem.start, without_key);
    queue(problem.start, without_key, 0, no_visit, 0);
}

void RectangleSearch::find_bands(const OneKeyProblem& problem) {
    const BitGrid& open = *problem.open;
    const auto is_like_the_last = [&](int y) {
        const BitGrid::Index row = open.index({0, y});
        for (int x = 0; x < open.width(); x += 64) {
            if ((open.bits_at(row + x) ^ open.bits_at(row + x - open.stride())) & low_bits(open.width() - x))
                return false;
        }
        return true;
    };
    bands_.resize(open.height());
    auto shut = problem.shut.begin();
    for (int top = 0, y = 1; top < open.height(); ++y) {
        while (shut != problem.shut.end() && shut->y < y - 1) ++shut;
        const bool has_shut_cell = shut != problem.shut.end() && shut->y <= y;
        if (y < open.height() && !has_shut_cell && is_like_the_last(y)) continue;
        std::fill(bands_.begin() + top, bands_.begin() + y, std::array{top, y - 1});
        top = y;
    }
}

/// Chooses the waypoints that the heuristic needs. A waypoint is dominated, and dropped, if another lies on a
/// shortest Manhattan path from it to the exits.
void RectangleSearch::choose_beacons(const OneKeyProblem& problem) {
    for (auto* values : {&beacon_x_, &beacon_y_, &beacon_rest_}) values->clear();
    if (problem.waypoints.size() > most_beacons) return;
    for (const auto& waypoint : problem.waypoints) {
        const std::int32_t rest = estimate(waypoint.cell, with_key);
        const auto is_on_the_way = [&](const auto& other) {
            return &other != &waypoint &&
                   manhattan(waypoint.cell, other.cell) + estimate(other.cell, with_key) <= rest;
        };
        if (std::ranges::any_of(problem.waypoints, is_on_the_way)) continue;
        beacon_x_.push_back(waypoint.cell.x);
        beacon_y_.push_back(waypoint.cell.y);
        beacon_rest_.push_back(rest);
    }
}

inline std::int32_t RectangleSearch::estimate(Cell cell, Stage stage) const {
    if (stage != without_key || beacon_x_.empty()) {
        return std::max({0, exit_box_.left - cell.x, cell.x - exit_box_.right}) +
               std::max({0, exit_box_.top - cell.y, cell.y - exit_box_.bottom});
    }
    std::int32_t least = std::numeric_limits<std::int32_t>::max();
    for (std::size_t i = 0; i < beacon_x_.size(); ++i) {
        least = std::min(least,
                         std::abs(cell.x - beacon_x_[i]) + std::abs(cell.y - beacon_y_[i]) + beacon_rest_[i]);
    }
    return least;
}

inline void RectangleSearch::queue(Cell cell, Stage stage, std::uint32_t steps, VisitId parent,
                                   int came_from) {
    // Each bucket is a stack. Among equal estimates the deepest visit goes first, and so runs straight to the
    // exit if it can.
    VisitId& bucket = buckets_[(steps + estimate(cell, stage)) & (buckets_.size() - 1)];
    visits_[visit_count_] = {cell, steps, parent, bucket, 0, stage, static_cast<std::int8_t>(came_from)};
    bucket = visit_count_++;
    ++waiting_;
    ++work_;
}

inline RectangleSearch::Rectangle RectangleSearch::rectangle_around(const BitGrid& open, Cell cell) {
    const BitGrid::Index here = open.index(cell), begin = open.run_begin(here);
    const std::size_t length = open.run_end(here) - begin;
    // The bits of the run and of the wall on each side of it, as many as fit in one word.
    const std::uint64_t window = low_bits(length + 2), pattern = open.bits_at(begin - 1) & window;
    const auto last_row = [&](Direction direction) {
        constexpr int rows_between_leaps = 16;
        const int sign = direction == down ? 1 : -1;
        const std::ptrdiff_t offset = open.offset(direction);
        for (int y = cell.y;; work_ += length / 64 + 1) {
            y = bands_[y][direction == down];
            BitGrid::Index at = begin + (y - cell.y) * static_cast<std::ptrdiff_t>(open.stride());
            for (int count = 0; count < rows_between_leaps; ++count, y += sign) {
                at += offset;
                if ((open.bits_at(at - 1) & window) != pattern ||
                    (length > 62 && open.run_end(at) != at + length))
                    return y;
            }
        }
    };
    const int left_end = cell.x - static_cast<int>(here - begin);
    return {left_end, left_end + static_cast<int>(length) - 1, last_row(up), last_row(down)};
}

inline bool RectangleSearch::settle(VisitId id, const BitGrid& open, const Rectangle& rectangle) {
    Visit& visit = visits_[id];
    visit.corner = static_cast<std::uint32_t>(open.index({rectangle.left, rectangle.top}));
    VisitId& list = crossings_[std::uint64_t{visit.corner * 0x9e3779b9U} * crossings_.size() >> 32];
    std::uint64_t compared = 0;
    for (VisitId other = list; other != no_visit; other = visits_[other].next, ++compared) {
        const Visit& earlier = visits_[other];
        if (earlier.corner == visit.corner && earlier.stage == visit.stage &&
            earlier.steps + manhattan(earlier.cell, visit.cell) <= visit.steps) {
            return false;
        }
    }
    work_ += compared / 8;
    visit.next = list;
    list = id;
    return true;
}

inline void RectangleSearch::cross(VisitId id) {
    const Visit visit = visits_[id];
    const BitGrid& open = *open_[visit.stage];
    const Rectangle rectangle = rectangle_around(open, visit.cell);
    const std::size_t width = rectangle.right - rectangle.left + 1;

    if (!settle(id, open, rectangle)) return;
    ++crossed_;

    const Stops& stops = stops_[visit.stage];
    const std::uint32_t first_stop = stops.first_in_row[rectangle.top];
    const std::uint32_t last_stop = stops.first_in_row[rectangle.bottom + 1];
    visits_.reserve(visit_count_ + width + 1 + last_stop - first_stop);
    const auto go_to = [&](Cell cell, Stage stage, int came_from) {
        queue(cell, stage, visit.steps + manhattan(visit.cell, cell), id, came_from);
    };

    for (const int side : {-1, 1}) {
        const int y = side < 0 ? rectangle.top - 1 : rectangle.bottom + 1;
        const BitGrid::Index row = open.index({0, y}), limit = row + rectangle.right + 1;
        for (BitGrid::Index begin = open.next_set(row + rectangle.left, limit); begin < limit;) {
            const BitGrid::Index end = open.run_end(begin);
            const int x = std::clamp<int>(visit.cell.x, begin - row, end - 1 - row);
            const bool leads_back = side == visit.came_from && x == visit.cell.x;
            if (!leads_back) go_to({x, y}, visit.stage, -side);
            begin = open.next_set(end, limit);
        }
    }
    work_ += (last_stop - first_stop) / 8;
    for (std::uint32_t i = first_stop; i < last_stop; ++i) {
        const auto [cell, next] = stops.all[i];
        if (cell.x >= rectangle.left && cell.x <= rectangle.right) go_to(cell, next, 0);
    }
}

RectangleSearch::Outcome RectangleSearch::advance(std::uint64_t limit) {
    const std::size_t ring = buckets_.size() - 1;
    while (waiting_ > 0) {
        if (work_ > limit) return Outcome::unfinished;
        while (buckets_[bound_ & ring] == no_visit) ++bound_;
        last_ = buckets_[bound_ & ring];
        buckets_[bound_ & ring] = visits_[last_].next;
        --waiting_;
        if (visits_[last_].stage == finished) return Outcome::solved;
        cross(last_);
    }
    return Outcome::unsolvable;
}

std::string RectangleSearch::route() const {
    std::string route(visits_[last_].steps, 0);
    for (const Visit* to = &visits_[last_]; to->parent != no_visit; to = &visits_[to->parent]) {
        const Visit& from = visits_[to->parent];
        const int dx = to->cell.x - from.cell.x, dy = to->cell.y - from.cell.y;
        const auto turn =
            std::fill_n(route.begin() + from.steps, std::abs(dx), letter_of(dx < 0 ? left : right));
        std::fill_n(turn, std::abs(dy), letter_of(dy < 0 ? up : down));
    }
    return route;
}

}  // namespace keymaze
