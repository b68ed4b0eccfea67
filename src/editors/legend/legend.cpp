// Reads a legend's TOML into rules.
#include <algorithm>
#include <utility>

#include "base/strings.hpp"
#include "editors/editor.hpp"
#include "editors/legend/own_rules.hpp"
#include "editors/legend/rules.hpp"
#include "editors/legend/statement_tables.hpp"
#include "keymaze/system.hpp"
#include "level/fields.hpp"
#include "level/maze_data.hpp"

namespace keymaze {
namespace editor {
namespace {

Place read_place(const Field& field) {
    if (!field.node.is_table()) throw field.error("must be a cell, such as { x = 3, y = 4 }");
    const Table table(*field.node.as_table(), words("x", "y", "level"));
    const auto level = table.find("level");
    return {table.at("x").integer(INT32_MIN), table.at("y").integer(INT32_MIN), level ? level->word() : ""};
}

Patterns read_patterns(const std::optional<Field>& field) {
    Patterns patterns;
    if (!field) return patterns;
    for (const Field& item : field->alternatives()) patterns.push_back(lower_case(item.text()));
    return patterns;
}

/// Maps hold every value as text, so a rule's tests are converted to text too.
std::string property_pattern(const Field& field) {
    if (const auto* value = field.node.as_boolean()) return value->get() ? "true" : "false";
    if (const auto* value = field.node.as_integer()) return concat(value->get());
    if (const auto* value = field.node.as_floating_point()) return spell_number(value->get());
    return lower_case(field.as<std::string>("text, a number, true or false"));
}

void read_property_tests(const Field& field, const std::string& prefix, Rule& rule) {
    if (!field.node.is_table()) throw field.error("must be a table, such as { color = \"red\" }");
    for (const auto& [key, node] : *field.node.as_table()) {
        const Field test{key.str(), node};
        const std::string name = prefix + lower_case(key.str());
        if (node.is_table()) {
            read_property_tests(test, name + '.', rule);
            continue;
        }
        if (rule.properties.contains(name)) throw test.error("is tested twice");
        for (const Field& item : test.alternatives()) rule.properties[name].push_back(property_pattern(item));
    }
}

void read_tests(const Table& table, Rule& rule) {
    rule.layers = read_patterns(table.find("layer"));
    rule.classes = read_patterns(table.find("class"));
    if (const auto value = table.find("value")) {
        for (const Field& item : value->alternatives()) rule.values.push_back(item.integer(0));
    }
    if (const auto properties = table.find("properties")) read_property_tests(*properties, "", rule);
    rule.is_for_text = table.find("symbols").has_value();
    rule.is_only_named = table.find("name") && !rule.is_for_text;
    for (const std::string_view name : words("layer", "class", "value", "properties")) {
        rule.is_only_named &= !table.find(name);
        if (rule.is_for_text && table.find(name)) {
            throw table.at(name).error("clashes with 'symbols': a rule is for editor files or for text");
        }
    }
}

void set_field(Meaning& meaning, const MeaningField& what, const Field& field) {
    using Type = MeaningField::Type;
    const bool is_text = what.type == Type::text ||
                         (what.type != Type::number && what.type != Type::truth && field.node.is_string());
    const std::string value =
        what.name == "sends" ? text_of_sends(field)
        : is_text            ? field.text()
        : what.type == Type::truth_or_text
            ? (field.as<bool>("true, false or a condition in quotes") ? "true" : "false")
        : what.type == Type::truth ? (field.boolean() ? "true" : "false")
                                   : concat(field.as<std::int64_t>("a whole number"));
    at(field, [&] { meaning.set(what.name, value); });
}

/// Reads the field `<name>_from`, which names the property that holds the value of `<name>`. In a rule for
/// text, the only such property is "symbol".
std::optional<std::string> read_from_field(const Table& table, std::string_view name, const Rule& rule) {
    const std::string twin_name = concat(name, "_from");
    const auto twin = table.find(twin_name);
    if (!twin) return {};
    if (table.find(name)) throw twin->error(concat("clashes with '", name, "'; give one of them"));
    std::string property = lower_case(twin->word());
    if (rule.is_for_text && property != "symbol")
        throw twin->error("must be \"symbol\" in a rule with 'symbols'");
    return property;
}

void read_kind(const Table& table, Rule& rule) {
    Meaning& meaning = rule.meaning;
    const KindUse use = kind_use(meaning.role);
    const auto kind = table.find("kind");
    if (const auto given = kind ? kind : table.find("kind_from"); given && use == KindUse::none)
        throw given->error(
            concat("clashes with is = \"", lower_case(table.at("is").text()), "\", which has no kind"));
    rule.kind_from = read_from_field(table, "kind", rule);
    if (kind || rule.kind_from || use == KindUse::key)
        meaning.kind = kind ? kind->word() : std::string(default_kind);
    if (const auto spent = table.find("spent")) meaning.spent = spent->boolean();
    if (meaning.spent && (!meaning.kind || use == KindUse::circuit || use == KindUse::crate))
        throw table.at("spent").error("needs a key, a door or a locked exit");
}

void read_wiring(const Table& table, Rule& rule) {
    const auto read = [&](std::string_view name, Role role, std::string& property) {
        const auto field = table.find(name);
        if (field && (rule.meaning.role != role || rule.is_for_text))
            throw field->error(concat("is for ", with_article(role), " on an editor's map"));
        if (field) property = lower_case(field->word());
    };
    read("targets_from", Role::switch_, rule.targets_from);
    read("sources_from", Role::gate, rule.sources_from);
    read("to_from", Role::portal, rule.to_from);
    read("to_x_from", Role::portal, rule.to_x_from);
    read("to_y_from", Role::portal, rule.to_y_from);
    read("to_map_from", Role::portal, rule.to_map_from);
    if (rule.to_x_from.empty() != rule.to_y_from.empty())
        table.at(rule.to_x_from.empty() ? "to_x_from" : "to_y_from");
    if (!rule.to_from.empty() && !rule.to_x_from.empty())
        throw table.at("to_from").error("clashes with 'to_x_from'; give one of them");
    if (!rule.sources_from.empty() && rule.meaning.kind)
        throw table.at("sources_from").error("clashes with a kind; give one of them");
    if (const auto pattern = table.find("to_pattern")) {
        if (rule.to_from.empty())
            throw pattern->error("needs 'to_from', which names the property that it lays out");
        at(*pattern, [&, text = pattern->text()] { rule.to_pattern.emplace(text); });
        if (rule.to_pattern->has_map() && !rule.to_map_from.empty())
            throw pattern->error("has {map}, which clashes with 'to_map_from'");
    }
    if (const auto covers = table.find("covers"))
        rule.covers = covers->is_second_of("foot", "picture") ? Cover::picture : Cover::foot;
}

void read_meaning(const Table& table, Rule& rule) {
    const Field role = table.at("is");
    rule.is_decoration = lower_case(role.text()) == "decoration";
    if (!rule.is_decoration) rule.meaning.role = role.choice<Role>(", or decoration");
    read_kind(table, rule);
    read_wiring(table, rule);
    for (const MeaningField& what : meaning_fields()) {
        if (const auto field = table.find(what.name)) set_field(rule.meaning, what, *field);
        if (const auto property = read_from_field(table, what.name, rule)) {
            at(table.at(concat(what.name, "_from")), [&] { field_for(rule.meaning.role, what.name); });
            rule.fields_from.emplace_back(what.name, *property);
        }
    }
    // A decoration that has ground fields is treated as floor.
    rule.is_decoration &= !is_given(rule.meaning.ground) && rule.fields_from.empty();
    // Only doors of the same rule are joined, so the rule's number serves as their link.
    if (rule.meaning.role == Role::door && (rule.meaning.behaviour.joined || table.find("joined_from")))
        rule.meaning.behaviour.link = concat(rule.number);
}

void read_settings(const Table& table, Settings& settings) {
    if (const auto holds = table.find("holds")) {
        for (const auto& [kind, node] : holds->table("{ small = 2 }")) {
            const Field count{"holds", node};
            const auto [entry, is_new] = settings.holds.try_emplace(lower_case(kind.str()));
            if (!is_new) throw count.error(concat("lists '", kind.str(), "' twice"));
            at(count, [&, &amount = entry->second] {
                amount = require_amount("holds", count.as<std::int64_t>("whole numbers"), 0);
            });
        }
    }
    if (const auto order = table.find("order")) {
        if (!order->node.is_array())
            throw order->error("must be a list of kinds, such as [\"red\", \"blue\"]");
        for (const toml::node& node : *order->node.as_array()) {
            const Field kind{"order", node};
            if (std::ranges::count(settings.order, lower_case(kind.word())) > 0)
                throw kind.error(concat("lists '", kind.word(), "' twice"));
            settings.order.push_back(lower_case(kind.word()));
        }
    }
    if (const auto empty_goal = table.find("empty_goal")) settings.empty_goal = empty_goal->boolean();
    if (const auto strength = table.find("strength"))
        at(*strength,
           [&, given = strength->integer(1)] { settings.strength = require_amount("strength", given, 1); });
    if (const auto count = table.find("count")) settings.count = count->choice<Count>();
    if (const auto ground = table.find("ground")) {
        const Table fields(ground->table("{ slippery = true }"), ground_fields);
        Meaning floor;
        for (const MeaningField& what : meaning_fields()) {
            if (const auto field = fields.find(what.name)) set_field(floor, what, *field);
        }
        at(*ground, [&] { settings.ground = normalised(floor).ground; });
    }
    read_own_settings(table, settings);
}

std::vector<std::string> list_rule_fields() {
    std::vector<std::string> known{"layer",        "class",      "value",     "properties",  "symbols",
                                   "is",           "kind",       "kind_from", "spent",       "targets_from",
                                   "to_from",      "to_x_from",  "to_y_from", "to_map_from", "covers",
                                   "sources_from", "to_pattern", "on"};
    for (const MeaningField& field : meaning_fields())
        known.insert(known.end(), {std::string(field.name), concat(field.name, "_from")});
    return known;
}

/// The parser has already refused text that is not UTF-8.
std::set<std::string> read_symbols(const Field& field, CellSyntax cells) {
    const bool has_words = cells.sort == CellSyntax::Sort::words;
    std::set<std::string> symbols;
    for (const Field& item : field.alternatives()) {
        const std::string text =
            has_words && item.node.is_integer() ? concat(item.as<std::int64_t>("")) : item.word();
        if (text.find_first_of("\r\n") != std::string::npos) throw item.error("must not hold a line end");
        std::string symbol;
        int characters = 0;
        for (std::string_view rest = text; !rest.empty(); rest.remove_prefix(character_length(rest))) {
            const auto parts_words = [&](std::size_t at) {
                return at == rest.size() || rest[at] == ' ' || rest[at] == ',';
            };
            if (has_words && parts_words(0)) continue;
            symbol += first_character(rest);
            if (has_words ? parts_words(character_length(rest)) : ++characters % cells.characters == 0)
                symbols.insert(std::exchange(symbol, {}));
        }
        if (!symbol.empty() || symbols.empty())
            throw item.error(has_words ? "must have a word"
                                       : concat("must have ", cells.characters,
                                                " characters for each symbol, as 'cells' says"));
    }
    return symbols;
}

CellSyntax read_cell_syntax(const Field& field) {
    constexpr int most_characters = 16;
    constexpr std::string_view choices = R"(a number of characters, "words", "posts" or "sokoban")";
    if (field.node.is_string()) {
        const std::string sort = lower_case(field.text());
        if (sort == "words") return {CellSyntax::Sort::words};
        if (sort == "posts") return {CellSyntax::Sort::posts};
        if (sort == "sokoban") return {CellSyntax::Sort::sokoban};
        throw field.error(concat("must be ", choices, ", not '", field.text(), '\''));
    }
    const auto characters = field.as<std::int64_t>(choices);
    if (characters < 1 || characters > most_characters)
        throw field.error(concat("must be from 1 to ", most_characters));
    return {.characters = static_cast<int>(characters)};
}

/// Refuses symbols that look like codes. `symbols = "ab"` lists two symbols. But if the text has the same
/// length in every rule and characters repeat, the author must mean codes such as "00" and "02". Reading
/// those as single characters would silently give a different maze.
void require_single_symbols(const toml::array& rules) {
    std::optional<Field> first;
    std::set<std::size_t> lengths;
    std::set<std::string_view> characters;
    std::size_t count = 0;
    for (const toml::node& rule : rules) {
        const toml::node* symbols = rule.as_table()->get("symbols");
        for (const Field& item :
             symbols != nullptr ? Field{"symbols", *symbols}.alternatives() : std::vector<Field>()) {
            if (!first) first.emplace(item);
            const std::size_t before = count;
            for (std::string_view rest = item.node.value_or(std::string_view()); !rest.empty(); ++count) {
                characters.insert(first_character(rest));
                rest.remove_prefix(first_character(rest).size());
            }
            lengths.insert(count - before);
        }
    }
    if (rules.size() > 1 && lengths.size() == 1 && *lengths.begin() > 1 && characters.size() < count)
        throw first->error(
            concat("has ", json_string(first->text()), ", which looks like one symbol of ", *lengths.begin(),
                   " characters; a symbol is one character, unless you set cells = ", *lengths.begin()));
}

class LegendReader {
public:
    explicit LegendReader(LegendData& legend) : legend_(legend) {}

