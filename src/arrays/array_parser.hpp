#pragma once

#include "keymaze/batch.hpp"
#include "text/row_parser.hpp"

namespace keymaze {

/// What is behind `ArrayReader`. It turns each row into symbols and leaves the rest to the text parser.
class detail::ArrayParser {
public:
    static constexpr int not_tiny = -4;

    ArrayParser(const TextOptions& options, const std::optional<Mapping>& mapping,
                const Settings& settings = {});

    ArrayParser(TextLegend legend, const TextOptions& options);

    Maze read(const MazeArray& array, std::int64_t index, bool allows_bare_walls = false) const;

    /// The least steps, `no_route`, `bad_maze` or `not_tiny`. A maze of up to 16x16 with what
    /// `is_one_key_maze` needs has planes that fit in a register each, so no `Maze` is built.
    int tiny_steps(const MazeArray& array, std::int64_t index) const;

    /// Whether the mapping has an exit and no goal is named, so that a maze that has lost its exit silently
    /// takes the goal `keys`.
    bool expects_an_exit() const { return maps_an_exit_ && !options_.goal; }

private:
    static constexpr char no_symbol = 0;

    void add_row_by_values(const MazeArray& array, const char* row, int y, RowParser& parser) const;
    void learn(const Mapping& mapping);
    void learn_tiny_symbols(const Symbols& symbols);
    char symbol_for(std::int64_t value) const;
    void copy_row(const MazeArray& array, const char* row, char* symbols) const;
    Error unknown_value(const MazeArray& array, const char* row, const char* symbols, int y) const;
    TextRules rules() const;

    TextOptions options_;
    std::optional<TextLegend> legend_;  ///< A mapping, as a legend with a symbol of its own for each meaning.
    std::array<char, 256> symbol_by_byte_{};
    std::map<std::int64_t, std::uint32_t> symbol_by_value_;  ///< As places among the symbols.
    bool has_mapping_ = false, maps_an_exit_ = false, symbols_are_bytes_ = true;
    std::optional<TinySymbols> tiny_symbols_;
    bool exits_are_locked_ = false;
    const Kernels& kernels_ = best_kernels();
};

using detail::ArrayParser;

}  // namespace keymaze
