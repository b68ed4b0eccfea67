#pragma once

#include <array>
#include <optional>
#include <vector>

#include "grid/bit_grid.hpp"
#include "script/formula.hpp"

namespace keymaze {

/// A cell's conditions and effects as formulas. The default does nothing.
struct ParsedScript {
    Formula condition = Formula::number(1);  ///< While it is false, the cell blocks a step.
    Formula deadly{}, slippery{};
    bool at_rest = false;   ///< Only a move that ends in the cell is deadly.
    bool momentum = false;  ///< A walker who is sent elsewhere is carried on from there.
    std::vector<Assignment> effects{};
    /// By the direction in which a walker enters: the one in which it goes on.
    std::array<std::optional<Direction>, 8> sends{};

    std::optional<CrateFate> crates{};
    bool restores = false;

    /// Whether it does nothing to a walker, though it may to a crate.
    bool ignores_walkers() const {
        return condition.is_always_true() && deadly.is_never_true() && slippery.is_never_true() &&
               effects.empty() && !is_a_belt() && !restores;
    }
    bool is_a_belt() const { return sends != decltype(sends){}; }

    /// Calls `visit` with each formula. `script` may be const or not.
    static void for_each_formula(auto& script, const auto& visit) {
        visit(script.condition);
        visit(script.deadly);
        visit(script.slippery);
        for (auto& effect : script.effects) visit(effect.value);
    }
};

/// A slide may take this many steps more than there are cells and directions. Only one that counts its rounds
/// in variables can be longer and yet end.
inline constexpr std::uint64_t most_extra_slide_steps = 1 << 20;

}  // namespace keymaze
