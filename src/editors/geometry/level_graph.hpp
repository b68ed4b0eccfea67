#pragma once

#include "editors/geometry/section.hpp"
#include "editors/tiled/tiled.hpp"

namespace keymaze::editor {

/// Where a portal's properties say that it leads.
struct Destination {
    Section* section = nullptr;  ///< Null if that is in a level that was not read.
    const Item* item = nullptr;
    std::optional<Point> pixel{};
    std::optional<Block> cell{};
};

/// The levels of a file and the maps that its portals lead to, with the sense of each thing, and who refers
/// to whom.
class LevelGraph {
public:
    /// Throws `Error` for a map that cannot be read.
    LevelGraph(Drawing& drawing, const std::string& first_file, const LegendData& legend, TiledFiles& files);

    /// The object of that id, with its site. Both are null if it may be in a level that was not read. Throws
    /// `Error` if there is none.
    std::pair<Section*, const Item*> find(const Section& from, const std::string& property,
                                          const std::string& id) const;
    /// Nothing if its rule wires it by no property. Throws `Error`.
    std::optional<Destination> destination_of(Section& section, const Item& portal) const;

    std::deque<Section> sections;

private:
    void note_references(const Level& level);
    void read(Section& section);
    Subject subject_of(const Level& level, const Layer& layer, const Object& object) const;
    void follow_portals(const Level& level, TiledFiles& files);
    void add_section(const Level& level);
    Sections levels_named(const Subject& portal, const std::string& property, const std::string& name) const;

    Drawing& drawing_;
    const LegendData& legend_;
    std::map<std::string, std::vector<std::string>> referrers_;  ///< Their classes.
    std::map<std::string, std::pair<Section*, const Item*>> objects_;
    std::multimap<std::string, Section*> by_name_;
    std::map<std::string, Section*> by_path_;
};

}  // namespace keymaze::editor
