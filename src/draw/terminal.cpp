// Draws a maze as text. A cell is two characters wide, which looks square. The characters carry all the
// information, and colour only adds emphasis.
#include <algorithm>

#include "draw/legend.hpp"
#include "draw/marks.hpp"
#include "draw/writers.hpp"
#include "level/maze_data.hpp"

namespace keymaze::drawing {
namespace {

using Symbol = LegendEntry::Symbol;

constexpr std::array<std::string_view, 9> arrows{"←", "→", "↑", "↓", "↖", "↘", "↗", "↙", "·"};
constexpr std::array<std::string_view, 8> slide_arrows{"⇐", "⇒", "⇑", "⇓", "⇖", "⇘", "⇗", "⇙"},
    belt_marks{"◃", "▹", "▵", "▿", "◸", "◿", "◹", "◺"};
constexpr std::array<std::string_view, 4> one_way_marks{"◂", "▸", "▴", "▾"};
constexpr std::array<std::string_view, 5> wall_shades{" ", "░", "▒", "▓", "█"};

/// The nearest of the 216 colours in the cube that every colour terminal has, or of its 24 greys.
int terminal_colour(Colour colour) {
    const auto [least, most] = std::minmax({red(colour), green(colour), blue(colour)});
    if (most - least < 24) return most > 240 ? 231 : 232 + std::max(0, (least + most) / 2 - 8) / 10;
    const auto step = [](int channel) { return channel < 48 ? 0 : channel < 115 ? 1 : (channel - 35) / 40; };
    return 16 + 36 * step(red(colour)) + 6 * step(green(colour)) + step(blue(colour));
}

struct Glyphs {
    std::string text;  ///< ASCII text is padded to fill the cell. Other text must already fill it.
    Colour front = ink;
    Colour back = floor_colour;
};

/// The two characters that show a cell's ground. If a route's arrow takes one place, the first is kept.
std::array<std::string, 2> marks_of(Tread tread) {
    std::vector<std::string> marks;
    if (tread.has_ledge()) {
        const std::vector<Direction> ways = ways_through(tread);
        marks.emplace_back(tread.is_pit() ? "_" : ways.size() == 1 ? one_way_marks[ways[0]] : "◇");
    }
    for (const Direction side : directions) {
        if (!tread.has_ledge() && tread.is_fenced(side))
            marks.emplace_back(std::array{"▏", "▕", "▔", "▁"}[side]);
    }
    if (tread.is_slippery()) marks.emplace_back("~");
    if (tread.crumbles()) marks.emplace_back("%");
    if (tread.cost() > 1) marks.insert(marks.end(), {",", tread.cost() < 10 ? concat(tread.cost()) : "+"});
    if (marks.empty()) return {" ", " "};
    return {marks[0], marks[marks.size() > 1]};
}

std::array<std::string, 2> marks_of(const RuleLook& rule, Tread tread) {
    const std::string label = lower_case(rule.look.label.substr(0, 1));
    const std::vector<Direction> ways = rule.belt_ways();
    if (rule.has_a_condition() || rule.has_effects()) return {rule.has_a_condition() ? "?" : "*", label};
    if (rule.takes_crates()) return {"≈", "≈"};
    if (rule.rule->script.restores) return {"↺", "↺"};
    if (rule.may_be_deadly())
        return {rule.is_always_deadly() ? "×" : "^", rule.is_always_deadly() ? "×" : "^"};
    if (!ways.empty()) return {std::string(belt_marks[ways.front()]), std::string(belt_marks[ways.back()])};
    if (rule.may_be_slippery()) return {"~", "?"};
    if (rule.rule->source.crates == CrateFate::stop) return {"¦", "¦"};
    return rule.changes() ? std::array<std::string, 2>{"%", "+"} : marks_of(tread);
}

/// What one character cell of the picture shows. It stands for one cell of the maze, or for a square of cells
/// if the maze is scaled down.
struct Block {
    const Feature* feature = nullptr;
    const Look *crate = nullptr, *target = nullptr;
    std::uint8_t walker = 0;  ///< From 1, for a start.
    std::uint8_t passes = 0;
    bool is_edited = false;
    std::array<std::string_view, 2> headings{};
    std::array<Colour, 2> colours{};
};

class TextPicture {
public:
    TextPicture(const Scene& scene, const Terminal& terminal) : scene_(scene), terminal_(terminal) {
        const std::int64_t room = terminal.columns ? std::max(*terminal.columns, 2) : max_cells * 8;
        const std::int64_t width = scene.maze.width();
        if (scene.shading == Shading::steps && scene.largest_value < 100 && 3 * width <= room)
            cell_width_ = 3;
        side_ = static_cast<int>((width - 1) / (room / cell_width_) + 1);
        side_by_side_ = (width * cell_width_ + 2) * std::ssize(scene.panels) <= room;
        columns_ = (scene.maze.width() - 1) / side_ + 1;
        place_route();
        place_features();
    }

