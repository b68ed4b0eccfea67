// Guesses which field of a rule a property is meant for. Both the starter legend and the advice in doubts use
// these guesses. A wrong guess is worse than none, so each guess needs evidence from the map.
#pragma once

#include <map>
#include <set>
#include <string>

#include "editors/drawing.hpp"
#include "keymaze/meaning.hpp"

namespace keymaze::editor {

/// Collects the property values on keys and locks, and on switches and gates. A property is taken to hold a
/// kind only if the other side agrees: `opens = "red"` on a key counts if some lock also has the value "red".
class KindEvidence {
public:
    void add(Role role, const Thing& thing);
    /// Records a kind that a rule states directly.
    void add(Role role, const std::string& kind);
    bool names_a_kind(Role role, const Property& property) const;

private:
    struct Side {
        std::set<std::string> values, properties;
    };
    std::map<Role, Side> sides_;
};

/// The field that a property probably feeds, such as "needs_from", or "" if there is no evidence.
std::string_view likely_field(Role role, const Property& property, const KindEvidence& evidence);

/// Whether a property's values are all directions, such as "left" or "N".
bool holds_directions(const Property& property);

}  // namespace keymaze::editor
