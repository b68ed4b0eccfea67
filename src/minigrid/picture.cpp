// Draws a level and a plan as SVG. Each type of thing has its own shape, and is labelled with its colour's
// initial.
#include <map>

#include "base/strings.hpp"
#include "minigrid/world.hpp"

namespace keymaze::minigrid {
namespace {

constexpr int cell_side = 32, middle = cell_side / 2;
constexpr auto initials = words("r", "g", "b", "p", "y", "gy");
constexpr auto inks = words("#d63a3a", "#2e9e4f", "#3572d6", "#8a4fd0", "#d9a400", "#7b8089");
constexpr std::string_view route_ink = "#e8590c";

std::string at(Cell cell, std::string_view shapes) {
    return concat("<g transform='translate(", cell.x * cell_side + middle, ' ', cell.y * cell_side + middle,
                  ")'>", shapes, "</g>");
}

std::string square(std::string_view paint) {
    return concat("<rect x='-16' y='-16' width='32' height='32' ", paint, "/>");
}

std::string tile_shapes(Tile tile) {
    switch (tile) {
        case Tile::empty: break;
        case Tile::wall: return square("fill='#3d434c' stroke='#3d434c'");
        case Tile::floor: return square("fill='#dfe6f2'");
        case Tile::goal:
            return square("fill='#bfe8c8'") +
                   "<path d='M-6 11V-11L9 -5L-6 1' fill='#1d7a39' stroke='#1d7a39' stroke-width='2'/>";
        case Tile::lava:
            return square("fill='#ffc9a3'") +
                   "<path d='M-12 -5q4 -6 8 0t8 0t8 0M-12 6q4 -6 8 0t8 0t8 0' fill='none' stroke='#b33a00' "
                   "stroke-width='2'/>";
    }
    return {};
}

std::string thing_shapes(const Thing& thing, bool is_named) {
    const std::size_t colour = static_cast<unsigned>(thing.colour) % inks.size();
    const auto letter = [&](int x, int y, std::string_view ink) {
        return concat("<text x='", x, "' y='", y, "' fill='", ink, "'>", initials[colour], "</text>");
    };
    std::string shapes =
        is_named ? "<circle r='15' fill='#fff3b0' stroke='#222' stroke-dasharray='3 2'/>" : "";
    shapes += concat("<g fill='", inks[colour], "' stroke='", inks[colour], "' stroke-width='3'>");
    switch (thing.type) {
        case Thing::Type::key:
            return shapes + "<circle cx='-5' r='6'/><path d='M0 0H12V6M7 0V5' fill='none'/></g>" +
                   letter(-5, 3, "#fff");
        case Thing::Type::ball: return shapes + "<circle r='8'/></g>" + letter(0, 3, "#fff");
        case Thing::Type::box:
            return concat(shapes,
                          "<rect x='-9' y='-9' width='18' height='18' fill='#fff'/><path d='M-9 -4H9'/></g>",
                          letter(0, 6, inks[colour]));
        case Thing::Type::door: break;
    }
    const bool is_locked = thing.state == Thing::State::locked;
    return concat(
        shapes, "<rect x='-12' y='-12' width='24' height='24' ", is_locked ? "" : "fill='none' ",
        thing.state == Thing::State::open ? "stroke-dasharray='4 4'" : "", "/></g>",
        letter(0, -3, is_locked ? "#fff" : inks[colour]),
        is_locked ? "<path d='M-3 9L0 2L3 9Z' fill='#fff'/><circle cy='3' r='2.5' fill='#fff'/>" : "");
}

}  // namespace

std::string draw(const Snapshot& snapshot, std::span<const Action> actions) {
    const World world(snapshot);
    std::string svg, line, caption = actions.empty() ? "" : counted(std::ssize(actions), "action");
    for (int cell = 0; cell < std::ssize(snapshot.tiles); ++cell) {
        if (snapshot.tiles[cell] != Tile::empty)
            svg += at({cell % snapshot.width, cell / snapshot.width}, tile_shapes(snapshot.tiles[cell]));
    }
    for (int id = 0; const Thing& thing : snapshot.things) {
        const bool is_named = std::ranges::any_of(snapshot.mission, [&](const Clause& clause) {
            return !clause.is_met &&
                   std::ranges::count(clause.members, id) + std::ranges::count(clause.anchors, id) > 0;
        });
        if (thing.cell) svg += at(*thing.cell, thing_shapes(thing, is_named));
        ++id;
    }

    Config config = world.first_config;
    Pose pose = world.first_pose;
    std::map<Cell, std::string> action_numbers;
    std::vector<std::string> captions{caption};
    const auto pass = [&] {
        // Each direction keeps to its right, so that the way back can be told from the way there.
        const Cell cell = world.cell_of(pose / 4);
        constexpr std::array lane{0, -3, 0, 3};
        line += concat(cell.x * cell_side + middle + lane[pose % 4], ',',
                       cell.y * cell_side + middle + lane[(pose + 3) % 4], ' ');
    };
    pass();
    for (const Action action : actions) {
        if (action > Action::done) throw Error("an action is a number from 0 to 6");
        if (action > Action::forward) {
            std::string& numbers = action_numbers[world.cell_of(world.front_of(pose))];
            numbers += concat(numbers.empty() ? "" : ",", captions.size());
            captions.push_back(
                concat(captions.size(), ' ',
                       words("pick up", "drop", "toggle", "done")[static_cast<int>(action) - 3]));
        }
        const Outcome outcome = world.act(config, pose, action);
        pass();
        if (outcome != Outcome::goes_on) break;
    }
    svg += concat("<polyline points='", line, "' fill='none' stroke='", route_ink,
                  "' stroke-width='2.5' stroke-linejoin='round'/>");
    svg += at(snapshot.agent, concat("<path d='M11 0L-9 -9L-4 0L-9 9Z' fill='#111' transform='rotate(",
                                     90 * snapshot.direction, ")'/>"));
    for (const auto& [cell, numbers] : action_numbers)
        svg += at(
            cell,
            concat("<text x='11' y='-8' font-size='12' stroke='#fff' stroke-width='4' paint-order='stroke'>",
                   numbers, "</text>"));

    constexpr int caption_width = 80, line_height = 18;
    const int width = snapshot.width * cell_side, columns = std::max(1, width / caption_width);
    int height = snapshot.height * cell_side;
    for (int i = 0; i < std::ssize(captions) && !actions.empty(); ++i) {
        height += i % columns == 0 ? line_height : 0;
        svg += concat("<text x='", 4 + i % columns * caption_width, "' y='", height - 4,
                      "' font-size='12' text-anchor='start'>", captions[i], "</text>");
    }
    return concat("<svg xmlns='http://www.w3.org/2000/svg' width='", width, "' height='", height,
                  "' viewBox='0 0 ", width, ' ', height,
                  "' font-family='sans-serif' font-size='9' font-weight='bold' text-anchor='middle'><rect "
                  "width='100%' height='100%' fill='#fbfaf7'/>",
                  svg, "</svg>\n");
}

}  // namespace keymaze::minigrid
