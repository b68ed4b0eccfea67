// The symbols that stand on a maze and in its legend. Each is drawn about `size` pixels across.
#pragma once

#include "draw/painter.hpp"
#include "draw/scene.hpp"

namespace keymaze::drawing {

/// How a thing looks at one moment.
struct Pose {
    int walker = 0;  ///< From 1, or 0 to leave a start unnumbered.
    bool is_flipped = false, is_unlocked = false;
};

/// A start is a dark disc, and an exit a chequered flag. A key is a disc and a door a square, both in their
/// kind's look. A switch is a lever, a gate has bars, a portal is a ring and a landing is a diamond.
void paint_feature(Painter& painter, const Scene& scene, const Feature& feature, Point centre, double size,
                   Pose pose = {});

/// A crate is a braced box. Only its outline is drawn where it stands in the end, in a still picture.
void paint_crate(Painter& painter, const Look& look, Point centre, double size, bool is_an_outline = false);
/// A target is four corners, which still show when a crate stands on it.
void paint_target(Painter& painter, const Look& look, Point centre, double size);

/// Paints the marks of a cell's ground, such as a ledge's arrow, but not the ground's colour.
void paint_ground(Painter& painter, Tread tread, Point centre, double size);

/// Paints the marks of a script: spikes for what is deadly, chevrons for a belt, a dashed frame for a
/// condition, a diamond for an effect, and a clipped corner for a cell that becomes another. Beside a thing
/// they are small.
void paint_rule(Painter& painter, const RuleLook& rule, Point centre, double size, bool is_beside_a_thing);

void paint_dashes(Painter& painter, std::span<const Point> points, double width, double dash, Colour colour);

/// A stretch of a route: hollow for a slide, and dashed for a jump.
void paint_stroke(Painter& painter, std::span<const Point> points, Step::Motion motion, double width,
                  Colour colour);

/// A number in a small white tag.
void paint_badge(Painter& painter, int number, Point centre, double size);

void paint_alarm(Painter& painter, Point centre, double size, Colour colour = alarm_colour);

void paint_arrow(Painter& painter, Point tip, Point heading, double size, double width, Colour colour);

}  // namespace keymaze::drawing
