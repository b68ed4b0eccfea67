// A field that a thing may have, such as `cost`. Legends, map properties and array mappings all set fields
// through this table.
#pragma once

#include <span>

#include "base/strings.hpp"

namespace keymaze {

struct MeaningField {
    enum class Type : std::uint8_t { number, number_or_all, truth, text, truth_or_text };

    std::string_view name;
    Type type;
    std::uint32_t roles;  ///< The roles that may have the field, one bit each.
    void (*set)(Meaning& meaning, std::string_view name, std::string_view value);
};

std::span<const MeaningField> meaning_fields();
/// Throws `Error` unless a thing of the role may have the field.
const MeaningField& field_for(Role role, std::string_view name);
inline constexpr auto ground_fields =
    words("cost", "enter", "leave", "slippery", "crumbles", "if", "do", "deadly", "sends", "becomes",
          "at_rest", "crates", "restores", "name");

/// What the field `kind` means for a role.
enum class KindUse : std::uint8_t { none, key, optional_lock, circuit, crate };

constexpr KindUse kind_use(Role role) {
    switch (role) {
        case Role::wall:
        case Role::floor:
        case Role::start:
        case Role::landing: break;
        case Role::key:
        case Role::door: return KindUse::key;
        case Role::exit:
        case Role::portal: return KindUse::optional_lock;
        case Role::switch_:
        case Role::gate: return KindUse::circuit;
        case Role::crate:
        case Role::target: return KindUse::crate;
    }
    return KindUse::none;
}

constexpr bool is_way_out(Role role) { return role == Role::exit || role == Role::portal; }
constexpr bool replaces_wall(Role role) {
    return is_way_out(role) || role == Role::door || role == Role::gate;
}
/// Whether a thing is a gate, or is an exit or a portal with a gate on it.
inline bool has_gate(Role role, const Behaviour& behaviour) {
    return role == Role::gate || (is_way_out(role) && !behaviour.targets.empty());
}
/// A switch that is held, or a start that lies on one.
inline bool is_plate(const Behaviour& behaviour) { return behaviour.does == Action::hold; }
inline bool is_switch(Role role, const Behaviour& behaviour) {
    return role == Role::switch_ || is_plate(behaviour);
}
/// The kind of a thing's gate. `has_gate` must be true.
inline const std::string& gate_kind(Role role, const Behaviour& behaviour) {
    return role == Role::gate ? behaviour.link : behaviour.targets[0];
}

inline bool can_become(Role role, const Behaviour& behaviour) {
    return role != Role::wall && role != Role::target && role != Role::exit && role != Role::gate &&
           role != Role::landing && behaviour.forced;
}
inline constexpr std::string_view what_can_become =
    "is for a floor, a start, a key, a door, a switch or a forced portal";

/// Whether a ground is more than plain floor, or takes back what another has set.
bool is_given(const Ground& ground);

constexpr bool has_link(Role role) { return role == Role::portal || role == Role::landing; }

/// The letters of the moves in a text such as "LR", "left, right" or "North". Returns nothing if the text has
/// any other word. "up-left" could mean a diagonal, and "top" the side that a move comes from, so neither is
/// guessed at.
std::optional<std::string> ways_in(std::string_view text);

/// Such as "a key" or "an exit".
std::string with_article(Role role);

/// Returns the amount if it is from `least` to `max_amount`, and throws `Error` if not.
int require_amount(std::string_view field, std::int64_t amount, int least);

/// Throws `Error` unless these are values of the settings `moves` and `corners`.
void require_moves(int moves, int corners);

/// Throws `Error` if a thing of this role cannot have this behaviour.
void require_fitting(Role role, bool has_kind, const Behaviour& behaviour);

/// Puts a meaning in the form that a maze stores. A key or a door gets the default kind if it has none, and
/// the kind of a switch, a gate, a crate or a target moves to its `link`. Throws `Error` if the fields do not
/// fit the role.
Meaning normalised(Meaning meaning);

}  // namespace keymaze
