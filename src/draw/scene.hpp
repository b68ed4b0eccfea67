#pragma once

#include <functional>
#include <unordered_map>

#include "base/strings.hpp"
#include "draw/palette.hpp"
#include "draw/rule_looks.hpp"
#include "keymaze/draw.hpp"
#include "keymaze/replay.hpp"
#include "level/links.hpp"
#include "level/overlays.hpp"

namespace keymaze::drawing {

/// What the numbers in the panels are.
enum class Shading : std::uint8_t {
    none,
    steps,   ///< The steps from a source.
    rounds,  ///< The round, from 0, in which keys open the cell up; see `Rounds`.
};

/// When a route picks up a key or opens a door.
struct Event {
    std::int64_t step = 0;  ///< From 1.
    int pickup = 0;         ///< For a key, its position in the order of pick-up, from 1.
};

/// The content of a picture, without any layout or scale. Every writer draws from a scene alone.
struct Scene {
    Scene(const Maze& its_maze, const std::string& its_caption);

    Maze maze;
    Links links{maze.data()};
    std::vector<Look> looks, circuit_looks, link_looks;
    std::map<const RuleStage*, RuleLook> rule_looks;
    int walkers = 1;
    std::string caption;

    std::vector<Panel> panels = std::vector<Panel>(1);
    Shading shading = Shading::none;
    int largest_value = 0;
    std::vector<std::string> round_titles{};  ///< By round, such as "after red".

    std::string route{};
    std::int64_t steps = 0;  ///< The number of `Step`s in the route. Each is one tick of an animation.
    int pickups = 0;
    bool has_slides = false, has_waits = false;
    std::vector<Step> jumps{};
    std::unordered_map<std::uint32_t, Event> events{};  ///< By object.
    /// For each circuit, the steps at which it flips.
    std::unordered_map<std::uint32_t, std::vector<std::int64_t>> flips{};
    std::map<Cell, std::int64_t> crumbled{};  ///< The step that enters each crumbling cell.
    /// For each cell that becomes another, the steps at which it does, with its new rules.
    std::map<Cell, std::map<std::int64_t, const RuleStage*>> new_rules{};
    /// For each crate, where it is from each step on, if it is on the map. The first entry is for step 0.
    std::vector<std::map<std::int64_t, std::optional<Cell>>> crate_tracks{};
    /// For each circuit of plates, how many are held from each step on, and how many it has.
    std::map<std::uint32_t, std::map<std::int64_t, std::int64_t>> held{};
    std::map<std::uint32_t, std::int64_t> plates{};
    std::map<std::string, Look> crate_looks{};  ///< By the kind of a crate or a target.
    std::optional<Cell> trap_cell{};            ///< Where the route into a trap ends.
    bool wastes_a_key = false;
    std::vector<Edit> edits{};  ///< Those that have made this maze of another.

    const Look& look(Kind kind) const { return looks[static_cast<int>(kind)]; }
    /// The look of a switch's or gate's circuit, of a portal's or landing's link, or else of the feature's
    /// kind.
    const Look& look(const Feature& feature) const;
    /// Whether a feature is a switch, is a gate or has a gate on it.
    bool is_wired(const Feature& feature) const;
    bool is_flipped(const Feature& feature, double time) const;
    std::optional<Cell> crate_at(std::size_t crate, double time) const;
    Tread tread(Cell cell) const { return maze.data().tread(maze.data().open.index(cell)); }
    /// Null if the cell has no script. At time 0 a cell is as it was drawn.
    const RuleLook* rule_at(Cell cell, double time = 0) const;
    const Event* event_at(const Feature& feature) const;
    /// The colour of an open cell with this value, which may be `Wave::unreached`.
    Colour shade(int value) const;
    /// Calls `visit` with each step of the route, and the number of keys that the step's walker has already
    /// picked up.
    void walk(const std::function<void(const Step&, int leg)>& visit) const;
};

/// The maze as it was read.
Scene maze_scene(const Maze& maze);
/// A maze with its answer as the caption, and the solution's route if there is one. Throws `Error` if the
/// route is not legal.
Scene solution_scene(const Maze& maze, const Solution& solution);
/// A maze with its verdict as the caption, and the route into its soft-lock if there is one. Throws `Error`
/// if the route is not legal.
Scene report_scene(const Maze& maze, const Report& report);

/// A repaired maze with its advice as the caption, its edits marked, and the solution's route.
Scene repair_scene(const Repair& repair, const Solution& solution);

/// Each of these shades the cells of a scene.
void add_distances(Scene& scene, std::vector<Panel> panels);
void add_rounds(Scene& scene, Rounds rounds);

}  // namespace keymaze::drawing
