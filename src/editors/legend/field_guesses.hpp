// Which field of a rule a property is probably meant for. The starter legend and the advice in doubts both
// ask here. A wrong guess is worse than none, so each needs evidence from the map.
#pragma once

#include <map>
#include <set>
#include <string>

#include "editors/drawing.hpp"
#include "keymaze/meaning.hpp"

namespace keymaze::editor {

/// A property holds the kind of a key only if some lock has the same value, and likewise for switches and
/// gates. This gathers the values on both sides.
class KindEvidence {
public:
    void add(Role role, const Thing& thing);
    /// For a kind that a rule states outright.
    void add(Role role, const std::string& kind);
    bool names_a_kind(Role role, const Property& property) const;

private:
    struct Side {
        std::set<std::string> values, properties;
    };
    std::map<Role, Side> sides_;
};

/// Such as "needs_from", or "" if nothing shows what the property is for.
std::string_view likely_field(Role role, const Property& property, const KindEvidence& evidence);

/// Whether a property's values are all directions, such as "left" or "N".
bool holds_directions(const Property& property);

}  // namespace keymaze::editor
