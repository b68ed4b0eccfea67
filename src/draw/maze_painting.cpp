#include "draw/maze_painting.hpp"

#include <algorithm>

#include "draw/font.hpp"
#include "draw/symbols.hpp"
#include "level/maze_data.hpp"

namespace keymaze::drawing {
namespace {

// These bound the size of an SVG and the time of a frame, whatever the maze holds.
constexpr std::int64_t most_steps_as_lines = 400'000, most_arrows = 1500, most_numbered_cells = 2500,
                       most_marked_cells = 10'000;
constexpr std::size_t most_points = 60'000, most_symbols = 600;
constexpr int least_scale_for_lines = 3, least_scale_for_lanes = 8, least_scale_for_numbers = 20,
              pixels_between_arrows = 70;

/// The route as one colour for each cell, for scales that are too small for lines.
class Footprints {
public:
    Footprints(const Scene& scene, double time)
        : width_(scene.maze.width()), marks_(static_cast<std::size_t>(width_) * scene.maze.height()) {
        std::int64_t steps = 0;
        scene.walk([&](const Step& step, int leg) {
            if (++steps > time) return;
            const Colour colour = leg_colour(leg, step.walker, scene.walkers);
            std::uint8_t& mark = marks_[static_cast<std::size_t>(step.to.y) * width_ + step.to.x];
            mark = number_of(mark == 0 ? colour : mix(colour, ink, 0.5));  // A second pass is darker.
        });
    }

    void overlay(int y, std::span<Colour> row) const {
        for (int x = 0; x < width_; ++x) {
            if (const std::uint8_t mark = marks_[static_cast<std::size_t>(y) * width_ + x])
                row[x] = colours_[mark - 1];
        }
    }

private:
    std::uint8_t number_of(Colour colour) {
        const auto number = std::ranges::find(colours_, colour) - colours_.begin();
        if (number == std::ssize(colours_)) colours_.push_back(colour);
        return number + 1;
    }

