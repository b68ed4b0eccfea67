#include "draw/page.hpp"

#include <algorithm>
#include <cmath>

#include "draw/font.hpp"
#include "draw/marks.hpp"
#include "draw/symbols.hpp"

namespace keymaze::drawing {
namespace {

using Symbol = LegendEntry::Symbol;

// Sizes are multiples of `unit_`. An SVG is shown in the reader's own font, which may be `slack` times as
// wide as ours.
constexpr double least_width = 44, line_height = 2.6, symbol_size = 2, scale_width = 12, slack = 1.12;

double panels_width(const Scene& scene, int scale) {
    return 1.0 * scale * scene.maze.width() * scene.panels.size();
}

/// Removes and returns the longest prefix of `text` that fits, broken at a space if possible.
std::string take_line(std::string_view& text, double width, double height) {
    std::size_t end = 0, last_space = 0;
    for (; end < text.size() && (end == 0 || slack * text_width(text.substr(0, end + 1), height) <= width);
         end += first_character(text.substr(end)).size()) {
        if (text[end] == ' ') last_space = end + 1;
    }
    if (end < text.size() && last_space > 0) end = last_space;
    std::string line(text.substr(0, end));
    text.remove_prefix(end);
    return line;
}

/// Cuts a name that would run off the page.
std::string shortened(std::string_view text, double width, double height) {
    const std::string line = take_line(text, width - 3 * height, height);
    return text.empty() ? line : line + "...";
}

}  // namespace

Page::Page(const Scene& scene, int scale)
    : scene_(scene),
      unit_(std::round(std::clamp(panels_width(scene, scale) / 100, 10.0, 60.0))),
      margin_(std::round(1.6 * unit_)),
      width_(std::max(least_width * unit_, panels_width(scene, scale) + margin_ * (scene.panels.size() + 1))),
      height_(margin_),
      maze_(scene, scale, 1.7 * unit_) {
    place_caption();
    place_panels(scale);
    place_legend();
    height_ = std::round(height_ + margin_ / 2);
}

void Page::place_caption() {
    constexpr int most_lines = 4;
    const double height = 1.25 * unit_, room = width_ - 2 * margin_;
    std::string_view rest = scene_.caption;
    for (int line = 1; line <= most_lines && !rest.empty(); ++line) {
        words_.push_back({{margin_, height_ + height / 2},
                          line < most_lines ? take_line(rest, room, height) : shortened(rest, room, height),
                          height});
        height_ += line_height * unit_;
    }
}

void Page::place_panels(int scale) {
    const double count = static_cast<double>(scene_.panels.size());
    const double column = std::floor((width_ - margin_) / count), side = 1.0 * scale * scene_.maze.width();
    const double top = std::round(height_ + (scene_.panels.front().title.empty() ? 0 : 2 * unit_));
    for (const Panel& panel : scene_.panels) {
        const double left = margin_ + column * corners_.size();
        if (!panel.title.empty()) words_.push_back({{left, height_ + unit_ / 2}, panel.title, unit_});
        corners_.push_back({count > 1 ? left : std::round((width_ - side) / 2), top});
    }
    height_ = top + 1.0 * scale * scene_.maze.height() + unit_;
}

void Page::place_legend() {
    double left = margin_;
    for (LegendEntry& entry : legend_of(scene_)) {
        const double indent = symbol_width(entry) + 0.6 * unit_;
        const std::string text = shortened(entry.text, width_ - 2 * margin_ - indent, unit_);
        const double width = indent + slack * text_width(text, unit_);
        if (left + width > width_ - margin_ && left > margin_) {
            left = margin_;
            height_ += line_height * unit_;
        }
        const Point middle{left, std::round(height_ + line_height * unit_ / 2)};
        words_.push_back({middle + Point{indent, 0}, text, unit_});
        legend_.emplace_back(std::move(entry), middle);
        left = std::round(left + width + 1.5 * unit_);
    }
    height_ += line_height * unit_;
}

double Page::symbol_width(const LegendEntry& entry) const {
    if (entry.symbol == Symbol::steps) return (1.4 + scale_width) * unit_;
    return symbol_size * unit_ * std::max<double>(1, entry.features.size());
}

void Page::paint_symbol(Painter& painter, const LegendEntry& entry, Point left) const {
    const double size = symbol_size * unit_;
    Point centre = left + Point{size / 2, 0};
    const std::array across{left, left + Point{size * 0.9, 0}};
    switch (entry.symbol) {
        case Symbol::features:
            for (const Feature& feature : entry.features) {
                paint_feature(painter, scene_, feature, centre, size);
                centre.x += size;
            }
            break;
        case Symbol::rule:
            painter.square(centre, size, entry.rule->colour_over(floor_colour));
            paint_rule(painter, *entry.rule, centre, size, /*is_beside_a_thing=*/false);
            break;
        case Symbol::crate:
        case Symbol::moved_crate:
            paint_crate(painter, *entry.look, centre, size, entry.symbol == Symbol::moved_crate);
            break;
        case Symbol::target: paint_target(painter, *entry.look, centre, size); break;
        case Symbol::wait:
            painter.disc(centre, size * 0.5, leg_colour(0, 0, 1));
            painter.disc(centre, size * 0.23, paper);
            break;
        case Symbol::ground:
            painter.square(centre, size, ground_colour(entry.tread));
            paint_ground(painter, entry.tread, centre, size);
            break;
        case Symbol::wire: paint_dashes(painter, across, size / 14, size / 14, ink); break;
        case Symbol::slide:
            paint_stroke(painter, across, Step::Motion::slide, size / 6, leg_colour(0, 0, 1));
            break;
        case Symbol::jump:
            paint_stroke(painter, across, Step::Motion::jump, size / 6, leg_colour(0, 0, 1));
            break;
        case Symbol::route: {
            const Colour colour = scene_.walkers > 1 ? leg_colour(0, entry.number, scene_.walkers)
                                                     : leg_colour(entry.number, 0, 1);
            painter.line(across, size / 6, colour);
            paint_arrow(painter, left + Point{size * 0.95, 0}, {1, 0}, size / 2, size / 8, colour);
            break;
        }
        case Symbol::pickup: paint_badge(painter, 1, centre, 0.75 * size); break;
        case Symbol::edit: paint_alarm(painter, centre, 0.85 * size, edit_colour); break;
        case Symbol::trap_cell: paint_alarm(painter, centre, 0.85 * size); break;
        case Symbol::round:
            painter.square(centre, 0.9 * size, scene_.shade(entry.number));
            if (entry.number > 0)
                painter.text(centre, concat(entry.number), 0.4 * size, legible_on(scene_.shade(entry.number)),
                             true);
            break;
        case Symbol::steps:
            painter.text(left, "0", unit_, ink, false);
            for (int level = 0; level < heat_levels; ++level) {
                const double start = (1.4 + scale_width * level / heat_levels) * unit_;
                painter.box(left + Point{start, -0.7 * unit_}, Point{scale_width / heat_levels, 1.4} * unit_,
                            heat(level));
            }
            break;
    }
}

void Page::paint(Painter& painter, double time) const {
    for (const Words& words : words_) painter.text(words.middle, words.text, words.height, ink, false);
    for (const auto& [entry, left] : legend_) paint_symbol(painter, entry, left);
    for (std::size_t panel = 0; panel < corners_.size(); ++panel)
        maze_.paint(painter, scene_.panels[panel], corners_[panel], time);
}

}  // namespace keymaze::drawing
