#pragma once

#include "draw/scene.hpp"

namespace keymaze::drawing {

/// One line of the key that explains a picture's symbols. Each writer draws the symbol in its own way.
struct LegendEntry {
    enum class Symbol : std::uint8_t {
        features,
        ground,
        rule,
        crate,
        moved_crate,
        target,
        wire,
        route,
        slide,
        jump,
        wait,
        pickup,
        round,
        steps,
        trap_cell,
        edit
    };

    Symbol symbol;
    std::string text;
    std::vector<Feature> features{};  ///< Samples to draw, for `features`.
    int number = 0;  ///< For `route`, the leg or the walker. For `round`, the round's number.
    Tread tread{};   ///< For `ground`.
    const RuleLook* rule = nullptr;
    const Look* look = nullptr;  ///< For a crate or a target.
};

std::vector<LegendEntry> legend_of(const Scene& scene);

}  // namespace keymaze::drawing
