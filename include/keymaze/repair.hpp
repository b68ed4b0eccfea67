// The fewest edits that mend a level. docs/repair.md has the rules.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "keymaze/solve.hpp"

namespace keymaze {

/// In the order of preference.
enum class EditSort : std::uint8_t {
    move,    ///< A key, a switch or a crate goes to a cell of plain floor.
    add,     ///< A cell of plain floor gets a key.
    remove,  ///< A door, a gate, a crate or special ground becomes plain floor.
    open,    ///< A wall becomes plain floor.
    wall,    ///< Plain floor becomes wall.
};

struct Edit {
    EditSort edit = EditSort::move;
    Cell cell{};
    std::optional<Cell> to{};           ///< For `move`.
    std::optional<std::string> kind{};  ///< For `add`.
};

struct Repair {
    Maze maze;  ///< With the edits made.
    std::vector<Edit> edits{};
    std::optional<std::int64_t> steps{};  ///< The least steps of that maze, unless a limit came first.
    std::string advice{};                 ///< The edits and the steps, in a designer's words.
    /// That maze in the symbols of the first. Empty unless the first was read with `keeps_symbols`, and those
    /// can express it.
    std::vector<std::string> rows{};
};

/// Both ends are included.
struct StepRange {
    std::int64_t least = 0, most = 0;

    bool holds(std::int64_t steps) const { return steps >= least && steps <= most; }
};

struct RepairOptions {
    std::vector<EditSort> edits{};  ///< Those that may be used; by default all.
    std::optional<int> most{};  ///< Edits in a repair. By default 3, and no bound if `open` is the only sort.
    std::optional<StepRange> steps{};
    Limits limits{};
};

enum class RepairStatus : std::uint8_t { sound, repaired, none, limit };

struct Repairs {
    RepairStatus status = RepairStatus::none;
    bool least = false;               ///< It is proved that no fewer edits will do.
    std::vector<Repair> repairs{};    ///< Up to three, of one size. On `limit`, the best that were found.
    std::int64_t lower_bound = 0;     ///< No repair has fewer edits.
    bool out_of_memory = false;       ///< On `limit`: it was the one on memory.
    std::vector<std::string> rows{};  ///< The maze as it was, in the form of `Repair::rows`.
};

/// Finds the fewest edits after which a level can be finished, and no player can get stuck if that is an
/// error. Each repair has been checked in full. Exponential in the edits at worst. Throws `Error` for a bad
/// option.
Repairs repair(const Maze& maze, const RepairOptions& options = {});

}  // namespace keymaze

KEYMAZE_UNPACKS_INTO(keymaze::Edit, &Self::edit, &Self::cell, &Self::to, &Self::kind);
KEYMAZE_UNPACKS_INTO(keymaze::Repair, &Self::maze, &Self::edits, &Self::steps, &Self::advice, &Self::rows);
KEYMAZE_UNPACKS_INTO(keymaze::Repairs, &Self::status, &Self::least, &Self::repairs, &Self::lower_bound);
