#include "draw/font.hpp"

#include <algorithm>
#include <vector>

namespace keymaze::drawing {
namespace {

// The glyphs from the space to the tilde, then the box. A point is two hexadecimal digits, x and y, and
// capitals span y = 0 to 10. A space lifts the pen. A point after `~` is the control point of a quadratic
// curve.
// clang-format off
constexpr std::string_view ascii_glyphs[] = {
    "", "0007 0a0a", "0002 2022", "201a 504a 0363 0767", "52~5131~0103~0535~6567~6939~0908 303b",
    "10~0001~0212~2221~2010 58~4849~4a5a~6a69~6858 600a", "7a23~1030~5043~4416~0708~0a3a~6a76", "0002",
    "20~0306~092c", "00~2326~290c", "2024 0143 0341", "3339 0666", "1a0c", "0646", "0a0a", "400b",
    "30~6065~6a3a~0a05~0030", "02303a", "02~0030~6063~64370a6a", "01~1030~6062~6535~6567~6a3a~1a09",
    "5a500777", "601005~1434~6467~6a3a~1a09", "50~0006~0a3a~6a67~6434~0407", "00602a",
    "35~0502~0030~6062~6535~0507~0a3a~6a67~6535", "1a~6a64~6030~0003~0636~6663", "0404 0a0a", "1414 1a0c",
    "530659", "0555 0858", "035609", "02~0030~5052~5435~2527 2a2a",
    "64~3324~2847~6664 6467~9995~9050~0005~0a5a", "0a408a 1777", "0a0030~6062~6535~7577~7a3a0a 0535",
    "72~6040~0005~0a4a~6a78", "000a3a~7a75~703000", "60000a6a 0555", "60000a 0555",
    "72~6040~0005~0a4a~7a7646", "000a 707a 0575", "0020 101a 0a2a", "4047~4a2a~0a08", "000a 6006 246a",
    "000a6a", "0a0048808a", "0a007a70", "40~8085~8a4a~0a05~0040", "0a0030~6063~663606",
    "40~8085~8a4a~0a05~0040 578b", "0a0030~6063~653505 356a", "61~5030~0002~0435~6668~6a3a~1a09",
    "0060 303a", "0007~0a3a4a~7a7770", "004a80", "002a528aa0", "007a 700a", "0045 80454a", "00600a6a",
    "20000c2c", "004b", "00202c0c", "033063", "0b6b", "0012", "14~2333~53555a 56~0608~0a2a~4a58",
    "000a 05~1333~6366~6a3a~1a08", "54~4333~0306~0a3a~4a59", "606a 65~5333~0306~0a3a~5a68",
    "0666~6333~0306~0a3a~5a69", "40~10131a 0343", "636a~6d3d~1d0c 65~5333~0306~0a3a~5a68",
    "000a 05~1333~53555a", "030a 0000", "232b~2d0d 2020", "000a 5307 265a", "000a",
    "030a 05~1323~43454a 45~5363~83858a", "030a 05~1333~53555a", "33~6366~6a3a~0a06~0333",
    "030d 05~1333~6366~6a3a~1a08", "636d 65~5333~0306~0a3a~5a68", "030a 06~1343",
    "54~4323~0305~0636~5758~5a2a~1a09", "1118~1a3a 0343", "0308~0a2a~4a58 535a", "033a63", "032a446a83",
    "035a 530a", "033a 633a~2d0d", "03530a5a", "30~1012~1606~161a~1c3c", "000c", "00~2022~2636~262a~2c0c",
    "07~1536~5765", "00606a0a00",
};
// clang-format on
constexpr double capital = 10, gap = 2.8, space = 1.5, pen = 1.4;

/// Calls `visit` with each stroke of the text, in the units above, and returns its width.
double trace(std::string_view text, const auto& visit) {
    const auto digit = [](char one) { return static_cast<double>(one <= '9' ? one - '0' : one - 'a' + 10); };
    double left = 0;
    std::vector<Point> stroke;
    for (const unsigned char byte : text) {
        if ((byte & 0xc0) == 0x80) continue;  // A UTF-8 continuation byte.
        std::string_view glyph =
            ascii_glyphs[byte >= ' ' && byte <= '~' ? byte - ' ' : std::size(ascii_glyphs) - 1];
        double right = glyph.empty() ? left + space : left;
        const auto take_point = [&] {
            const Point point{left + digit(glyph[0]), digit(glyph[1])};
            glyph.remove_prefix(2);
            return point;
        };
        while (!glyph.empty()) {
            if (glyph.starts_with('~')) {
                glyph.remove_prefix(1);
                const Point from = stroke.back(), bend = take_point(), to = take_point();
                for (const double t : {0.2, 0.4, 0.6, 0.8, 1.0}) {
                    stroke.push_back(from * ((1 - t) * (1 - t)) + bend * (2 * t * (1 - t)) + to * (t * t));
                }
            } else {
                stroke.push_back(take_point());
            }
            right = std::max(right, stroke.back().x);
            if (!glyph.empty() && !glyph.starts_with(' ')) continue;
            glyph.remove_prefix(glyph.empty() ? 0 : 1);
            visit(stroke);
            stroke.clear();
        }
        left = right + gap;
    }
    return std::max(0.0, left - gap);
}

}  // namespace

double text_width(std::string_view text, double height) {
    return trace(text, [](const auto&) {}) * height / capital;
}

void stroke_text(Painter& painter, Point left_middle, std::string_view text, double height, Colour colour) {
    const double unit = height / capital;
    trace(text, [&](std::vector<Point>& stroke) {
        for (Point& point : stroke) point = left_middle + Point{point.x, point.y - capital / 2} * unit;
        painter.line(stroke, std::max(1.1, pen * unit), colour);
    });
}

}  // namespace keymaze::drawing
