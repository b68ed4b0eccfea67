#include "arrays/array_parser.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <set>

#include "level/fields.hpp"

#include "text/line_input.hpp"

namespace keymaze {
namespace {

constexpr int tiny_side = 16;

template <class Integer>
std::int64_t load_integer(const char* bytes) {
    Integer value;
    std::memcpy(&value, bytes, sizeof value);
    if constexpr (std::is_same_v<Integer, std::uint64_t>)
        value = std::min<Integer>(value, std::numeric_limits<std::int64_t>::max());
    return static_cast<std::int64_t>(
        value);  // NOLINT(bugprone-signed-char-misuse): an int8 is a number here.
}

/// Calls `visit` with the column and the value of each cell of a row.
void for_each_value(const MazeArray& array, const char* row, const auto& visit) {
    const auto as = [&]<class Signed>(Signed) {
        const std::ptrdiff_t stride = array.cell_stride;
        for (std::int64_t x = 0, width = array.width; x < width; ++x) {
            visit(x, array.is_signed ? load_integer<Signed>(row + x * stride)
                                     : load_integer<std::make_unsigned_t<Signed>>(row + x * stride));
        }
    };
    switch (array.cell_size) {
        case 1: return as(std::int8_t{});
        case 2: return as(std::int16_t{});
        case 4: return as(std::int32_t{});
        default: return as(std::int64_t{});
    }
}

const char* row_of(const MazeArray& array, std::int64_t index, std::int64_t y) {
    return array.data + index * array.maze_stride + y * array.row_stride;
}

/// As a symbol does in text, the value names a portal's link and sets one kind of joined door apart.
Meaning meaning_of_value(std::int64_t value, Meaning meaning) {
    const KindUse use = kind_use(meaning.role);
    if (use == KindUse::key ? !meaning.kind : use == KindUse::none && meaning.kind)
        throw Error(concat("the value ", value, meaning.kind ? " can have no kind" : " needs a kind"));
    if ((has_link(meaning.role) || meaning.behaviour.joined) && meaning.behaviour.link.empty())
        meaning.behaviour.link = concat(value);
    meaning.spent &= meaning.kind.has_value();
    try {
        static_cast<void>(Tread::Patch(meaning.ground));
        return normalised(std::move(meaning));
    } catch (const Error& error) {
        throw Error(concat("the value ", value, ": ", error.cause()));
    }
}

/// Spellings that each have a key stay apart, as `a` and `A` may be meant to.
Mapping with_locks_matched_to_keys(Mapping mapping) {
    std::map<std::string, std::set<std::string>> keys;
    for (const auto& [value, meaning] : mapping) {
        if (meaning.role == Role::key && meaning.kind) keys[lower_case(*meaning.kind)].insert(*meaning.kind);
    }
    for (auto& [value, meaning] : mapping) {
        meaning = meaning_of_value(value, meaning);
        if (!meaning.kind) continue;
        const std::set<std::string>& spellings = keys[lower_case(*meaning.kind)];
        if (spellings.size() == 1) meaning.kind = *spellings.begin();
    }
    return mapping;
}

using Words = std::array<std::uint64_t, 4>;

}  // namespace

ArrayParser::ArrayParser(const TextOptions& options, const std::optional<Mapping>& mapping,
                         const Settings& settings)
    : options_(options), has_mapping_(mapping) {
    const bool has_settings = !settings.holds.empty() || !settings.order.empty() || settings.empty_goal ||
                              is_given(settings.ground) || has_own_rules(settings) || settings.moves != 4 ||
                              settings.strength != 1 || settings.count != Count::moves;
    if (mapping || has_settings) legend_.emplace().settings = settings;
    if (mapping) {
        learn(with_locks_matched_to_keys(*mapping));
    } else {
        if (!options.format) throw Error("an array needs a format or a mapping");
        for (int byte = 0; byte < 256; ++byte) symbol_by_byte_[byte] = static_cast<char>(byte);
    }
    if (!has_settings && symbols_are_bytes_ && !options.spend_keys && options.count != Count::pushes &&
        options.goal.value_or(Goal::exit) == Goal::exit)
        learn_tiny_symbols(rules().symbols());
}

ArrayParser::ArrayParser(TextLegend legend, const TextOptions& options) : options_(options) {
    if (!legend.symbols) throw Error("the legend has no rule with 'symbols'");
    if (legend.cells.sort == CellSyntax::Sort::sokoban) legend.cells = {};
    if (!legend.cells.is_usual())
        throw Error("an array has one value for each cell, so its legend cannot set 'cells'");
    legend_ = detached(std::move(legend));
    for (int byte = 0; byte < 256; ++byte) symbol_by_byte_[byte] = static_cast<char>(byte);
}

void ArrayParser::learn(const Mapping& mapping) {
    Symbols& symbols = legend_->symbols.emplace();
    symbols.add({"#", Role::wall});
    symbols.add({".", Role::floor});
    std::set<std::string> kinds, spent;
    for (const auto& [value, meaning] : mapping) {
        if (meaning.spent && meaning.kind) spent.insert(*meaning.kind);
    }
    for (const auto& entry : mapping) {
        const Meaning& meaning = entry.second;
        maps_an_exit_ |= meaning.role == Role::exit;
        if (meaning.kind && kinds.insert(*meaning.kind).second && kinds.size() > max_kinds) {
            throw Error(concat("the mapping has too many kinds of key: the limit is ", max_kinds, " kinds"));
        }
        const std::size_t byte = '.' + symbols.all().size();
        Symbol symbol =
            Symbol::of(byte < 256 ? std::string(1, static_cast<char>(byte)) : concat(byte), meaning);
        symbol.spent = symbol.kind && spent.contains(*symbol.kind);
        const auto number =
            std::ranges::find_if(symbols.all(),
                                 [&](const Symbol& known) { return known.means_the_same_as(symbol); }) -
            symbols.all().begin();
        if (number == std::ssize(symbols.all())) {
            symbols.add(std::move(symbol));
            symbols_are_bytes_ = byte < 256;
        }
        symbol_by_value_[entry.first] = number;
        if (entry.first >= 0 && entry.first < 256)
            symbol_by_byte_[entry.first] = symbols.all()[number].text[0];
    }
}

void ArrayParser::learn_tiny_symbols(const Symbols& symbols) {
    std::array<std::string, names<Role>.size()> by_role;
    std::set<std::string> kinds;
    std::set<bool> exit_locks;
    for (const Symbol& symbol : symbols.all()) {
        const bool is_plain = symbol.role <= Role::door && symbol.behaviour == usual_behaviour &&
                              symbol.has_plain_ground() && !symbol.target;
        if (symbol.spent || !is_plain) return;
        by_role[static_cast<int>(symbol.role)] += symbol.text;
        if (symbol.kind) kinds.insert(*symbol.kind);
        if (symbol.role == Role::exit) exit_locks.insert(symbol.kind.has_value());
    }
    if (kinds.size() > 1 || exit_locks.size() != 1 || by_role[static_cast<int>(Role::start)].empty()) return;
    exits_are_locked_ = *exit_locks.begin();
    // A role that has no symbol borrows the wall's, and a wall is never entered, whatever else it is.
    const auto pair = [&](Role role) -> std::array<char, 2> {
        const std::string& own = by_role[static_cast<int>(role)];
        const std::string& bytes = own.empty() ? by_role[static_cast<int>(Role::wall)] : own;
        return {bytes.front(), bytes.back()};
    };
    tiny_symbols_ = {pair(Role::wall), pair(Role::floor), pair(Role::start),
                     pair(Role::exit), pair(Role::key),   pair(Role::door)};
}

TextRules ArrayParser::rules() const {
    return {legend_ && legend_->symbols ? nullptr : &dialect_of(options_.format.value()),
            legend_ ? &*legend_ : nullptr, options_.goal, options_.spend_keys, options_.count};
}

char ArrayParser::symbol_for(std::int64_t value) const {
    if (value >= 0 && value < 256) return symbol_by_byte_[value];
    const auto found = symbol_by_value_.find(value);
    return found == symbol_by_value_.end() ? no_symbol : legend_->symbols->all()[found->second].text[0];
}

void ArrayParser::copy_row(const MazeArray& array, const char* row, char* symbols) const {
    if (!has_mapping_ && array.cell_size == 1 && array.cell_stride == 1) {
        std::memcpy(symbols, row, array.width);
    } else {
        for_each_value(array, row,
                       [&](std::int64_t x, std::int64_t value) { symbols[x] = symbol_for(value); });
    }
}

Error ArrayParser::unknown_value(const MazeArray& array, const char* row, const char* symbols, int y) const {
    std::string cause;
    for_each_value(array, row, [&](std::int64_t x, std::int64_t value) {
        if (!cause.empty() || rules().symbols().find(symbols[x]) != nullptr) return;
        cause = concat("the value ", value,
                       value >= ' ' && value <= '~' && !has_mapping_ ? concat(" ('", symbols[x], "')") : "",
                       " at ", describe(Place{x, y}),
                       has_mapping_ ? " is not in the mapping"
                       : rules().dialect == nullptr
                           ? " is no symbol of the legend"
                           : concat(" is no symbol of the ", name_of(*options_.format), " dialect"));
    });
    return Error(cause);
}

void ArrayParser::add_row_by_values(const MazeArray& array, const char* row, int y, RowParser& parser) const {
    std::vector<const Symbol*> symbols;
    for_each_value(array, row, [&](std::int64_t x, std::int64_t value) {
        const auto found = symbol_by_value_.find(value);
        if (found == symbol_by_value_.end())
            throw Error(concat("the value ", value, " at ", describe(Place{x, y}), " is not in the mapping"));
        symbols.push_back(&legend_->symbols->all()[found->second]);
    });
    parser.add_row(symbols);
}

Maze ArrayParser::read(const MazeArray& array, std::int64_t index, bool allows_bare_walls) const {
    require_size(array.width, array.height);
    TextRules own = rules();
    own.allows_bare_walls = allows_bare_walls || options_.allows_bare_walls;
    RowParser parser(own, kernels_);
    parser.begin(static_cast<int>(array.width), static_cast<int>(array.height));
    std::string symbols(array.width + LineInput::slack, no_symbol);
    for (int y = 0; y < array.height; ++y) {
        if (!symbols_are_bytes_) {
            add_row_by_values(array, row_of(array, index, y), y, parser);
            continue;
        }
        copy_row(array, row_of(array, index, y), symbols.data());
        bool is_read = false;
        try {
            is_read = parser.add_plain_row(std::string_view(symbols).substr(0, array.width));
        } catch (const Error& error) {
            throw Error(concat("at ", describe(Place{error.where().column - 1, y}), ": ", error.cause()));
        }
        if (!is_read) throw unknown_value(array, row_of(array, index, y), symbols.data(), y);
    }
    return parser.finish();
}

int ArrayParser::tiny_steps(const MazeArray& array, std::int64_t index) const {
    if (!tiny_symbols_ || array.width > tiny_side || array.height > tiny_side ||
        array.width * array.height == 0)
        return not_tiny;
    const char* cells = row_of(array, index, 0);
    std::array<char, tiny_side * tiny_side> copy;
    const bool is_ready = !legend_ && array.cell_size == 1 && array.cell_stride == 1 &&
                          array.row_stride == tiny_side && array.width * array.height == std::ssize(copy);
    if (!is_ready) {
        copy.fill(tiny_symbols_->wall[0]);
        for (int y = 0; y < array.height; ++y) copy_row(array, row_of(array, index, y), &copy[y * tiny_side]);
        cells = copy.data();
    }

    TinyRoles roles;
    kernels_.classify_tiny(cells, *tiny_symbols_, roles);
    const auto [wall, floor, start, exit, key, door] = std::bit_cast<std::array<Words, 6>>(roles);
    Words without_key, with_key;
    std::uint64_t unknown = 0, exits = 0;
    int starts = 0;  // Any number past 1 stands for several.
    for (std::size_t i = 0; i < wall.size(); ++i) {
        unknown |= ~(wall[i] | floor[i] | start[i] | exit[i] | key[i] | door[i]);
        exits |= exit[i];
        starts += (start[i] != 0) + ((start[i] & (start[i] - 1)) != 0);
        with_key[i] = ~wall[i];
        without_key[i] = with_key[i] & ~door[i] & ~(exits_are_locked_ ? exit[i] : 0);
    }
    if (unknown != 0 || starts == 0) return bad_maze;
    if (starts > 1 || exits == 0) return legend_ ? not_tiny : bad_maze;
    return kernels_.solve_tiny({roles.start, roles.key, roles.exit, std::bit_cast<TinyPlane>(without_key),
                                std::bit_cast<TinyPlane>(with_key)});
}

ArrayReader::ArrayReader(const TextOptions& options, const std::optional<Mapping>& mapping,
                         const Settings& settings)
    : parser_(std::make_shared<ArrayParser>(options, mapping, settings)) {}

Maze ArrayReader::read(const MazeArray& array, std::int64_t index) const {
    return parser_->read(array, index);
}

std::optional<int> ArrayReader::quick_steps(const MazeArray& array, std::int64_t index) const {
    const int steps = parser_->tiny_steps(array, index);
    return steps >= no_route ? std::optional(steps) : std::nullopt;
}

std::optional<Format> detect_format(const MazeArray& array) {
    if (array.count == 0) return {};
    require_size(array.width, array.height);
    std::string symbols(array.width, 0);
    for (std::int64_t index = 0; index < array.count; ++index) {
        std::string starts;
        for (std::int64_t y = 0; y < array.height; ++y) {
            const char* row = row_of(array, index, y);
            if (array.cell_stride == 1) {
                starts += leading_start_symbol({row, symbols.size()});
                continue;
            }
            for_each_value(array, row, [&](std::int64_t x, std::int64_t value) {
                symbols[x] = static_cast<char>(value);
            });
            starts += leading_start_symbol(symbols);
        }
        if (const Dialect* dialect = detect_dialect(starts)) return dialect->format;
    }
    return {};
}

}  // namespace keymaze
