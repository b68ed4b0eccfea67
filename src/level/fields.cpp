#include "level/fields.hpp"

#include <charconv>
#include <utility>

#include "level/maze_data.hpp"

namespace keymaze {
namespace {

using Type = MeaningField::Type;

template <Role... roles>
constexpr std::uint32_t on = ((1U << static_cast<int>(roles)) | ...);
constexpr std::uint32_t on_any_ground = ~on<Role::wall>, on_locks = on<Role::door, Role::exit, Role::portal>;

int amount_in(std::string_view field, std::string_view text, int least) {
    std::int64_t amount = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), amount);
    if (failure != std::errc() || end != text.data() + text.size())
        throw Error(concat('\'', field, "' must be a whole number, not '", text, '\''));
    return require_amount(field, amount, least);
}

bool truth_in(std::string_view field, std::string_view text) {
    const std::string word = lower_case(text);
    if (word != "true" && word != "false")
        throw Error(concat('\'', field, "' must be true or false, not '", text, '\''));
    return word == "true";
}

template <auto part, auto member>
void set_truth(Meaning& meaning, std::string_view field, std::string_view text) {
    meaning.*part.*member = truth_in(field, text);
}

template <auto part, auto member, int least>
void set_amount(Meaning& meaning, std::string_view field, std::string_view text) {
    meaning.*part.*member = amount_in(field, text, least);
}

template <auto member>
void set_ways(Meaning& meaning, std::string_view, std::string_view text) {
    meaning.ground.*member = ways_in(text).value_or(std::string(text));
    static_cast<void>(Tread::Patch(meaning.ground));
}

void set_needs(Meaning& meaning, std::string_view field, std::string_view text) {
    if (!meaning.kind && is_way_out(meaning.role))
        throw Error(concat("'needs' is for a lock; give the ", name_of(meaning.role), " a kind"));
    meaning.behaviour.needs = lower_case(text) == "all" ? Behaviour::all : amount_in(field, text, 1);
}

void set_action(Meaning& meaning, std::string_view, std::string_view text) {
    meaning.behaviour.does = from_name<Action>(lower_case(text), "value of 'does':");
}

void set_link(Meaning& meaning, std::string_view, std::string_view text) {
    if (text.empty()) throw Error("'link' must not be empty");
    meaning.behaviour.link = lower_case(text);
}

bool is_truth(std::string_view text) { return lower_case(text) == "true" || lower_case(text) == "false"; }

template <auto member>
void set_script(Meaning& meaning, std::string_view field, std::string_view text) {
    if (text.empty()) throw Error(concat('\'', field, "' must not be empty"));
    meaning.ground.script.*member = is_truth(text) ? lower_case(text) : std::string(text);
}

void set_slippery(Meaning& meaning, std::string_view field, std::string_view text) {
    meaning.ground.slippery = is_truth(text) && truth_in(field, text);
    meaning.ground.script.slippery.reset();
    if (!is_truth(text)) set_script<&Script::slippery>(meaning, field, text);
}

void set_sends(Meaning& meaning, std::string_view field, std::string_view text) {
    parse_sends(text);
    set_script<&Script::sends>(meaning, field, text);
}

/// It is a field of an exit or a portal, and of deadly ground.
void set_at_rest(Meaning& meaning, std::string_view field, std::string_view text) {
    if (is_way_out(meaning.role)) {
        meaning.behaviour.at_rest = truth_in(field, text);
    } else {
        meaning.ground.script.at_rest = truth_in(field, text);
    }
}

void set_momentum(Meaning& meaning, std::string_view field, std::string_view text) {
    meaning.ground.script.momentum = truth_in(field, text);
}

void set_crates(Meaning& meaning, std::string_view, std::string_view text) {
    meaning.ground.script.crates = from_name<CrateFate>(lower_case(text), "value of 'crates':");
}

void set_restores(Meaning& meaning, std::string_view field, std::string_view text) {
    meaning.ground.script.restores = truth_in(field, text);
}

constexpr auto of_ground = &Meaning::ground;
constexpr auto of_thing = &Meaning::behaviour;

