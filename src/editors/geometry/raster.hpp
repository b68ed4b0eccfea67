// Shapes in pixels, and the cells that they cover.
#pragma once

#include <compare>
#include <cstdint>
#include <vector>

namespace keymaze::editor {

struct Point {
    double x = 0;
    double y = 0;
    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend Point operator*(Point a, Point b) { return {a.x * b.x, a.y * b.y}; }
    friend Point operator/(Point a, Point b) { return {a.x / b.x, a.y / b.y}; }
};

/// A polygon, or a line through its points. It has at least one point.
struct Shape {
    std::vector<Point> points;
    bool closed = true;

    static Shape box(Point corner, Point size);
    /// A box whose corners are quarters of an ellipse with these radii.
    static Shape rounded_box(Point size, Point radii);

    Point least() const;
    Point size() const;
    /// Turns it clockwise about (0, 0), then moves that point to `position`.
    void place(Point position, double degrees);
};

/// The cells from `left` and `top` up to, and without, `right` and `bottom`.
struct Block {
    std::int64_t left = 0;
    std::int64_t top = 0;
    std::int64_t right = 0;
    std::int64_t bottom = 0;

    static Block cell(std::int64_t x, std::int64_t y) { return {x, y, x + 1, y + 1}; }
    std::int64_t width() const { return right - left; }
    std::int64_t height() const { return bottom - top; }
    bool empty() const { return right <= left || bottom <= top; }

    /// The least block that holds both.
    Block operator|(const Block& other) const;
    /// The cells in both.
    Block operator&(const Block& other) const;
};

/// The way from the centre of a cell to that of the one on its right, or of the one below.
struct Edge {
    std::int64_t x, y;
    bool is_downward;

    Block first() const { return Block::cell(x, y); }
    Block second() const { return Block::cell(x + !is_downward, y + is_downward); }
    friend auto operator<=>(const Edge&, const Edge&) = default;
};

/// Where a shape lies across an edge, in cells along the edge's own axis.
struct Cut {
    Edge edge;
    double from, to;

    bool touches(const Cut& other) const { return from <= other.to + 1e-6 && other.from <= to + 1e-6; }
};

/// A grid of cells. Ties go right and down: a point on the line between two
/// cells is in the later one, and so is a tile that lies half in each.
class Raster {
public:
    explicit Raster(Point cell_size = {1, 1}, Point origin = {}) : cell_size_(cell_size), origin_(origin) {}

    Point cell_size() const { return cell_size_; }
    Point origin() const { return origin_; }
    Block cell_at(Point point) const;
    Point middle_of(const Block& cell) const {
        return origin_ +
               cell_size_ * Point{static_cast<double>(cell.left) + 0.5, static_cast<double>(cell.top) + 0.5};
    }

    /// The cell under the centre of a shape's bounds.
    Block centre(const Shape& shape) const;
    /// The cells whose centres lie in a box, or else the one under its own centre.
    Block cover(Point corner, Point size) const;
    /// A block that holds all that a shape covers.
    Block bounds(const Shape& shape) const;
    /// The cells of `clip` whose centres lie in a shape or, if it is a line, on it.
    std::vector<Block> cover(const Shape& shape, const Block& clip) const;
    /// The edges that its outline crosses, of those that touch `clip`.
    std::vector<Edge> cuts(const Shape& shape, const Block& clip) const;
    /// The parts of a shape that lie wholly between two centres. The outline of a part that covers a centre
    /// is left out, since that cell stands for it.
    std::vector<Cut> thin_cuts(const Shape& shape, const Block& clip) const;

private:
    Block centres_in(Point corner, Point size) const;
    Point in_cells(Point point) const { return (point - origin_) / cell_size_; }
    std::vector<Block> fill(const Shape& polygon, const Block& rows) const;
    /// Calls `visit` with each edge that the outline crosses, where it does so, and whether that is at the
    /// centre of its first cell.
    void for_each_cut(const Shape& shape, const Block& clip, const auto& visit) const;

    Point cell_size_, origin_;
};

}  // namespace keymaze::editor
