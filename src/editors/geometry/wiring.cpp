#include "editors/geometry/wiring.hpp"

#include <set>
#include "base/strings.hpp"
#include "editors/geometry/footprints.hpp"
#include "level/maze_data.hpp"

namespace keymaze::editor {
namespace {

/// The cell at which a portal to this object arrives. That is where the object stands, unless the object does
/// not occupy that cell; then it is the object's first cell.
Block arrival_cell(const Section& section, const Item& item) {
    const Block cell = standpoint(section, *item.subject.object);
    const auto holds_it = [&](const Block& block) { return !(block & cell).empty(); };
    return item.blocks.empty() || std::ranges::any_of(item.blocks, holds_it) ? cell : item.blocks[0];
}

}  // namespace

Wiring::Wiring(const LevelGraph& level_graph, const Sections& sections)
    : level_graph_(level_graph), sections_(sections.begin(), sections.end()) {
    for (const Section* section : sections) {
        section->for_each_item([&](const Item& item) {
            const Match& match = item.match;
            if (match.is(Role::portal) || match.is(Role::landing))
                (match.is(Role::portal) ? portals_ : landings_)[match.meaning.behaviour.link].emplace_back(
                    section, &item);
            if (match.is(Role::gate) && !match.rule->sources_from.empty()) note_sources(*section, item);
            if (!match.is(Role::switch_) || match.rule->targets_from.empty()) return;
            for (const std::string& id : item.subject.values(match.rule->targets_from)) {
                try {
                    const Item* gate = level_graph.find(*section, match.rule->targets_from, id).second;
                    if (gate == nullptr || !gate->match.is(Role::gate)) continue;
                    const auto [entry, is_new] =
                        circuits_.try_emplace(gate, concat(made_up, circuits_.size() + 1));
                    if (const std::string& kind = gate->match.meaning.behaviour.link; is_new && !kind.empty())
                        circuits_by_kind_[kind].push_back(entry->second);
                } catch (const Error&) {
                    continue;  // `wired` meets the same error later, and can then name the switch's cell.
                }
            }
        });
    }
}

void Wiring::note_sources(const Section& section, const Item& gate) {
    for (const std::string& id : gate.subject.values(gate.match.rule->sources_from)) {
        try {
            const auto [its_section, lever] = level_graph_.find(section, gate.match.rule->sources_from, id);
            if (!sections_.contains(its_section) || !lever->match.is(Role::switch_)) continue;
            std::string name = lower_case(
                "switch at " + its_section->describe(standpoint(*its_section, *lever->subject.object)));
            std::erase(name, '\'');
            sources_.try_emplace(lever, name);
        } catch (const Error&) {
            continue;  // `wire_gate` meets the same error later, and can then name the gate's cell.
        }
    }
}

/// The gate becomes floor with a condition that counts its switches.
void Wiring::wire_gate(Section& section, const Item& gate, Meaning& meaning) const {
    const std::string& property = gate.match.rule->sources_from;
    if (circuits_.contains(&gate))
        throw Error("it refers to its switches, and a switch refers to it too; keep one of the two ways");
    std::set<std::string> circuits;
    for (const std::string& id : gate.subject.values(property)) {
        const auto [its_section, lever] = level_graph_.find(section, property, id);
        if (!sections_.contains(its_section))
            throw Error(
                R"(one of its switches is in a level that is not part of this maze; check them together, with levels = "joined")");
        if (!sources_.contains(lever))
            throw Error(concat("it refers to \"", lever->subject.object->called(),
                               "\", which is not read as a switch"));
        circuits.insert(sources_.at(lever));
    }
    std::string count;
    for (const std::string& circuit : circuits)
        count += concat(count.empty() ? "" : " + ", "on('", circuit, "')");
    const int needs = meaning.behaviour.needs == Behaviour::all ? static_cast<int>(circuits.size())
                                                                : meaning.behaviour.needs;
    const Script script{.condition = concat(count, meaning.behaviour.open ? " < " : " >= ", needs),
                        .name = "gate"};
    meaning = {.ground = meaning.ground};
    meaning.ground.script = layered(script, meaning.ground.script, {});
}

void Wiring::wire_switch(Section& section, const Item& lever, const Block& where,
                         Behaviour& behaviour) const {
    if (const auto more = circuits_by_kind_.find(behaviour.link); more != circuits_by_kind_.end())
        behaviour.targets = more->second;
    if (const auto own = sources_.find(&lever); own != sources_.end())
        behaviour.targets.push_back(own->second);
    const std::string& property = lever.match.rule->targets_from;
    if (property.empty()) return;
    for (const std::string& id : lever.subject.values(property)) {
        const auto [its_section, target] = level_graph_.find(section, property, id);
        if (!sections_.contains(its_section)) {
            section.doubt(
                lever, where,
                R"(works something in a level that is not part of this maze; check them together, with levels = "joined")");
        } else if (!circuits_.contains(target)) {
            section.doubt(
                lever, where,
                concat("refers to \"", target->subject.object->called(),
                       "\", which is not read as a gate; add the rule { properties = { referred_by = ",
                       json_string(join(lever.subject.classes(), "")), " }, is = \"gate\" }"));
        } else {
            behaviour.targets.push_back(circuits_.at(target));
        }
    }
    if (behaviour.targets.empty() && behaviour.link.empty()) behaviour.link = made_up;
}

/// The cell that a portal leads to, if its link has exactly one other end and that end is an object. An
/// object counts as one end however many cells it occupies.
std::optional<Cell> Wiring::only_other_end(const Item& portal) const {
    const std::string& link = portal.match.meaning.behaviour.link;
    const std::vector<Placed>& ends = landings_.contains(link) ? landings_.at(link) : portals_.at(link);
    if (ends.size() != (landings_.contains(link) ? 1 : 2)) return {};
    const auto& [section, end] = ends[0].second == &portal ? ends[1] : ends[0];
    if (end->subject.object == nullptr || !section->contains(arrival_cell(*section, *end))) return {};
    return section->in_maze(arrival_cell(*section, *end));
}

void Wiring::wire_portal(Section& section, const Item& portal, const Block& where, Meaning& meaning) const {
    const std::optional<Destination> to = level_graph_.destination_of(section, portal);
    if (to && !sections_.contains(to->section)) {
        section.doubt(portal, where,
                      "leads to a level that is not part of this maze, so it is read as floor; check them "
                      "together, or give it a rule with is = \"exit\"");
        meaning = {.ground = meaning.ground};
        meaning.ground.script.momentum.reset();
    } else if (to && (to->item != nullptr || to->pixel || to->cell)) {
        const Block cell = to->cell    ? *to->cell
                           : to->pixel ? to->section->raster.cell_at(*to->pixel)
                                       : arrival_cell(*to->section, *to->item);
        if (!to->section->contains(cell))
            throw Error(concat("it leads to ", to->section->describe(cell), ", which is outside that level"));
        meaning.behaviour.to = to->section->in_maze(cell);
    } else if (meaning.behaviour.forced) {
        meaning.behaviour.to = only_other_end(portal);
    }
}

Meaning Wiring::wired(Section& section, const Item& item, const Block& where) const {
    Meaning meaning = item.match.meaning;
    if (const auto circuit = circuits_.find(&item); circuit != circuits_.end())
        meaning.behaviour.link = circuit->second;
    if (meaning.role == Role::switch_) wire_switch(section, item, where, meaning.behaviour);
    if (meaning.role == Role::gate && !item.match.rule->sources_from.empty())
        wire_gate(section, item, meaning);
    if (meaning.role == Role::portal) wire_portal(section, item, where, meaning);
    return meaning;
}

}  // namespace keymaze::editor
