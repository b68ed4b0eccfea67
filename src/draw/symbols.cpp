#include "draw/symbols.hpp"

#include <cmath>
#include <numbers>

#include "draw/font.hpp"
#include "draw/marks.hpp"
#include "level/fields.hpp"

namespace keymaze::drawing {
namespace {

void paint_label(Painter& painter, const Look& look, Point centre, double size) {
    painter.text(centre, look.label, size * (look.label.size() == 1 ? 0.48 : 0.36), legible_on(look.colour),
                 true);
}

void paint_door(Painter& painter, const Look& look, Point centre, double size, double outline) {
    painter.square(centre, size, ink);
    painter.square(centre, size - 2 * outline, look.colour);
    paint_label(painter, look, centre, size);
}

void paint_flag(Painter& painter, Point centre, double size, double outline) {
    constexpr int checks = 4;
    const double side = (size - 2 * outline) / checks;
    painter.square(centre, size, ink);
    for (int y = 0; y < checks; ++y) {
        for (int x = y % 2; x < checks; x += 2)
            painter.box(centre + Point{x - checks / 2.0, y - checks / 2.0} * side, {side, side}, paper);
    }
}

std::vector<Point> ring_of(Point centre, double diameter, int sides = 32) {
    std::vector<Point> ring;
    for (int corner = 0; corner <= sides; ++corner) {
        const double angle = 2 * std::numbers::pi * corner / sides;
        ring.push_back(centre + Point{std::cos(angle), std::sin(angle)} * (diameter / 2));
    }
    return ring;
}

void paint_small_label(Painter& painter, std::string_view label, Point centre, double size,
                       Colour colour = ink) {
    painter.text(centre, label, size * (label.size() == 1 ? 0.36 : 0.26), colour, true);
}

void paint_switch(Painter& painter, const Look& look, const Behaviour& behaviour, Point centre, double size,
                  bool is_flipped) {
    if (behaviour.solid) {
        painter.square(centre, size, wall_colour);
        painter.square(centre, size * 0.84, paper);
    }
    const Point foot = centre + Point{0, 0.12} * size,
                knob = centre + Point{is_flipped ? 0.24 : -0.24, -0.26} * size;
    painter.line(std::array{foot, knob}, size * 0.09, ink);
    painter.disc(knob, size * 0.3, ink);
    painter.disc(knob, size * 0.21, look.colour);
    painter.box(centre + Point{-0.38, 0.02} * size, Point{0.76, 0.42} * size, ink);
    painter.box(centre + Point{-0.34, 0.06} * size, Point{0.68, 0.34} * size, look.colour);
    const std::string sign = behaviour.does == Action::toggle ? ""
                             : behaviour.does == Action::set  ? "+"
                                                              : "-";
    painter.text(centre + Point{0, 0.23} * size, look.label + sign, size * 0.25, legible_on(look.colour),
                 true);
}

void paint_plate(Painter& painter, const Look& look, Point centre, double size) {
    painter.square(centre, size * 0.94, look.colour);
    painter.square(centre, size * 0.62, ink);
    painter.square(centre, size * 0.54, mix(look.colour, paper, 0.6));
    paint_small_label(painter, look.label, centre, size * 0.85);
}

void paint_gate(Painter& painter, const Look& look, Point centre, double size, bool is_open) {
    const auto bar = [&](Point from, Point to) {
        const std::array ends{centre + from * size, centre + to * size};
        painter.line(ends, size * 0.17, ink);
        painter.line(ends, size * 0.1, look.colour);
    };
    for (const double x : {-0.39, -0.13, 0.13, 0.39}) {
        if (!is_open) {
            bar({x, -0.39}, {x, 0.39});
        } else if (std::abs(x) > 0.2) {
            bar({x, -0.39}, {x, -0.28});
            bar({x, 0.39}, {x, 0.28});
        }
    }
    if (!is_open) {
        painter.square(centre, size * 0.5, ink);
        painter.square(centre, size * 0.43, look.colour);
    }
    paint_small_label(painter, look.label, centre, size * 0.85, is_open ? ink : legible_on(look.colour));
}

/// A portal that is not forced has a dashed ring.
void paint_portal(Painter& painter, const Look& look, Point centre, double size, bool is_forced) {
    painter.disc(centre, size * 0.92, ink);
    painter.disc(centre, size * 0.84, is_forced ? look.colour : paper);
    if (!is_forced) paint_dashes(painter, ring_of(centre, size * 0.7), size * 0.13, size * 0.15, look.colour);
    painter.disc(centre, size * 0.56, ink);
    paint_small_label(painter, look.label, centre, size * 0.85, paper);
}

void paint_landing(Painter& painter, const Look& look, Point centre, double size) {
    painter.disc(centre, size * 0.56, paper);
    painter.line(ring_of(centre, size * 0.8, 4), size * 0.16, ink);
    painter.line(ring_of(centre, size * 0.8, 4), size * 0.09, look.colour);
    paint_small_label(painter, look.label, centre, size * 0.8);
}

Point heading_of(Direction way) {
    const Cell step = neighbour({}, way);
    return Point{1.0 * step.x, 1.0 * step.y} * (1 / std::hypot(step.x, step.y));
}

}  // namespace

void paint_feature(Painter& painter, const Scene& scene, const Feature& feature, Point centre, double size,
                   Pose pose) {
    const Behaviour& behaviour = scene.maze.behaviour(feature);
    const int walker = pose.walker;
    const double outline = std::max(1.0, std::round(size / 20));
    switch (feature.role) {
        case Role::wall:
        case Role::floor:
        case Role::crate:
        case Role::target: break;
        case Role::start:
            if (is_plate(behaviour))
                paint_plate(painter, scene.circuit_looks[scene.links.circuits_of(feature)[0]], centre, size);
            painter.disc(centre, size * 0.9, paper);
            painter.disc(centre, size * 0.9 - 2 * outline, ink);
            walker == 0 ? painter.disc(centre, size * 0.3, paper)
                        : painter.text(centre, concat(walker), size * 0.45, paper, true);
            break;
        case Role::key:
            painter.disc(centre, size * 0.9, ink);
            painter.disc(centre, size * 0.9 - 2 * outline, scene.look(*feature.kind).colour);
            paint_label(painter, scene.look(*feature.kind), centre, size * 0.9);
            break;
        case Role::door: paint_door(painter, scene.look(*feature.kind), centre, size * 0.9, outline); break;
        case Role::exit:
            paint_flag(painter, centre, size, outline);
            if (feature.kind) paint_door(painter, scene.look(*feature.kind), centre, size * 0.6, outline);
            break;
        case Role::switch_:
            is_plate(behaviour)
                ? paint_plate(painter, scene.look(feature), centre, size)
                : paint_switch(painter, scene.look(feature), behaviour, centre, size, pose.is_flipped);
            break;
        case Role::gate:
            paint_gate(painter, scene.look(feature), centre, size, behaviour.open != pose.is_flipped);
            break;
        case Role::portal:
            paint_portal(painter, scene.look(feature), centre, size, behaviour.forced);
            if (feature.kind && !pose.is_unlocked)
                paint_door(painter, scene.look(*feature.kind), centre + Point{-0.27, 0.27} * size,
                           size * 0.48, outline);
            break;
        case Role::landing: paint_landing(painter, scene.look(feature), centre, size); break;
    }
    if (is_way_out(feature.role) && has_gate(feature.role, behaviour))
        paint_gate(painter, scene.circuit_looks[scene.links.circuits_of(feature)[0]],
                   centre + Point{0.22, -0.22} * size, size * 0.56, behaviour.open != pose.is_flipped);
    if (const std::string amount = amount_of(scene.maze, feature); !amount.empty() && !pose.is_unlocked) {
        const double height = size * 0.26, width = text_width(amount, height) + size * 0.14;
        const Point middle = centre + Point{size * 0.5 - width / 2, size * 0.31};
        painter.box(middle - Point{width / 2, size * 0.19}, {width, size * 0.38}, ink);
        painter.text(middle, amount, height, paper, true);
    }
}

void paint_crate(Painter& painter, const Look& look, Point centre, double size, bool is_an_outline) {
    const double half = 0.34 * size, thin = std::max(1.0, size * 0.05);
    const std::array corners{centre + Point{-half, -half}, centre + Point{half, -half},
                             centre + Point{half, half}, centre + Point{-half, half},
                             centre + Point{-half, -half}};
    if (is_an_outline) return painter.line(corners, 1.4 * thin, mix(look.colour, ink, 0.25));
    painter.square(centre, 2 * half, look.colour);
    for (std::size_t first = 0; first < 2 && look.label.empty(); ++first)
        painter.line(std::array{corners[first], corners[first + 2]}, thin, mix(look.colour, ink, 0.5));
    painter.line(corners, thin, ink);
    paint_small_label(painter, look.label, centre, size, legible_on(look.colour));
}

void paint_target(Painter& painter, const Look& look, Point centre, double size) {
    const Colour colour = mix(look.colour, ink, look.label.empty() ? 0.55 : 0.15);
    for (const double x : {-0.43 * size, 0.43 * size}) {
        for (const double y : {-0.43 * size, 0.43 * size})
            painter.line(
                std::array{centre + Point{x * 0.45, y}, centre + Point{x, y}, centre + Point{x, y * 0.45}},
                std::max(1.0, size * 0.08), colour);
    }
    look.label.empty() ? painter.disc(centre, size * 0.2, colour)
                       : paint_small_label(painter, look.label, centre, size, colour);
}

void paint_ground(Painter& painter, Tread tread, Point centre, double size) {
    const auto stroke = [&](std::initializer_list<Point> shape, double shade) {
        std::vector<Point> points;
        for (const Point point : shape) points.push_back(centre + point * size);
        painter.line(points, std::max(1.0, size * 0.05), mix(ground_colour(tread), ink, shade));
    };
    if (tread.is_slippery()) {
        stroke({{-0.36, -0.08}, {-0.08, -0.36}}, 0.3);
        stroke({{0.14, 0.36}, {0.36, 0.14}}, 0.3);
    }
    if (tread.crumbles()) {
        stroke({{-0.38, -0.3}, {-0.1, -0.12}, {-0.16, 0.1}, {0.12, 0.18}, {0.2, 0.38}}, 0.45);
        stroke({{-0.1, -0.12}, {0.16, -0.2}, {0.36, -0.08}}, 0.45);
    }
    if (tread.is_pit()) {
        painter.disc(centre, size * 0.8, mix(floor_colour, ink, 0.45));
        painter.disc(centre + Point{0, 0.05} * size, size * 0.62, wall_colour);
    } else if (tread.has_ledge()) {
        const std::vector<Direction> ways = ways_through(tread);
        const bool is_single = ways.size() == 1;
        for (const Direction way : ways) {
            for (const double reach : {0.36, 0.02}) {
                if (is_single || reach > 0.1)
                    paint_arrow(painter, centre + heading_of(way) * (reach * size), heading_of(way),
                                size * (is_single ? 0.62 : 0.3), std::max(1.0, size * 0.08), wall_colour);
            }
        }
        if (ways.empty()) stroke({{-0.3, -0.3}, {0.3, 0.3}, {}, {0.3, -0.3}, {-0.3, 0.3}}, 0.8);
    } else {
        for (const Direction side : directions) {
            const Point out = heading_of(side) * (size / 2), along{out.y, out.x};
            if (tread.is_fenced(side))
                painter.line(std::array{centre + out - along, centre + out + along}, std::max(1.5, size / 7),
                             wall_colour);
        }
    }
    if (tread.cost() > 1) {
        const std::string digits = concat(tread.cost());
        const double height = size * std::min(0.26, 0.8 / text_width(digits, 1));
        painter.text(centre + Point{-0.42, -0.3} * size, digits, height, mix(mud_colour, ink, 0.7), false);
    }
}

void paint_rule(Painter& painter, const RuleLook& rule, Point centre, double size, bool is_beside_a_thing) {
    const double thin = std::max(1.0, size * 0.06);
    const auto shape = [&](std::initializer_list<Point> corners) {
        std::vector<Point> points;
        for (const Point corner : corners) points.push_back(centre + corner * size);
        return points;
    };
    if (rule.may_be_slippery()) {
        for (const auto& glint :
             {shape({{-0.36, -0.08}, {-0.08, -0.36}}), shape({{0.14, 0.36}, {0.36, 0.14}})})
            paint_dashes(painter, glint, thin, thin, mix(ice_colour, ink, 0.4));
    }
    if (rule.rule->script.restores) {
        const std::vector<Point> ring = ring_of(centre, size * 0.56);
        painter.line(std::span(ring).last(26), thin, mix(crate_colour, ink, 0.5));
        paint_arrow(painter, ring.back(), {0, 1}, size * 0.26, thin, mix(crate_colour, ink, 0.5));
    }
    if (rule.rule->source.crates == CrateFate::stop)
        paint_dashes(painter,
                     shape({{-0.3, 0.3}, {0.3, 0.3}, {0.3, -0.3}, {-0.3, -0.3}, {-0.3, 0.3}, {0.3, -0.3}}),
                     thin, thin, crate_colour);
    if (rule.takes_crates()) {
        for (const double y : {-0.16, 0.2})
            painter.line(shape({{-0.3, y}, {-0.15, y - 0.1}, {0, y}, {0.15, y - 0.1}, {0.3, y}}), thin,
                         mix(water_colour, paper, 0.7));
    } else if (rule.is_always_deadly()) {
        for (const double way : {-0.2, 0.2})
            painter.line(shape({{-0.2, way}, {0.2, -way}}), 1.5 * thin, mix(lava_colour, ink, 0.55));
    } else if (rule.may_be_deadly()) {
        painter.line(shape({{-0.39, 0.3},
                            {-0.26, -0.1},
                            {-0.13, 0.3},
                            {0, -0.1},
                            {0.13, 0.3},
                            {0.26, -0.1},
                            {0.39, 0.3}}),
                     thin, mix(alarm_colour, ink, 0.3));
    }
    const std::vector<Direction> ways = rule.belt_ways();
    for (const Direction way : ways) {
        for (const double reach : {0.38, 0.14, -0.1}) {
            if (ways.size() == 1 || reach > 0.2)
                paint_arrow(painter, centre + heading_of(way) * (reach * size), heading_of(way),
                            size * (ways.size() == 1 ? 0.46 : 0.3), thin, mix(belt_colour, ink, 0.55));
        }
    }
    if (rule.changes())
        painter.line(shape({{0.18, 0.43}, {0.43, 0.18}, {0.43, 0.43}, {0.18, 0.43}}), thin,
                     mix(floor_colour, ink, 0.55));
    if (rule.has_a_condition())
        paint_dashes(painter,
                     shape({{-0.42, -0.42}, {0.42, -0.42}, {0.42, 0.42}, {-0.42, 0.42}, {-0.42, -0.42}}),
                     1.8 * thin, 1.9 * thin, rule.look.colour);
    if (!rule.has_a_condition() && !rule.has_effects()) return;
    if (is_beside_a_thing) {
        centre = centre + Point{-0.3, -0.3} * size;
        size *= 0.55;
    }
    if (rule.has_effects()) {
        painter.line(ring_of(centre, size * 0.5, 4), size * 0.3, ink);
        painter.line(ring_of(centre, size * 0.5, 4), size * 0.22, rule.look.colour);
    }
    painter.disc(centre, size * 0.5, rule.has_effects() ? rule.look.colour : paper);
    paint_small_label(painter, rule.look.label, centre, size,
                      rule.has_effects() ? legible_on(rule.look.colour) : ink);
}

void paint_dashes(Painter& painter, std::span<const Point> points, double width, double dash, Colour colour) {
    double along = 0;  // The distance into the current dash and its gap.
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Point step = points[i] - points[i - 1];
        const double length = std::hypot(step.x, step.y), period = 2 * dash + width;
        for (double begin = -along; begin < length; begin += period) {
            const double from = std::max(begin, 0.0), to = std::min(begin + dash, length);
            if (from < to)
                painter.line(
                    std::array{points[i - 1] + step * (from / length), points[i - 1] + step * (to / length)},
                    width, colour);
        }
        along = std::fmod(along + length, period);
    }
}

