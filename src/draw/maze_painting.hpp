#pragma once

#include <optional>

#include "draw/marks.hpp"
#include "draw/trail.hpp"

namespace keymaze::drawing {

/// Paints a scene's panels at one scale, at any moment of its animation.
class MazePainting {
public:
    /// The time of a still picture. The whole route is drawn, but every key and door still shows.
    static constexpr double still = 1e18;

    /// A symbol is at least `least_symbol` pixels across, even if its cell is smaller. The scene must outlive
    /// the painting.
    MazePainting(const Scene& scene, int scale, double least_symbol);

    /// The length of the animation: the steps of the route, or the largest value in the panels.
    double duration() const;
    void paint(Painter& painter, const Panel& panel, Point corner, double time) const;

private:
    void choose_symbols();
    Point centre_of(Cell cell, Point corner) const;
    bool is_gone(const Feature& feature, double time) const;
    double line_width() const;
    void paint_cells(Painter& painter, const Panel& panel, Point corner, double time) const;
    void paint_ground_and_wires(Painter& painter, Point corner, double time) const;
    void paint_rules(Painter& painter, Point corner, double time, bool are_over_the_trail) const;
    void paint_levels(Painter& painter, Point corner) const;
    /// In a still picture each cell is as it was drawn.
    const RuleLook* rule_at(Cell cell, double time) const {
        return scene_.rule_at(cell, time == still ? 0 : time);
    }
    bool has_become_another(Cell cell, double time) const;
    bool has_crumbled(Cell cell, double time) const;
    void paint_values(Painter& painter, const Wave& values, Point corner, double time) const;
    void paint_trail(Painter& painter, Point corner, double time) const;
    void paint_crates(Painter& painter, Point corner, double time) const;
    void paint_symbols(Painter& painter, const Panel& panel, Point corner, double time) const;

    const Scene& scene_;
    int scale_;
    double symbol_size_;
    std::optional<Trail> trail_;  ///< Unset if the route is painted as whole cells instead of lines.
    /// The features that get a symbol, in the order of painting. The others only colour their cell.
    std::vector<const Feature*> symbols_;
    bool all_have_symbols_ = false;
    bool ground_has_marks_ = false, rules_have_marks_ = false;
    std::vector<Wire> wires_ = wires_of(scene_);
};

}  // namespace keymaze::drawing
