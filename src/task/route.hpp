#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "grid/bit_grid.hpp"

namespace keymaze {

/// The cost of moves.
using Steps = std::int64_t;

/// More than any route, and small enough that a few thousand of it can be added up.
inline constexpr Steps endless = Steps{1} << 48;

struct Move {
    std::uint8_t walker = 0;
    Direction direction = left;
    std::uint32_t jump = 0;  ///< If not 0, it is a jump to that stop of a link, and has no direction.
};

/// Moves, and what they cost. They are packed as their text is, since a route may have 2^30 of them and the
/// kernels write theirs a run at a time.
class Route {
public:
    explicit Route(std::int64_t walkers = 1) : names_walkers_(walkers > 1) {}

    void add(Move move, Steps cost);
    /// Adds a path from a grid kernel, each step of which costs 1.
    void add_path(int walker, std::string path);

    /// For a caller that knows the cost of several moves together, and adds each of them with a cost of 0.
    void add_cost(Steps cost) { cost_ += cost; }

    Steps cost() const { return cost_; }
    const std::string& text() const& { return text_; }
    std::string text() && { return std::move(text_); }

private:
    void choose(int walker);

    bool names_walkers_;
    int walker_ = -1;
    Steps cost_ = 0;
    std::string text_;
};

/// Reads the moves in a route's text, whoever wrote it.
class MoveReader {
public:
    MoveReader(std::string_view text, std::int64_t walkers) : rest_(text), walkers_(walkers) {}

    std::string_view rest() const { return rest_; }
    bool at_end() const { return rest_.empty(); }
    /// Nothing at the end, or at a fault.
    std::optional<Move> next();

    std::optional<std::string> fault;

private:
    std::optional<Move> read_jump();
    std::optional<Move> read_diagonal();

    std::string_view rest_;
    std::int64_t walkers_;
    std::uint8_t walker_ = 0;
};

}  // namespace keymaze