    void read(const toml::table& root, std::string_view source) {
        const Table table(
            root,
            words("goal", "start", "exit", "header", "cell_size", "rule", "holds", "order", "empty_goal",
                  "ground", "levels", "skip_levels", "empty", "unmatched", "severity", "comment", "pad",
                  "exit_optional", "layout", "answer", "limits", "variables", "each_move", "wait", "moves",
                  "corners", "cells", "skip", "strength", "count", "par_from", "par_slack"));
        if (const auto goal = table.find("goal")) legend_.text.goal = legend_.goal = goal->choice<Goal>();
        if (const auto start = table.find("start"))
            legend_.text.start = cell_of(legend_.start.emplace(read_place(*start)));
        if (const auto exit = table.find("exit"))
            legend_.text.exit = cell_of(legend_.exit.emplace(read_place(*exit)));
        if (const auto header = table.find("header")) legend_.text.header = header->boolean();
        if (const auto size = table.find("cell_size")) legend_.cell_size = size->integer(1);
        if (const auto cells = table.find("cells")) legend_.text.cells = read_cell_syntax(*cells);
        if (const auto skip = table.find("skip")) legend_.text.skip = skip->integer(0);
        if (const auto rules = table.find("rule")) read_rules(*rules);
        if (!legend_.text.cells.is_usual() && symbols_.empty())
            throw table.at("cells").error("needs rules with 'symbols'");
        read_settings(table, legend_.text.settings);
        read_file_settings(table);
        require_known_kinds(table);
        check_scripts(
            root, source,
            knows_all_kinds() ? std::optional(std::vector(kinds_.begin(), kinds_.end())) : std::nullopt,
            legend_);
        read_statement(table, legend_.text);
        if (legend_.text.cells.sort == CellSyntax::Sort::sokoban)
            legend_.text.wording = with_lurd(legend_.text.wording);
        if (root.empty())
            legend_.text.empty_legend_doubt =
                concat("the legend ", legend_.file,
                       " is empty, so the built-in meanings are used; give it rules, or leave it out");
    }

private:
    /// The settings that say how files are read.
    void read_file_settings(const Table& table) {
        if (const auto levels = table.find("levels"))
            legend_.joins_levels = levels->is_second_of("separate", "joined");
        legend_.skipped_levels = read_patterns(table.find("skip_levels"));
        if (const auto empty = table.find("empty"))
            legend_.empty_is_wall = empty->is_second_of("floor", "wall");
        if (const auto unmatched = table.find("unmatched"))
            legend_.refuses_unmatched = unmatched->is_second_of("ignore", "error");
        if (const auto par = table.find("par_from")) legend_.par_from = lower_case(par->word());
        if (const auto slack = table.find("par_slack")) {
            if (legend_.par_from.empty()) throw slack->error("needs 'par_from'");
            legend_.par_slack = slack->integer(0);
        }
        if (const auto optional = table.find("exit_optional"))
            legend_.text.exit_is_optional = optional->boolean();
        if (const auto comment = table.find("comment")) legend_.text.comment = comment->word();
        if (const auto pad = table.find("pad")) {
            legend_.text.pad = pad->word();
            if (legend_.text.cells.is_usual() && first_character(legend_.text.pad) != legend_.text.pad)
                throw pad->error("must be one symbol");
            if (legend_.text.symbols && legend_.text.symbols->find(legend_.text.pad) == nullptr)
                throw pad->error("must be a symbol that a rule lists");
        }
        if (const auto severity = table.find("severity")) {
            if (!severity->node.is_table())
                throw severity->error("must be a table, such as { doubtful = \"error\" }");
            const Table types(*severity->node.as_table(), finding_types);
            for (const std::string_view type : finding_types) {
                const auto field = types.find(type);
                if (field)
                    legend_.text.severities[concat(type)] =
                        lower_case(field->text()) == "ignore"
                            ? std::nullopt
                            : std::optional(field->choice<Severity>(", or ignore"));
            }
        }
    }

