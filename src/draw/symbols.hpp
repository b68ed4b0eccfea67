// The symbols that stand on a maze and in its legend. Each is drawn about `size` pixels across.
#pragma once

#include "draw/painter.hpp"
#include "draw/scene.hpp"

namespace keymaze::drawing {

/// A start is a dark disc, a key a disc and a door a square in their kind's look, and an exit a chequered
/// flag. `walker` is from 1, or 0 to leave a start unnumbered.
void paint_feature(Painter& painter, const Scene& scene, const Feature& feature, Point centre, double size,
                   int walker = 0);

/// A number in a small white tag.
void paint_badge(Painter& painter, int number, Point centre, double size);

void paint_alarm(Painter& painter, Point centre, double size);

void paint_arrow(Painter& painter, Point tip, Point heading, double size, double width, Colour colour);

}  // namespace keymaze::drawing
