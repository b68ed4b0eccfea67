// A font of pen strokes, so that a PNG needs no installed font and looks the same on every machine.
#pragma once

#include "draw/painter.hpp"

namespace keymaze::drawing {

/// `height` is the height of a capital letter.
double text_width(std::string_view text, double height);

/// Draws text with the painter's lines. A character outside ASCII becomes an empty box.
void stroke_text(Painter& painter, Point left_middle, std::string_view text, double height, Colour colour);

}  // namespace keymaze::drawing
