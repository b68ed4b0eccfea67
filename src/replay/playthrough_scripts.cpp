// The part of `Playthrough` that follows the rules of a maze's own.
#include "base/strings.hpp"
#include "replay/playthrough.hpp"

namespace keymaze {

const RuleStage* Playthrough::new_rule_at(Index cell) const {
    const auto found = now_.new_rules.find(cell);
    return found != now_.new_rules.end() ? found->second : nullptr;
}

const RuleStage& Playthrough::rule_at(Index cell) const {
    static const RuleStage no_script;
    if (!maze_.own) return no_script;
    if (const RuleStage* new_rule = new_rule_at(cell)) return *new_rule;
    const std::vector<RuleStage>* chain = maze_.own->chain_at(cell);
    return chain != nullptr ? chain->front() : no_script;
}

std::string Playthrough::describe_now(Index cell) const {
    const RuleStage* new_rule = new_rule_at(cell);
    return new_rule == nullptr
               ? describe_cell(maze_, maze_.open.cell(cell))
               : concat("the ", new_rule->name, " at ", describe(maze_.place(maze_.open.cell(cell))));
}

std::int64_t Playthrough::value_of(const Formula& formula, Index cell) const {
    return formula.evaluate([&](const Formula& leaf) -> std::int64_t {
        const auto number_in = [&](const std::vector<std::string>& kinds) {
            const auto found = std::ranges::find(kinds, leaf.kind, lower_case);
            return found != kinds.end() ? std::optional(found - kinds.begin()) : std::nullopt;
        };
        if (leaf.op == Formula::Op::variable) return now_.variables[leaf.value];
        if (leaf.op == Formula::Op::has) {
            const auto kind = number_in(maze_.kind_names);
            return kind ? now_.keys[*kind].in_hand : 0;
        }
        if (leaf.op == Formula::Op::on) {
            const auto circuit = number_in(links_.circuit_names);
            return !circuit ? 0 : has_plates(*circuit) ? count_held(*circuit) : now_.flipped[*circuit];
        }
        const Place place = maze_.place(maze_.open.cell(cell));
        return leaf.op == Formula::Op::x ? place.x : place.y;
    });
}

void Playthrough::assign(std::span<const Assignment> effects, Index cell,
                         const std::function<std::string()>& subject) {
    for (const auto& [variable, formula] : effects) {
        const std::int64_t value = now_.variables[variable] = value_of(formula, cell),
                           most = maze_.own->ranges[variable].max;
        if (value < 0 || value > most)
            throw Refusal{concat(subject(), " would make ", maze_.own->names.variables[variable], ' ', value,
                                 ", which is not from 0 to ", most)};
    }
}

const RuleStage* Playthrough::advance_rule(Index cell) {
    const RuleStage& rule = rule_at(cell);
    const RuleStage* next = rule.next != 0 ? &(*maze_.own->chain_at(cell))[rule.next] : &rule;
    return next != &rule ? now_.new_rules[cell] = slide_.new_rules[cell] = next : nullptr;
}

void Playthrough::run_script(Index cell) {
    assign(rule_at(cell).script.effects, cell, [&] { return describe_now(cell); });
    restores_ |= rule_at(cell).script.restores;
    new_rules_.back() = advance_rule(cell);
}

Playthrough::Refusal Playthrough::death_in(Index cell) const {
    const RuleStage& rule = rule_at(cell);
    return {concat(describe_now(cell), " is deadly", rule.script.at_rest ? " to stop on" : "",
                   rule.script.deadly.is_constant() ? "" : " while " + *rule.source.deadly)};
}

void Playthrough::wait(int walker) {
    if (!maze_.own || !maze_.own->settings.wait) throw Refusal{"a wait needs the setting wait = true"};
    const Index at = now_.positions[walker];
    if (value_of(rule_at(at).script.deadly, at) != 0) throw death_in(at);
    ++now_.cost;
    go(walker, at, Step::Event::none, Step::Motion::wait);
}

/// Brent's method: the slide is marked whenever its length has doubled, and is endless if it comes back to
/// the mark.
void Playthrough::require_end_of_slide(Index at, Direction way) {
    const SlideState& mark = slide_mark_;
    const auto refuse = [&](std::string_view why) {
        throw Refusal{concat("the slide from ", describe(maze_.place(steps_[0].from)), why)};
    };
    if (at == mark.at && way == mark.way && slide_.lasting_changes == mark.lasting_changes &&
        now_.flipped == mark.flipped && now_.variables == mark.variables &&
        slide_.new_rules == mark.new_rules)
        refuse(" would never end");
    if (steps_.size() < 16 || (mark.at != 0 && steps_.size() < 2 * mark.steps)) return;
    if (steps_.size() > 4 * (8 * maze_.open.end() + most_extra_slide_steps)) refuse(" is too long to follow");
    slide_mark_ = {
        at, way, steps_.size(), slide_.lasting_changes, now_.flipped, now_.variables, slide_.new_rules};
}

}  // namespace keymaze