    static Cell cell_of(const Place& place) {
        return {static_cast<std::int32_t>(place.x), static_cast<std::int32_t>(place.y)};
    }

    bool has_rules_that_match() const { return !std::ranges::all_of(legend_.rules, &Rule::is_only_named); }

    /// False if kinds of key can come from properties or from a dialect.
    bool knows_all_kinds() const {
        return has_rules_that_match() && std::ranges::none_of(legend_.rules, [](const Rule& rule) {
                   return rule.kind_from && !rule.is_for_text;
               });
    }

    /// Refuses a kind in `holds` or `order` that no rule gives, since a misspelt kind would silently drop a
    /// rule of the game.
    void require_known_kinds(const Table& table) const {
        if (!knows_all_kinds()) return;
        const auto require = [&](std::string_view field, const std::string& kind) {
            if (!kinds_.contains(kind))
                throw table.at(field).error(
                    concat("lists '", kind, "', which no rule gives to a key or a lock"));
        };
        for (const auto& [kind, count] : legend_.text.settings.holds) require("holds", kind);
        for (const std::string& kind : legend_.text.settings.order) require("order", kind);
    }

    void read_rules(const Field& field) {
        const toml::array* rules = field.node.as_array();
        if (rules != nullptr && rules->empty()) return;
        if (!field.node.is_array_of_tables()) throw field.error("must be written [[rule]], above each rule");
        if (legend_.text.cells.is_usual()) require_single_symbols(*rules);
        for (const toml::node& rule : *rules) read_rule(*rule.as_table());
        if (!has_rules_that_match()) return legend_.rules.clear();
        for (const auto& [character, on] : stacked_) lay_beneath(character, on);
        Symbols& symbols = legend_.text.symbols.emplace();
        for (auto& [character, symbol] : symbols_) {
            symbol.spent = symbol.kind && legend_.spent_kinds.contains(*symbol.kind);
            symbols.add(std::move(symbol));
        }
    }

