// The part of the naive rules that follows docs/own-rules.md.
#include <algorithm>

#include "support/naive_rules.hpp"

namespace keymaze::naive {

void Rules::add_own_rules() {
    if (settings_.moves == 8) ways.insert(ways.end(), {"UL", "UR", "DL", "DR"});
    if (settings_.wait) ways.emplace_back(".");
    for (const auto& [name, range] : settings_.variables) {
        variables_[name] = static_cast<int>(first.values.size());
        first.values.push_back(range.start);
    }
    for (int place = 0; place < std::ssize(squares_); ++place) {
        Square& square = squares_[place];
        read_script(square);
        if (square.becomes == 0) continue;
        square.own_value = static_cast<int>(first.values.size());
        first.values.push_back(std::ranges::count(first.places, place) > 0 ? square.becomes : 0);
    }
}

void Rules::read_script(Square& square) {
    const Script& script = square.ground.script;
    if (script.condition) square.condition = expression_of(*script.condition);
    if (script.deadly) square.deadly = expression_of(*script.deadly);
    if (script.slippery) square.slippery = expression_of(*script.slippery);
    square.effects = effects_of(script.effects.value_or(""));
    if (script.becomes) square.becomes = rule_named(*script.becomes);
}

int Rules::rule_named(const std::string& name) {
    const auto [known, is_new] = rule_numbers_.try_emplace(name, new_rules_.size() + 1);
    if (!is_new) return known->second;
    const Meaning rule = settings_.named.contains(name) ? settings_.named.at(name)
                                                        : Meaning{name == "wall" ? Role::wall : Role::floor};
    const Ground& ground = rule.ground;
    Square& square = new_rules_.emplace_back();
    square.is_wall = rule.role == Role::wall;
    square.ground = {ground.cost.value_or(1),
                     ground.enter.value_or("UDLR"),
                     "UDLR",
                     ground.slippery.value_or(false),
                     false,
                     ground.script};
    if (ground.crumbles == true && !ground.script.becomes) square.ground.script.becomes = "wall";
    read_script(square);
    return known->second;
}

std::int64_t Rules::value_of(const Expression& expression, const State& state, int place) const {
    return expression([&](const std::string& name) -> std::int64_t {
        if (name == "x") return place % stride_ - 1;
        if (name == "y") return place / stride_ - 1;
        if (name.starts_with("on:")) {
            const auto bit = bits_.find("switch " + name.substr(3));
            return bit != bits_.end() ? level_of(state, bit->second) : 0;
        }
        if (!name.starts_with("has:")) return state.values[variables_.at(name)];
        for (int kind = 0; kind < maze_.kind_count(); ++kind) {
            if (maze_.kind_name(static_cast<Kind>(kind)) == name.substr(4))
                return in_hand(state, static_cast<Kind>(kind));
        }
        return 0;
    });
}

bool Rules::assign(const Effects& effects, State& state, int place) const {
    return std::ranges::all_of(effects, [&](const auto& effect) {
        const std::int64_t value = state.values[variables_.at(effect.first)] =
            value_of(effect.second, state, place);
        return value >= 0 && value <= settings_.variables.at(effect.first).max;
    });
}

bool Rules::run_script(const Square& square, State& state, int place) const {
    if (square.becomes != 0) state.values[squares_[place].own_value] = square.becomes;
    return assign(square.effects, state, place);
}

std::optional<std::string> Rules::sent_from(const Square& square, const std::string& way) {
    const std::optional<std::string>& sends = square.ground.script.sends;
    if (!sends || sends->find('=') == std::string::npos) return sends;
    const std::string table = ", " + *sends + ',', entry = ", " + way + " = ";
    const std::size_t at = table.find(entry);
    if (at == std::string::npos) return {};
    return table.substr(at + entry.size(), table.find(',', at + 1) - at - entry.size());
}

}  // namespace keymaze::naive
