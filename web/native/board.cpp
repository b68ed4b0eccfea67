#include "board.hpp"

#include "keymaze/parts.hpp"
#include "keymaze/words.hpp"

namespace keymaze::web {
namespace {

constexpr std::int64_t most_cells = 1 << 22;

Meaning meaning_at(const Maze& maze, Cell cell, const Feature* feature) {
    Meaning meaning{.role = maze.is_wall(cell) ? Role::wall : Role::floor, .ground = maze.ground(cell)};
    if (feature == nullptr) return meaning;
    meaning.role = feature->role;
    meaning.behaviour = maze.behaviour(*feature);
    if (feature->kind) meaning.kind = maze.kind_name(*feature->kind);
    meaning.spent = feature->kind && maze.is_spent(*feature->kind);
    return meaning;
}

/// Null if it has none.
Json fields_of(const Script& script) {
    Json fields;
    for (const auto& [name, text] : {std::pair("if", script.condition),
                                     {"do", script.effects},
                                     {"deadly", script.deadly},
                                     {"slippery", script.slippery},
                                     {"sends", script.sends},
                                     {"becomes", script.becomes},
                                     {"name", script.name}}) {
        if (text) fields[name] = *text;
    }
    if (script.at_rest == true) fields["atRest"] = true;
    if (script.momentum == true) fields["momentum"] = true;
    if (script.crates) fields["crates"] = name_of(*script.crates);
    if (script.restores == true) fields["restores"] = true;
    return fields;
}

Json fields_of_crate(const std::string& kind, bool slides) { return {{"kind", kind}, {"slides", slides}}; }

/// What the settings add to a board.
Json own_rules_of(const Settings& settings) {
    Json variables = Json::object(), named = {{"wall", look_of({Role::wall})}, {"floor", look_of({})}};
    for (const auto& [name, range] : settings.variables) variables[name] = range.start;
    for (const auto& [name, rule] : settings.named) named[name] = look_of(rule);
    return {{"variables", variables}, {"named", named}, {"wait", settings.wait}, {"moves", settings.moves}};
}

}  // namespace

Json look_of(const Meaning& meaning) {
    const auto& [role, kind, spent, behaviour, ground] = meaning;
    if (role == Role::crate || role == Role::target || !meaning.on.empty()) {
        Json look = look_of(meaning.on.empty() ? Meaning{.ground = ground} : meaning.on[0]);
        if (role == Role::crate) look["crate"] = fields_of_crate(behaviour.link, behaviour.slides);
        if (role == Role::target) look["target"] = behaviour.link;
        if (role == Role::start) look["role"] = "start";
        return look;
    }
    return {{"role", name_of(role)},
            {"kind", kind.value_or("")},
            {"spent", spent},
            {"link", behaviour.link},
            {"needs", behaviour.needs},
            {"worth", behaviour.worth},
            {"solid", behaviour.solid},
            {"open", behaviour.open},
            {"gate", role != Role::switch_ && role != Role::start && !behaviour.targets.empty()
                         ? Json(behaviour.targets[0])
                         : Json()},
            {"forced", behaviour.forced},
            {"cost", ground.cost.value_or(1)},
            {"enter", ground.enter.value_or("UDLR")},
            {"leave", ground.leave.value_or("UDLR")},
            {"slippery", ground.slippery.value_or(false)},
            {"crumbles", ground.crumbles.value_or(false)},
            {"script", fields_of(ground.script)},
            {"wires", behaviour.does == Action::hold ? behaviour.targets : std::vector<std::string>()},
            {"plate", behaviour.does == Action::hold},
            {"crate", nullptr},
            {"target", nullptr}};
}

Json board_of(const Maze& maze) {
    if (std::int64_t{maze.width()} * maze.height() > most_cells) return nullptr;
    const MazeParts parts = take_apart(maze);
    // Cells look alike if they are alike in wall, ground, role, kind, behaviour and script.
    std::map<std::tuple<bool, std::uint32_t, Role, std::optional<Kind>, std::uint32_t, std::uint32_t>, int>
        numbers;
    auto scripted = parts.scripted.begin();
    Json looks = Json::array(), objects = Json::array();
    std::vector<int> cells;
    auto next = maze.features().begin();
    for (int index = 0; index < maze.width() * maze.height(); ++index) {
        const Cell cell{index % maze.width(), index / maze.width()};
        const Feature* feature = next != maze.features().end() && next->cell == cell ? &*next++ : nullptr;
        const Feature thing = feature != nullptr ? *feature : Feature{.object = ~0U};
        const std::uint32_t script =
            scripted != parts.scripted.end() && scripted->first == cell ? 1 + scripted++->second : 0;
        const auto [known, is_new] = numbers.try_emplace(
            {maze.is_wall(cell), parts.ground.empty() ? 0 : parts.ground[index], thing.role, thing.kind,
             thing.object < parts.behaviour_numbers.size() ? parts.behaviour_numbers[thing.object] : 0,
             script},
            looks.size());
        if (is_new) looks.push_back(look_of(meaning_at(maze, cell, feature)));
        if (thing.role == Role::door) objects.push_back({index, thing.object});
        cells.push_back(known->second);
    }
    std::map<std::tuple<int, std::string>, int> stacked;
    const auto lay_over = [&](Cell cell, const std::string& field, const Json& value) {
        int& look = cells[cell.y * maze.width() + cell.x];
        const auto [known, is_new] = stacked.try_emplace(
            {look, field + value.dump(-1, ' ', false, Json::error_handler_t::replace)}, looks.size());
        if (is_new) looks.emplace_back(Json(looks[look]))[field] = value;
        look = known->second;
    };
    for (const Target& target : maze.targets()) lay_over(target.cell, "target", target.kind);
    for (const Crate& crate : maze.crates())
        lay_over(crate.cell, "crate", fields_of_crate(crate.kind, crate.slides));
    Json levels = Json::array();
    for (const Area& area : parts.areas)
        levels.push_back({{"name", area.origin.level}, {"x", area.corner.x}, {"y", area.corner.y}});
    return {{"width", maze.width()},
            {"height", maze.height()},
            {"looks", looks},
            {"cells", cells},
            {"doors", objects},
            {"levels", levels},
            {"rules", own_rules_of(parts.settings)}};
}

Json replay_of(const Maze& maze, const std::string& route) {
    constexpr auto events = detail::words("none", "key", "door", "switch");
    constexpr auto motions = detail::words("walk", "slide", "jump", "press", "wait");
    const Replay walk = replay(maze, route);
    Json steps = Json::array();
    for (const auto& [from, to, walker, event, motion, cost] : walk.steps) {
        steps.push_back({{"from", from.y * maze.width() + from.x},
                         {"to", to.y * maze.width() + to.x},
                         {"walker", walker},
                         {"event", events[static_cast<int>(event)]},
                         {"motion", motions[static_cast<int>(motion)]},
                         {"cost", cost}});
    }
    Json keys = Json::array(), jumps = Json::array(), all_jumps = Json::array();
    for (int kind = 0; kind < maze.kind_count(); ++kind)
        keys.push_back({{"kind", maze.kind_name(static_cast<Kind>(kind))}, {"count", walk.keys[kind]}});
    for (const auto& [walker, number, to] : walk.jumps) {
        all_jumps.push_back({{"walker", walker}, {"number", number}, {"to", to.y * maze.width() + to.x}});
        if (!walk.fault && !walk.steps.empty() && walker == walk.steps.back().walker)
            jumps.push_back({{"number", number}, {"to", to.y * maze.width() + to.x}});
    }
    Json becomings = Json::array();
    for (const auto& [count, cell, name] : walk.becomings)
        becomings.push_back({count, cell.y * maze.width() + cell.x, name});
    Json crate_moves = Json::array();
    for (const auto& [count, crate, to] : walk.crate_moves)
        crate_moves.push_back({count, crate, to ? Json(to->y * maze.width() + to->x) : Json()});
    return {{"steps", steps},
            {"pushes", walk.pushes},
            {"crateMoves", crate_moves},
            {"holds", walk.holds},
            {"variables", walk.variables},
            {"becomings", becomings},
            {"assignments", walk.assignments},
            {"keys", keys},
            {"allJumps", all_jumps},
            {"flips", walk.flips},
            {"cost", walk.cost},
            {"moves", walk.moves},
            {"finished", walk.finished},
            {"fault", walk.fault ? Json(*walk.fault) : Json()},
            {"jumps", jumps}};
}

}  // namespace keymaze::web