    std::string text() && {
        out_ = scene_.caption + '\n';
        if (side_ > 1) out_ += concat("Scaled down to fit: a square is ", side_, 'x', side_, " cells.\n");
        const std::span<const Panel> panels = scene_.panels;
        const std::size_t abreast = side_by_side_ ? panels.size() : 1;
        for (std::size_t first = 0; first < panels.size(); first += abreast)
            write_panels(panels.subspan(first, abreast));
        write_legend();
        write_ties();
        write_levels();
        return std::move(out_);
    }

private:
    Block& block_of(Cell cell) { return blocks_[std::int64_t{cell.y / side_} * columns_ + cell.x / side_]; }

    void place_route() {
        scene_.walk([&](const Step& step, int leg) {
            Block& block = block_of(step.from);
            const bool is_a_wait = step.motion == Step::Motion::wait && side_ == 1;
            if ((&block == &block_of(step.to) && !is_a_wait) || block.passes == block.headings.size() ||
                step.motion == Step::Motion::jump)
                return;
            const Direction heading = is_a_wait ? in_place : direction_between(step.from, step.to);
            block.headings[block.passes] =
                step.motion == Step::Motion::slide ? slide_arrows[heading] : arrows[heading];
            block.colours[block.passes++] = leg_colour(leg, step.walker, scene_.walkers);
        });
    }

    void place_features() {
        const auto weight = [&](const Feature* feature) {
            if (feature == nullptr) return 0;
            if (feature->role == Role::start || feature->cell == scene_.trap_cell) return 4;
            return feature->role == Role::exit ? 3 : scene_.event_at(*feature) != nullptr ? 2 : 1;
        };
        std::uint8_t walker = 0;
        for (const Feature& feature : scene_.maze.features()) {
            walker += feature.role == Role::start;
            Block& block = block_of(feature.cell);
            if (weight(&feature) <= weight(block.feature)) continue;
            block.feature = &feature;
            block.walker = walker;
        }
        for (const Edit& edit : scene_.edits) block_of(edit.to.value_or(edit.cell)).is_edited = true;
        for (const Crate& crate : scene_.maze.crates())
            block_of(crate.cell).crate = &scene_.crate_looks.at(crate.kind);
        for (const Target& target : scene_.maze.targets())
            block_of(target.cell).target = &scene_.crate_looks.at(target.kind);
    }

    /// A crate or a target. The second character is its kind's, or else `usual`.
    static Glyphs glyphs_of(char sign, const Look& look, char usual) {
        const std::string text{sign, look.label.empty() ? usual : lower_case(look.label)[0]};
        return sign == '$' ? Glyphs{text, legible_on(look.colour), look.colour}
                           : Glyphs{text, mix(look.colour, ink, 0.5)};
    }

