#include "pickling.hpp"

#include <pybind11/stl.h>
#include <algorithm>

#include "keymaze/parts.hpp"
#include "keymaze/words.hpp"

namespace py = pybind11;

namespace keymaze::python {

namespace {

py::tuple pack(const Behaviour& one) {
    py::list targets;
    for (const std::string& target : one.targets) targets.append(py::bytes(target));
    return py::make_tuple(one.worth, one.needs, one.joined, one.passable, one.at_rest, name_of(one.does),
                          one.solid, one.open, one.forced, one.jump_cost, py::bytes(one.link), targets,
                          one.to ? std::optional(std::pair(one.to->x, one.to->y)) : std::nullopt);
}

/// Reads the items of a tuple in turn.
template <class... Fields>
void read_tuple(const py::tuple& packed, Fields&... fields) {
    std::size_t next = 0;
    ((fields = packed[next++].template cast<Fields>()), ...);
}

Behaviour unpack_behaviour(const py::tuple& packed) {
    Behaviour one;
    std::string does;
    std::optional<std::pair<int, int>> to;
    read_tuple(packed, one.worth, one.needs, one.joined, one.passable, one.at_rest, does, one.solid, one.open,
               one.forced, one.jump_cost, one.link, one.targets, to);
    one.does = from_name<Action>(does, "action");
    if (to) one.to = Cell{to->first, to->second};
    return one;
}

/// Whether version 1 of the pickle format can hold the maze.
bool is_plain(const MazeParts& parts) {
    return parts.behaviours.empty() && parts.ground.empty() && parts.settings.holds.empty() &&
           parts.settings.order.empty() && !parts.settings.empty_goal && parts.goal <= Goal::keys_then_exit &&
           std::ranges::all_of(parts.features,
                               [](const Feature& feature) { return feature.role <= Role::door; });
}

py::tuple pack_mechanics(const MazeParts& parts) {
    py::list behaviours, order;
    py::dict holds;
    for (const Behaviour& behaviour : parts.behaviours) behaviours.append(pack(behaviour));
    for (const auto& [kind, count] : parts.settings.holds) holds[py::bytes(kind)] = count;
    for (const std::string& kind : parts.settings.order) order.append(py::bytes(kind));
    return py::make_tuple(behaviours, parts.behaviour_numbers, parts.ground, holds, order,
                          parts.settings.empty_goal, parts.collected);
}

void unpack_mechanics(const py::tuple& packed, MazeParts& parts) {
    std::vector<py::tuple> behaviours;
    read_tuple(packed, behaviours, parts.behaviour_numbers, parts.ground, parts.settings.holds,
               parts.settings.order, parts.settings.empty_goal, parts.collected);
    std::ranges::transform(behaviours, std::back_inserter(parts.behaviours), unpack_behaviour);
}

py::object bytes_or_none(const std::optional<std::string>& text) {
    return text ? py::object(py::bytes(*text)) : py::object(py::none());
}

py::tuple pack(const Script& one) {
    return py::make_tuple(bytes_or_none(one.condition), bytes_or_none(one.effects), bytes_or_none(one.deadly),
                          bytes_or_none(one.slippery), bytes_or_none(one.sends), bytes_or_none(one.becomes),
                          one.at_rest, one.momentum, bytes_or_none(one.name));
}

Script unpack_script(const py::tuple& packed) {
    Script one;
    read_tuple(packed, one.condition, one.effects, one.deadly, one.slippery, one.sends, one.becomes,
               one.at_rest, one.momentum, one.name);
    return one;
}

bool has_own_rules(const MazeParts& parts) {
    const Settings& settings = parts.settings;
    return !parts.scripts.empty() || !settings.variables.empty() || !settings.each_move.empty() ||
           settings.wait || settings.moves != 4 || settings.corners != 2 || !settings.named.empty();
}

py::tuple pack_own_rules(const MazeParts& parts) {
    const Settings& settings = parts.settings;
    py::list scripts, cells;
    py::dict variables, named;
    for (const Script& script : parts.scripts) scripts.append(pack(script));
    for (const auto& [cell, script] : parts.scripted) cells.append(py::make_tuple(cell.x, cell.y, script));
    for (const auto& [name, range] : settings.variables)
        variables[py::bytes(name)] = py::make_tuple(range.max, range.start);
    for (const auto& [name, rule] : settings.named) {
        const Ground& ground = rule.ground;
        named[py::bytes(name)] = py::make_tuple(name_of(rule.role), ground.cost, ground.enter, ground.leave,
                                                ground.slippery, ground.crumbles, pack(ground.script));
    }
    return py::make_tuple(scripts, cells, variables, named, py::bytes(settings.each_move), settings.wait,
                          settings.moves, settings.corners);
}

void unpack_own_rules(const py::tuple& packed, MazeParts& parts) {
    Settings& settings = parts.settings;
    std::vector<py::tuple> scripts;
    std::vector<std::tuple<int, int, std::uint32_t>> cells;
    std::map<std::string, py::tuple> variables, named;
    read_tuple(packed, scripts, cells, variables, named, settings.each_move, settings.wait, settings.moves,
               settings.corners);
    std::ranges::transform(scripts, std::back_inserter(parts.scripts), unpack_script);
    for (const auto& [x, y, script] : cells) parts.scripted.emplace_back(Cell{x, y}, script);
    for (const auto& [name, range] : variables)
        read_tuple(range, settings.variables[name].max, settings.variables[name].start);
    for (const auto& [name, rule] : named) {
        std::string role;
        py::tuple script;
        Ground& ground = settings.named[name].ground;
        read_tuple(rule, role, ground.cost, ground.enter, ground.leave, ground.slippery, ground.crumbles,
                   script);
        settings.named[name].role = from_name<Role>(role, "role");
        ground.script = unpack_script(script);
    }
}

/// The fields of a script that are about crates.
py::tuple pack_for_crates(const Script& one) {
    return py::make_tuple(one.crates ? std::optional(name_of(*one.crates)) : std::nullopt, one.restores);
}

void unpack_for_crates(const py::tuple& packed, Script& one) {
    std::optional<std::string> fate;
    read_tuple(packed, fate, one.restores);
    if (fate) one.crates = from_name<CrateFate>(*fate, "fate");
}

bool has_crates(const MazeParts& parts) {
    return !parts.crates.empty() || !parts.targets.empty() || parts.settings.strength != 1 ||
           parts.settings.count != Count::moves || parts.goal >= Goal::crates ||
           std::ranges::count(parts.behaviours, Action::hold, &Behaviour::does) > 0;
}

py::tuple pack_crates(const MazeParts& parts) {
    py::list crates, targets, scripts;
    py::dict named;
    for (const auto& [cell, kind, slides] : parts.crates)
        crates.append(py::make_tuple(cell.x, cell.y, py::bytes(kind), slides));
    for (const auto& [cell, kind] : parts.targets)
        targets.append(py::make_tuple(cell.x, cell.y, py::bytes(kind)));
    for (const Script& script : parts.scripts) scripts.append(pack_for_crates(script));
    for (const auto& [name, rule] : parts.settings.named)
        named[py::bytes(name)] = pack_for_crates(rule.ground.script);
    return py::make_tuple(crates, targets, scripts, named, parts.settings.strength,
                          name_of(parts.settings.count));
}

void unpack_crates(const py::tuple& packed, MazeParts& parts) {
    std::vector<std::tuple<int, int, std::string, bool>> crates;
    std::vector<std::tuple<int, int, std::string>> targets;
    std::vector<py::tuple> scripts;
    std::map<std::string, py::tuple> named;
    std::string count;
    read_tuple(packed, crates, targets, scripts, named, parts.settings.strength, count);
    for (const auto& [x, y, kind, slides] : crates) parts.crates.push_back({{x, y}, kind, slides});
    for (const auto& [x, y, kind] : targets) parts.targets.push_back({{x, y}, kind});
    for (std::size_t i = 0; i < scripts.size(); ++i) unpack_for_crates(scripts[i], parts.scripts.at(i));
    for (const auto& [name, script] : named)
        unpack_for_crates(script, parts.settings.named.at(name).ground.script);
    parts.settings.count = from_name<Count>(count, "count");
}

py::tuple pack(const Reading& reading) {
    py::list ignored, doubts;
    py::dict severities;
    for (const auto& [test, name, count] : reading.ignored)
        ignored.append(py::make_tuple(test, py::bytes(name), count));
    for (const Finding& doubt : reading.doubts) {
        py::list cells;
        for (const Cell cell : doubt.cells) cells.append(py::make_tuple(cell.x, cell.y));
        doubts.append(py::make_tuple(doubt.type, name_of(doubt.severity), py::bytes(doubt.message), cells));
    }
    for (const auto& [type, severity] : reading.severities)
        severities[py::bytes(type)] = severity ? name_of(*severity) : "ignore";
    if (reading.par) return py::make_tuple(ignored, doubts, severities, *reading.par, reading.par_slack);
    return py::make_tuple(ignored, doubts, severities);
}

Reading unpack_reading(const py::tuple& packed) {
    std::vector<std::tuple<std::string, std::string, std::int64_t>> ignored;
    std::vector<std::tuple<std::string, std::string, std::string, std::vector<std::pair<int, int>>>> doubts;
    std::map<std::string, std::string> severities;
    read_tuple(packed, ignored, doubts, severities);
    Reading reading;
    if (packed.size() > 3) read_tuple(packed, ignored, doubts, severities, reading.par, reading.par_slack);
    for (const auto& [test, name, count] : ignored) reading.ignored.push_back({test, name, count});
    for (const auto& [type, severity, message, cells] : doubts) {
        reading.doubts.push_back({type, from_name<Severity>(severity, "severity"), message});
        for (const auto& [x, y] : cells) reading.doubts.back().cells.push_back({x, y});
    }
    for (const auto& [type, severity] : severities)
        reading.severities[type] =
            severity == "ignore" ? std::nullopt : std::optional(from_name<Severity>(severity, "severity"));
    return reading;
}

}  // namespace

py::tuple pack(const Maze& maze) {
    const MazeParts parts = take_apart(maze);
    py::list features, kinds, areas, labels;
    for (const auto& [cell, role, kind, object] : parts.features) {
        const auto number = kind ? std::optional(static_cast<int>(*kind)) : std::nullopt;
        features.append(py::make_tuple(cell.x, cell.y, name_of(role), number, object));
    }
    for (const auto& [name, is_spent] : parts.kinds) kinds.append(py::make_tuple(py::bytes(name), is_spent));
    for (const auto& [corner, width, height, origin] : parts.areas)
        areas.append(
            py::make_tuple(corner.x, corner.y, width, height, origin.x, origin.y, py::bytes(origin.level)));
    for (const std::string& label : parts.labels) labels.append(py::bytes(label));
    py::tuple plain = py::make_tuple(parts.width, parts.height, py::bytes(parts.open), features, kinds,
                                     name_of(parts.goal), py::bytes(parts.name), areas, labels);
    const auto& [ignored, doubts, severities] = parts.reading;
    if (is_plain(parts) && !has_own_rules(parts) && !has_crates(parts) && ignored.empty() && doubts.empty() &&
        severities.empty() && !parts.reading.par)
        return plain;
    const py::tuple more =
        plain +
        py::make_tuple(is_plain(parts) ? py::object(py::none()) : pack_mechanics(parts), pack(parts.reading));
    if (has_crates(parts)) return more + py::make_tuple(pack_own_rules(parts), pack_crates(parts));
    return has_own_rules(parts) ? py::tuple(more + py::make_tuple(pack_own_rules(parts))) : more;
}

Maze unpack(const py::tuple& packed) {
    MazeParts parts;
    std::vector<std::tuple<int, int, std::string, std::optional<std::uint8_t>, std::uint32_t>> features;
    std::vector<std::tuple<int, int, int, int, std::int64_t, std::int64_t, std::string>> areas;
    std::string goal;
    read_tuple(packed, parts.width, parts.height, parts.open, features, parts.kinds, goal, parts.name, areas,
               parts.labels);
    if (constexpr std::size_t plain_size = 9; packed.size() > plain_size) {
        if (!packed[plain_size].is_none()) unpack_mechanics(packed[plain_size], parts);
        parts.reading = unpack_reading(packed[plain_size + 1]);
        if (packed.size() > plain_size + 2) unpack_own_rules(packed[plain_size + 2], parts);
        if (packed.size() > plain_size + 3) unpack_crates(packed[plain_size + 3], parts);
    }

    parts.goal = from_name<Goal>(goal, "goal");
    for (const auto& [x, y, role, kind, object] : features) {
        parts.features.push_back({{x, y},
                                  from_name<Role>(role, "role"),
                                  kind ? std::optional(Kind{*kind}) : std::nullopt,
                                  object});
    }
    for (const auto& [x, y, width, height, origin_x, origin_y, level] : areas)
        parts.areas.push_back({{x, y}, width, height, {origin_x, origin_y, level}});
    return put_together(parts);
}

}  // namespace keymaze::python
