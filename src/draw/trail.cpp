#include "draw/trail.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace keymaze::drawing {
namespace {

constexpr int most_lanes = 3;  // Lanes in each direction. Any further passes share the outermost lane.

Point centre_of(Cell cell) { return {cell.x + 0.5, cell.y + 0.5}; }
Point right_of(Point heading) { return {-heading.y, heading.x}; }
double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }

/// One step, and how far to the right of the middle it is drawn.
struct Pass {
    Point from, heading;
    double offset;

    Point forwards() const { return heading * (1 / std::hypot(heading.x, heading.y)); }
    Point aside() const { return right_of(forwards()) * offset; }
};

std::uint64_t edge(const Maze& maze, Cell from, Cell to) {
    const auto number = [&](Cell cell) { return static_cast<std::uint64_t>(cell.y) * maze.width() + cell.x; };
    return number(from) << 32 | number(to);
}

void add(Strand& strand, Point point, double time) {
    strand.points.push_back(point);
    strand.times.push_back(time);
}

/// Adds the points, if any are needed, that lead from one pass into the next.
void link(Strand& strand, const Pass& before, const Pass& after, double time) {
    constexpr double swerve = 0.25;
    const double alignment = dot(before.heading, after.heading);
    const bool is_a_bend =
        alignment != 0 && dot(before.heading, right_of(after.heading)) != 0;  // Into or out of a diagonal.
    if (alignment == 0) return add(strand, after.from + before.aside() + after.aside(), time);
    if (alignment > 0 && !is_a_bend && before.offset == after.offset) return;
    const double lead = alignment > 0 && !is_a_bend ? swerve : 0;
    add(strand, after.from + before.aside() - before.heading * lead, time - lead);
    add(strand, after.from + after.aside() + after.heading * lead, time + lead);
}

/// Adds a jump or a press. A jump curves to its right, so that a jump back does not overlap it. A press is
/// drawn half way to the switch, since the walker does not move.
void add_leap(Trail& trail, const Step& step, Colour colour, double time) {
    const Point from = centre_of(step.from), across = centre_of(step.to) - from;
    Strand& strand = trail.strands.emplace_back(Strand{colour, step.motion});
    const int pieces = step.motion == Step::Motion::jump ? 16 : 1;
    const double length = std::max(1.0, std::hypot(across.x, across.y)), bow = std::min(0.5, 4 / length);
    for (int piece = 0; piece <= pieces; ++piece) {
        const double share = 1.0 * piece / pieces;
        add(strand,
            from + across * (pieces == 1 ? share / 2 : share) +
                right_of(across) * (bow * share * (1 - share)),
            time + share);
    }
    trail.arrows.push_back({strand.points[(pieces + 1) / 2], across * (1 / length), colour, time + 0.5});
}

}  // namespace

std::vector<Point> Strand::until(double time) const {
    const auto count = std::ranges::upper_bound(times, time) - times.begin();
    std::vector<Point> part(points.begin(), points.begin() + count);
    if (count < std::ssize(points)) {
        const double share = (time - times[count - 1]) / (times[count] - times[count - 1]);
        part.push_back(part.back() + (points[count] - part.back()) * share);
    }
    return part;
}

Trail::Trail(const Scene& scene, int steps_between_arrows) {
    struct Traffic {
        int passes = 0, drawn = 0;
    };
    std::unordered_map<std::uint64_t, Traffic> traffic;
    int lanes = 1;
    scene.walk([&](const Step& step, int) {
        if (step.motion != Step::Motion::wait)
            lanes = std::max(lanes, ++traffic[edge(scene.maze, step.from, step.to)].passes);
    });
    lanes = std::min(lanes, most_lanes);
    lane = lanes == 1 ? 0.4 : 0.48 / lanes;

    std::optional<Pass> last;
    std::tuple<int, int, Step::Motion> last_leg;
    std::int64_t time = 0;
    const auto finish_strand = [&] {
        if (last) add(strands.back(), last->from + last->heading + last->aside(), time);
    };
    scene.walk([&](const Step& step, int leg) {
        if (step.motion == Step::Motion::wait) {
            finish_strand();
            last.reset();
            return pauses.push_back({centre_of(step.to), leg_colour(leg, step.walker, scene.walkers),
                                     static_cast<double>(time++)});
        }
        if (step.motion == Step::Motion::jump || step.motion == Step::Motion::press) {
            finish_strand();
            last.reset();
            return add_leap(*this, step, leg_colour(leg, step.walker, scene.walkers), time++);
        }
        Traffic& this_way = traffic[edge(scene.maze, step.from, step.to)];
        const bool is_alone = this_way.passes == 1 && !traffic.contains(edge(scene.maze, step.to, step.from));
        const Pass pass{centre_of(step.from), centre_of(step.to) - centre_of(step.from),
                        is_alone ? 0 : (std::min(this_way.drawn++, lanes - 1) + 0.5) * lane};
        if (last && last_leg == decltype(last_leg)(step.walker, leg, step.motion)) {
            link(strands.back(), *last, pass, time);
        } else {
            finish_strand();
            strands.push_back({leg_colour(leg, step.walker, scene.walkers), step.motion});
            add(strands.back(), pass.from + pass.aside(), time);
        }
        if (time % steps_between_arrows == steps_between_arrows / 2) {
            arrows.push_back({pass.from + pass.aside() + pass.heading * 0.6, pass.forwards(),
                              strands.back().colour, time + 0.6});
        }
        last = pass;
        last_leg = {step.walker, leg, step.motion};
        ++time;
    });
    finish_strand();
}

}  // namespace keymaze::drawing