    int width_;
    std::vector<std::uint8_t> marks_;
    std::vector<Colour> colours_;
};

}  // namespace

MazePainting::MazePainting(const Scene& scene, int scale, double least_symbol)
    : scene_(scene), scale_(scale), symbol_size_(std::max<double>(scale, least_symbol)) {
    if (scale >= least_scale_for_lines && scene.steps <= most_steps_as_lines) {
        trail_.emplace(scene, std::max<int>({2, pixels_between_arrows / scale,
                                             static_cast<int>(scene.steps / most_arrows)}));
        std::size_t points = 0;
        for (const Strand& strand : trail_->strands) points += strand.points.size() + 20;
        if (points > most_points) trail_.reset();
    }
    choose_symbols();
    ground_has_marks_ = scale >= least_scale_for_lanes &&
                        std::ranges::count_if(scene.maze.data().treads, &Tread::bits) <= most_marked_cells;
    rules_have_marks_ = scale >= least_scale_for_lanes && scene.maze.data().own &&
                        std::ssize(scene.maze.data().own->cells) <= most_marked_cells;
}

/// Chooses the features that get a symbol. If symbols are larger than cells, they may cover only a tenth of
/// the maze, so the most informative come first.
void MazePainting::choose_symbols() {
    const Maze& maze = scene_.maze;
    const double cells_each = 10 * symbol_size_ * symbol_size_ / (scale_ * scale_);
    const double room =
        symbol_size_ < 1.5 * scale_ ? most_symbols : 16 + 1.0 * maze.width() * maze.height() / cells_each;
    const std::size_t most = std::min(static_cast<std::size_t>(room), most_symbols);
    const auto rank = [&](const Feature& feature) {
        return feature.role == Role::start           ? 0
               : scene_.event_at(feature) != nullptr ? 1
               : feature.role == Role::exit          ? 2
                                                     : 3;
    };
    for (int wanted = 0; wanted < 4; ++wanted) {
        const std::size_t before = symbols_.size();
        for (const Feature& feature : maze.features()) {
            if (symbols_.size() <= most && rank(feature) == wanted) symbols_.push_back(&feature);
        }
        if (symbols_.size() > most) symbols_.resize(before);
    }
    all_have_symbols_ = symbols_.size() == maze.features().size();
    std::ranges::reverse(symbols_);
}

double MazePainting::duration() const {
    return static_cast<double>(std::max<std::int64_t>(scene_.steps, scene_.largest_value));
}

Point MazePainting::centre_of(Cell cell, Point corner) const {
    return corner + Point{cell.x + 0.5, cell.y + 0.5} * scale_;
}

bool MazePainting::is_gone(const Feature& feature, double time) const {
    const Event* event = scene_.event_at(feature);
    return time != still && event != nullptr && event->step <= time && feature.cell != scene_.trap_cell;
}

bool MazePainting::has_become_another(Cell cell, double time) const {
    const RuleLook* rule = rule_at(cell, time);
    return rule != nullptr && !rule->rule->name.empty();
}

bool MazePainting::has_crumbled(Cell cell, double time) const {
    const auto found = scene_.crumbled.find(cell);
    return time != still && found != scene_.crumbled.end() && found->second <= time &&
           !has_become_another(cell, time);
}

void MazePainting::paint(Painter& painter, const Panel& panel, Point corner, double time) const {
    paint_cells(painter, panel, corner, time);
    paint_ground_and_wires(painter, corner, time);
    paint_rules(painter, corner, time, /*are_over_the_trail=*/false);
    paint_levels(painter, corner);
    if (panel.values && scene_.shading == Shading::steps) paint_values(painter, *panel.values, corner, time);
    for (const Target& target : scene_.maze.targets())
        paint_target(painter, scene_.crate_looks.at(target.kind), centre_of(target.cell, corner), scale_);
    if (trail_) paint_trail(painter, corner, time);
    paint_symbols(painter, panel, corner, time);
    paint_rules(painter, corner, time, /*are_over_the_trail=*/true);
}

void MazePainting::paint_cells(Painter& painter, const Panel& panel, Point corner, double time) const {
    const Maze& maze = scene_.maze;
    const BitGrid& open = maze.data().open;
    const auto footprints =
        trail_ || scene_.steps == 0 ? std::nullopt : std::optional(Footprints(scene_, time));
    std::vector<Colour> shades;  // One shade for every `grain` values.
    const int grain = scene_.largest_value / 4096 + 1;
    for (int value = 0; value <= scene_.largest_value; value += grain) shades.push_back(scene_.shade(value));
    const Colour unreached = scene_.shade(Wave::unreached);

    // The walls are paler at small scales, where a route would be lost among dark ones.
    const Colour wall =
        scene_.steps > 0 && scale_ < least_scale_for_lanes ? mix(wall_colour, paper, 0.68) : wall_colour;
    auto feature = maze.features().begin();
    painter.grid(corner, scale_, maze.width(), maze.height(), wall, [&](int y, std::span<Colour> row) {
        for (int x = 0; x < maze.width(); ++x) {
            const int value = panel.values ? (*panel.values)[{x, y}] : Wave::unreached;
            const Colour shade = value == Wave::unreached ? unreached
                                 : value > time           ? floor_colour
                                                          : shades[value / grain];
            row[x] = open.test(Cell{x, y}) ? shade : wall;
        }
        for (Cell cell{0, y}; cell.x < maze.width() && !maze.data().treads.empty(); ++cell.x) {
            if (row[cell.x] == floor_colour)
                row[cell.x] = has_crumbled(cell, time) ? never_colour : ground_colour(scene_.tread(cell));
        }
        for (Cell cell{0, y}; cell.x < maze.width() && !scene_.rule_looks.empty(); ++cell.x) {
            const RuleLook* rule = rule_at(cell, time);
            if (rule != nullptr && !(panel.values && panel.values->reaches(cell)))
                row[cell.x] = rule->colour_over(
                    has_become_another(cell, time) ? ground_colour(rule->rule->tread) : row[cell.x]);
        }
        if (footprints) footprints->overlay(y, row);
        for (; !all_have_symbols_ && feature != maze.features().end() && feature->cell.y == y; ++feature) {
            if (!is_gone(*feature, time)) row[feature->cell.x] = scene_.look(*feature).colour;
        }
    });
}

void MazePainting::paint_ground_and_wires(Painter& painter, Point corner, double time) const {
    const MazeData& maze = scene_.maze.data();
    for (BitGrid::Index index = 0; ground_has_marks_ && index < maze.treads.size(); ++index) {
        if (maze.treads[index].bits() == 0) continue;
        const Cell cell = maze.open.cell(index);
        if (has_become_another(cell, time)) continue;
        has_crumbled(cell, time) ? painter.square(centre_of(cell, corner), 0.8 * scale_, wall_colour)
                                 : paint_ground(painter, maze.treads[index], centre_of(cell, corner), scale_);
    }
    for (const auto& [lever, gate, circuit] : wires_) {
        const std::array ends{centre_of(lever->cell, corner), centre_of(gate->cell, corner)};
        const double width = std::max(1.5, symbol_size_ / 14);
        paint_dashes(painter, ends, width, width, scene_.circuit_looks[circuit].colour);
    }
}

/// What has a label goes over the trail, as things do.
void MazePainting::paint_rules(Painter& painter, Point corner, double time, bool are_over_the_trail) const {
    if (!rules_have_marks_) return;
    const MazeData& maze = scene_.maze.data();
    for (const OwnRules::Use use : maze.own->cells) {
        const Cell cell = maze.open.cell(use.cell);
        const RuleLook& rule = *rule_at(cell, time);
        const bool is_new = has_become_another(cell, time);
        if (is_new && !are_over_the_trail)
            paint_ground(painter, rule.rule->tread, centre_of(cell, corner), scale_);
        if (rule.look.label.empty() != are_over_the_trail)
            paint_rule(painter, rule, centre_of(cell, corner), scale_,
                       !is_new && maze.feature_at(cell) != nullptr);
    }
}

/// Draws a frame around each level, and the level's name if there is room.
void MazePainting::paint_levels(Painter& painter, Point corner) const {
    const std::vector<Area>& areas = scene_.maze.data().areas;
    const double height = std::clamp(0.42 * symbol_size_, 8.0, 24.0);
    for (const Area& area : std::span(areas).first(areas.size() > 1 ? areas.size() : 0)) {
        const Point first = centre_of(area.corner, corner) - Point{0.5, 0.5} * scale_,
                    across{1.0 * area.width * scale_, 0}, down{0, 1.0 * area.height * scale_};
        painter.line(std::array{first, first + across, first + across + down, first + down, first}, 1,
                     mix(wall_colour, paper, 0.5));
        const std::string name = printable(area.origin.level);
        const double width = 1.12 * text_width(name, height) + height;
        if (width > across.x) continue;
        painter.box(first, {width, 1.7 * height}, ink);
        painter.text(first + Point{0.5, 0.85} * height, name, height, paper, false);
    }
}

void MazePainting::paint_values(Painter& painter, const Wave& values, Point corner, double time) const {
    const Maze& maze = scene_.maze;
    if (scale_ < least_scale_for_numbers || std::int64_t{maze.width()} * maze.height() > most_numbered_cells)
        return;
    const double height = scale_ * std::min(0.34, 0.75 / text_width(concat(scene_.largest_value), 1));
    for (Cell cell; cell.y < maze.height(); ++cell.y) {
        for (cell.x = 0; cell.x < maze.width(); ++cell.x) {
            if (!values.reaches(cell) || values[cell] > time || maze.feature_at(cell) != nullptr) continue;
            painter.text(centre_of(cell, corner), concat(values[cell]), height,
                         legible_on(scene_.shade(values[cell])), true);
        }
    }
}

/// In tiny cells the lanes cannot be told apart, so the line is made bold instead, unless the route fills the
/// maze.
double MazePainting::line_width() const {
    if (scale_ >= least_scale_for_lanes)
        return std::clamp(0.7 * trail_->lane * scale_, 1.5, std::max(3.5, 0.16 * scale_));
    const bool is_short = scene_.steps < 4 * (std::int64_t{scene_.maze.width()} + scene_.maze.height());
    return std::max(0.8 * scale_, is_short ? symbol_size_ / 5 : 0);
}

void MazePainting::paint_trail(Painter& painter, Point corner, double time) const {
    const double width = line_width();
    for (const Strand& strand : trail_->strands) {
        if (strand.times.front() > time) break;
        std::vector<Point> points = strand.until(time);
        for (Point& point : points) point = corner + point * scale_;
        paint_stroke(painter, points, strand.motion, width, strand.colour);
        if (time < strand.times.back()) painter.disc(points.back(), symbol_size_ * 0.6, strand.colour);
    }
    for (const Pause& pause : trail_->pauses) {
        if (pause.time > time) break;
        painter.disc(corner + pause.place * scale_, 2.6 * width, pause.colour);
        painter.disc(corner + pause.place * scale_, 1.2 * width, paper);
    }
    for (const Arrow& arrow : trail_->arrows) {
        if (arrow.time > time) break;
        paint_arrow(painter, corner + arrow.tip * scale_, arrow.heading, std::max(7.0, 2.2 * width),
                    0.7 * width, arrow.colour);
    }
}

/// A still picture has each crate as it was drawn, and an outline where the route leaves it.
void MazePainting::paint_crates(Painter& painter, Point corner, double time) const {
    for (const bool are_outlines : {true, false}) {
        for (std::size_t number = 0; const Crate& crate : scene_.maze.crates()) {
            const std::optional<Cell> cell =
                scene_.crate_at(number++, time == still && !are_outlines ? 0 : time);
            if (!cell || (are_outlines && (time != still || cell == crate.cell))) continue;
            paint_crate(painter, scene_.crate_looks.at(crate.kind), centre_of(*cell, corner), scale_,
                        are_outlines);
        }
    }
}

void MazePainting::paint_symbols(Painter& painter, const Panel& panel, Point corner, double time) const {
    int walker = scene_.walkers > 1 ? scene_.walkers : 0;
    for (const Feature* feature : symbols_) {
        const bool is_done = is_gone(*feature, time), is_wired = scene_.is_wired(*feature);
        if (has_become_another(feature->cell, time) && feature->role != Role::start) continue;
        if (is_done && feature->role != Role::exit && feature->role != Role::portal) continue;
        const bool is_flipped = is_wired && scene_.is_flipped(*feature, time == still ? 0 : time);
        paint_feature(painter, scene_, *feature, centre_of(feature->cell, corner), symbol_size_,
                      {walker, is_flipped, is_done});
        if (feature->role == Role::start && walker > 0) --walker;
    }
    paint_crates(painter, corner, time);
    const double badge =
        std::max(symbol_size_ * (symbol_size_ > scale_ ? 0.7 : 0.45), std::min(symbol_size_ * 0.85, 15.0));
    for (const Feature* feature : symbols_) {
        const Event* event = scene_.event_at(*feature);
        int number = event != nullptr && event->step <= time ? event->pickup : 0;
        if (scene_.shading == Shading::rounds &&
            (feature->role == Role::door || feature->role == Role::gate) &&
            (*panel.values)[feature->cell] <= time) {
            number = (*panel.values)[feature->cell];
        }
        const Point aside =
            is_gone(*feature, time) ? Point{} : Point{1, -1} * (0.25 * (symbol_size_ + badge) + 1);
        if (number > 0) paint_badge(painter, number, centre_of(feature->cell, corner) + aside, badge);
    }
    for (const Edit& edit : std::span(scene_.edits).first(std::min(scene_.edits.size(), most_symbols))) {
        const std::array ends{centre_of(edit.cell, corner), centre_of(edit.to.value_or(edit.cell), corner)};
        if (edit.to) {
            paint_dashes(painter, ends, symbol_size_ / 10, symbol_size_ / 8, edit_colour);
            painter.disc(ends[0], symbol_size_ * 0.4, edit_colour);
        }
        paint_alarm(painter, ends[1], 1.4 * symbol_size_, edit_colour);
    }
    if (scene_.trap_cell && time >= duration())
        paint_alarm(painter, centre_of(*scene_.trap_cell, corner), 1.8 * symbol_size_);
}

}  // namespace keymaze::drawing
