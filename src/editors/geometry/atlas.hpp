#pragma once

#include "editors/geometry/site.hpp"
#include "editors/tiled/tiled.hpp"

namespace keymaze::editor {

/// Where a portal's properties say that it leads.
struct Destination {
    Site* site = nullptr;  ///< Null if that is in a level that was not read.
    const Item* item = nullptr;
    std::optional<Point> pixel{};
    std::optional<Block> cell{};
};

/// The levels of a file and the maps that its portals lead to, with the sense of each thing, and who refers
/// to whom.
class Atlas {
public:
    /// Throws `Error` for a map that cannot be read.
    Atlas(Drawing& drawing, const std::string& first_file, const LegendData& legend, TiledFiles& files);

    /// The object of that id, with its site. Both are null if it may be in a level that was not read. Throws
    /// `Error` if there is none.
    std::pair<Site*, const Item*> find(const Site& from, const std::string& property,
                                       const std::string& id) const;
    /// Nothing if its rule wires it by no property. Throws `Error`.
    std::optional<Destination> destination_of(Site& site, const Item& portal) const;

    std::deque<Site> sites;

private:
    void note_references(const Level& level);
    void read(Site& site);
    Subject subject_of(const Level& level, const Layer& layer, const Object& object) const;
    void follow_portals(const Level& level, TiledFiles& files);
    void add_site(const Level& level);
    Sites levels_named(const Subject& portal, const std::string& property, const std::string& name) const;

    Drawing& drawing_;
    const LegendData& legend_;
    std::map<std::string, std::vector<std::string>> referrers_;  ///< Their classes.
    std::map<std::string, std::pair<Site*, const Item*>> objects_;
    std::multimap<std::string, Site*> by_name_;
    std::map<std::string, Site*> by_path_;
};

}  // namespace keymaze::editor
