#include <charconv>
#include <cmath>
#include <map>

#include "draw/page.hpp"
#include "draw/writers.hpp"

namespace keymaze::drawing {
namespace {

/// Rounds to a tenth of a pixel, and uses as few characters as possible.
std::string number(double value) {
    const std::int64_t tenths = std::llround(std::abs(value) * 10);
    return concat(value < 0 && tenths > 0 ? "-" : "", tenths / 10,
                  tenths % 10 != 0 ? concat('.', tenths % 10) : "");
}

std::string hex(Colour colour) {
    char digits[7];  // A leading 1 preserves the zeros after it, and is then replaced by '#'.
    std::to_chars(std::begin(digits), std::end(digits), static_cast<std::uint32_t>(colour) | 1U << 24, 16);
    digits[0] = '#';
    return {std::begin(digits), std::end(digits)};
}

class SvgPainter final : public Painter {
public:
    std::string body;

    /// Paints the whole grid as wall first. Each other colour is then one path, with a stroke along each
    /// horizontal run of cells.
    void grid(Point corner, int scale, int columns, int rows, Colour wall,
              const RowColours& colours) override {
        struct Path {
            std::string moves;
            Cell pen;
        };
        std::map<Colour, Path> paths;
        std::vector<Colour> row(columns);
        for (int y = 0; y < rows; ++y) {
            colours(y, row);
            for (int x = 0, end = 0; x < columns; x = end) {
                while (end < columns && row[end] == row[x]) ++end;
                if (row[x] == wall) continue;
                Path& path = paths[row[x]];
                path.moves += concat('m', x - path.pen.x, ' ', y - path.pen.y, 'h', end - x);
                path.pen = {end, y};
            }
        }
        box(corner, Point{1.0 * columns, 1.0 * rows} * scale, wall);
        body += concat("<g transform='translate(", number(corner.x), ' ', number(corner.y + scale / 2.0),
                       ") scale(", scale, ")' stroke-linecap='butt' shape-rendering='crispEdges'>\n");
        for (const auto& [colour, path] : paths)
            body += concat("<path stroke='", hex(colour), "' d='", path.moves, "'/>\n");
        body += "</g>\n";
    }

    void box(Point corner, Point size, Colour colour) override {
        body += concat("<rect x='", number(corner.x), "' y='", number(corner.y), "' width='", number(size.x),
                       "' height='", number(size.y), "' fill='", hex(colour), "'/>\n");
    }

    void line(std::span<const Point> points, double width, Colour colour) override {
        const auto rounded = [](Point point) {
            return Point{std::round(point.x * 10), std::round(point.y * 10)} * 0.1;
        };
        body += concat("<path stroke='", hex(colour), "' stroke-width='", number(width), "' d='M",
                       number(points[0].x), ' ', number(points[0].y), points.size() == 1 ? "h0" : "");
        for (std::size_t i = 1; i < points.size(); ++i) {
            const Point move = rounded(points[i]) - rounded(points[i - 1]);
            body += move.y == 0   ? 'h' + number(move.x)
                    : move.x == 0 ? 'v' + number(move.y)
                                  : concat('l', number(move.x), ' ', number(move.y));
        }
        body += "'/>\n";
    }

    void text(Point middle, std::string_view text, double height, Colour colour, bool centred) override {
        constexpr double capitals_in_font_size = 0.75;
        body += concat("<text x='", number(middle.x), "' y='", number(middle.y + height / 2), "' font-size='",
                       number(height / capitals_in_font_size), "' fill='", hex(colour),
                       centred ? "' text-anchor='middle'>" : "'>", xml_text(text), "</text>\n");
    }
};

}  // namespace

std::string to_svg(const Page& page) {
    SvgPainter painter;
    painter.box({}, {static_cast<double>(page.width()), static_cast<double>(page.height())}, paper);
    page.paint(painter);
    return concat("<svg xmlns='http://www.w3.org/2000/svg' width='", page.width(), "' height='",
                  page.height(), "' viewBox='0 0 ", page.width(), ' ', page.height(),
                  "' role='img' fill='none' stroke-linecap='round' stroke-linejoin='round' ",
                  "font-family='Helvetica, Arial, sans-serif'>\n<title>", xml_text(page.caption()),
                  "</title>\n", painter.body, "</svg>\n");
}

}  // namespace keymaze::drawing