    Glyphs glyphs_of(const Feature& feature) const {
        const Look& look = scene_.look(feature);
        const Behaviour& behaviour = scene_.maze.behaviour(feature);
        const std::string amount = amount_of(scene_.maze, feature), small = lower_case(look.label);
        const std::string count = amount.size() <= 1 ? amount : "*";
        const auto glyphs = [&](std::string text) {
            return Glyphs{std::move(text), legible_on(look.colour), look.colour};
        };
        switch (feature.role) {
            case Role::wall:
            case Role::floor:
            case Role::crate:
            case Role::target: break;
            case Role::start: return glyphs("@");
            case Role::exit: return glyphs('>' + (scene_.is_wired(feature) ? "#" : look.label.substr(0, 1)));
            case Role::key: return glyphs(small + (count.empty() ? "" : "+"));
            case Role::door: return glyphs(look.label + count);
            case Role::switch_:
                return glyphs((behaviour.solid ? '[' : "/+-="[static_cast<int>(behaviour.does)]) + small);
            case Role::gate: return glyphs((behaviour.open ? ':' : '#') + small);
            case Role::portal:
                return glyphs((behaviour.forced ? '(' : '{') +
                              (feature.kind ? scene_.look(*feature.kind).label : small));
            case Role::landing: return glyphs(')' + small);
        }
        return {};
    }

    /// The ground of a cell, with its script if it has one.
    struct Surface {
        std::array<std::string, 2> marks;
        Colour colour;

        Glyphs glyphs() const { return {marks[0] + marks[1], ink, colour}; }
    };
    static Surface surface_of(Tread tread, const RuleLook* rule = nullptr) {
        if (rule == nullptr) return {marks_of(tread), ground_colour(tread)};
        return {marks_of(*rule, tread), rule->colour_over(ground_colour(tread))};
    }
    Surface surface_at(Cell cell) const {
        return side_ == 1 ? surface_of(scene_.tread(cell), scene_.rule_at(cell)) : surface_of(Tread());
    }

    /// How many steps each printed number stands for. It is 1 if there is room for whole numbers, and
    /// otherwise enough to make every number one digit.
    int band() const { return cell_width_ == 3 ? 1 : scene_.largest_value / 10 + 1; }

    Glyphs glyphs_of(int value) const {
        const Colour shade = scene_.shade(value);
        if (value == Wave::unreached) return {scene_.shading == Shading::rounds ? "x" : "", ink, shade};
        const std::string digits = concat(scene_.shading == Shading::steps ? value / band() : value);
        return {std::string(std::max<std::ptrdiff_t>(0, cell_width_ - 1 - std::ssize(digits)), ' ') + digits,
                legible_on(shade), shade};
    }

    void write_feature(const Block& block) {
        Glyphs glyphs = glyphs_of(*block.feature);
        const Event* event = scene_.event_at(*block.feature);
        if (block.feature->cell == scene_.trap_cell)
            glyphs = {concat(glyphs.text[0], '!'), paper, alarm_colour};
        if (block.feature->role == Role::start && scene_.walkers > 1)
            glyphs.text += concat(int{block.walker});
        if (event != nullptr && event->pickup > 0 && event->pickup < 10 && glyphs.text.size() == 1)
            glyphs.text += concat(event->pickup);
        if (block.target != nullptr && glyphs.text.size() == 1) glyphs.text += '>';
        const RuleLook* rule = scene_.rule_at(block.feature->cell);
        if (rule != nullptr && rule->has_a_condition() && glyphs.text.size() == 1) glyphs.text += '?';
        write_cell(glyphs);
    }

    void write_ground(const Panel& panel, Cell corner) {
        const Maze& maze = scene_.maze;
        std::int64_t cells = 0, walls = 0;
        int value = Wave::unreached;
        for (Cell cell = corner; cell.y - corner.y < side_ && cell.y < maze.height(); ++cell.y) {
            for (cell.x = corner.x; cell.x - corner.x < side_ && cell.x < maze.width(); ++cell.x, ++cells) {
                walls += maze.is_wall(cell);
                if (panel.values) value = std::max(value, (*panel.values)[cell]);
            }
        }
        if ((scene_.tread(corner).bits() != 0 || scene_.rule_at(corner) != nullptr) && side_ == 1 &&
            !panel.values)
            return write(surface_at(corner).glyphs());
        if (walls == 0 || value != Wave::unreached) return write_cell(glyphs_of(value));
        const std::string_view shade = wall_shades[walls == cells ? 4 : 1 + 3 * walls / cells];
        for (int i = 0; i < cell_width_; ++i)
            write({std::string(shade), wall_colour, walls == cells ? wall_colour : floor_colour});
    }

