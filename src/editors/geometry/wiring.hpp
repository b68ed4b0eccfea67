#pragma once

#include "editors/geometry/atlas.hpp"

namespace keymaze::editor {

/// Ties the switches of one maze to their gates, and its portals to where they lead.
class Wiring {
public:
    /// The sites must have their corners.
    Wiring(const Atlas& atlas, const Sites& sites);

    /// An item's meaning with its ties. Throws `Error` for one that is broken.
    Meaning wired(Site& site, const Item& item, const Block& where) const;

private:
    using Placed = std::pair<const Site*, const Item*>;

    void wire_switch(Site& site, const Item& lever, const Block& where, Behaviour& behaviour) const;
    void wire_portal(Site& site, const Item& portal, const Block& where, Meaning& meaning) const;
    std::optional<Cell> only_other_end(const Item& portal) const;

    const Atlas& atlas_;
    std::set<const Site*> sites_;
    std::map<const Item*, std::string> circuits_;  ///< Of the gates that switches refer to.
    std::map<std::string, std::vector<std::string>> circuits_by_kind_;
    std::map<std::string, std::vector<Placed>> portals_, landings_;  ///< By link.
};

}  // namespace keymaze::editor
