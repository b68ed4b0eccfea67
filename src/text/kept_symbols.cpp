#include "text/kept_symbols.hpp"

#include "text/text_reader.hpp"

namespace keymaze {
namespace {

bool have_the_same_cells(const MazeData& one, const MazeData& other) {
    const auto things_of = [](const MazeData& maze) {
        std::vector<std::tuple<Cell, Role, std::string, Behaviour>> things;
        things.reserve(maze.features.size());
        for (const Feature& thing : maze.features)
            things.emplace_back(thing.cell, thing.role,
                                thing.kind ? maze.kind_names[static_cast<int>(*thing.kind)] : "",
                                maze.behaviour(thing));
        for (const Crate& crate : maze.crates)
            things.emplace_back(crate.cell, Role::crate, crate.kind, Behaviour{.slides = crate.slides});
        for (const Target& target : maze.targets)
            things.emplace_back(target.cell, Role::target, target.kind, Behaviour());
        return things;
    };
    const auto scripts_of = [](const MazeData& maze) {
        std::vector<std::pair<std::uint32_t, Script>> scripts;
        for (std::size_t i = 0; maze.own && i < maze.own->cells.size(); ++i)
            scripts.emplace_back(maze.own->cells[i].cell, maze.own->scripts[maze.own->cells[i].script]);
        return scripts;
    };
    return one.open == other.open &&
           std::ranges::equal(one.treads, other.treads, {}, &Tread::bits, &Tread::bits) &&
           things_of(one) == things_of(other) && scripts_of(one) == scripts_of(other);
}

class SymbolEditor {
public:
    explicit SymbolEditor(const MazeData& maze) : maze_(maze) {}

    /// False if a symbol is lacking.
    bool make(const Edit& edit) {
        const Symbol& old = symbols_.decoded(code_at(edit.cell));
        if (edit.edit == EditSort::wall) return put(edit.cell, {.text = {}, .role = Role::wall});
        if (edit.edit == EditSort::add)
            return put(edit.cell, {.text = {}, .role = Role::key, .kind = edit.kind});
        if (!old.crate) {
            if (edit.to) code_at(*edit.to) = code_at(edit.cell);
            return std::ranges::all_of(cells_of_thing(edit.cell), [&](Cell cell) { return put(cell, {}); });
        }
        Symbol beneath = old;
        beneath.crate.reset();
        beneath.role = old.beneath != Role::floor ? old.beneath : old.target ? Role::target : Role::floor;
        beneath.beneath = Role::floor;
        return put(edit.cell, beneath) &&
               (!edit.to || put(*edit.to, {.text = {}, .role = Role::crate, .crate = old.crate}));
    }

    std::vector<std::string> rows() const {
        std::vector<std::string> rows(maze_.open.height());
        const std::string_view separator = maze_.symbols->rules->rules.cells().separator();
        for (std::size_t at = 0, width = maze_.open.width(); at < codes_.size(); ++at)
            rows[at / width]
                .append(at % width > 0 ? separator : "")
                .append(symbols_.decoded(codes_[at]).text);
        return rows;
    }

private:
    char& code_at(Cell cell) {
        return codes_[static_cast<std::size_t>(cell.y) * maze_.open.width() + cell.x];
    }

    std::vector<Cell> cells_of_thing(Cell cell) const {
        const Feature* thing = maze_.feature_at(cell);
        if (thing == nullptr) return {cell};
        std::vector<Cell> cells;
        for (const Feature& part : maze_.features) {
            if (part.object == thing->object) cells.push_back(part.cell);
        }
        return cells;
    }

    /// Of the symbols that have a meaning, it takes the one that the maze uses most.
    bool put(Cell cell, const Symbol& meaning) {
        const auto [known, is_new] = chosen_.try_emplace(
            {meaning.role, meaning.text, meaning.kind, meaning.crate ? meaning.crate->kind : ""});
        for (std::int64_t most = -1;
             const Symbol& symbol :
             std::span(symbols_.all()).first(is_new || meaning.crate ? symbols_.all().size() : 0)) {
            const std::int64_t uses =
                symbol.means_the_same_as(meaning) ? std::ranges::count(codes_, symbols_.code(symbol)) : -1;
            if (uses > std::exchange(most, std::max(most, uses))) known->second = symbols_.code(symbol);
        }
        if (known->second) code_at(cell) = *known->second;
        return known->second.has_value();
    }

    const MazeData& maze_;
    const Symbols& symbols_ = maze_.symbols->rules->rules.symbols();
    std::string codes_ = maze_.symbols->codes;
    std::map<std::tuple<Role, std::string, std::optional<std::string>, std::string>, std::optional<char>>
        chosen_;
};

}  // namespace

std::shared_ptr<const KeptRules> KeptRules::of(const TextRules& rules) {
    constexpr int most_long_symbols = 128;
    const auto is_long = [](const Symbol& symbol) { return symbol.text.size() > 1; };
    if (rules.cells().sort == CellSyntax::Sort::posts ||
        std::ranges::count_if(rules.symbols().all(), is_long) > most_long_symbols)
        return nullptr;
    auto kept = std::make_shared<KeptRules>();
    kept->rules = {rules.dialect, nullptr, rules.goal, rules.spend_keys, rules.count};
    if (rules.legend != nullptr) kept->rules.legend = &kept->legend.emplace(detached(*rules.legend));
    return kept;
}

std::vector<std::string> rows_after(const MazeData& maze, std::span<const Edit> edits,
                                    const MazeData& edited) try {
    if (!maze.symbols) return {};
    SymbolEditor editor(maze);
    if (!std::ranges::all_of(edits, [&](const Edit& edit) { return editor.make(edit); })) return {};
    std::vector<std::string> rows = editor.rows();
    TextRules rules = maze.symbols->rules->rules;
    // Sokoban's reader would wall up floor that an edit has cut off, which changes nothing for a player.
    std::optional<TextLegend> as_drawn;
    if (rules.cells().sort == CellSyntax::Sort::sokoban) {
        as_drawn.emplace(*rules.legend).cells = {};
        rules.legend = &*as_drawn;
    }
    return edits.empty() || have_the_same_cells(parse_rows(rows, rules).data(), edited)
               ? rows
               : std::vector<std::string>();
} catch (const Error&) {
    return {};
}

}  // namespace keymaze
