#include "level/scripts.hpp"

#include <set>
#include <tuple>

#include "level/fields.hpp"
#include "level/maze_data.hpp"

namespace keymaze {
namespace {

constexpr std::array script_texts{&Script::condition, &Script::effects, &Script::deadly, &Script::slippery,
                                  &Script::sends,     &Script::becomes, &Script::name};

std::optional<Direction> one_move_in(std::string_view text) {
    std::string plain(text);
    std::erase_if(plain, [](char byte) { return byte == '(' || byte == ')'; });
    unsigned parts = 0;
    for (const char letter : ways_in(plain).value_or("")) parts |= parts_of(*direction_of(letter));
    const auto found = std::ranges::find(eight_directions, parts, parts_of);
    return found != eight_directions.end() ? std::optional(*found) : std::nullopt;
}

class ScriptReader {
public:
    explicit ScriptReader(const MazeData& maze, OwnRules& own) : maze_(maze), own_(own) {}

    std::vector<RuleStage> chain_of(const Script& script) const {
        std::vector<RuleStage> chain{{.source = script}};
        for (std::size_t last = 0; last < chain.size(); ++last) {
            chain[last].script = parsed(chain[last].source);
            const std::string next =
                lower_case(chain[last].source.becomes.value_or(chain[last].tread.crumbles() ? "wall" : ""));
            chain[last].next =
                next.empty() ? last : std::ranges::find(chain, next, &RuleStage::name) - chain.begin();
            if (chain[last].next == chain.size()) chain.push_back(named(next));
        }
        const auto fills = [](const RuleStage& stage) { return stage.source.crates == CrateFate::fill; };
        if (std::ranges::none_of(chain, fills)) return chain;
        const std::uint32_t filled = chain.size();
        for (RuleStage& stage : chain) stage.filled = filled;
        chain.push_back({.name = "floor", .next = filled});
        return chain;
    }

    std::vector<Assignment> effects(std::string_view field, const std::string& text) const {
        std::vector<Assignment> all = in_field(field, text, [&] { return parse_effects(text, own_.names); });
        for (const Assignment& effect : all) require_small(field, text, effect.value);
        return all;
    }

private:
    static auto in_field(std::string_view field, std::string_view text, const auto& parse)
        -> decltype(parse()) {
        try {
            return parse();
        } catch (const Error& error) {
            throw Error(concat("in ", field, " = \"", text.substr(0, 100), "\", at column ",
                               error.where().column, ": ", error.cause()));
        }
    }

    /// With this, no arithmetic on the formula can overflow.
    void require_small(std::string_view field, std::string_view text, const Formula& formula) const {
        const auto magnitude_of = [&](const Formula& leaf) {
            if (leaf.op == Formula::Op::variable) return static_cast<double>(own_.ranges[leaf.value].max);
            return leaf.op == Formula::Op::has ? most_keys_ : leaf.op == Formula::Op::on ? 1 : farthest_;
        };
        if (formula.magnitude(magnitude_of) > 0x1p60)
            throw Error(concat("in ", field, " = \"", text.substr(0, 100),
                               "\", a number may grow past the limit of 2^60"));
    }

    Formula condition(std::string_view field, const std::optional<std::string>& text, bool usual) const {
        if (!text) return Formula::number(usual);
        const Formula formula = in_field(field, *text, [&] { return parse_condition(*text, own_.names); });
        require_small(field, *text, formula);
        return formula.substituted(std::identity());
    }

    ParsedScript parsed(const Script& script) const {
        ParsedScript result{condition("if", script.condition, true),
                            condition("deadly", script.deadly, false),
                            condition("slippery", script.slippery, false),
                            script.at_rest.value_or(false),
                            script.momentum.value_or(false),
                            effects("do", script.effects.value_or(""))};
        result.crates = script.crates;
        result.restores = script.restores.value_or(false);
        if (script.sends) result.sends = parse_sends(*script.sends);
        if (!maze_.has_diagonals &&
            std::ranges::any_of(result.sends, [](auto way) { return way && !is_straight(*way); }))
            throw Error(concat("sends = \"", *script.sends,
                               "\" is a diagonal move, which needs the setting moves = 8"));
        return result;
    }

    RuleStage named(const std::string& name) const {
        if (const auto found = own_.settings.named.find(name); found != own_.settings.named.end()) {
            const Meaning& rule = found->second;
            return {name,
                    rule.ground.script,
                    {},
                    rule.role == Role::wall,
                    Tread().with(Tread::Patch(rule.ground))};
        }
        if (name == "wall" || name == "floor") return {.name = name, .is_wall = name == "wall"};
        std::vector<std::string> known{"wall", "floor"};
        for (const auto& [other, rule] : own_.settings.named) known.push_back(other);
        throw Error(concat("becomes = \"", name, "\" names no rule; the nearest is '",
                           nearest_word(name, known), '\''));
    }

