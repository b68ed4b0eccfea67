#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "keymaze/finding.hpp"
#include "level/fields.hpp"
#include "level/tread.hpp"
#include "text/statement.hpp"

namespace keymaze {

/// What a character means in a text maze.
struct Symbol {
    std::string text;  ///< One UTF-8 character, unless the legend's `cells` says otherwise.
    Role role = Role::floor;
    std::optional<std::string> kind{};  ///< For keys and locks.
    bool spent = false;                 ///< True on every symbol of a spent kind.
    /// Set when the symbol occurs in a maze, so that a legend can warn of rules that match nothing.
    std::atomic<bool>* matched = nullptr;
    Behaviour behaviour{};
    Tread::Patch ground{};
    std::shared_ptr<const Script> script{};  ///< Null if it has none.
    /// The thing that a crate stands on. The kind and the behaviour above are then that thing's.
    Role beneath = Role::floor;
    std::optional<Crate> crate{};  ///< The cell is not set, in this or the next.
    std::optional<Target> target{};

    /// The meaning must be `normalised`.
    static Symbol of(std::string text, const Meaning& meaning);
    bool means_the_same_as(const Symbol& other) const;
    /// The role of the feature that it puts in its cell. It is a wall or a floor if there is none.
    Role feature_role() const { return role == Role::crate || role == Role::target ? beneath : role; }
    bool has_plain_ground() const { return ground.mask == 0 && !script; }
};

/// The symbols of a dialect or a legend.
class Symbols {
public:
    /// If a character is added twice, its first meaning is kept.
    void add(Symbol symbol) {
        if (find(symbol.text) != nullptr) return;
        if (symbol.text.size() == 1) by_byte_[static_cast<unsigned char>(symbol.text[0])] = all_.size() + 1;
        if (symbol.text.size() > 1) by_text_.emplace(symbol.text, all_.size());
        if (symbol.text.size() > 1) wide_.push_back(all_.size());
        all_.push_back(std::move(symbol));
    }

    const Symbol* find(char byte) const {
        const std::uint32_t number = by_byte_[static_cast<unsigned char>(byte)];
        return number == 0 ? nullptr : &all_[number - 1];
    }

    const Symbol* find(std::string_view character) const {
        if (character.size() == 1) return find(character[0]);
        const auto found = by_text_.find(character);
        return found == by_text_.end() ? nullptr : &all_[found->second];
    }

    const std::vector<Symbol>& all() const { return all_; }

    /// A one-byte code for a symbol, which the generators and the validator use as a cell. An ASCII symbol is
    /// its own code, and the others are numbered from 128. Throws `Error` if more than 128 symbols are not
    /// ASCII.
    char code(const Symbol& symbol) const {
        if (symbol.text.size() == 1) return symbol.text[0];
        if (wide_.size() > 128) throw Error("a problem can have at most 128 symbols beyond ASCII");
        return static_cast<char>(128 +
                                 (std::ranges::lower_bound(wide_, &symbol - all_.data()) - wide_.begin()));
    }
    const Symbol& decoded(char code) const { return code & 0x80 ? all_[wide_[code & 0x7f]] : *find(code); }

private:
    std::vector<Symbol> all_;
    std::vector<std::uint32_t> wide_;
    std::array<std::uint32_t, 256> by_byte_{};
    std::map<std::string, std::uint32_t, std::less<>> by_text_;
};

/// How a line is cut into cells: the legend's setting `cells`.
struct CellSyntax {
    enum class Sort : std::uint8_t { characters, words, posts, sokoban };

    Sort sort = Sort::characters;
    int characters = 1;  ///< A cell.

    bool is_usual() const { return sort == Sort::characters && characters == 1; }
    /// What a generator writes between two cells.
    std::string_view separator() const { return sort == Sort::words ? " " : ""; }
};

/// What a legend says about text files.
struct TextLegend {
    std::optional<Symbols> symbols{};  ///< Unset if the legend has no rules; a dialect's symbols then apply.
    std::optional<Goal> goal{};
    std::optional<Cell> start{};  ///< Used for a maze that has no start of its own.
    std::optional<Cell> exit{};   ///< Used for a maze that has no exit of its own.
    bool header = true;           ///< False if a file is just its rows.
    CellSyntax cells{};
    std::int64_t skip = 0;  ///< The lines before the first maze that are passed over.
    Settings settings{};
    std::vector<std::string> unread_variable_doubts{};
    std::string comment{};  ///< Lines that begin with this text are skipped.
    std::string pad{};      ///< The symbol that fills short rows.
    decltype(Reading::severities) severities{};
    /// The doubt to raise about a maze with no exit, if the legend has a rule for exits.
    std::string missing_exit_doubt{};
    std::string empty_legend_doubt{};  ///< The doubt to raise about every maze, if the legend is empty.
    bool exit_is_optional = false;     ///< If set, a maze with no exit is unsolvable instead of an error.
    std::optional<Layout> layout{};    ///< If unset, a file may have any of the usual layouts.
    std::shared_ptr<const Wording> wording{};
    Constraints constraints{};
};

/// A copy that may outlive the legend's record of which rules have matched.
TextLegend detached(TextLegend legend);

class Legend;
const TextLegend& text_legend(const Legend& legend);

}  // namespace keymaze
