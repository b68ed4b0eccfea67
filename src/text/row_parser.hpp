#pragma once

#include <bitset>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "grid/simd.hpp"
#include "level/maze_data.hpp"
#include "text/dialect.hpp"

namespace keymaze {

/// Everything that determines what the rows of a text maze mean.
struct TextRules {
    const Dialect* dialect = nullptr;    ///< May be null if the legend has symbols.
    const TextLegend* legend = nullptr;  ///< May be null.
    std::optional<Goal> goal{};
    bool spend_keys = false;
    std::optional<Count> count{};
    bool keeps_symbols = false, allows_bare_walls = false;

    std::optional<Format> answer_format() const {
        return legend != nullptr ? std::nullopt : std::optional(dialect->format);
    }
    CellSyntax cells() const { return legend != nullptr ? legend->cells : CellSyntax(); }
    bool pads() const { return legend != nullptr && !legend->pad.empty(); }
    bool is_comment(std::string_view line) const {
        return legend != nullptr && !legend->comment.empty() && line.starts_with(legend->comment);
    }
    bool uses_legend_symbols() const { return legend != nullptr && legend->symbols; }
    const Symbols& symbols() const { return uses_legend_symbols() ? *legend->symbols : dialect->symbols(); }
};

/// The rules for a dialect or a legend, either of which may be null, under `TextOptions` or `ReadOptions`.
TextRules text_rules(const Dialect* dialect, const TextLegend* legend, const auto& options) {
    return {dialect,
            legend,
            options.goal,
            options.spend_keys,
            options.count,
            options.keeps_symbols,
            options.allows_bare_walls};
}

struct KeptRules;

/// Turns rows of symbols into mazes. Its errors have only a column; the caller adds the file and the line.
class RowParser {
public:
    RowParser(const TextRules& rules, const Kernels& kernels);

    /// Starts a maze. Memory is allocated as rows arrive, so a file that claims a huge size costs nothing.
    void begin(int width, int expected_rows);
    /// The fast path: adds a row of exactly `width()` one-byte symbols, which is what nearly every file has.
    /// For any other row it changes nothing and returns false. It may read up to 63 bytes past the row's end.
    bool add_plain_row(std::string_view row);
    /// Adds a line that may have spaces between its cells and symbols of several bytes.
    void add_row(std::string_view line);
    /// Adds a row of `width()` symbols, which must belong to this parser's rules.
    void add_row(std::span<const Symbol* const> row);
    /// Puts a thin wall on one side of a cell that has been added.
    void fence(Cell cell, Direction side);
    Maze finish(std::string name = {});

    int width() const { return data_.open.width(); }
    int rows() const { return rows_; }
    /// How many cells `add_row` would find in a line.
    std::int64_t count_cells(std::string_view line) const;
    bool is_blank(std::string_view line) const;
    /// The roles on a line, if the line consists of symbols and does not look like words. Otherwise the set
    /// is empty.
    std::set<Role> roles_if_row(std::string_view line) const;

private:
    /// The kind, behaviour and first object that a symbol has been given in the current maze.
    struct Use {
        bool is_met = false;
        std::optional<Kind> kind{};
        std::uint32_t behaviour = 0, first_object = 0;
    };

    struct GroundOfByte {
        Tread tread;
        bool is_other;
    };

    bool is_gap(char byte) const { return gaps_[static_cast<unsigned char>(byte)]; }
    void find_gaps();
    void find_scripts();
    bool has_script(const Symbol& symbol) const {
        return !scripts_.empty() && has_script_[&symbol - symbols_.all().data()];
    }
    /// Calls `visit` with each cell's text and column.
    void for_each_cell(std::string_view line, const auto& visit) const;
    void make_room_for_row();
    void lay_ground(std::string_view row);
    /// Records the ground and the thing of a cell in the current row. The caller sets the cell's bit in the
    /// grid.
    void place(const Symbol& symbol, int x, std::int64_t column);
    void place_crate_or_target(const Symbol& symbol, int x, std::int64_t column);
    void place_thing(const Symbol& symbol, int x, std::int64_t column);
    void place_from_legend(Role role, std::optional<Cell> cell);
    bool lacks_start_or_goal(std::optional<Goal> goal, bool exit_may_be_absent) const;
    std::string unknown_symbol(std::string_view character) const;

    TextRules rules_;
    const Symbols& symbols_;
    const Kernels* kernels_;
    CellSyntax cells_ = rules_.cells();
    std::bitset<256> gaps_;  ///< The bytes that part cells, and are no part of any.
    /// The two symbols that the vector code recognises. All others are handled one at a time.
    std::optional<char> wall_, floor_;

    std::shared_ptr<const KeptRules> kept_rules_;
    std::optional<std::string> kept_codes_;  ///< Of the cells so far, if the symbols of this maze are kept.

    MazeData data_;
    int rows_ = 0, expected_rows_ = 0, starts_ = 0;
    std::vector<std::uint64_t> open_, other_;
    std::vector<Use> uses_;  ///< One entry for each symbol.
    std::uint32_t objects_ = 0;
    Tread usual_ground_;
    std::vector<GroundOfByte> ground_by_byte_;  ///< Empty if no symbol has ground of its own.
    /// By symbol, over the default ground. Empty if none of them does anything.
    std::vector<Script> scripts_;
    std::vector<bool> has_script_;
};

}  // namespace keymaze
