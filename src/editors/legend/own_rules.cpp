#include "editors/legend/own_rules.hpp"

#include "level/scripts.hpp"

namespace keymaze::editor {
namespace {

/// Nothing if a map may bring more.
std::optional<std::vector<std::string>> kinds_of_switch(const LegendData& legend) {
    std::set<std::string> kinds;
    for (const Rule& rule : legend.rules) {
        if (rule.meaning.role != Role::switch_ || rule.is_for_text) continue;
        if (rule.kind_from) return {};
        kinds.insert(lower_case(rule.meaning.kind.value_or("")));
    }
    for (const auto& [symbol, meaning] : legend.meanings) {
        if (meaning.role == Role::switch_) kinds.insert(meaning.behaviour.link);
    }
    return std::vector(kinds.begin(), kinds.end());
}

class ScriptChecker {
public:
    ScriptChecker(std::string_view source, std::optional<std::vector<std::string>> key_kinds,
                  LegendData& legend)
        : source_(source), legend_(legend) {
        own_.settings = tidied_own_settings({.variables = legend.text.settings.variables});
        own_.number_variables();
        own_.names.key_kinds = std::move(key_kinds);
        own_.names.switch_kinds = kinds_of_switch(legend);
    }

    /// The table is a rule, the setting `ground`, or the legend itself.
    void check(const toml::table& table) {
        for (const auto& [key, node] : table) {
            const Field field{key.str(), node};
            const auto is_one_of = [&](const auto&... names) { return ((field.name == names) || ...); };
            reads_properties_ |= is_one_of("if_from", "deadly_from", "slippery_from", "do_from");
            if (is_one_of("sends")) check_sends(field);
            if (!node.is_string()) continue;
            if (is_one_of("if", "deadly", "slippery"))
                scripts_.push_back({.condition = parsed(field, parse_condition)});
            if (is_one_of("do", "each_move")) scripts_.push_back({.effects = parsed(field, parse_effects)});
            if (is_one_of("becomes")) check_becomes(field);
        }
    }

    void doubt_unread_variables(const toml::node& variables) const {
        if (reads_properties_) return;
        for (const std::uint32_t variable : unread_variables(own_, scripts_))
            legend_.text.unread_variable_doubts.push_back(
                concat("nothing reads the variable '", own_.names.variables[variable], "' at ", legend_.file,
                       ':', variables.source().begin.line, "; use it in a condition, or leave it out"));
    }

private:
    template <class Result>
    Result parsed(const Field& field, Result (*parse)(std::string_view, const ScriptNames&)) const {
        try {
            return parse(field.text(), own_.names);
        } catch (const Error& error) {
            throw Error(locate(field, error.where().column),
                        concat("in '", field.name, "': ", error.cause()));
        }
    }

    /// Where a character of a value, counted from 1, is in the file. An escape is longer there than in the
    /// value.
    Location locate(const Field& field, std::int64_t character) const {
        const toml::source_position quote = field.node.source().begin;
        Location where{legend_.file, 1, 1};
        std::string_view rest = source_.substr(source_.starts_with("\xef\xbb\xbf") ? 3 : 0);
        const auto pass = [&](int characters) {
            for (; characters > 0 && !rest.empty();
                 --characters, rest.remove_prefix(first_character(rest).size())) {
                where.line += rest[0] == '\n';
                where.column = rest[0] == '\n' ? 1 : where.column + 1;
            }
        };
        while (!rest.empty() && (where.line < quote.line || where.column < quote.column)) pass(1);
        const bool has_escapes = rest.starts_with('"'),
                   has_lines = rest.starts_with(R"(""")") || rest.starts_with("'''");
        const auto length_of_next = [&] {
            if (!has_escapes || !rest.starts_with('\\')) return rest.starts_with("\r\n") ? 2 : 1;
            return rest.starts_with("\\u") ? 6 : rest.starts_with("\\U") ? 10 : 2;
        };
        pass(has_lines ? 3 : 1);
        if (rest.starts_with('\n') || rest.starts_with("\r\n")) pass(length_of_next());
        while (--character > 0) pass(length_of_next());
        return where;
    }

    void check_sends(const Field& field) const {
        const auto is_diagonal = [](std::optional<Direction> way) { return way && !is_straight(*way); };
        if (legend_.text.settings.moves != 8 &&
            std::ranges::any_of(parse_sends(text_of_sends(field)), is_diagonal))
            throw field.error("is a diagonal move, which needs the setting moves = 8");
    }

    void check_becomes(const Field& field) const {
        std::vector<std::string> known{"wall", "floor"};
        for (const auto& [name, rule] : legend_.text.settings.named) known.push_back(name);
        if (std::ranges::count(known, lower_case(field.text())) == 0)
            throw field.error(concat("names '", field.text(),
                                     "', which is no rule for a wall or a floor; the nearest is '",
                                     nearest_word(lower_case(field.text()), known), '\''));
    }

    std::string_view source_;
    LegendData& legend_;
    OwnRules own_;
    std::vector<ParsedScript> scripts_;
    bool reads_properties_ = false;
};

}  // namespace

void read_own_settings(const Table& table, Settings& settings) {
    if (const auto variables = table.find("variables")) {
        for (const auto& [name, node] : variables->table("{ coat = { max = 2 } }")) {
            const Field variable{name.str(), node};
            const Table fields(variable.table("{ max = 2, start = 0 }"), words("max", "start"));
            const auto start = fields.find("start");
            const VariableRange range{fields.at("max").integer(0), start ? start->integer(0) : 0};
            at(variable, [&] { tidied_own_settings({.variables = {{std::string(variable.name), range}}}); });
            settings.variables.emplace(variable.name, range);
        }
        at(*variables, [&] { tidied_own_settings({.variables = settings.variables}); });
    }
    if (const auto each_move = table.find("each_move")) settings.each_move = each_move->text();
    if (const auto wait = table.find("wait")) settings.wait = wait->boolean();
    for (const auto& [name, setting] :
         {std::pair("moves", &settings.moves), {"corners", &settings.corners}}) {
        const auto field = table.find(name);
        if (!field) continue;
        *setting = field->integer(0);
        at(*field, [&] { require_moves(settings.moves, settings.corners); });
    }
}

std::string text_of_sends(const Field& field) {
    if (!field.node.is_table()) return field.text();
    std::string text;
    for (const auto& [entry, way] : *field.node.as_table())
        text += concat(text.empty() ? "" : ", ", entry.str(), " = ", Field{field.name, way}.word());
    return text;
}

void check_scripts(const toml::table& root, std::string_view source,
                   std::optional<std::vector<std::string>> key_kinds, LegendData& legend) {
    ScriptChecker checker(source, std::move(key_kinds), legend);
    checker.check(root);
    if (const toml::table* ground = root["ground"].as_table()) checker.check(*ground);
    if (const toml::array* rules = root["rule"].as_array()) {
        for (const toml::node& rule : *rules) checker.check(*rule.as_table());
    }
    if (const toml::node* variables = root.get("variables")) checker.doubt_unread_variables(*variables);
}

}  // namespace keymaze::editor
