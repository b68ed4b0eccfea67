#pragma once

#include "editors/geometry/section.hpp"
#include "editors/tiled/tiled.hpp"

namespace keymaze::editor {

/// Where a portal leads, according to its properties.
struct Destination {
    Section* section = nullptr;  ///< Null if the destination is in a level that was not read.
    const Item* item = nullptr;
    std::optional<Point> pixel{};
    std::optional<Block> cell{};
};

/// The levels of a file, together with the maps that their portals lead to. It holds what each thing was
/// matched as, and resolves references between objects.
class LevelGraph {
public:
    /// Throws `Error` for a map that cannot be read.
    LevelGraph(Drawing& drawing, const std::string& first_file, const LegendData& legend, TiledFiles& files);

    /// Finds the object with an id, and its section. Both are null if the object may be in a level that was
    /// not read. Throws `Error` if there is no such object.
    std::pair<Section*, const Item*> find(const Section& from, const std::string& property,
                                          const std::string& id) const;
    /// Returns nothing if the portal's rule names no property for its destination. Throws `Error`.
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
    /// For each object, the classes of the objects that refer to it.
    std::map<std::string, std::vector<std::string>> referrers_;
    std::map<std::string, std::pair<Section*, const Item*>> objects_;
    std::multimap<std::string, Section*> by_name_;
    std::map<std::string, Section*> by_path_;
};

}  // namespace keymaze::editor
