#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "draw/palette.hpp"

namespace keymaze::drawing {

/// In pixels from the top left, unless stated otherwise.
struct Point {
    double x = 0;
    double y = 0;

    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
};

/// The few shapes that a picture is made of. Later ones cover earlier ones.
class Painter {
public:
    /// Fills in the colours of row `y`.
    using RowColours = std::function<void(int y, std::span<Colour> row)>;

    virtual ~Painter() = default;

    virtual void grid(Point corner, int scale, int columns, int rows, Colour wall,
                      const RowColours& colours) = 0;
    virtual void box(Point corner, Point size, Colour colour) = 0;
    /// Lines have round ends and joints, so a single point gives a disc.
    virtual void line(std::span<const Point> points, double width, Colour colour) = 0;
    /// `height` is the height of a capital. `middle` is half way up a capital, at the text's left end or, if
    /// `centred`, at its centre.
    virtual void text(Point middle, std::string_view text, double height, Colour colour, bool centred) = 0;

    void disc(Point centre, double diameter, Colour colour) { line({&centre, 1}, diameter, colour); }
    void square(Point centre, double side, Colour colour) {
        box(centre - Point{side, side} * 0.5, {side, side}, colour);
    }
};

}  // namespace keymaze::drawing