    void read_rule(const toml::table& source) {
        static const std::vector<std::string> known = list_rule_fields();
        const Table table(source, known);
        Rule& rule = legend_.rules.emplace_back();
        rule.line = source.source().begin.line;
        rule.number = legend_.rules.size();
        read_tests(table, rule);
        read_meaning(table, rule);
        if (rule.fields_from.empty()) at(table.at("is"), [&] { normalised(rule.meaning); });
        if (const auto name = table.find("name")) add_named_rule(*name, rule);
        if (rule.meaning.kind && !rule.kind_from && kind_use(rule.meaning.role) != KindUse::circuit &&
            kind_use(rule.meaning.role) != KindUse::crate)
            add_kind(rule, lower_case(*rule.meaning.kind));
        if (const auto on = table.find("on"); on && !rule.is_for_text)
            throw on->error("is for a rule with 'symbols'; on a map, draw one thing over the other");
        if (!rule.is_for_text) return;
        add_symbols(table, rule);
        if (rule.meaning.role == Role::exit)
            legend_.text.missing_exit_doubt =
                concat("the rule for an exit at ", legend_.file, ':', rule.line,
                       " matches nothing, so the goal is the keys; if that is meant, set goal = \"keys\"");
    }

    /// Any rule may have a name for messages to use, but a cell can become only a wall or a floor.
    void add_named_rule(const Field& name, const Rule& rule) {
        if (rule.meaning.role > Role::floor || !rule.fields_from.empty()) {
            if (rule.is_only_named)
                throw name.error(
                    "with no test is for a cell to become, so the rule must be for a wall or a floor, with "
                    "no '_from'");
        } else if (!legend_.text.settings.named.emplace(lower_case(name.text()), rule.meaning).second) {
            throw name.error("is that of an earlier rule too");
        }
    }