    void write_block(const Panel& panel, Cell corner) {
        const auto found = blocks_.find(std::int64_t{corner.y / side_} * columns_ + corner.x / side_);
        const Block block = found == blocks_.end() ? Block{} : found->second;
        if (block.is_edited) {
            const char thing = block.crate != nullptr        ? '$'
                               : block.feature != nullptr    ? glyphs_of(*block.feature).text[0]
                               : scene_.maze.is_wall(corner) ? '#'
                                                             : '.';
            return write_cell({concat(thing, '!'), paper, edit_colour});
        }
        if (block.crate != nullptr && (side_ == 1 || block.feature == nullptr)) {
            Glyphs crate = glyphs_of('$', *block.crate, '$');
            if (block.target != nullptr || block.feature != nullptr)
                crate.text[1] = block.target != nullptr ? '>' : glyphs_of(*block.feature).text[0];
            if (corner == scene_.trap_cell) crate = {"$!", paper, alarm_colour};
            return write_cell(crate);
        }
        if (block.feature != nullptr) return write_feature(block);
        if (block.target != nullptr && corner != scene_.trap_cell)
            return write_cell(glyphs_of('<', *block.target, '>'));
        if (corner == scene_.trap_cell)
            return write({surface_at(corner).marks[0] + '!', paper, alarm_colour});
        if (block.passes == 0) return write_ground(panel, corner);
        const auto [marks, colour] = surface_at(corner);
        for (int pass = 0; pass < 2; ++pass)
            write(pass < block.passes ? Glyphs{std::string(block.headings[pass]), block.colours[pass], colour}
                                      : Glyphs{marks[0], ink, colour});
    }

    void write_panels(std::span<const Panel> panels) {
        const std::size_t width =
            std::max<std::size_t>(columns_ * cell_width_, panels.front().title.size()) + 2;
        for (const Panel& panel : panels) {
            if (!panel.title.empty())
                out_ += panel.title +
                        (&panel == &panels.back() ? "\n" : std::string(width - panel.title.size(), ' '));
        }
        for (std::int64_t y = 0; y < scene_.maze.height(); y += side_) {
            for (const Panel& panel : panels) {
                for (int x = 0; x < columns_; ++x) write_block(panel, {x * side_, static_cast<int>(y)});
                reset_colours();
                out_ += &panel == &panels.back() ? "\n" : std::string(width - columns_ * cell_width_, ' ');
            }
        }
    }

    std::vector<Glyphs> symbol_of(const LegendEntry& entry) const {
        std::vector<Glyphs> symbol;
        switch (entry.symbol) {
            case Symbol::features:
                for (const Feature& feature : entry.features) symbol.push_back(glyphs_of(feature));
                return symbol;
            case Symbol::ground:
            case Symbol::rule: return {surface_of(entry.tread, entry.rule).glyphs()};
            case Symbol::wait: return {{std::string(arrows[in_place])}};
            case Symbol::crate: return {glyphs_of('$', *entry.look, '$')};
            case Symbol::target: return {glyphs_of('<', *entry.look, '>')};
            case Symbol::moved_crate:
            case Symbol::wire:
            case Symbol::jump: return {};
            case Symbol::slide: return {{std::string(slide_arrows[right])}};
            case Symbol::route:
                if (!terminal_.colour && entry.number > 0) return {};
                return {{std::string(arrows[right]), scene_.walkers > 1
                                                         ? leg_colour(0, entry.number, scene_.walkers)
                                                         : leg_colour(entry.number, 0, 1)}};
            case Symbol::pickup: return {{"1-9"}};
            case Symbol::edit: return {{"!", paper, edit_colour}};
            case Symbol::trap_cell: return {{"!", paper, alarm_colour}};
            case Symbol::round: return {glyphs_of(entry.number)};
            case Symbol::steps: return {glyphs_of(0), {" to "}, glyphs_of(scene_.largest_value)};
        }
        return {};
    }

