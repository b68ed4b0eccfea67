#include "keymaze/maze.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "level/fields.hpp"
#include "level/maze_data.hpp"

namespace keymaze {

int Maze::width() const { return data_->open.width(); }
int Maze::height() const { return data_->open.height(); }
Goal Maze::goal() const { return data_->goal; }
const std::string& Maze::name() const { return data_->name; }
bool Maze::is_wall(Cell cell) const { return !data_->open.contains(cell) || !data_->open.test(cell); }
std::span<const Feature> Maze::features() const { return data_->features; }
std::span<const Crate> Maze::crates() const { return data_->crates; }
std::span<const Target> Maze::targets() const { return data_->targets; }
int Maze::kind_count() const { return static_cast<int>(data_->kind_names.size()); }
const std::string& Maze::kind_name(Kind kind) const { return data_->kind_names.at(static_cast<int>(kind)); }
bool Maze::is_spent(Kind kind) const {
    return static_cast<int>(kind) < kind_count() && (data_->spent & bit_of(kind));
}
Place Maze::place(Cell cell) const { return data_->place(cell); }

const Feature* Maze::feature_at(Cell cell) const { return data_->feature_at(cell); }

const Behaviour& Maze::behaviour(const Feature& feature) const { return data_->behaviour(feature); }

Ground Maze::ground(Cell cell) const {
    Ground ground = (is_wall(cell) ? Tread() : data_->tread(data_->open.index(cell))).unpacked();
    if (const auto* chain = data_->open.contains(cell) ? data_->chain_at(cell) : nullptr)
        ground.script = chain->front().source;
    return ground;
}

Settings Maze::settings() const {
    Settings settings = data_->own ? data_->own->settings : Settings();
    settings.empty_goal = data_->empty_goal;
    settings.moves = data_->has_diagonals ? 8 : 4;
    settings.corners = data_->corners;
    settings.strength = data_->strength;
    settings.count = data_->count;
    for (const auto& [kind, count] : data_->holds) settings.holds[kind_name(kind)] = count;
    for (const Kind kind : data_->order) settings.order.push_back(kind_name(kind));
    return settings;
}

const Feature* MazeData::feature_at(Cell cell) const {
    const auto found = std::ranges::lower_bound(features, cell, reads_before, &Feature::cell);
    return found != features.end() && found->cell == cell ? &*found : nullptr;
}

const Target* MazeData::target_at(Cell cell) const {
    const auto found = std::ranges::lower_bound(targets, cell, reads_before, &Target::cell);
    return found != targets.end() && found->cell == cell ? &*found : nullptr;
}

std::string_view Maze::label(const Feature& feature) const {
    return feature.object < data_->labels.size() ? data_->labels[feature.object] : std::string_view();
}

Kind MazeData::kind(std::string_view kind_name) {
    // Most names are a single letter, so comparing the first byte usually settles the question.
    const auto is_it = [&](const std::string& known) {
        return (kind_name.empty() || known[0] == kind_name[0]) && known == kind_name;
    };
    const auto number = std::ranges::find_if(kind_names, is_it) - kind_names.begin();
    if (number == max_kinds) {
        throw Error(
            concat("'", kind_name, "' is one kind of key too many: the limit is ", max_kinds, " kinds"));
    }
    if (number == std::ssize(kind_names)) kind_names.emplace_back(kind_name);
    return static_cast<Kind>(number);
}

std::uint32_t MazeData::add_behaviour(Behaviour behaviour) {
    if (behaviour == usual_behaviour) return 0;
    behaviours.push_back(std::move(behaviour));
    return behaviours.size();
}

void MazeData::set_behaviour(std::uint32_t object, std::uint32_t number) {
    if (number != 0 && object >= behaviour_numbers.size()) behaviour_numbers.resize(object + 1);
    if (object < behaviour_numbers.size()) behaviour_numbers[object] = number;
}

void MazeData::adopt(const Settings& settings) {
    const auto find = [&](const std::string& wanted) {
        auto found = std::ranges::find(kind_names, wanted);
        if (found == kind_names.end()) found = std::ranges::find(kind_names, lower_case(wanted), lower_case);
        return found == kind_names.end() ? std::nullopt
                                         : std::optional(static_cast<Kind>(found - kind_names.begin()));
    };
    KindSet held = 0;
    for (const auto& [wanted, amount] : settings.holds) {
        const std::optional<Kind> found = find(wanted);
        if (held & bit_of(found)) throw Error(concat("'holds' lists '", wanted, "' twice"));
        if (require_amount("holds", amount, 0) > 0 && found) holds.emplace_back(*found, amount);
        held |= bit_of(found);
    }
    for (const std::string& wanted : settings.order) {
        const std::optional<Kind> found = find(wanted);
        if (std::ranges::count(order, found) > 0) throw Error(concat("'order' lists '", wanted, "' twice"));
        if (found) order.push_back(*found);
    }
    empty_goal = settings.empty_goal;
    require_moves(settings.moves, settings.corners);
    has_diagonals = settings.moves == 8;
    corners = settings.corners;
    strength = require_amount("strength", settings.strength, 1);
    count = settings.count;
    if (is_given(settings.ground)) usual_ground = std::make_shared<Ground>(settings.ground);
    if (own || has_own_rules(settings)) own_rules().settings = tidied_own_settings(settings);
}

void MazeData::settle_ground() {
    for (BitGrid::Index at = 0; at < treads.size(); at += 64)
        for_each_bit(~open.bits_at(at) & low_bits(treads.size() - at),
                     [&](int wall) { treads[at + wall] = Tread(); });
    any_tread = Tread::worst_of(treads);
    if (any_tread.bits() == 0) treads = {};
}

void MazeData::doubt(std::string message, std::vector<Cell> cells, const std::string& type) {
    const auto stated = reading.severities.find(type);
    if (const auto severity = stated == reading.severities.end() ? Severity::warning : stated->second)
        reading.doubts.push_back({type, *severity, std::move(message), std::move(cells)});
}

const Area* MazeData::area_at(Cell cell) const {
    const auto found = std::ranges::find_if(areas, [&](const Area& area) {
        const std::int64_t x = std::int64_t{cell.x} - area.corner.x, y = std::int64_t{cell.y} - area.corner.y;
        return x >= 0 && x < area.width && y >= 0 && y < area.height;
    });
    return found == areas.end() ? nullptr : &*found;
}

Place MazeData::place(Cell cell) const {
    const Area* area = area_at(cell);
    if (area == nullptr) return {cell.x, cell.y};
    return {area->origin.x + cell.x - area->corner.x, area->origin.y + cell.y - area->corner.y,
            area->origin.level};
}

const Reading& reading_of(const Maze& maze) { return maze.data().reading; }

Location source_of(const Maze& maze, std::optional<Cell> cell) {
    const MazeData& data = maze.data();
    if (data.area_sources.empty()) return {};
    const Area* area = cell ? data.area_at(*cell) : nullptr;
    Location source = data.area_sources[area == nullptr ? 0 : area - data.areas.data()];
    for (const auto& [at, line] : data.lines) {
        if (at == cell) source.line = line;
    }
    return source;
}

std::string describe(const Place& place) {
    return concat('(', place.x, ", ", place.y, ')', place.level.empty() ? "" : " in ", place.level);
}

std::string kind_adjective(const std::string& name) {
    return name == "key" || name.empty() || name[0] == made_up ? ""
           : name.size() == 1                                  ? concat('\'', name, "' ")
                                                               : name + ' ';
}

std::string kind_adjective(const MazeData& data, Kind kind) {
    return kind_adjective(data.kind_names[static_cast<int>(kind)]);
}

std::string describe_cell(const MazeData& data, Cell cell) {
    if (const Feature* feature = data.feature_at(cell)) return describe(data, *feature);
    const std::vector<RuleStage>* chain = data.chain_at(cell);
    return concat("the ", chain != nullptr ? chain->front().source.name.value_or("floor") : "floor", " at ",
                  describe(data.place(cell)));
}

std::string describe_crate(const MazeData& data, const Crate& crate, Cell at) {
    return concat("the ", kind_adjective(crate.kind), "crate at ", describe(data.place(at)));
}

std::string describe_gate(const MazeData& data, const Feature& feature) {
    if (feature.role == Role::gate) return describe(data, feature);
    return concat("the ", kind_adjective(gate_kind(feature.role, data.behaviour(feature))), "gate on ",
                  describe(data, feature));
}

std::string describe(const MazeData& data, const Feature& feature) {
    const std::string_view noun = is_plate(data.behaviour(feature)) ? "plate" : name_of(feature.role);
    const bool goes_by_link =
        noun == "plate" || has_link(feature.role) || kind_use(feature.role) == KindUse::circuit;
    const std::string adjective = feature.kind   ? kind_adjective(data, *feature.kind)
                                  : goes_by_link ? kind_adjective(data.behaviour(feature).link)
                                                 : "";
    std::string text = concat("the ", adjective == concat(noun, ' ') ? "" : adjective, noun);
    std::string label = feature.object < data.labels.size() ? data.labels[feature.object] : "";
    if (const auto alias = data.aliases.find(label); alias != data.aliases.end())
        label = lower_case(alias->second) == name_of(feature.role) ? "" : alias->second;
    if (!label.empty()) text += concat(" \"", label, '"');
    return text + " at " + describe(data.place(feature.cell));
}

}  // namespace keymaze