    void add_kind(const Rule& rule, const std::string& kind) {
        if (rule.meaning.spent) legend_.spent_kinds.insert(kind);
        kinds_.insert(kind);
        if (kinds_.size() > max_kinds) {
            throw Error(
                {legend_.file, rule.line},
                concat('\'', kind, "' is one kind of key too many: the limit is ", max_kinds, " kinds"));
        }
    }

    static Meaning meaning_of(const Rule& rule, const std::string& character) {
        Meaning meaning = rule.meaning;
        if (meaning.kind) meaning.kind = lower_case(rule.kind_from ? character : *meaning.kind);
        if (has_link(meaning.role) && meaning.behaviour.link.empty()) meaning.set("link", character);
        for (const auto& [field, property] : rule.fields_from) meaning.set(field, character);
        return normalised(std::move(meaning));
    }

    /// An earlier rule may claim some of this rule's symbols, as exceptions. If earlier rules claim all of
    /// them, with a different meaning, then this rule is a mistake and is refused.
    void add_symbols(const Table& table, const Rule& rule) {
        const Field field = table.at("symbols");
        const std::set<std::string> characters = read_symbols(field, legend_.text.cells);
        if (characters.size() > 1 && rule.meaning.kind && !rule.kind_from && !table.find("kind")) {
            throw field.error(concat("lists several symbols for a ", name_of(rule.meaning.role),
                                     ", so the rule needs 'kind' or kind_from = \"symbol\""));
        }
        bool has_effect = false;
        const Symbol* rival = nullptr;
        for (const std::string& character : characters) {
            Meaning meaning;
            at(field, [&] { meaning = meaning_of(rule, character); });
            Symbol symbol = Symbol::of(character, meaning);
            symbol.matched = &rule.matched;
            const auto [entry, is_new] = symbols_.try_emplace(character, symbol);
            has_effect |= is_new;
            if (is_new) legend_.meanings.emplace_back(character, std::move(meaning));
            if (is_new && table.find("on")) stacked_.emplace_back(character, table.at("on"));
            if (!entry->second.means_the_same_as(symbol)) {
                rival = &entry->second;
            } else if (symbol.kind) {
                add_kind(rule, *symbol.kind);
            }
        }
        if (rival != nullptr && !has_effect) {
            throw field.error(concat("clashes with an earlier rule, by which '", rival->text, "' is ",
                                     name_of(rival->role),
                                     rival->kind ? " of the kind " + *rival->kind : ""));
        }
    }

