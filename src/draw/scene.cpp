#include "draw/scene.hpp"

#include <set>

#include "level/fields.hpp"
#include "replay/playthrough.hpp"

namespace keymaze::drawing {
namespace {

std::string answer_of(const Maze& maze, const Solution& solution) {
    if (maze.data().count == Count::pushes && solution.status != Status::unsolvable)
        return solution.steps
                   ? concat("Fewest pushes: ", *solution.steps)
                   : concat("Limit reached: the fewest pushes are at least ", solution.lower_bound);
    if (solution.steps) return "Shortest route: " + counted(*solution.steps, "step");
    if (solution.status == Status::unsolvable) return "No route";
    const std::string best =
        solution.best_steps ? concat("; the best route found has ", *solution.best_steps) : "";
    return concat("Limit reached: at least ", counted(solution.lower_bound, "step"), best);
}

/// The value that a record by steps has at a time.
auto in_force(const auto& by_step, double time) {
    return std::prev(by_step.upper_bound(static_cast<std::int64_t>(time)))->second;
}

void note_plates(Scene& scene, const Playthrough& game) {
    for (const auto& [circuit, count] : scene.plates)
        scene.held[circuit][scene.steps] = game.count_held(circuit);
}

void add_crates(Scene& scene) {
    const MazeData& maze = scene.maze.data();
    std::set<std::string> kinds;
    for (const Crate& crate : maze.crates) {
        scene.crate_tracks.push_back({{0, crate.cell}});
        kinds.insert(crate.kind);
    }
    for (const Target& target : maze.targets) kinds.insert(target.kind);
    kinds.erase("");
    scene.crate_looks[""] = {crate_colour, ""};
    const std::vector<Look> looks = looks_of(std::vector(kinds.begin(), kinds.end()), scene.looks.size());
    for (std::size_t next = 0; const std::string& kind : kinds) scene.crate_looks[kind] = looks[next++];
    for (const Feature& feature : maze.features) {
        if (!is_plate(maze.behaviour(feature))) continue;
        for (const std::uint32_t circuit : scene.links.circuits_of(feature)) ++scene.plates[circuit];
    }
    const Rules rules(maze);
    note_plates(scene, Playthrough(rules));
}

/// Call this at the first step of a move, before the step is counted.
void note_crates(Scene& scene, const Playthrough& game) {
    for (const auto& [steps, crate, to] : game.last_crate_moves())
        scene.crate_tracks[crate][scene.steps + static_cast<std::int64_t>(steps)] = to;
    for (const Cell cell : game.last_filled()) scene.new_rules[cell][scene.steps] = game.new_rule_at(cell);
}

/// Plays a route, records its events in the scene, and returns its cost.
Steps add_route(Scene& scene, std::string route) {
    scene.route = std::move(route);
    if (scene.route.empty()) return 0;
    const Rules rules(scene.maze.data());
    Playthrough game(rules);
    for (int walker = 0; walker < game.walkers(); ++walker) {
        if (const RuleStage* rule = game.new_rule_at(game.cell_of(walker)))
            scene.new_rules[game.cell_of(walker)][0] = rule;
    }
    const auto fault = game.play(scene.route, [&](const Step& step) {
        if (&step == &game.last_move().front()) note_crates(scene, game);
        ++scene.steps;
        if (&step == &game.last_move().back()) note_plates(scene, game);
        scene.has_slides |= step.motion == Step::Motion::slide;
        scene.has_waits |= step.motion == Step::Motion::wait;
        if (const RuleStage* rule = game.new_rule_after(step)) scene.new_rules[step.to][scene.steps] = rule;
        if (step.motion == Step::Motion::jump) return scene.jumps.push_back(step);
        if (scene.tread(step.from).crumbles() && step.motion != Step::Motion::press &&
            step.motion != Step::Motion::wait)
            scene.crumbled.try_emplace(step.from, scene.steps);
        if (step.event == Step::Event::none) return;
        const Feature& feature = *scene.maze.feature_at(step.to);
        if (step.event != Step::Event::pressed_switch) {
            scene.events[feature.object] = {scene.steps,
                                            step.event == Step::Event::picked_up_key ? ++scene.pickups : 0};
            return;
        }
        for (const std::uint32_t circuit : scene.links.circuits_of(feature)) {
            std::vector<std::int64_t>& flips = scene.flips[circuit];
            if (game.is_flipped(circuit) != (flips.size() % 2 == 1)) flips.push_back(scene.steps);
        }
    });
    if (fault) throw Error("the route is not one of this maze");
    return game.cost();
}

/// A title such as "after the red key" or "with another small key".
std::string round_title(const Scene& scene, std::span<const Feature* const> opened, KindSet& kinds_used) {
    const MazeData& maze = scene.maze.data();
    std::set<std::string> openers;
    KindSet kinds = 0;
    for (const Feature* barrier : opened) {
        const int needs = maze.behaviour(*barrier).needs;
        if (has_gate(barrier->role, maze.behaviour(*barrier))) {
            openers.insert(
                concat("the ", kind_adjective(gate_kind(barrier->role, maze.behaviour(*barrier))), "switch"));
        } else if (barrier->role == Role::key || !barrier->kind) {
            openers.insert(barrier->kind ? "the earlier keys" : "every key");
        } else {
            const std::string key = kind_adjective(maze, *barrier->kind) + "key";
            const bool is_another = (kinds_used & maze.spent & bit_of(barrier->kind)) != 0;
            openers.insert(needs == Behaviour::all ? "every " + key
                           : needs > 1             ? counted(needs, key)
                                                   : (is_another ? "another " : "the ") + key);
            kinds |= bit_of(barrier->kind);
        }
    }
    kinds_used |= kinds;
    if (openers.empty()) return "once a condition is met";
    constexpr std::size_t most_named = 3;
    std::vector<std::string> named(openers.begin(),
                                   std::next(openers.begin(), std::min(openers.size(), most_named)));
    if (openers.size() > most_named) named.push_back(concat(openers.size() - most_named, " more"));
    return printable("with " + join(named, " or "));
}

void shade(Scene& scene, Shading shading, std::vector<Panel> panels) {
    scene.shading = shading;
    scene.panels = std::move(panels);
    for (const Panel& panel : scene.panels)
        scene.largest_value =
            std::max(scene.largest_value, std::ranges::max(panel.values->in_reading_order()));
}

}  // namespace

Scene::Scene(const Maze& its_maze, const std::string& its_caption)
    : maze(its_maze),
      looks(looks_of(maze.data().kind_names)),
      circuit_looks(looks_of(links.circuit_names, looks.size())),
      link_looks(looks_of(links.link_names, looks.size() + circuit_looks.size())),
      rule_looks(rule_looks_of(maze.data(), looks.size() + circuit_looks.size() + link_looks.size())),
      walkers(static_cast<int>(Census(maze.features()).starts)),
      caption(printable(maze.name().empty() ? its_caption : concat(maze.name(), ". ", its_caption))) {
    if (maze.data().involves_crates() || !maze.targets().empty()) add_crates(*this);
}

const Look& Scene::look(const Feature& feature) const {
    static const Look plain{ink, ""};
    if (has_link(feature.role)) return link_looks[links.link_of(feature)];
    if (kind_use(feature.role) == KindUse::circuit) return circuit_looks[links.circuits_of(feature)[0]];
    return feature.kind ? look(*feature.kind) : plain;
}

bool Scene::is_wired(const Feature& feature) const {
    return feature.role == Role::switch_ || has_gate(feature.role, maze.behaviour(feature));
}

bool Scene::is_flipped(const Feature& feature, double time) const {
    const std::uint32_t circuit = links.circuits_of(feature)[0];
    if (plates.contains(circuit)) {
        const int needs = feature.role == Role::gate ? maze.behaviour(feature).needs : 1;
        return in_force(held.at(circuit), time) >= (needs == Behaviour::all ? plates.at(circuit) : needs);
    }
    const auto found = flips.find(circuit);
    return found != flips.end() &&
           (std::ranges::upper_bound(found->second, time) - found->second.begin()) % 2 == 1;
}

std::optional<Cell> Scene::crate_at(std::size_t crate, double time) const {
    return in_force(crate_tracks[crate], time);
}

const RuleLook* Scene::rule_at(Cell cell, double time) const {
    const std::vector<RuleStage>* chain = maze.data().chain_at(cell);
    if (chain == nullptr) return nullptr;
    const RuleStage* rule = chain->data();
    if (const auto changes = new_rules.find(cell); changes != new_rules.end()) {
        // The walker is still in the cell at the step that changes it.
        const auto later = changes->second.lower_bound(static_cast<std::int64_t>(time));
        if (later != changes->second.begin()) rule = std::prev(later)->second;
    }
    return &rule_looks.at(rule);
}

const Event* Scene::event_at(const Feature& feature) const {
    const auto found = events.find(feature.object);
    return found == events.end() ? nullptr : &found->second;
}

Colour Scene::shade(int value) const {
    if (value == Wave::unreached) return shading == Shading::rounds ? never_colour : floor_colour;
    const Colour colour =
        heat(static_cast<int>(std::int64_t{value} * (heat_levels - 1) / std::max(largest_value, 1)));
    return shading == Shading::rounds ? mix(colour, paper, 0.2) : colour;
}

void Scene::walk(const std::function<void(const Step&, int)>& visit) const {
    if (route.empty()) return;
    const Rules rules(maze.data());
    std::array<int, max_walkers> legs{};
    const auto fault = Playthrough(rules).play(route, [&](const Step& step) {
        visit(step, legs[step.walker]);
        legs[step.walker] += step.event == Step::Event::picked_up_key;
    });
    if (fault) throw Error("the route is not one of this maze");
}

Scene maze_scene(const Maze& maze) {
    return Scene(maze, concat(counted(maze.height(), "row"), ", ", counted(maze.width(), "column"),
                              ", goal: ", name_of(maze.goal())));
}

Scene solution_scene(const Maze& maze, const Solution& solution) {
    Scene scene(maze, answer_of(maze, solution));
    add_route(scene, solution.route);
    return scene;
}

Scene report_scene(const Maze& maze, const Report& report) {
    if (report.finishable == false) return Scene(maze, "No route, and so no soft-lock");
    if (!report.softlock) {
        const bool met_limit = std::ranges::count(report.findings, "limit", &Finding::type) > 0;
        return Scene(maze, met_limit ? "Limit reached: there may be a soft-lock"
                                     : "No soft-lock: the level can always be finished");
    }
    Scene scene(maze, "Soft-lock");
    const Steps cost = add_route(scene, report.softlock->route);
    // A program from before `Softlock::cell` may pass a report in which it has set only `door`.
    scene.trap_cell = report.softlock->door;
    const Feature* door = maze.feature_at(report.softlock->door);
    scene.wastes_a_key = door != nullptr && door->role == Role::door && maze.is_spent(*door->kind);
    const auto finding = std::ranges::find(report.findings, "soft-lock", &Finding::type);
    if (scene.wastes_a_key) {
        scene.caption += concat(" after ", counted(cost, "step"), ": a key is wasted on ",
                                printable(describe(maze.data(), *door)));
    } else if (finding != report.findings.end()) {
        scene.caption += ": " + printable(finding->message);
    }
    return scene;
}

Scene repair_scene(const Repair& repair, const Solution& solution) {
    Scene scene(repair.maze, "Repair: " + repair.advice);
    add_route(scene, solution.route);
    scene.edits = repair.edits;
    return scene;
}

void add_distances(Scene& scene, std::vector<Panel> panels) {
    shade(scene, Shading::steps, std::move(panels));
}

void add_rounds(Scene& scene, Rounds rounds) {
    std::vector<Panel> panels;
    panels.push_back({"", std::move(rounds.by_cell)});
    shade(scene, Shading::rounds, std::move(panels));
    scene.round_titles = {"from the start"};
    for (KindSet kinds_used = 0; const auto& opened : rounds.opened)
        scene.round_titles.push_back(round_title(scene, opened, kinds_used));
    scene.caption += rounds.is_exact ? ". In colour: what can be reached"
                                     : ". In colour: what can be reached if nothing is lost on the way";
}

}  // namespace keymaze::drawing
