#include "draw/scene.hpp"

#include "draw/rounds.hpp"
#include "keymaze/check.hpp"
#include "maze/playthrough.hpp"
#include "solve/classic/methods.hpp"
#include "solve/fields.hpp"
#include "solve/one_key.hpp"

namespace keymaze::drawing {
namespace {

std::string answer_of(const Solution& solution) {
    if (solution.steps) return "Shortest route: " + counted(*solution.steps, "step");
    if (solution.status == Status::unsolvable) return "No route";
    const std::string best =
        solution.best_steps ? concat("; the best route found has ", *solution.best_steps) : "";
    return concat("Limit reached: at least ", counted(solution.lower_bound, "step"), best);
}

void add_route(Scene& scene, std::string route) {
    scene.route = std::move(route);
    scene.walk([&](const Step& step, int) {
        ++scene.steps;
        if (step.event == Step::Event::none) return;
        const bool is_key = step.event == Step::Event::picked_up_key;
        scene.events[scene.maze.feature_at(step.to)->object] = {scene.steps, is_key ? ++scene.pickups : 0};
    });
}

void add_reach(Scene& scene) {
    Rounds rounds = find_rounds(scene.maze.data());
    scene.shading = Shading::rounds;
    scene.panels.push_back({"", std::move(rounds.by_cell)});
    scene.round_titles = {"from the start"};
    for (const KindSet kinds : rounds.kinds_found) {
        std::vector<std::string_view> labels;
        for_each_bit(kinds, [&](int kind) { labels.push_back(scene.looks[kind].label); });
        std::ranges::sort(labels);
        scene.round_titles.push_back(labels.empty() ? "a door further" : "after " + join(labels, ", "));
    }
    scene.caption += rounds.is_exact ? ". In colour: what can be reached"
                                     : ". In colour: what can be reached if no key is used up";
}

void add_distances(Scene& scene, const DrawOptions& options) {
    const MazeData& maze = scene.maze.data();
    const Census census(maze.features);
    scene.shading = Shading::steps;
    if (options.method != Method::automatic) {
        const Limits none;  // The method has just been run within its limits.
        Watchdog watchdog(none);
        classic::Board board(maze, watchdog);
        for (auto& [title, wave] : classic::teach(board, options.method).waves) {
            scene.panels.push_back({std::string(title), std::move(wave)});
        }
    } else if (has_one_kept_kind(maze, census) && census.keys != 0 && maze.goal != Goal::keys) {
        auto [bare, keyed] = steps_from_start(maze);
        scene.panels.push_back({"without the key", std::move(bare)});
        scene.panels.push_back({"with the key", std::move(keyed)});
    } else if (census.locks != 0 || maze.goal == Goal::keys_then_exit) {
        scene.panels.push_back({"with every door shut", steps_ignoring_keys(maze, false)});
        scene.panels.push_back({"with every door open", steps_ignoring_keys(maze, true)});
    } else {
        scene.panels.push_back({"from the start", steps_ignoring_keys(maze, true)});
    }
}

void show_search(Scene& scene, Solution solution, const DrawOptions& options) {
    scene.caption = answer_of(solution);
    scene.met_limit = solution.status == Status::limit;
    if (options.show == View::distance) {
        add_distances(scene, options);
    } else if (options.show == View::reach || solution.status == Status::unsolvable) {
        add_reach(scene);
    } else {
        add_route(scene, std::move(solution.route));
    }
}

void show_softlock(Scene& scene, const Limits& limits) {
    Report report = check(scene.maze, limits);
    scene.met_limit = std::ranges::count(report.findings, "limit", &Finding::type) > 0;
    if (report.softlock) {
        add_route(scene, std::move(report.softlock->route));
        scene.wasted_door = report.softlock->door;
        scene.caption = concat("Soft-lock after ", counted(scene.steps, "step"), ": a key is wasted on ",
                               describe(scene.maze.data(), *scene.maze.feature_at(*scene.wasted_door)));
    } else if (report.finishable == false) {
        scene.caption = "No route, and so no soft-lock";
        add_reach(scene);
    } else {
        scene.caption = scene.met_limit ? "Limit reached: there may be a soft-lock"
                                        : "No soft-lock: the level can always be finished";
    }
}

Scene empty_scene(const Maze& maze) {
    return {maze, looks_of(maze), static_cast<int>(Census(maze.features()).starts)};
}

Scene finished(Scene scene) {
    const std::string& name = scene.maze.name();
    scene.caption = printable(name.empty() ? scene.caption : concat(name, ". ", scene.caption));
    if (scene.panels.empty()) scene.panels.emplace_back();
    for (const Panel& panel : scene.panels) {
        if (panel.values)
            scene.largest_value =
                std::max(scene.largest_value, std::ranges::max(panel.values->in_reading_order()));
    }
    return scene;
}

}  // namespace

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
    Playthrough game(maze);
    std::array<int, max_walkers> legs{};
    int walker = 0;
    for (const char letter : route) {
        if (const auto direction = direction_of(letter)) {
            const Step step = game.step(walker, *direction);
            visit(step, legs[walker]);
            legs[walker] += step.event == Step::Event::picked_up_key;
        } else {
            walker = letter - '1';
        }
    }
}

Scene compose(const Maze& maze, const DrawOptions& options) {
    Scene scene = empty_scene(maze);
    if (options.show == View::maze) {
        scene.caption = concat(counted(maze.height(), "row"), ", ", counted(maze.width(), "column"),
                               ", goal: ", name_of(maze.goal()));
    } else if (options.show == View::softlock) {
        show_softlock(scene, options.limits);
    } else {
        show_search(scene, solve(maze, {options.show == View::route, options.method, options.limits}),
                    options);
    }
    return finished(std::move(scene));
}

Scene compose_solution(const Maze& maze, Solution solution) {
    Scene scene = empty_scene(maze);
    show_search(scene, std::move(solution), {});
    return finished(std::move(scene));
}

}  // namespace keymaze::drawing
