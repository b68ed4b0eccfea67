#include "editors/geometry/raster.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace keymaze::editor {
namespace {

/// In cells. Adding this settles ties the same way whatever rounding error a rotation has left.
constexpr double epsilon = 1e-6;

/// Positions are clamped to a range that is far larger than any maze, and in which sums cannot overflow.
std::int64_t cell_under(double position) {
    return static_cast<std::int64_t>(std::floor(std::clamp(position + epsilon, -1e15, 1e15)));
}

/// The first cell whose centre lies past a position.
std::int64_t cell_past(double position) { return cell_under(position + 0.5); }

struct Extent {
    Point least;
    Point most;
};

Extent extent_of(const Shape& shape) {
    const auto [left, right] = std::ranges::minmax(shape.points, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(shape.points, {}, &Point::y);
    return {{left.x, top.y}, {right.x, bottom.y}};
}

/// The x at which a segment that is not horizontal reaches the height `y`.
double crossing(Point from, Point to, double y) {
    return std::lerp(from.x, to.x, std::clamp((y - from.y) / (to.y - from.y), 0.0, 1.0));
}

}  // namespace

Shape Shape::box(Point corner, Point size) {
    return {{corner, corner + Point{size.x, 0}, corner + size, corner + Point{0, size.y}}};
}

Shape Shape::rounded_box(Point size, Point radii) {
    // With this many sides, a corner is off by less than a thousandth of its radius.
    constexpr int sides = 24;
    const Point far = size - radii;
    Shape shape;
    for (int quarter = 0; const Point centre : {far, Point{radii.x, far.y}, radii, Point{far.x, radii.y}}) {
        for (int side = 0; side <= sides; ++side) {
            const double angle = (quarter + 1.0 * side / sides) * std::numbers::pi / 2;
            shape.points.push_back(centre + radii * Point{std::cos(angle), std::sin(angle)});
        }
        ++quarter;
    }
    return shape;
}

Point Shape::least() const { return extent_of(*this).least; }
Point Shape::size() const { return extent_of(*this).most - least(); }

void Shape::place(Point position, double degrees) {
    const double cosine = std::cos(degrees * std::numbers::pi / 180);
    const double sine = std::sin(degrees * std::numbers::pi / 180);
    for (Point& point : points) {
        point = position + Point{point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
    }
}

Block Block::operator|(const Block& other) const {
    if (empty() || other.empty()) return empty() ? other : *this;
    return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
            std::max(bottom, other.bottom)};
}

Block Block::operator&(const Block& other) const {
    return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
            std::min(bottom, other.bottom)};
}

Block Raster::cell_at(Point point) const {
    return Block::cell(cell_under(in_cells(point).x), cell_under(in_cells(point).y));
}

Block Raster::centre(const Shape& shape) const {
    const auto [least, most] = extent_of(shape);
    return cell_at((least + most) * Point{0.5, 0.5});
}

Block Raster::centres_in(Point corner, Point size) const {
    const Point from = in_cells(corner);
    const Point to = in_cells(corner + size);
    return {cell_past(from.x), cell_past(from.y), cell_past(to.x), cell_past(to.y)};
}

Block Raster::cover(Point corner, Point size) const {
    const Block cells = centres_in(corner, size);
    return cells.empty() ? cell_at(corner + size * Point{0.5, 0.5}) : cells;
}

Block Raster::bounds(const Shape& shape) const {
    const auto [least, most] = extent_of(shape);
    return shape.closed ? cover(least, most - least) : cell_at(least) | cell_at(most);
}