constexpr MeaningField every_field[] = {
    {"cost", Type::number, on_any_ground, set_amount<of_ground, &Ground::cost, 1>},
    {"enter", Type::text, on_any_ground, set_ways<&Ground::enter>},
    {"leave", Type::text, on_any_ground, set_ways<&Ground::leave>},
    {"slippery", Type::truth_or_text, on_any_ground, set_slippery},
    {"crumbles", Type::truth, on_any_ground, set_truth<of_ground, &Ground::crumbles>},
    {"worth", Type::number, on<Role::key>, set_amount<of_thing, &Behaviour::worth, 1>},
    {"needs", Type::number_or_all, on_locks | on<Role::gate>, set_needs},
    {"joined", Type::truth, on<Role::door>, set_truth<of_thing, &Behaviour::joined>},
    {"passable", Type::truth, on<Role::exit, Role::key>, set_truth<of_thing, &Behaviour::passable>},
    {"at_rest", Type::truth, on_any_ground, set_at_rest},
    {"does", Type::text, on<Role::switch_>, set_action},
    {"solid", Type::truth, on<Role::switch_>, set_truth<of_thing, &Behaviour::solid>},
    {"open", Type::truth, on<Role::gate>, set_truth<of_thing, &Behaviour::open>},
    {"link", Type::text, on<Role::portal, Role::landing>, set_link},
    {"forced", Type::truth, on<Role::portal>, set_truth<of_thing, &Behaviour::forced>},
    {"jump_cost", Type::number, on<Role::portal>, set_amount<of_thing, &Behaviour::jump_cost, 0>},
    {"if", Type::truth_or_text, on_any_ground, set_script<&Script::condition>},
    {"do", Type::text, on_any_ground, set_script<&Script::effects>},
    {"deadly", Type::truth_or_text, on_any_ground, set_script<&Script::deadly>},
    {"sends", Type::text, on_any_ground, set_sends},
    {"becomes", Type::text,
     on<Role::floor, Role::start, Role::crate, Role::key, Role::door, Role::switch_, Role::portal>,
     set_script<&Script::becomes>},
    {"momentum", Type::truth, on<Role::portal>, set_momentum},
    {"crates", Type::text, ~0U, set_crates},
    {"restores", Type::truth, ~0U, set_restores},
    {"slides", Type::truth, on<Role::crate>, set_truth<of_thing, &Behaviour::slides>},
    {"name", Type::text, ~0U, set_script<&Script::name>},
};

}  // namespace

const MeaningField& field_for(Role role, std::string_view name) {
    const auto field = std::ranges::find(every_field, name, &MeaningField::name);
    if (field == std::end(every_field)) throw Error(concat("unknown field '", name, '\''));
    if (!(field->roles >> static_cast<int>(role) & 1))
        throw Error(concat('\'', name, "' is no field of ", with_article(role)));
    return *field;
}

std::optional<std::string> ways_in(std::string_view text) {
    constexpr std::pair<std::string_view, std::string_view> known[] = {
        {"left", "L"},   {"right", "R"}, {"up", "U"},          {"down", "D"},      {"west", "L"},
        {"east", "R"},   {"north", "U"}, {"south", "D"},       {"w", "L"},         {"e", "R"},
        {"n", "U"},      {"s", "D"},     {"horizontal", "LR"}, {"vertical", "UD"}, {"all", "UDLR"},
        {"any", "UDLR"}, {"none", ""},   {"and", ""},          {"or", ""}};
    const std::string lowered = lower_case(text);
    std::string ways;
    for (std::string_view rest = lowered; !rest.empty();) {
        const std::string_view word = rest.substr(0, rest.find_first_of(" ,;|+/"));
        rest.remove_prefix(std::min(rest.size(), word.size() + 1));
        if (const auto* found = std::ranges::find(known, word, [](const auto& entry) { return entry.first; });
            found != std::end(known)) {
            ways += found->second;
        } else if (word.find_first_not_of("udlr") == std::string_view::npos) {
            for (const char letter : word) ways += static_cast<char>(letter - 'a' + 'A');
        } else {
            return {};
        }
    }
    return ways;
}

std::span<const MeaningField> meaning_fields() { return every_field; }

std::string with_article(Role role) { return concat(role == Role::exit ? "an " : "a ", name_of(role)); }

int require_amount(std::string_view field, std::int64_t amount, int least) {
    if (amount < least || amount > max_amount)
        throw Error(concat('\'', field, "' must be from ", least, " to ", max_amount, ", not ", amount));
    return static_cast<int>(amount);
}