    double count_keys() const {
        double count = 0;
        for (const auto& [kind, held] : maze_.holds) count += held;
        for (const Feature& feature : maze_.features)
            count += feature.role == Role::key ? maze_.behaviour(feature).worth : 0;
        return count;
    }
    double farthest_coordinate() const {
        double origin = 0;
        for (const Area& area : maze_.areas)
            origin = std::max({origin, std::abs(static_cast<double>(area.origin.x)),
                               std::abs(static_cast<double>(area.origin.y))});
        return origin + std::max(maze_.open.width(), maze_.open.height());
    }

    const MazeData& maze_;
    const OwnRules& own_;
    double most_keys_ = count_keys(), farthest_ = farthest_coordinate();
};

/// Keeps only the scripts that do something in a cell that can be entered or pressed.
void drop_idle_scripts(const MazeData& maze, OwnRules& own) {
    constexpr std::uint32_t unused = ~0U;
    std::vector<Script> used;
    std::vector<std::uint32_t> numbers(own.scripts.size(), unused);
    std::vector<bool> does_nothing;
    for (Script& script : own.scripts) {
        if (maze.crates.empty())
            std::tie(script.crates, script.restores) = std::pair(std::nullopt, std::nullopt);
        does_nothing.push_back(is_idle(script));
    }
    std::erase_if(own.cells, [&](OwnRules::Use use) {
        const Feature* thing = maze.open.test(use.cell) ? nullptr : maze.feature_at(maze.open.cell(use.cell));
        const bool takes_crates = own.scripts[use.script].crates.value_or(CrateFate::stop) != CrateFate::stop;
        const bool is_solid = thing != nullptr && maze.behaviour(*thing).solid;
        return does_nothing[use.script] || (!maze.open.test(use.cell) && !takes_crates && !is_solid);
    });
    for (OwnRules::Use& use : own.cells) {
        if (numbers[use.script] == unused) {
            numbers[use.script] = used.size();
            used.push_back(own.scripts[use.script]);
        }
        use.script = numbers[use.script];
    }
    own.scripts = std::move(used);
}

/// An exit or a gate that vanished would change the goal or the wiring, and a portal of choice would have no
/// jump left.
void require_fitting_things(const MazeData& maze, const OwnRules& own) {
    if (std::ranges::none_of(own.scripts, [](const Script& script) { return script.becomes.has_value(); }))
        return;
    for (const Feature& thing : maze.features) {
        const std::vector<RuleStage>* chain = own.chain_at(maze.open.index(thing.cell));
        if (chain != nullptr && chain->front().next != 0 && !can_become(thing.role, maze.behaviour(thing)))
            throw Error(concat(describe(maze, thing), " has 'becomes', which ", what_can_become));
    }
}

}  // namespace

void OwnRules::number_variables() {
    names = {};
    ranges.clear();
    for (const auto& [name, range] : settings.variables) {
        names.variables.push_back(name);
        ranges.push_back(range);
    }
}

const std::vector<RuleStage>* OwnRules::chain_at(BitGrid::Index cell) const {
    const auto found = std::ranges::lower_bound(cells, cell, {}, &Use::cell);
    return found != cells.end() && found->cell == cell ? &chains[found->script] : nullptr;
}

void OwnRules::for_each_formula(const std::function<void(const Formula&, bool)>& visit) const {
    for (const std::vector<RuleStage>& chain : chains) {
        for (const RuleStage& stage : chain) {
            for (const Formula* test :
                 {&stage.script.condition, &stage.script.deadly, &stage.script.slippery})
                visit(*test, true);
            for (const Assignment& effect : stage.script.effects) visit(effect.value, false);
        }
    }
    for (const Assignment& effect : each_move) visit(effect.value, false);
}

std::set<std::string> OwnRules::circuits_read() const {
    std::set<std::string> kinds;
    for_each_formula([&](const Formula& formula, bool) {
        formula.for_each_leaf([&](const Formula& leaf) {
            if (leaf.op == Formula::Op::on) kinds.insert(leaf.kind);
        });
    });
    return kinds;
}

bool OwnRules::may_overflow(std::span<const Assignment> effects) const {
    return std::ranges::any_of(effects, [&](const Assignment& effect) {
        bool is_known = true;
        const Range range = effect.value.range([&](const Formula& leaf) {
            is_known &= leaf.op == Formula::Op::variable || leaf.op == Formula::Op::on;
            return Range{0, leaf.op == Formula::Op::variable ? ranges[leaf.value].max : 1};
        });
        return !is_known || range.least < 0 || range.most > ranges[effect.variable].max;
    });
}

std::vector<std::uint32_t> unread_variables(const OwnRules& own, std::span<const ParsedScript> scripts) {
    std::vector<bool> is_read(own.ranges.size());
    const auto note = [&](const Formula& formula, std::int64_t but_for) {
        formula.for_each_leaf([&](const Formula& leaf) {
            if (leaf.op == Formula::Op::variable && leaf.value != but_for) is_read[leaf.value] = true;
        });
    };
    for (const ParsedScript& script : scripts) {
        for (const Formula* test : {&script.condition, &script.deadly, &script.slippery}) note(*test, -1);
        for (const Assignment& effect : script.effects) {
            note(effect.value, effect.variable);
            if (own.may_overflow({&effect, 1})) is_read[effect.variable] = true;
        }
    }
    std::vector<std::uint32_t> unread;
    for (std::uint32_t variable = 0; variable < is_read.size(); ++variable) {
        if (!is_read[variable]) unread.push_back(variable);
    }
    return unread;
}

bool is_idle(const Script& script) {
    return !script.condition && !script.effects && script.deadly.value_or("false") == "false" &&
           !script.slippery && !script.sends && !script.becomes && script.momentum != true &&
           !script.crates && script.restores != true;
}

Script over_default(const Script& usual, Script own, Tread::Patch patch) {
    const bool keeps_own_slipperiness = patch.sets_slippery() && !own.slippery;
    for (const auto field : script_texts) {
        if (!(own.*field)) own.*field = usual.*field;
    }
    if (keeps_own_slipperiness) own.slippery.reset();
    if (!own.at_rest) own.at_rest = usual.at_rest;
    if (!own.crates) own.crates = usual.crates;
    if (!own.restores) own.restores = usual.restores;
    if (!own.momentum) own.momentum = usual.momentum;
    return own;
}

Script layered(const Script& earlier, Script later, Tread::Patch later_patch) {
    if (earlier.condition && later.condition && earlier.condition != later.condition)
        later.condition = concat('(', *earlier.condition, ") and (", *later.condition, ')');
    if (earlier.effects && later.effects && earlier.effects != later.effects)
        later.effects = concat(*earlier.effects, "; ", *later.effects);
    return over_default(earlier, std::move(later), later_patch);
}

decltype(ParsedScript::sends) parse_sends(std::string_view text) {
    const auto fault = [&] {
        return Error(concat(
            "'sends' must be one move, such as \"R\", or one for each entry, such as { R = \"D\" }, not '",
            text, '\''));
    };
    decltype(ParsedScript::sends) sends;
    if (text.find('=') == std::string_view::npos) {
        sends.fill(one_move_in(text));
        if (!sends[0]) throw fault();
        return sends;
    }
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view pair = rest.substr(0, rest.find(','));
        rest.remove_prefix(std::min(rest.size(), pair.size() + 1));
        const std::size_t sign = pair.find('=');
        const std::optional<Direction> entry = one_move_in(pair.substr(0, sign));
        if (sign == std::string_view::npos || !entry || sends[*entry]) throw fault();
        sends[*entry] = one_move_in(pair.substr(sign + 1));
        if (!sends[*entry]) throw fault();
    }
    return sends;
}

