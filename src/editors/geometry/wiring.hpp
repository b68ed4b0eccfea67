#pragma once

#include "editors/geometry/level_graph.hpp"

namespace keymaze::editor {

/// Connects the switches of one maze to their gates, and its portals to their destinations.
class Wiring {
public:
    /// Each section's `corner` must already be set.
    Wiring(const LevelGraph& level_graph, const Sections& sections);

    /// An item's meaning, with its connections filled in. Throws `Error` for a broken reference.
    Meaning wired(Section& section, const Item& item, const Block& where) const;

private:
    using Placed = std::pair<const Section*, const Item*>;

    void wire_switch(Section& section, const Item& lever, const Block& where, Behaviour& behaviour) const;
    void note_sources(const Section& section, const Item& gate);
    void wire_gate(Section& section, const Item& gate, Meaning& meaning) const;
    void wire_portal(Section& section, const Item& portal, const Block& where, Meaning& meaning) const;
    std::optional<Cell> only_other_end(const Item& portal) const;

    const LevelGraph& level_graph_;
    std::set<const Section*> sections_;
    std::map<const Item*, std::string> circuits_;  ///< The circuit of each gate that a switch refers to.
    std::map<std::string, std::vector<std::string>> circuits_by_kind_;
    std::map<const Item*, std::string>
        sources_;  ///< Each switch that a gate refers to has a circuit of its own.
    std::map<std::string, std::vector<Placed>> portals_, landings_;  ///< By link.
};

}  // namespace keymaze::editor