bool is_given(const Ground& ground) {
    return Tread::Patch(ground).mask != 0 || ground.script != Script{.name = ground.script.name};
}

void require_moves(int moves, int corners) {
    if (moves != 4 && moves != 8) throw Error(concat("'moves' must be 4 or 8, not ", moves));
    if (corners < 0 || corners > 2) throw Error(concat("'corners' must be 0, 1 or 2, not ", corners));
}

void Meaning::set(std::string_view field, std::string_view value) {
    field_for(role, field).set(*this, field, value);
}

void require_fitting(Role role, bool has_kind, const Behaviour& behaviour) {
    const auto allow = [&](std::string_view field, auto member) {
        if (behaviour.*member != usual_behaviour.*member) field_for(role, field);
    };
    allow("worth", &Behaviour::worth);
    allow("needs", &Behaviour::needs);
    allow("joined", &Behaviour::joined);
    allow("passable", &Behaviour::passable);
    if (behaviour.at_rest && !is_way_out(role))
        throw Error(concat("'at_rest' is no field of ", with_article(role)));
    if (role != Role::start || !is_plate(behaviour)) allow("does", &Behaviour::does);
    allow("slides", &Behaviour::slides);
    if (is_plate(behaviour) && behaviour.solid) throw Error("a plate is stood on, so it cannot be solid");
    allow("solid", &Behaviour::solid);
    if (!has_gate(role, behaviour)) allow("open", &Behaviour::open);
    allow("forced", &Behaviour::forced);
    allow("jump_cost", &Behaviour::jump_cost);
    if (behaviour.to && role != Role::portal) throw Error("only a portal leads to a cell");
    if (!is_switch(role, behaviour) && behaviour.targets.size() > (is_way_out(role) ? 1 : 0))
        throw Error("only a switch has targets");
    if (behaviour.needs != 1 && !has_kind && role != Role::gate)
        throw Error("'needs' is for a lock, which has a kind");
    require_amount("worth", behaviour.worth, 1);
    require_amount("jump_cost", behaviour.jump_cost, 0);
    if (behaviour.needs != Behaviour::all) require_amount("needs", behaviour.needs, 1);
}

Meaning normalised(Meaning meaning) {
    switch (kind_use(meaning.role)) {
        case KindUse::none:
            if (meaning.kind) throw Error(with_article(meaning.role) + " has no kind");
            break;
        case KindUse::key: meaning.kind = meaning.kind.value_or("key"); break;
        case KindUse::optional_lock: break;
        case KindUse::circuit:
        case KindUse::crate:
            if (meaning.kind) meaning.behaviour.link = lower_case(*std::exchange(meaning.kind, {}));
            break;
    }
    if (meaning.spent && !meaning.kind) throw Error("'spent' needs a key or a lock");
    if (Ground ground = meaning.ground; meaning.role == Role::wall) {
        ground.script.crates.reset();
        ground.script.restores.reset();
        if (is_given(ground)) throw Error("a wall has no ground");
    }
    for (Meaning& beneath : meaning.on) {
        beneath = normalised(beneath);
        const bool is_walkable = beneath.role != Role::wall && !beneath.behaviour.solid;
        if (meaning.on.size() > 1 || (meaning.role != Role::crate && meaning.role != Role::start))
            throw Error("'on' is for a crate or a start");
        if (meaning.role == Role::crate
                ? !is_walkable || beneath.role == Role::crate || beneath.role == Role::start
                : beneath.role != Role::floor && beneath.role != Role::target && !is_plate(beneath.behaviour))
            throw Error(concat(with_article(meaning.role), " cannot stand on ", with_article(beneath.role)));
    }
    Script& script = meaning.ground.script;
    if (script.deadly && meaning.behaviour.at_rest) script.at_rest = true;
    if (script.at_rest == true && !script.deadly)
        throw Error(concat("'at_rest' is no field of ", with_article(meaning.role), ", unless it is deadly"));
    if (script.becomes && !can_become(meaning.role, meaning.behaviour))
        throw Error(concat("'becomes' ", what_can_become));
    if (script.momentum == true && (meaning.role != Role::portal || !meaning.behaviour.forced))
        throw Error("'momentum' is for a forced portal");
    require_fitting(meaning.role, meaning.kind.has_value(), meaning.behaviour);
    return meaning;
}

}  // namespace keymaze