void paint_stroke(Painter& painter, std::span<const Point> points, Step::Motion motion, double width,
                  Colour colour) {
    if (motion == Step::Motion::jump) return paint_dashes(painter, points, 0.7 * width, 1.1 * width, colour);
    painter.line(points, motion == Step::Motion::slide ? 1.3 * width : width, colour);
    if (motion == Step::Motion::slide) painter.line(points, 0.5 * width, paper);
}

void paint_badge(Painter& painter, int number, Point centre, double size) {
    const std::string digits = concat(number);
    const Point stretch{std::max(0.0, text_width(digits, size * 0.55) - size * 0.5) / 2, 0};
    const std::array ends{centre - stretch, centre + stretch};
    painter.line(ends, size, ink);
    painter.line(ends, size - std::max(2.0, size / 6), paper);
    painter.text(centre, digits, size * 0.55, ink, true);
}

void paint_alarm(Painter& painter, Point centre, double size, Colour colour) {
    const std::vector<Point> ring = ring_of(centre, size);
    painter.line(ring, size / 10 + 2, paper);
    painter.line(ring, size / 10, colour);
}

void paint_arrow(Painter& painter, Point tip, Point heading, double size, double width, Colour colour) {
    const Point back = tip - heading * (size / 2), aside = Point{-heading.y, heading.x} * (size / 2);
    painter.line(std::array{back + aside, tip, back - aside}, width, colour);
}

}  // namespace keymaze::drawing
