#include "routes.hpp"

#include <pybind11/stl.h>

#include <array>

#include "keymaze/replay.hpp"
#include "text.hpp"

namespace keymaze::python {
namespace {

namespace py = pybind11;

py::tuple cell_fields(const Maze& maze, Cell cell) {
    const Place place = maze.place(cell);
    if (place.level.empty()) return py::make_tuple(place.x, place.y);
    return py::make_tuple(place.x, place.y, text_of(place.level));
}

Replay replay_without_gil(const Maze& maze, const std::string& route) {
    const py::gil_scoped_release no_gil;
    return replay(maze, route);
}

}  // namespace

py::list cells_of(const Maze& maze, const std::string& before, const std::string& route) {
    const std::size_t skipped = before.empty() ? 0 : replay(maze, before).steps.size();
    const std::vector<Step> steps = replay(maze, before + route).steps;
    py::list cells;
    for (std::size_t i = skipped; i < steps.size(); ++i) {
        const Step& step = steps[i];
        if (cells.empty()) cells.append(cell_fields(maze, step.from));
        cells.append(cell_fields(maze, step.motion == Step::Motion::press ? step.from : step.to));
    }
    return cells;
}

py::tuple replay_fields(const Maze& maze, const std::string& route) {
    constexpr std::array events{"none", "key", "door", "switch"};
    constexpr std::array motions{"walk", "slide", "jump", "press", "wait"};
    const Replay played = replay_without_gil(maze, route);
    py::list steps, flips, jumps;
    for (const Step& step : played.steps) {
        steps.append(py::make_tuple(cell_fields(maze, step.from), cell_fields(maze, step.to), step.walker,
                                    events[static_cast<int>(step.event)],
                                    motions[static_cast<int>(step.motion)], step.cost));
    }
    for (const auto& [step, link] : played.flips) flips.append(py::make_tuple(step, text_of(link)));
    for (const Jump& jump : played.jumps)
        jumps.append(py::make_tuple(jump.walker, jump.number, cell_fields(maze, jump.to)));
    py::dict keys;
    for (int kind = 0; kind < maze.kind_count(); ++kind)
        keys[text_of(std::string(maze.kind_name(static_cast<Kind>(kind))))] = played.keys[kind];
    py::list becomings;
    for (const auto& [count, cell, name] : played.becomings)
        becomings.append(py::make_tuple(count, cell_fields(maze, cell), text_of(name)));
    py::list crate_moves, holds;
    for (const auto& [count, crate, to] : played.crate_moves)
        crate_moves.append(
            py::make_tuple(count, crate, to ? py::object(cell_fields(maze, *to)) : py::object(py::none())));
    for (const auto& [count, kind, held] : played.holds)
        holds.append(py::make_tuple(count, text_of(kind), held));
    const py::object fault = played.fault ? py::object(text_of(*played.fault)) : py::object(py::none());
    return py::make_tuple(steps, played.finished, fault, played.cost, played.moves, flips, keys, jumps,
                          played.variables, becomings, played.assignments, played.pushes, crate_moves, holds);
}

py::tuple crate_fields(const Maze& maze) {
    py::list crates, targets;
    for (const Crate& crate : maze.crates()) crates.append(cell_fields(maze, crate.cell));
    for (const Target& target : maze.targets()) targets.append(cell_fields(maze, target.cell));
    return py::make_tuple(crates, targets);
}

}  // namespace keymaze::python
