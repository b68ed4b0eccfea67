#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "keymaze/finding.hpp"
#include "level/tread.hpp"
#include "text/statement.hpp"

namespace keymaze {

/// What a character means in a text maze.
struct Symbol {
    std::string text;  ///< One UTF-8 character.
    Role role = Role::floor;
    std::optional<std::string> kind{};  ///< For keys and locks.
    bool spent = false;                 ///< True on every symbol of a spent kind.
    /// Set when the symbol is met in a maze, for a legend's warning on rules that match nothing.
    std::atomic<bool>* matched = nullptr;
    Behaviour behaviour{};
    Tread::Patch ground{};

    /// From a meaning that is `normalised`.
    static Symbol of(std::string text, const Meaning& meaning) {
        return {std::move(text),
                meaning.role,
                meaning.kind,
                meaning.spent,
                nullptr,
                meaning.behaviour,
                Tread::Patch(meaning.ground)};
    }
    bool means_the_same_as(const Symbol& other) const {
        return role == other.role && kind == other.kind && behaviour == other.behaviour &&
               ground == other.ground;
    }
};

/// The symbols of a dialect or a legend.
class Symbols {
public:
    /// The first meaning given to a character stands.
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

    /// The tools for problems hold a cell as one byte. An ASCII symbol is its own, and the others are
    /// numbered from 128. Throws `Error` if there are too many of those.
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

/// What a legend says about text files.
struct TextLegend {
    std::optional<Symbols> symbols{};  ///< Unset if the legend has no rules, so that a dialect's apply.
    std::optional<Goal> goal{};
    std::optional<Cell> start{};  ///< For mazes that hold none.
    std::optional<Cell> exit{};   ///< Likewise.
    bool header = true;           ///< False if a file is just its rows.
    Settings settings{};
    std::string comment{};  ///< Opens the lines that are skipped.
    std::string pad{};      ///< The symbol that fills short rows.
    decltype(Reading::severities) severities{};
    std::string missing_exit_doubt{};  ///< The doubt to raise of a maze with no exit, if a rule is for one.
    std::string
        empty_legend_doubt{};        ///< The doubt to raise of every maze, if the legend says nothing at all.
    bool exit_is_optional = false;   ///< A maze with none has no route, and is no error.
    std::optional<Layout> layout{};  ///< Without one, a file may have any of the usual layouts.
    std::shared_ptr<const Wording> wording{};
    Constraints constraints{};
};

class Legend;
const TextLegend& text_legend(const Legend& legend);

}  // namespace keymaze
