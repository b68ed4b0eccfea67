// A font of pen strokes, so that a PNG needs no font on the machine and is the same on every one.
#pragma once

#include "draw/painter.hpp"

namespace keymaze::drawing {

/// `height` is that of a capital.
double text_width(std::string_view text, double height);

/// Draws text with the painter's lines. A character past ASCII becomes an empty box.
void stroke_text(Painter& painter, Point left_middle, std::string_view text, double height, Colour colour);

}  // namespace keymaze::drawing
