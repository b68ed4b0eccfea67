#include "text/symbols.hpp"

#include "level/scripts.hpp"

namespace keymaze {

Symbol Symbol::of(std::string text, const Meaning& meaning) {
    Symbol symbol = meaning.on.empty() ? Symbol{} : of({}, meaning.on[0]);
    const Tread::Patch patch(meaning.ground);
    if (is_given({.script = meaning.ground.script}))
        symbol.script = std::make_shared<Script>(
            symbol.script ? layered(*symbol.script, meaning.ground.script, patch) : meaning.ground.script);
    symbol.ground = symbol.ground.then(patch);
    if (meaning.role == Role::crate) {
        symbol.beneath = symbol.feature_role();
        symbol.crate = {{}, meaning.behaviour.link, meaning.behaviour.slides};
    } else if (meaning.role == Role::target) {
        symbol.target = {{}, meaning.behaviour.link};
    } else if (meaning.on.empty()) {
        symbol.kind = meaning.kind;
        symbol.spent = meaning.spent;
        symbol.behaviour = meaning.behaviour;
    }
    symbol.text = std::move(text);
    symbol.role = meaning.role;
    return symbol;
}

bool Symbol::means_the_same_as(const Symbol& other) const {
    const auto fields_of = [](const Symbol& one) {
        return std::tuple(
            one.role, one.beneath, one.ground, one.script ? *one.script : Script(),
            one.crate ? std::pair(one.crate->kind, one.crate->slides) : std::pair(std::string(), false),
            one.target ? std::optional(one.target->kind) : std::nullopt);
    };
    return kind == other.kind && behaviour == other.behaviour && fields_of(*this) == fields_of(other);
}

TextLegend detached(TextLegend legend) {
    if (!legend.symbols) return legend;
    Symbols own;
    for (Symbol symbol : legend.symbols->all()) {
        symbol.matched = nullptr;
        own.add(std::move(symbol));
    }
    legend.symbols = std::move(own);
    return legend;
}

}  // namespace keymaze
