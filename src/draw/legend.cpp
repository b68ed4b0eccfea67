#include "draw/legend.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "draw/marks.hpp"
#include "level/fields.hpp"
#include "level/maze_data.hpp"

namespace keymaze::drawing {
namespace {

using Symbol = LegendEntry::Symbol;

/// If more kinds than this are named only by a letter, one entry explains them all.
constexpr int most_letters_listed = 3;
constexpr int most_rounds_listed = 30;

void add_features(std::vector<LegendEntry>& legend, const Scene& scene) {
    const Maze& maze = scene.maze;
    legend.push_back(
        {Symbol::features, "start", {*std::ranges::find(maze.features(), Role::start, &Feature::role)}});
    std::vector<std::vector<Feature>> samples(maze.kind_count());
    for (const Feature& feature : maze.features()) {
        if (feature.role == Role::exit && legend.size() == 1 && amount_of(maze, feature).empty() &&
            !scene.is_wired(feature))
            legend.push_back({Symbol::features, feature.kind ? "locked exit" : "exit", {feature}});
        if ((feature.role != Role::key && feature.role != Role::door) || !amount_of(maze, feature).empty())
            continue;
        auto& of_kind = samples[static_cast<int>(*feature.kind)];
        if (std::ranges::count(of_kind, feature.role, &Feature::role) > 0) continue;
        of_kind.insert(feature.role == Role::key ? of_kind.begin() : of_kind.end(), feature);
    }
    std::erase_if(samples, [](const auto& of_kind) { return of_kind.empty(); });
    std::ranges::sort(samples, {}, [&](const std::vector<Feature>& of_kind) {
        return std::pair(-std::ssize(of_kind), maze.kind_name(*of_kind.front().kind));
    });

    bool letters_are_explained = false;
    for (const auto& of_kind : samples) {
        const Kind kind = *of_kind.front().kind;
        const bool stands_for_all = lower_case(scene.look(kind).label) == maze.kind_name(kind) &&
                                    std::ssize(samples) > most_letters_listed;
        if (stands_for_all && std::exchange(letters_are_explained, true)) continue;
        const std::string what =
            of_kind.size() == 2 ? "key and door" : std::string(name_of(of_kind.front().role));
        const std::string text =
            stands_for_all ? what + ", by letter" : kind_adjective(maze.data(), kind) + what;
        legend.push_back(
            {Symbol::features, printable(text) + (maze.is_spent(kind) ? " (spent)" : ""), of_kind});
    }
}

/// Describes how a thing differs from a plain key, door or exit; "" if it does not.
std::string mechanic_of(const Maze& maze, const Feature& feature) {
    const Behaviour& behaviour = maze.behaviour(feature);
    const std::string kind = feature.kind ? kind_adjective(maze.data(), *feature.kind) : "";
    const std::string needs = behaviour.needs == Behaviour::all ? concat("every ", kind, "key")
                                                                : counted(behaviour.needs, kind + "key");
    if (is_way_out(feature.role) && has_gate(feature.role, behaviour))
        return concat(name_of(feature.role), " with a gate");
    switch (feature.role) {
        case Role::wall:
        case Role::floor:
        case Role::crate:
        case Role::target:
        case Role::start: break;
        case Role::key: return behaviour.worth == 1 ? "" : counted(behaviour.worth, kind + "key");
        case Role::exit:
        case Role::door:
            return behaviour.needs == 1 ? "" : concat(name_of(feature.role), " that needs ", needs);
        case Role::switch_:
            if (is_plate(behaviour)) return "plate";
            return concat(
                behaviour.solid ? "wall " : "", "switch",
                behaviour.does == Action::toggle ? "" : concat(" that ", name_of(behaviour.does), 's'));
        case Role::gate:
            return concat(behaviour.open ? "open gate" : "shut gate",
                          behaviour.needs == 1 ? ""
                          : behaviour.needs == Behaviour::all
                              ? " that needs every plate"
                              : " that needs " + counted(behaviour.needs, "plate"));
        case Role::portal:
            return concat(behaviour.forced ? "portal" : "portal of choice",
                          feature.kind ? " that needs " + needs : "");
        case Role::landing: return "landing";
    }
    return {};
}

std::string ground_name(Tread tread) {
    std::vector<std::string> words;
    if (tread.has_ledge()) words.emplace_back(tread.is_pit() ? "pit" : "one-way");
    if (tread.is_one_way() && !tread.has_ledge()) words.emplace_back("thin wall");
    if (tread.is_slippery()) words.emplace_back("ice");
    if (tread.crumbles()) words.emplace_back("crumbles");
    if (words.empty() && tread.cost() > 1) words.emplace_back("cost of a step");
    return join(words, ", ");
}

void add_mechanics(std::vector<LegendEntry>& legend, const Scene& scene) {
    constexpr std::size_t most_listed = 16;
    const MazeData& maze = scene.maze.data();
    std::set<std::string> listed{""};
    const auto is_new = [&](const std::string& text) {
        return listed.size() <= most_listed && listed.insert(text).second;
    };
    std::set<std::tuple<Role, std::optional<Kind>, std::uint32_t>> seen;
    for (const Feature& feature : maze.features) {
        if (!seen.emplace(feature.role, feature.kind, maze.behaviour_number(feature)).second) continue;
        if (const std::string text = mechanic_of(scene.maze, feature); is_new(text))
            legend.push_back({Symbol::features, printable(text), {feature}});
    }
    const auto add_stock = [&](Symbol symbol, const std::string& kind, std::string_view noun) {
        if (const std::string text = concat(kind_adjective(kind), noun); is_new(text))
            legend.push_back(
                {.symbol = symbol, .text = printable(text), .look = &scene.crate_looks.at(kind)});
    };
    for (const Crate& crate : maze.crates) add_stock(Symbol::crate, crate.kind, "crate");
    for (const Target& target : maze.targets) add_stock(Symbol::target, target.kind, "target");
    if (!wires_of(scene).empty()) legend.push_back({Symbol::wire, "wire"});
    for (std::set<std::uint32_t> treads{0}; const Tread tread : maze.treads) {
        if (treads.insert(tread.bits()).second && is_new(ground_name(tread)))
            legend.push_back({.symbol = Symbol::ground, .text = ground_name(tread), .tread = tread});
    }
    if (!maze.own) return;
    for (const std::vector<RuleStage>& chain : maze.own->chains) {
        for (const RuleStage& stage : chain) {
            if (const RuleLook& rule = scene.rule_looks.at(&stage); is_new(rule.text))
                legend.push_back({.symbol = Symbol::rule, .text = rule.text, .rule = &rule});
        }
    }
}

void add_route(std::vector<LegendEntry>& legend, const Scene& scene) {
    if (scene.walkers > 1) {
        for (int walker = 0; walker < scene.walkers; ++walker)
            legend.push_back({Symbol::route, concat("walker ", walker + 1), {}, walker});
    } else if (scene.pickups == 1 && asks_for_exit(scene.maze.goal())) {
        legend.push_back({Symbol::route, "without the key", {}, 0});
        legend.push_back({Symbol::route, "with it", {}, 1});
    } else {
        legend.push_back({Symbol::route, "route"});
    }
    if (std::ranges::any_of(scene.crate_tracks,
                            [](const auto& track) { return track.rbegin()->second && track.size() > 1; }))
        legend.push_back(
            {.symbol = Symbol::moved_crate, .text = "where a crate ends", .look = &scene.crate_looks.at("")});
    if (scene.has_slides) legend.push_back({Symbol::slide, "slide"});
    if (!scene.jumps.empty()) legend.push_back({Symbol::jump, "jump"});
    if (scene.has_waits) legend.push_back({Symbol::wait, "wait"});
    if (scene.pickups > 0) legend.push_back({Symbol::pickup, "order of pick-up"});
    if (scene.trap_cell)
        legend.push_back(
            {Symbol::trap_cell, scene.wastes_a_key ? "where the key is wasted" : "where the level is lost"});
}

}  // namespace

std::vector<LegendEntry> legend_of(const Scene& scene) {
    std::vector<LegendEntry> legend;
    add_features(legend, scene);
    add_mechanics(legend, scene);
    if (scene.steps > 0) add_route(legend, scene);
    if (!scene.edits.empty()) legend.push_back({Symbol::edit, "edit"});
    if (scene.shading == Shading::steps)
        legend.push_back({Symbol::steps, counted(scene.largest_value, "step")});
    if (scene.shading == Shading::rounds) {
        for (int round = 0; round <= scene.largest_value; ++round) {
            if (round < most_rounds_listed || round == scene.largest_value)
                legend.push_back({Symbol::round, scene.round_titles[round], {}, round});
        }
        legend.push_back({Symbol::round, "never reached", {}, Wave::unreached});
    }
    return legend;
}

}  // namespace keymaze::drawing
