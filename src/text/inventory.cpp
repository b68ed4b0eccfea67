// Summarises what was read, so that a designer can quickly see whether it is the level that they drew.
#include "base/strings.hpp"
#include "keymaze/answer.hpp"
#include "level/fields.hpp"
#include "level/maze_data.hpp"

namespace keymaze {
namespace {

struct Tally {
    std::string_view field, one, several;
    std::int64_t count = 0;
};

std::vector<Tally> tallies_of(const MazeData& maze) {
    std::int64_t walls = maze.areas.empty() ? std::int64_t{maze.open.width()} * maze.open.height() : 0;
    for (const Area& area : maze.areas) walls += std::int64_t{area.width} * area.height;
    for (BitGrid::Index at = 0; at < maze.open.end(); at += 64) walls -= count_bits(maze.open.bits_at(at));

    std::array<std::int64_t, names<Role>.size()> things{};
    std::int64_t spent_keys = 0, plates = 0;
    std::vector<bool> is_counted;
    for (const Feature& feature : maze.features) {
        // A portal that stitches a sparse world together lies outside every level, and is not the designer's.
        // So it is not counted, and its open cell is not subtracted from the walls.
        if (feature.role == Role::portal && !maze.areas.empty() &&
            maze.behaviour(feature).link == std::string{made_up}) {
            ++walls;
            continue;
        }
        is_counted.resize(std::max<std::size_t>(is_counted.size(), feature.object + 1));
        if (is_counted[feature.object] && (feature.role == Role::door || !maze.labels.empty())) continue;
        is_counted[feature.object] = true;
        plates += is_plate(maze.behaviour(feature));
        things[static_cast<int>(feature.role)] +=
            feature.role != Role::switch_ || !is_plate(maze.behaviour(feature));
        things[static_cast<int>(Role::gate)] +=
            is_way_out(feature.role) && has_gate(feature.role, maze.behaviour(feature));
        spent_keys += feature.role == Role::key && (maze.spent & bit_of(feature.kind));
    }
    const auto of = [&](Role role) { return things[static_cast<int>(role)]; };
    const auto cells = [&](const auto& test) { return std::ranges::count_if(maze.treads, test); };
    return {{"walls", "wall", "walls", std::max<std::int64_t>(walls, 0)},
            {"starts", "start", "starts", of(Role::start)},
            {"exits", "exit", "exits", of(Role::exit)},
            {"keys", "", "", of(Role::key)},
            {"kept_keys", "kept key", "kept keys", of(Role::key) - spent_keys},
            {"spent_keys", "spent key", "spent keys", spent_keys},
            {"doors", "door", "doors", of(Role::door)},
            {"switches", "switch", "switches", of(Role::switch_)},
            {"gates", "gate", "gates", of(Role::gate)},
            {"portals", "portal", "portals", of(Role::portal)},
            {"landings", "landing", "landings", of(Role::landing)},
            {"one_way", "one-way cell", "one-way cells", cells(&Tread::has_ledge)},
            {"fenced", "cell by a thin wall", "cells by thin walls",
             cells([](Tread one) { return one.is_one_way() && !one.has_ledge(); })},
            {"slippery", "slippery cell", "slippery cells", cells(&Tread::is_slippery)},
            {"crumbling", "crumbling cell", "crumbling cells", cells(&Tread::crumbles)},
            {"costly", "costly cell", "costly cells", cells([](Tread one) { return one.cost() > 1; })},
            {"scripted", "cell with a rule of its own", "cells with rules of their own",
             maze.own ? std::ssize(maze.own->cells) : 0},
            {"crates", "crate", "crates", std::ssize(maze.crates)},
            {"targets", "target", "targets", std::ssize(maze.targets)},
            {"plates", "plate", "plates", plates}};
}

}  // namespace

std::string reading_line(const Maze& maze) {
    constexpr std::size_t always_said = 3, most_listed = 20;
    std::vector<std::string> read, ignored;
    for (const auto& [field, one, several, count] : tallies_of(maze.data())) {
        if (!one.empty() && (count > 0 || read.size() < always_said))
            read.push_back(concat(count, ' ', count == 1 ? one : several));
    }
    for (const auto& [test, name, count] : reading_of(maze).ignored)
        ignored.push_back(concat(test, ' ', json_string(name), " (", count, ')'));
    if (const std::size_t count = ignored.size(); count > most_listed) {
        ignored.resize(most_listed);
        ignored.push_back(concat(count - most_listed, " more"));
    }
    return printable(
        concat("read ", join(read, " and "), ignored.empty() ? "" : "; ignored ", join(ignored, " and ")));
}

std::string reading_json(const Maze& maze) {
    std::string json = "{";
    for (const Tally& tally : tallies_of(maze.data()))
        json += concat('"', tally.field, "\":", tally.count, ',');
    json += R"("ignored":[)";
    for (const auto& [test, name, count] : reading_of(maze).ignored)
        json += concat(json.ends_with('[') ? "{" : ",{", json_string(test), ':', json_string(name),
                       R"(,"count":)", count, '}');
    return json + "]}";
}

}  // namespace keymaze
