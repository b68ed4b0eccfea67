#include "text/row_parser.hpp"

#include <algorithm>
#include <utility>

#include "base/strings.hpp"
#include "level/fields.hpp"
#include "text/kept_symbols.hpp"

namespace keymaze {
namespace {

bool is_solid(const Symbol& symbol) { return symbol.role == Role::wall || symbol.behaviour.solid; }

Error at_column(std::int64_t column, std::string cause) { return {{.column = column}, std::move(cause)}; }

}  // namespace

RowParser::RowParser(const TextRules& rules, const Kernels& kernels)
    : rules_(rules), symbols_(rules.symbols()), kernels_(&kernels) {
    find_gaps();
    if (rules.keeps_symbols) kept_rules_ = KeptRules::of(rules);
    if (rules.legend != nullptr) find_scripts();
    const auto first_symbol = [&](Role role) -> std::optional<char> {
        const auto found = std::ranges::find_if(symbols_.all(), [&](const Symbol& symbol) {
            return symbol.role == role && symbol.ground.mask == 0 && !has_script(symbol) &&
                   symbol.text.size() == 1 && symbol.text != "\n" && symbol.text != "\r" &&
                   symbol.text[0] != 0;
        });
        return found == symbols_.all().end() ? std::nullopt : std::optional(found->text[0]);
    };
    wall_ = first_symbol(Role::wall);
    floor_ = first_symbol(Role::floor);

    if (rules.legend == nullptr) return;
    usual_ground_ = Tread().with(Tread::Patch(rules.legend->settings.ground));
    if (std::ranges::all_of(symbols_.all(), [](const Symbol& symbol) { return symbol.ground.mask == 0; }))
        return;
    for (int byte = 0; byte < 256; ++byte) {
        const Symbol* symbol = symbols_.find(static_cast<char>(byte));
        const bool is_floor = symbol != nullptr && symbol->role == Role::floor && !has_script(*symbol);
        ground_by_byte_.push_back({is_floor ? usual_ground_.with(symbol->ground) : usual_ground_, !is_floor});
    }
}

void RowParser::find_gaps() {
    for (const char byte :
         std::string_view(cells_.sort == CellSyntax::Sort::words ? " \t,;[](){}\"'" : " \t")) {
        const auto holds_it = [&](const Symbol& symbol) {
            return symbol.text.find(byte) != std::string::npos;
        };
        gaps_[byte] = cells_.is_usual() ? symbols_.find(byte) == nullptr
                                        : std::ranges::none_of(symbols_.all(), holds_it);
    }
}

void RowParser::find_scripts() {
    const Script& usual = rules_.legend->settings.ground.script;
    if (is_idle(usual) && std::ranges::all_of(symbols_.all(), std::logical_not(), &Symbol::script)) return;
    for (const Symbol& symbol : symbols_.all()) {
        scripts_.push_back(over_default(usual, symbol.script ? *symbol.script : Script(), symbol.ground));
        if (symbol.role == Role::wall) scripts_.back() = symbol.script ? *symbol.script : Script();
        has_script_.push_back(!is_idle(scripts_.back()));
    }
}

void RowParser::begin(int width, int expected_rows) {
    data_ = {};
    data_.open.set_size(width, 0);
    data_.features.reserve(64);
    rows_ = starts_ = objects_ = 0;
    expected_rows_ = expected_rows;
    kept_codes_.reset();
    if (kept_rules_ && std::int64_t{width} * expected_rows <= KeptSymbols::most_cells) kept_codes_.emplace();
    uses_.assign(symbols_.all().size(), {});
}

void RowParser::make_room_for_row() {
    constexpr std::int64_t cells_taken_on_trust = 1 << 20;
    if (rows_ < data_.open.height()) return;
    const std::int64_t rows =
        std::max<std::int64_t>(4 * std::int64_t{rows_}, cells_taken_on_trust / width() + 1);
    data_.open.set_size(width(), static_cast<int>(std::min<std::int64_t>(rows, expected_rows_)));
}

/// Sets the ground of a row, and clears the bits of `other_` for every kind of floor, so that only things
/// remain.
void RowParser::lay_ground(std::string_view row) {
    data_.treads.resize(data_.open.end(), usual_ground_);
    Tread* const treads = &data_.treads[data_.open.index({0, rows_})];
    const GroundOfByte* const table = ground_by_byte_.data();
    for (std::size_t block = 0; block < other_.size(); ++block) {
        std::array<std::uint8_t, 64> is_other{};
        for (std::size_t x = 64 * block, end = std::min(x + 64, row.size()); x < end; ++x) {
            treads[x] = table[static_cast<unsigned char>(row[x])].tread;
            is_other[x % 64] = table[static_cast<unsigned char>(row[x])].is_other;
        }
        other_[block] &= lowest_bits_of(is_other);
    }
}

bool RowParser::add_plain_row(std::string_view row) {
    if (std::ssize(row) != width() || !cells_.is_usual()) return false;
    const std::size_t blocks = (width() + 63) / 64;
    open_.resize(blocks);
    other_.resize(blocks);
    if (wall_) {
        kernels_->classify(&row.front(), blocks, *wall_, floor_.value_or(*wall_), open_.data(),
                           other_.data());
    } else {
        std::ranges::fill(open_, ~std::uint64_t{0});
        other_ = open_;
    }
    open_.back() &= low_bits(width() - 64 * (blocks - 1));
    other_.back() &= open_.back();

    make_room_for_row();
    if (!ground_by_byte_.empty()) lay_ground(row);
    const auto all_others = [&](const auto& accept) {
        for (std::size_t block = 0; block < blocks; ++block) {
            for (std::uint64_t bits = other_[block]; bits != 0; bits &= bits - 1) {
                if (!accept(static_cast<int>(64 * block) + std::countr_zero(bits))) return false;
            }
        }
        return true;
    };
    if (std::ranges::any_of(other_, std::identity())) {
        if (!all_others([&](int x) { return symbols_.find(row[x]) != nullptr; })) return false;
        all_others([&](int x) {
            const Symbol& symbol = *symbols_.find(row[x]);
            if (is_solid(symbol)) open_[x / 64] &= ~(std::uint64_t{1} << x % 64);
            place(symbol, x, x + 1);
            return true;
        });
    }
    data_.open.merge_at(data_.open.index({0, rows_++}), open_);
    if (kept_codes_) *kept_codes_ += row;
    return true;
}

void RowParser::for_each_cell(std::string_view line, const auto& visit) const {
    const bool has_words = cells_.sort == CellSyntax::Sort::words;
    for (std::int64_t column = 1; !line.empty();) {
        const bool is_a_cell = !is_gap(line[0]);
        std::size_t length = 0;
        int characters = 0;
        do {
            length += line[length] & 0x80 ? first_character(line.substr(length)).size() : 1;
            ++characters;
        } while (is_a_cell && length < line.size() && !is_gap(line[length]) &&
                 (has_words || characters < cells_.characters));
        if (!is_a_cell || characters >= cells_.characters) {
            if (is_a_cell) visit(line.substr(0, length), column);
        } else if (line.substr(0, length).find_first_not_of(' ') != std::string_view::npos) {
            // An editor may have trimmed the spaces that end the last cell.
            visit(concat(line.substr(0, length),
                         std::string(is_gap(' ') ? 0 : cells_.characters - characters, ' ')),
                  column);
        }
        line.remove_prefix(length);
        column += characters;
    }
}

std::int64_t RowParser::count_cells(std::string_view line) const {
    std::int64_t count = 0;
    for_each_cell(line, [&](std::string_view, std::int64_t) { ++count; });
    return count;
}

bool RowParser::is_blank(std::string_view line) const {
    return std::ranges::all_of(line, [&](char byte) { return is_gap(byte); });
}

std::set<Role> RowParser::roles_if_row(std::string_view line) const {
    std::set<Role> roles;
    bool all_known = true, has_capital = false, has_small = false, has_gap = false, has_word = false;
    std::int64_t last_column = 0;
    for_each_cell(line, [&](std::string_view character, std::int64_t column) {
        const Symbol* symbol = symbols_.find(character);
        all_known &= symbol != nullptr;
        if (symbol != nullptr) roles.insert(symbol->role);
        has_capital |= character[0] >= 'A' && character[0] <= 'Z';
        has_small |= character[0] >= 'a' && character[0] <= 'z';
        has_word |= last_column > 0 && column == last_column + 1;
        has_gap |= last_column > 0 && column > last_column + 1;
        last_column = column;
    });
    const bool ignores_case = !rules_.uses_legend_symbols() && rules_.dialect->ignores_case;
    const bool reads_as_words =
        (has_word && has_gap && cells_.is_usual()) || (ignores_case && has_capital && has_small);
    return all_known && !reads_as_words ? roles : std::set<Role>();
}

void RowParser::add_row(std::string_view line) {
    std::int64_t cells = 0, fault_column = 1;
    for_each_cell(line, [&](std::string_view character, std::int64_t column) {
        if (symbols_.find(character) == nullptr) throw at_column(column, unknown_symbol(character));
        if (++cells <= width()) fault_column = column + 1;
        if (cells == std::int64_t{width()} + 1) fault_column = column;
    });
    const Symbol* const pad = rules_.pads() ? symbols_.find(rules_.legend->pad) : nullptr;
    if (rules_.pads() && pad == nullptr)
        throw at_column(1, "the legend's 'pad' is an " + unknown_symbol(rules_.legend->pad));
    if (cells > width() || (cells < width() && pad == nullptr)) {
        throw at_column(fault_column, concat("the row has ", counted(cells, "cell"), ", but the maze is ",
                                             width(), " wide"));
    }
    make_room_for_row();
    int x = 0;
    const auto add = [&](const Symbol& symbol, std::int64_t column) {
        if (!is_solid(symbol)) data_.open.set({x, rows_});
        place(symbol, x++, column);
        if (kept_codes_) *kept_codes_ += symbols_.code(symbol);
    };
    for_each_cell(line, [&](std::string_view character, std::int64_t column) {
        add(*symbols_.find(character), column);
    });
    while (pad != nullptr && x < width()) add(*pad, x + 1);
    ++rows_;
}

void RowParser::add_row(std::span<const Symbol* const> row) {
    make_room_for_row();
    for (int x = 0; x < width(); ++x) {
        if (!is_solid(*row[x])) data_.open.set({x, rows_});
        place(*row[x], x, x + 1);
        if (kept_codes_) *kept_codes_ += symbols_.code(*row[x]);
    }
    ++rows_;
}

void RowParser::fence(Cell cell, Direction side) {
    data_.treads.resize(data_.open.end(), usual_ground_);
    Tread& tread = data_.treads[data_.open.index(cell)];
    tread = tread.fenced(side);
}

std::string RowParser::unknown_symbol(std::string_view character) const {
    if (character_length(character) == 0)
        return concat("the file is not UTF-8 text: it holds the byte ", character);
    if (rules_.uses_legend_symbols())
        return concat("unknown symbol '", character, "': no rule of the legend lists it");
    const Dialect& dialect = *rules_.dialect;
    return concat("unknown symbol '", character, "': the ", name_of(dialect.format), " dialect has ",
                  dialect.wall, dialect.floor, dialect.start, dialect.exit, dialect.keys, dialect.doors);
}

void RowParser::place(const Symbol& symbol, int x, std::int64_t column) {
    if (symbol.ground.mask != 0 || !data_.treads.empty()) {
        const BitGrid::Index index = data_.open.index({x, rows_});
        if (index >= data_.treads.size()) data_.treads.resize(data_.open.end(), usual_ground_);
        data_.treads[index] = usual_ground_.with(symbol.ground);
    }
    if (has_script(symbol))
        data_.own_rules().cells.push_back({static_cast<std::uint32_t>(data_.open.index({x, rows_})),
                                           static_cast<std::uint32_t>(&symbol - symbols_.all().data())});
    if (symbol.crate || symbol.target) place_crate_or_target(symbol, x, column);
    if (symbol.feature_role() > Role::floor) place_thing(symbol, x, column);
}

void RowParser::place_crate_or_target(const Symbol& symbol, int x, std::int64_t column) {
    if (symbol.crate) data_.crates.push_back({{x, rows_}, symbol.crate->kind, symbol.crate->slides});
    if (symbol.target) data_.targets.push_back({{x, rows_}, symbol.target->kind});
    if (std::max(data_.crates.size(), data_.targets.size()) > max_crates)
        throw at_column(column, concat("one ", data_.crates.size() > max_crates ? "crate" : "target",
                                       " too many: the limit is ", max_crates));
    if (symbol.matched != nullptr && !symbol.matched->load(std::memory_order_relaxed))
        symbol.matched->store(true, std::memory_order_relaxed);
}

void RowParser::place_thing(const Symbol& symbol, int x, std::int64_t column) {
    // A maze may consist mostly of things, and doubling the vector would then waste up to half of its memory.
    // So the final size is extrapolated from the rows so far.
    if (auto& features = data_.features;
        features.size() == features.capacity() && features.size() >= 1 << 16) {
        const double rows_to_come = std::min(1.02 * expected_rows_ / (rows_ + 1), 64.0);
        features.reserve(
            static_cast<std::size_t>(static_cast<double>(features.size()) * std::max(rows_to_come, 1.5)));
    }
    if (symbol.role == Role::start && ++starts_ > 1) {
        if (rules_.legend == nullptr && !rules_.dialect->several_starts) {
            throw at_column(column, concat("a second start: the ", name_of(rules_.dialect->format),
                                           " dialect has exactly one"));
        }
        if (starts_ > max_walkers) {
            throw at_column(column, concat("one start too many: the limit is ", max_walkers, " walkers"));
        }
    }
    Use& use = uses_[&symbol - symbols_.all().data()];
    if (!use.is_met) {
        try {
            if (symbol.kind) use.kind = data_.kind(*symbol.kind);
        } catch (const Error& error) {
            throw at_column(column, error.cause());
        }
        if (symbol.spent || rules_.spend_keys) data_.spent |= bit_of(use.kind);
        if (symbol.matched != nullptr) symbol.matched->store(true, std::memory_order_relaxed);
        if (rules_.legend != nullptr) use.behaviour = data_.add_behaviour(symbol.behaviour);
        use.first_object = objects_;
    }
    // Half of a maze may be portals. A portal with no lock has no state, so all such portals of one symbol
    // share an object.
    const bool is_shared = std::exchange(use.is_met, true) && has_link(symbol.feature_role()) && !use.kind;
    if (!is_shared && use.behaviour != 0) data_.set_behaviour(objects_, use.behaviour);
    data_.features.push_back(
        {{x, rows_}, symbol.feature_role(), use.kind, is_shared ? use.first_object : objects_++});
}

void RowParser::place_from_legend(Role role, std::optional<Cell> cell) {
    auto& features = data_.features;
    if (!cell || std::ranges::find(features, role, &Feature::role) != features.end()) return;
    const std::string subject = concat("the legend's ", name_of(role), " at ", describe(data_.place(*cell)));
    if (!data_.open.contains(*cell)) throw Error(subject + " is outside the maze");
    if (role == Role::start && !data_.open.test(*cell)) throw Error(subject + " lies in a wall");
    data_.open.set(*cell);
    const auto next = std::ranges::lower_bound(features, *cell, reads_before, &Feature::cell);
    if (next == features.end() || next->cell != *cell) {
        features.insert(next, {*cell, role, std::nullopt, objects_++});
    } else if (role == Role::exit && next->role == Role::door) {
        next->role = Role::exit;
    } else {
        throw Error(subject + " shares its cell with " + describe(data_, *next));
    }
}

bool RowParser::lacks_start_or_goal(std::optional<Goal> goal, bool exit_may_be_absent) const {
    const Census census(data_.features);
    if (census.starts == 0) return true;
    if (goal) return asks_for_exit(*goal) && census.exits == 0 && !exit_may_be_absent;
    return census.exits == 0 && census.keys == 0 && data_.targets.empty() && !data_.empty_goal;
}

Maze RowParser::finish(std::string name) {
    data_.name = std::move(name);
    std::optional<Goal> goal = rules_.goal;
    if (rules_.legend != nullptr) {
        place_from_legend(Role::start, rules_.legend->start);
        place_from_legend(Role::exit, rules_.legend->exit);
        if (!goal) goal = rules_.legend->goal;
        if (usual_ground_.bits() != 0 || !data_.treads.empty())
            data_.treads.resize(data_.open.end(), usual_ground_);
        if (data_.own) data_.own->scripts = scripts_;
        data_.adopt(rules_.legend->settings);
        data_.reading.severities = rules_.legend->severities;
        for (const std::string& doubt : rules_.legend->unread_variable_doubts)
            data_.doubt(doubt, {}, "unread-variable");
        if (!rules_.legend->empty_legend_doubt.empty()) data_.doubt(rules_.legend->empty_legend_doubt);
        if (!goal && !rules_.legend->missing_exit_doubt.empty() && data_.targets.empty() &&
            std::ranges::count(data_.features, Role::exit, &Feature::role) == 0)
            data_.doubt(rules_.legend->missing_exit_doubt);
    }
    data_.count = rules_.count.value_or(data_.count);
    const bool is_by_legend = rules_.uses_legend_symbols();
    if (!goal && !is_by_legend) goal = rules_.dialect->goal;
    const bool exit_may_be_absent =
        is_by_legend ? rules_.legend->exit_is_optional : rules_.dialect->exit_may_be_absent;
    if (rules_.allows_bare_walls && lacks_start_or_goal(goal, exit_may_be_absent)) {
        auto bare = std::make_shared<MazeData>();
        bare->open = std::move(data_.open);
        bare->name = std::move(data_.name);
        return Maze(std::move(bare));
    }
    if (kept_codes_)
        data_.symbols = std::make_shared<KeptSymbols>(KeptSymbols{kept_rules_, std::move(*kept_codes_)});
    return seal(std::move(data_), goal, exit_may_be_absent);
}

}  // namespace keymaze
