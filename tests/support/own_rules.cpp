#include "support/own_rules.hpp"

#include "base/strings.hpp"

namespace keymaze::test {
namespace {

class ScriptWriter {
public:
    ScriptWriter(OwnRuleSet rules, const Site& site, Random& random)
        : rules_(rules), site_(site), random_(random) {}

    void write() {
        Settings& settings = site_.settings;
        settings.variables = {{"u", {2, random_.below(2)}}, {"v", {random_.between(1, 5), random_.below(2)}}};
        if (has(OwnRule::diagonals)) {
            settings.moves = 8;
            settings.corners = random_.below(3);
        }
        if (has(OwnRule::each_move)) add_clock();
        if (has(OwnRule::becomes)) {
            for (const char* name : {"first", "second"}) settings.named[name] = named_rule();
        }
        for (const OwnRule rule : fields) {
            for (int i = has(rule) ? random_.between(1, 3) : 0; i > 0; --i) strew(rule);
        }
        // A condition is worth little if nothing can change its truth, and an effect if nothing reads it.
        if (rules_.count() > has(OwnRule::diagonals) && random_.chance(70))
            strew(has(OwnRule::effects) ? OwnRule::conditions : OwnRule::effects);
        if (has(OwnRule::momentum)) add_portals();
        if (has(OwnRule::wall_switches) && !site_.walls.empty())
            site_.builder.put(random_.pick(site_.walls), {Role::switch_,
                                                          "x",
                                                          false,
                                                          {.solid = true},
                                                          {.script = script_with(random_.pick(fields), 40)}});
    }

private:
    static constexpr std::array fields{OwnRule::conditions, OwnRule::effects, OwnRule::deadly,
                                       OwnRule::becomes,    OwnRule::sends,   OwnRule::slippery};

    bool has(OwnRule rule) const { return rules_[static_cast<int>(rule)]; }
    std::string any(std::initializer_list<const char*> texts) {
        return texts.begin()[random_.below(texts.size())];
    }

    std::string condition() {
        if (random_.chance(25)) return random_formula(2, random_);
        return any({"u == 1", "u == 2", "u != 1", "u", "not v", "v >= 1", "v > 1", "v < 2", "has(a)",
                    "not has(a)", "has(b) >= 2", "has(a) == 1", "on(x)", "not on(x)", "has(a) or u == 2",
                    "u and on(x)", "(x + u) % 2"});
    }
    std::string effect() {
        if (random_.chance(15)) return concat(any({"u = (", "v = ("}), random_formula(2, random_), ") % 3");
        return any({"u = 1", "u = 1", "u = 2", "u = 0", "v = 1", "v += 1", "v += 1", "v -= 1", "v += 2",
                    "u = 1 - u", "u = (u + 1) % 3", "v = min(v + 1, 1)", "u = 1; v = u", "v += 1; v -= 1"});
    }
    std::string way() {
        return has(OwnRule::diagonals) && random_.chance(30) ? any({"UL", "UR", "DL", "DR"})
                                                             : any({"U", "D", "L", "R"});
    }

    /// With one field for sure, and each other that the maze may have by this chance.
    Script script_with(OwnRule field, int percent) {
        const auto gets = [&](OwnRule rule) {
            return rule == field || (has(rule) && random_.chance(percent));
        };
        Script script;
        if (gets(OwnRule::conditions)) script.condition = condition();
        if (gets(OwnRule::effects)) script.effects = effect();
        if (gets(OwnRule::deadly)) script.deadly = random_.chance(40) ? "true" : condition();
        if (script.deadly) script.at_rest = random_.chance(30);
        if (gets(OwnRule::becomes))
            script.becomes =
                has(OwnRule::becomes) ? any({"floor", "floor", "wall", "first", "second"}) : "floor";
        if (gets(OwnRule::sends))
            script.sends = random_.chance(70)
                               ? way()
                               : concat(any({"U", "D"}), " = ", way(), ", ", any({"L", "R"}), " = ", way());
        if (gets(OwnRule::slippery)) script.slippery = condition();
        if (field == OwnRule::effects && random_.chance(40)) script.becomes = "floor";
        return script;
    }

    Meaning named_rule() {
        if (random_.chance(10)) return {Role::wall};
        Ground ground{.script = script_with(OwnRule::count, 30)};
        if (random_.chance(15)) ground.cost = 3;
        if (random_.chance(15)) ground.enter = any({"UD", "LR", "UR"});
        if (random_.chance(15)) ground.slippery = true;
        if (random_.chance(15)) ground.crumbles = true;
        return {.ground = ground};
    }

    void strew(OwnRule field) {
        const Meaning meaning{.ground = {.script = script_with(field, 15)}};
        for (int i = random_.between(1, 2); i > 0; --i)
            site_.builder.put(random_.chance(75) ? site_.take_free_cell() : random_.pick(site_.floor),
                              meaning);
    }

    void add_clock() {
        site_.settings.wait = random_.chance(50);
        site_.settings.each_move = any({"u = (u + 1) % 3", "u = (u + 1) % 2", "u = (u + 1) % 3",
                                        "v = max(v - 1, 0)", "u = (x + y) % 3", "fuel -= 1"});
        site_.settings.variables["fuel"] = {12, 12};
        strew(OwnRule::deadly);
    }

    void add_portals() {
        for (int end = 0; end < 2; ++end) {
            Ground ground{.slippery = random_.chance(80), .script = script_with(OwnRule::count, 20)};
            ground.script.momentum = random_.chance(85);
            site_.builder.put(site_.take_free_cell(),
                              {.role = Role::portal, .behaviour = {.link = "momentum"}, .ground = ground});
        }
    }

    OwnRuleSet rules_;
    const Site& site_;
    Random& random_;
};

}  // namespace

void add_own_rules(OwnRuleSet rules, const Site& site, Random& random) {
    ScriptWriter(rules, site, random).write();
}

std::string random_formula(int depth, Random& random) {
    if (depth == 0)
        return random.pick(std::array{"u", "u", "v", "v", "x", "y", "has(a)", "has(b)", "on(x)", "0", "1",
                                      "2", "3", "true"});
    const std::string left = random_formula(random.below(depth), random),
                      right = random_formula(depth - 1, random);
    switch (random.below(8)) {
        case 0: return concat("(not ", right, ')');
        case 1: return concat(random.chance(50) ? "min(" : "max(", left, ", ", right, ')');
        case 2: return concat(random.chance(50) ? "-(" : "(", right, ") % ", 2 + left.size() % 2);
        case 3: return concat('(', left, random.pick(std::array{" + ", " - ", " or "}), right, ')');
        default:
            return concat(left,
                          random.pick(std::array{" + ", " - ", " * ", " < ", " <= ", " > ",
                                                 " >= ", " == ", " != ", " and ", " or "}),
                          right);
    }
}

}  // namespace keymaze::test
