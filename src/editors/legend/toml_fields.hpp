// Typed access to TOML, with errors that give the line.
#pragma once

#include "base/strings.hpp"
#include "editors/legend/toml.hpp"

namespace keymaze::editor {

inline Error error_at(const toml::source_region& source, const std::string& cause) {
    return {{source.path ? *source.path : "", source.begin.line, source.begin.column}, cause};
}

/// A value in the legend, with the name that messages call it by.
struct Field {
    std::string_view name;
    const toml::node& node;

    Error error(std::string_view complaint) const {
        return error_at(node.source(), concat('\'', name, "' ", complaint));
    }

    template <class Value>
    Value as(std::string_view what) const {
        if (const auto value = node.value_exact<Value>()) return *value;
        throw error(concat("must be ", what));
    }

    bool boolean() const { return as<bool>("true or false"); }
    std::string text() const { return as<std::string>("text in quotes"); }

    std::string word() const {
        if (text().empty()) throw error("must not be empty");
        return text();
    }

    std::int32_t integer(std::int32_t least) const {
        const auto value = as<std::int64_t>("a whole number");
        if (value < least || value > INT32_MAX)
            throw error(concat("must be from ", least, " to ", INT32_MAX));
        return static_cast<std::int32_t>(value);
    }

    template <class Enum>
    Enum choice(std::string_view others = "") const {
        const std::string chosen = lower_case(text());
        if (std::ranges::count(names<Enum>, chosen) > 0) return from_name<Enum>(chosen, name);
        throw error(concat("must be ", join(names<Enum>, " or "), others, ", not '", text(), '\''));
    }

    /// Whether the value is `second`. Throws `Error` if it is neither `first` nor `second`.
    bool is_second_of(std::string_view first, std::string_view second) const {
        if (lower_case(text()) != first && lower_case(text()) != second)
            throw error(concat("must be ", first, " or ", second, ", not '", text(), '\''));
        return lower_case(text()) == second;
    }

    const toml::table& table(std::string_view example) const {
        if (!node.is_table()) throw error(concat("must be a table, such as ", example));
        return *node.as_table();
    }

    /// The items of a list. A single value counts as a list of one.
    std::vector<Field> alternatives() const {
        if (!node.is_array()) return {*this};
        std::vector<Field> items;
        for (const toml::node& item : *node.as_array()) items.push_back({name, item});
        if (items.empty()) throw error("must not be an empty list");
        return items;
    }
};

/// A table that may have only the given fields.
class Table {
public:
    Table(const toml::table& table, const auto& known) : table_(table) {
        for (const auto& [key, value] : table) {
            if (std::ranges::count(known, key.str()) > 0) continue;
            throw error_at(key.source(),
                           concat("unknown field '", key.str(), "'; choose ", join(known, " or ")));
        }
    }

    std::optional<Field> find(std::string_view name) const {
        const auto found = table_.find(name);
        return found != table_.end() ? std::optional<Field>({found->first.str(), found->second})
                                     : std::nullopt;
    }

    Field at(std::string_view name) const {
        if (const auto field = find(name)) return *field;
        throw error_at(table_.source(), concat("the field '", name, "' is missing"));
    }

private:
    const toml::table& table_;
};

/// Runs an action, and reports any `Error` from it at the field's position.
void at(const Field& field, const auto& action) {
    try {
        action();
    } catch (const Error& error) {
        throw error_at(field.node.source(), error.cause());
    }
}

}  // namespace keymaze::editor
