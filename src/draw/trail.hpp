#pragma once

#include <vector>

#include "draw/painter.hpp"
#include "draw/scene.hpp"

namespace keymaze::drawing {

/// A stretch of a route that has one colour and one motion. Its points are in cells, with (0, 0) at the
/// maze's top left corner.
struct Strand {
    Colour colour;
    Step::Motion motion = Step::Motion::walk;
    std::vector<Point> points{};
    std::vector<double> times{};  ///< The time of each point, in steps from the start of the route.

    /// The points up to `time`, ending where the walker is at that time. `time` must not be before the first
    /// point's.
    std::vector<Point> until(double time) const;
};

struct Arrow {
    Point tip;
    Point heading;  ///< Of length 1.
    Colour colour;
    double time;
};

/// A wait.
struct Pause {
    Point place;
    Colour colour;
    double time;
};

/// A route as lines. Where the route passes between two cells more than once, each pass keeps to the right in
/// a lane of its own, so that the way out and the way back never cross.
struct Trail {
    explicit Trail(const Scene& scene, int steps_between_arrows);

    std::vector<Strand> strands;
    std::vector<Arrow> arrows;
    std::vector<Pause> pauses;
    double lane = 0;  ///< The width of one lane, in cells.
};

}  // namespace keymaze::drawing
