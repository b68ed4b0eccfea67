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
    /// Rotates the shape clockwise about (0, 0), then moves (0, 0) to `position`.
    void place(Point position, double degrees);
};

/// A rectangle of cells. `left` and `top` are included, and `right` and `bottom` are not.
struct Block {
    std::int64_t left = 0;
    std::int64_t top = 0;
    std::int64_t right = 0;
    std::int64_t bottom = 0;

    static Block cell(std::int64_t x, std::int64_t y) { return {x, y, x + 1, y + 1}; }
    std::int64_t width() const { return right - left; }
    std::int64_t height() const { return bottom - top; }
    bool empty() const { return right <= left || bottom <= top; }

    /// The smallest block that contains both blocks.
    Block operator|(const Block& other) const;
    /// The intersection.
    Block operator&(const Block& other) const;
};

/// The segment from the centre of a cell to the centre of its right or lower neighbour.
struct Edge {
    std::int64_t x, y;
    bool is_downward;

    Block first() const { return Block::cell(x, y); }
    Block second() const { return Block::cell(x + !is_downward, y + is_downward); }
    friend auto operator<=>(const Edge&, const Edge&) = default;
};

/// The interval in which a shape overlaps an edge, measured in cells along the edge's axis.
struct Cut {
    Edge edge;
    double from, to;

    bool touches(const Cut& other) const { return from <= other.to + 1e-6 && other.from <= to + 1e-6; }
};

/// Converts pixels to cells. Ties go right and down: a point on the line between two cells belongs to the
/// right or lower one, and so does a tile that lies half in each.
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
    /// The cells whose centres lie in a box. If there are none, the cell under the box's centre.
    Block cover(Point corner, Point size) const;
    /// A block that holds all that a shape covers.
    Block bounds(const Shape& shape) const;
    /// The cells of `clip` whose centres lie inside a polygon, or on a line.
    std::vector<Block> cover(const Shape& shape, const Block& clip) const;
    /// The edges that a shape's outline crosses, among the edges that touch `clip`.
    std::vector<Edge> cuts(const Shape& shape, const Block& clip) const;
    /// The parts of a shape that lie wholly between two cell centres. A part that covers a centre is left
    /// out, since the covered cell already represents that part.
    std::vector<Cut> thin_cuts(const Shape& shape, const Block& clip) const;

private:
    Block centres_in(Point corner, Point size) const;
    Point in_cells(Point point) const { return (point - origin_) / cell_size_; }
    std::vector<Block> fill(const Shape& polygon, const Block& rows) const;
    /// Calls `visit` for each edge that the outline crosses, with the edge, the position of the crossing, and
    /// whether the crossing is at the centre of the edge's first cell.
    void for_each_cut(const Shape& shape, const Block& clip, const auto& visit) const;

    Point cell_size_, origin_;
};

}  // namespace keymaze::editor
