#pragma once

#include <map>
#include <optional>
#include <string>

#include "formats/row_parser.hpp"

namespace keymaze::python {

/// Mazes of one size in someone else's memory, as integers of any width and with any strides.
struct MazeArray {
    const char* data = nullptr;
    std::int64_t count = 1, height = 0, width = 0;
    std::ptrdiff_t maze_stride = 0, row_stride = 0, cell_stride = 0;  ///< In bytes.
    std::size_t cell_size = 1;
    bool is_signed = false;
};

/// What a value in an array stands for.
struct Meaning {
    Role role;
    std::optional<std::string> kind;
};

using Mapping = std::map<std::int64_t, Meaning>;

/// Reads mazes from arrays, whose values are a dialect's symbols or have a mapping. It turns each row into
/// symbols and leaves the rest to the text parser. Any number of threads may use one at once.
class ArrayReader {
public:
    /// What `tiny_steps` gives for a maze that is bad, and for one that needs the general solver.
    static constexpr int bad = -3, not_tiny = -4;

    ArrayReader(const TextOptions& options, const std::optional<Mapping>& mapping);

    /// Throws `Error`.
    Maze read(const MazeArray& array, std::int64_t index) const;

    /// The least steps, or -1, for a maze of up to 16x16 with one walker and one kept kind. Its planes fit in
    /// a register each, so no `Maze` is built.
    int tiny_steps(const MazeArray& array, std::int64_t index) const;

private:
    static constexpr char no_symbol = 0;

    void learn(const Mapping& mapping);
    void learn_tiny_symbols(const Symbols& symbols);
    char symbol_for(std::int64_t value) const;
    void copy_row(const MazeArray& array, const char* row, char* symbols) const;
    Error unknown_value(const MazeArray& array, const char* row, const char* symbols, int y) const;
    TextRules rules() const;

    TextOptions options_;
    std::optional<TextLegend> legend_;  ///< A mapping, as a legend with a symbol of its own for each meaning.
    std::array<char, 256> symbol_by_byte_{};
    std::map<std::int64_t, char> symbol_by_value_;
    std::optional<TinySymbols> tiny_symbols_;
    bool exits_are_locked_ = false;
    const Kernels& kernels_ = best_kernels();
};

/// The dialect that the first start symbol in the array names, if it has one.
std::optional<Format> detect_format(const MazeArray& array);

}  // namespace keymaze::python
