#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "keymaze/read.hpp"
#include "keymaze/repair.hpp"
#include "keymaze/solve.hpp"

namespace keymaze {

struct GenerateOptions {
    Format format = Format::escape;
    std::string family = "random";  ///< docs/contests.md lists them.
    int rows = 0;
    int columns = 0;
    std::optional<int> keys{};  ///< By default a few, as the dialect and the size allow.
    int cases = 1;
    std::uint64_t seed = 1;
    bool solvable = false;  ///< Every maze has a route.
    /// In place of the format: mazes in its symbols, with its mechanics. `solvable` then takes a search. If
    /// it has a layout or limits, the file keeps to them, and a size of 0x0 is a small one that they allow.
    std::optional<Legend> legend{};
    /// On each search that `solvable` takes. To meet one is an `Error`, so a limit never changes a maze.
    Limits limits{};
    /// Every maze passes `check`, with its least steps in this range. If none is soon found, that is an
    /// `Error`.
    std::optional<StepRange> steps{};
};

/// A text file in the dialect's layout. The same options give the same bytes on every machine.
/// Throws `Error` for an unknown family, or a size too small for its contents. Linear in the cells.
std::string generate(const GenerateOptions& options);

/// The same text, a maze at a time, and the same mazes as their rows. Both throw before the first for a bad
/// option.
void generate_text(const GenerateOptions& options, const std::function<void(std::string_view)>& write);
void generate_rows(const GenerateOptions& options,
                   const std::function<void(const std::vector<std::string>&)>& visit);

std::span<const std::string_view> family_names();

}  // namespace keymaze