void Raster::for_each_cut(const Shape& shape, const Block& clip, const auto& visit) const {
    const std::size_t count = shape.points.size();
    for (std::size_t next = 1; next < count + shape.closed; ++next) {
        for (const bool is_downward : {false, true}) {
            // Swapping x and y turns downward edges into rightward ones, so one loop serves both.
            const auto turned = [&](Point point) { return is_downward ? Point{point.y, point.x} : point; };
            const Point from = turned(in_cells(shape.points[next - 1])),
                        to = turned(in_cells(shape.points[next % count]));
            const Block lines = is_downward ? Block{clip.top, clip.left, clip.bottom, clip.right} : clip;
            // An open line counts as covering a cell centre on which it ends.
            const double slack = shape.closed || from.y == to.y ? 0 : 2 * epsilon;
            const std::int64_t end = std::min(lines.bottom, cell_past(std::max(from.y, to.y)));
            for (std::int64_t line = std::max(lines.top, cell_past(std::min(from.y, to.y) - slack));
                 line < end; ++line) {
                const double along = crossing(from, to, static_cast<double>(line) + 0.5);
                const std::int64_t before = cell_past(along) - 1;
                if (before < lines.left - 1 || before >= lines.right) continue;
                visit(is_downward ? Edge{line, before, true} : Edge{before, line, false}, along,
                      std::abs(along - static_cast<double>(before) - 0.5) < 2 * epsilon);
            }
        }
    }
}

std::vector<Block> Raster::cover(const Shape& shape, const Block& clip) const {
    std::vector<Block> blocks;
    if (shape.closed) {
        blocks = fill(shape, bounds(shape) & clip);
    } else {
        for_each_cut(shape, clip, [&](Edge edge, double, bool is_at_centre) {
            if (is_at_centre) blocks.push_back(edge.first());
        });
    }
    for (Block& block : blocks) block = block & clip;
    std::erase_if(blocks, [](const Block& block) { return block.empty(); });
    return blocks;
}

/// Scanline filling: along the line through a row's centres, the polygon's sides alternately lead in and out.
std::vector<Block> Raster::fill(const Shape& polygon, const Block& rows) const {
    std::vector<Block> blocks;
    std::vector<std::int64_t> crossings;
    for (std::int64_t row = rows.top; row < rows.bottom; ++row) {
        const double y = (static_cast<double>(row) + 0.5 - epsilon) * cell_size_.y + origin_.y;
        crossings.clear();
        for (Point from = polygon.points.back(); const Point to : polygon.points) {
            if ((from.y <= y) != (to.y <= y))
                crossings.push_back(cell_past(in_cells({crossing(from, to, y), y}).x));
            from = to;
        }
        std::ranges::sort(crossings);
        for (std::size_t in = 0; in < crossings.size(); in += 2) {
            if (crossings[in] < crossings[in + 1])
                blocks.push_back({crossings[in], row, crossings[in + 1], row + 1});
        }
    }
    return blocks;
}

std::vector<Edge> Raster::cuts(const Shape& shape, const Block& clip) const {
    std::vector<Edge> edges;
    for_each_cut(shape, clip, [&](Edge edge, double, bool) { edges.push_back(edge); });
    return edges;
}

std::vector<Cut> Raster::thin_cuts(const Shape& shape, const Block& clip) const {
    std::map<Edge, std::vector<double>> crossings;
    for_each_cut(shape, clip, [&](Edge edge, double along, bool is_at_centre) {
        if (shape.closed || !is_at_centre) crossings[edge].push_back(along);
    });
    // The blocks are in reading order, and each is one row high.
    const std::vector<Block> blocks = shape.closed ? fill(shape, bounds(shape) & clip) : std::vector<Block>();
    const auto covers = [&](const Block& cell) {
        const auto block =
            std::ranges::upper_bound(blocks, std::pair(cell.top, cell.left), {},
                                     [](const Block& one) { return std::pair(one.top, one.right); });
        return block != blocks.end() && !(*block & cell).empty();
    };
    std::vector<Cut> found;
    for (auto& [edge, places] : crossings) {
        std::ranges::sort(places);
        const std::size_t first = covers(edge.first()), end = places.size() - covers(edge.second());
        if (first < end) found.push_back({edge, places[first], places[end - 1]});
    }
    return found;
}

}  // namespace keymaze::editor