bool has_own_rules(const Settings& settings) {
    return !settings.variables.empty() || !settings.each_move.empty() || settings.wait ||
           !settings.named.empty();
}

Settings tidied_own_settings(const Settings& settings) {
    Settings own{.each_move = settings.each_move, .wait = settings.wait};
    if (settings.variables.size() > max_variables)
        throw Error(concat("there are more variables than the limit of ", max_variables));
    for (const auto& [name, range] : settings.variables) {
        require_variable_name(name);
        if (require_amount("start", range.start, 0) > require_amount("max", range.max, 0))
            throw Error(concat("the variable '", name, "' starts at ", range.start,
                               ", which is past its max of ", range.max));
        if (!own.variables.emplace(lower_case(name), range).second)
            throw Error(concat("'variables' lists '", name, "' twice"));
    }
    std::map<std::string, Meaning> named = settings.named;
    if (Tread::Patch(settings.ground).mask != 0 || !is_idle(settings.ground.script))
        named.try_emplace("floor");
    Ground usual = settings.ground;
    usual.script.becomes.reset();
    for (const auto& [name, given] : named) {
        Meaning rule = normalised(given);
        if (rule.role != Role::wall && rule.role != Role::floor)
            throw Error(concat("the named rule '", name, "' must be for a wall or a floor"));
        if (const Tread::Patch patch(rule.ground); rule.role == Role::floor) {
            const Script script = over_default(usual.script, rule.ground.script, patch);
            rule.ground = Tread().with(Tread::Patch(usual)).with(patch).unpacked();
            rule.ground.script = script;
        }
        if (!own.named.emplace(lower_case(name), std::move(rule)).second)
            throw Error(concat("two rules have the name '", name, '\''));
    }
    return own;
}

void parse_own_rules(MazeData& maze) {
    if (!maze.own) return;
    OwnRules& own = *maze.own;
    drop_idle_scripts(maze, own);
    own.number_variables();
    const ScriptReader reader(maze, own);
    own.each_move = reader.effects("each_move", own.settings.each_move);
    own.chains.clear();
    for (const Script& script : own.scripts) own.chains.push_back(reader.chain_of(script));
    require_fitting_things(maze, own);
}

}  // namespace keymaze