    /// This waits until all the rules are read, since `on` may name a symbol of a later one.
    void lay_beneath(const std::string& character, const Field& on) {
        const auto meaning_at = [&](const std::string& text) -> Meaning& {
            return std::ranges::find(legend_.meanings, text, &std::pair<std::string, Meaning>::first)->second;
        };
        const auto beneath = symbols_.find(on.node.is_integer() ? concat(on.integer(0)) : on.word());
        if (beneath == symbols_.end()) throw on.error("must be a symbol that a rule lists");
        beneath->second.matched->store(true);
        Meaning& meaning = meaning_at(character);
        meaning.on = {meaning_at(beneath->first)};
        at(on, [&] { normalised(meaning); });
        Symbol& symbol = symbols_.at(character);
        std::atomic<bool>* const matched = symbol.matched;
        symbol = Symbol::of(character, meaning);
        symbol.matched = matched;
    }

    LegendData& legend_;
    std::vector<std::pair<std::string, Field>> stacked_;  ///< The symbols that have `on`.
    std::map<std::string, Symbol> symbols_;
    std::set<std::string> kinds_;
};

/// Guards against a stack overflow. The parser limits the nesting of values but not of dotted keys, and it
/// frees its tables recursively.
void require_shallow_keys(std::string_view toml, const std::string& name) {
    constexpr int max_dots = 1000;
    std::int64_t line = 1;
    for (int dots = 0; const char byte : toml) {
        if (byte == '\n') {
            ++line;
            dots = 0;
        } else if (byte == '.' && ++dots > max_dots) {
            throw Error({name, line}, concat("the line is past the limit of ", max_dots, " dots"));
        }
    }
}

}  // namespace
}  // namespace editor

Legend Legend::load(const std::filesystem::path& file) {
    return parse(read_all(open_file(file)), text_of(file));
}

Legend Legend::parse(std::string_view toml, const std::string& name) {
    editor::require_shallow_keys(toml, name);
    auto legend = std::make_shared<detail::LegendData>();
    legend->file = name;
    try {
        editor::LegendReader(*legend).read(toml::parse(toml, name), toml);
    } catch (const toml::parse_error& error) {
        const toml::source_position at = error.source().begin;
        throw Error({name, at.line, at.column}, concat("bad TOML: ", error.description()));
    }
    return Legend(std::move(legend));
}

std::vector<std::string> Legend::unmatched_rules() const {
    std::vector<std::string> warnings;
    for (const editor::Rule& rule : data_->rules) {
        if (rule.matched || rule.meaning.role == Role::wall || rule.meaning.role == Role::floor) continue;
        warnings.push_back(printable(concat(data_->file, ':', rule.line, ": this rule for ",
                                            with_article(rule.meaning.role), " matches nothing")));
    }
    return warnings;
}

const std::vector<std::pair<std::string, Meaning>>& Legend::symbols() const { return data_->meanings; }

const TextLegend& text_legend(const Legend& legend) { return legend.data().text; }

}  // namespace keymaze
