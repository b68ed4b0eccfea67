#pragma once

#include <functional>
#include <unordered_map>

#include "base/strings.hpp"
#include "draw/palette.hpp"
#include "keymaze/draw.hpp"
#include "keymaze/replay.hpp"
#include "level/links.hpp"
#include "level/overlays.hpp"

namespace keymaze::drawing {

/// What the numbers in the panels are.
enum class Shading : std::uint8_t {
    none,
    steps,   ///< From a source.
    rounds,  ///< Of keys and the doors that they open, from 0.
};

/// What a route does to a key or a door.
struct Event {
    std::int64_t step = 0;  ///< From 1.
    int pickup = 0;         ///< For a key, its number from 1.
};

/// What a picture says, with nothing about where or how large. Every writer draws from this alone.
struct Scene {
    Scene(const Maze& its_maze, const std::string& its_caption);

    Maze maze;
    Links links{maze.data()};
    std::vector<Look> looks, circuit_looks, link_looks;
    int walkers = 1;
    std::string caption;

    std::vector<Panel> panels = std::vector<Panel>(1);
    Shading shading = Shading::none;
    int largest_value = 0;
    std::vector<std::string> round_titles{};  ///< By round, such as "after red".

    std::string route{};
    std::int64_t steps = 0;  ///< As `Step`s, which are the ticks of an animation.
    int pickups = 0;
    bool has_slides = false;
    std::vector<Step> jumps{};
    std::unordered_map<std::uint32_t, Event> events{};  ///< By object.
    std::unordered_map<std::uint32_t, std::vector<std::int64_t>>
        flips{};                              ///< By circuit: the steps that change it.
    std::map<Cell, std::int64_t> crumbled{};  ///< The step that enters each crumbling cell.
    std::optional<Cell> trap_cell{};          ///< Where the route into a trap ends.
    bool wastes_a_key = false;

    const Look& look(Kind kind) const { return looks[static_cast<int>(kind)]; }
    /// That of a switch's or a gate's circuit, of a portal's or a landing's link, or of a kind.
    const Look& look(const Feature& feature) const;
    /// Whether it is a switch or has a gate.
    bool is_wired(const Feature& feature) const;
    bool is_flipped(const Feature& feature, double time) const;
    Tread tread(Cell cell) const { return maze.data().tread(maze.data().open.index(cell)); }
    const Event* event_at(const Feature& feature) const;
    /// The colour of an open cell that has this value, or `Wave::unreached`.
    Colour shade(int value) const;
    /// Calls `visit` with each step of the route, and the keys that its walker has picked up before it.
    void walk(const std::function<void(const Step&, int leg)>& visit) const;
};

/// The maze as it was read.
Scene maze_scene(const Maze& maze);
/// A maze under its answer, with the solution's route if it has one. Throws `Error` if that is not legal.
Scene solution_scene(const Maze& maze, const Solution& solution);
/// A maze under its verdict, with the route into its trap if it has one. Throws likewise.
Scene report_scene(const Maze& maze, const Report& report);

/// Both shade a scene's cells.
void add_distances(Scene& scene, std::vector<Panel> panels);
void add_rounds(Scene& scene, Rounds rounds);

}  // namespace keymaze::drawing