    void write_legend() {
        std::size_t column = 0;
        for (LegendEntry& entry : legend_of(scene_)) {
            const std::vector<Glyphs> symbol = symbol_of(entry);
            if (symbol.empty()) continue;

            if (entry.symbol == Symbol::route && !terminal_.colour)
                entry.text = "route, first and second pass";
            if (entry.symbol == Symbol::steps)
                entry.text = band() == 1 ? "steps" : concat("steps, divided by ", band());
            std::size_t width = entry.text.size() + 1;
            for (const Glyphs& glyphs : symbol) width += glyphs.text.size();
            const bool fits = column + 3 + width <= static_cast<std::size_t>(terminal_.columns.value_or(80));
            if (column > 0) out_ += fits ? "   " : "\n";
            column = (column > 0 && fits ? column + 3 : 0) + width;
            for (const Glyphs& glyphs : symbol) write(glyphs);
            reset_colours();
            out_ += ' ' + entry.text;
        }
        out_ += '\n';
    }

    /// Lines cannot be drawn across a grid of characters, so wires and jumps are listed below it.
    void write_ties() {
        constexpr std::size_t most_listed = 12;
        const auto list = [&](std::string_view title, const auto& ties, const auto& ends_of) {
            for (std::size_t i = 0; i < std::min(ties.size(), most_listed); ++i) {
                const auto [from, to] = ends_of(ties[i]);
                out_ += printable(concat(title, ' ', describe(scene_.maze.place(from)), " → ",
                                         describe(scene_.maze.place(to)))) +
                        '\n';
            }
            if (ties.size() > most_listed) out_ += concat("and ", ties.size() - most_listed, " more\n");
        };
        list("wire", wires_of(scene_),
             [](const Wire& wire) { return std::pair(wire.lever->cell, wire.gate->cell); });
        list("jump", scene_.jumps, [](const Step& jump) { return std::pair(jump.from, jump.to); });
        std::vector<std::pair<Cell, Cell>> pushed;
        for (const auto& track : scene_.crate_tracks) {
            const std::optional<Cell> last = track.rbegin()->second;
            if (last && last != track.at(0)) pushed.emplace_back(*track.at(0), *last);
        }
        list("crate", pushed, std::identity());
    }

    void write_levels() {
        const std::vector<Area>& areas = scene_.maze.data().areas;
        for (const auto& [corner, width, height, origin] :
             std::span(areas).first(areas.size() > 1 ? areas.size() : 0))
            out_ +=
                printable(concat("level ", origin.level, ": columns ", corner.x, " to ", corner.x + width - 1,
                                 ", rows ", corner.y, " to ", corner.y + height - 1)) +
                '\n';
    }

    void write_cell(Glyphs glyphs) {
        glyphs.text.resize(cell_width_, ' ');
        write(glyphs);
    }

    void write(const Glyphs& glyphs) {
        if (terminal_.colour && colours_ != std::pair(glyphs.front, glyphs.back)) {
            out_ += concat("\x1b[38;5;", terminal_colour(glyphs.front), ";48;5;",
                           terminal_colour(glyphs.back), 'm');
            colours_ = {glyphs.front, glyphs.back};
        }
        out_ += glyphs.text;
    }

    void reset_colours() {
        if (colours_) out_ += "\x1b[0m";
        colours_.reset();
    }

    const Scene& scene_;
    const Terminal& terminal_;
    int cell_width_ = 2;
    int side_ = 1;  ///< The side of a block, in cells.
    int columns_ = 0;
    bool side_by_side_ = false;
    std::unordered_map<std::int64_t, Block> blocks_;
    std::optional<std::pair<Colour, Colour>> colours_;
    std::string out_;
};

}  // namespace

std::string to_text(const Scene& scene, const Terminal& terminal) {
    return TextPicture(scene, terminal).text();
}

}  // namespace keymaze::drawing
