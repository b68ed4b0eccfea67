#include "editors/geometry/grouping.hpp"

#include <numeric>

#include "base/strings.hpp"

namespace keymaze::editor {
namespace {

bool overlap(const Sites& some, const Sites& others) {
    return std::ranges::any_of(some, [&](const Site* one) {
        return std::ranges::any_of(others, [&](const Site* other) {
            const Point from = one->level.position - other->level.position,
                        to = from + one->level.size.value_or(Point{}),
                        size = other->level.size.value_or(Point{});
            return from.x < size.x && from.y < size.y && to.x > 0 && to.y > 0;
        });
    });
}

bool is_skipped(const Level& level, const LegendData& legend) {
    const std::array names{level.name, text_of(path_of(level.file).stem())};
    return any_matches(legend.skipped_levels,
                       std::span(names).first(level.is_tiled && !level.name.empty() ? 2 : 1));
}

/// With stairs each depth is a plane. Without, a depth may only say which level is drawn over which, so each
/// joins the lowest plane that has room for it.
std::vector<Sites> planes_of(const Sites& world, bool has_stairs) {
    std::map<std::int64_t, Sites> by_depth;
    for (Site* site : world) by_depth[site->level.depth].push_back(site);
    std::vector<Sites> planes;
    for (const auto& [depth, sites] : by_depth) {
        auto plane = has_stairs ? planes.end() : planes.begin();
        while (plane != planes.end() && overlap(sites, *plane)) ++plane;
        if (plane == planes.end()) plane = planes.emplace(plane);
        plane->insert(plane->end(), sites.begin(), sites.end());
    }
    return planes;
}

/// The sites that an item is tied to. A tie that is broken is reported when its maze is made.
Sites ties_of(const Atlas& atlas, Site& site, const Item& item) try {
    Sites tied;
    if (const auto to = atlas.destination_of(site, item)) tied.push_back(to->site);
    if (const Rule* rule = item.sense.rule; rule != nullptr && !rule->targets_from.empty()) {
        for (const std::string& id : item.subject.values(rule->targets_from))
            tied.push_back(atlas.find(site, rule->targets_from, id).first);
    }
    std::erase(tied, nullptr);
    return tied;
} catch (const Error&) {
    return {};
}

}  // namespace

std::vector<Group> group_levels(Atlas& atlas, const Drawing& drawing, const LegendData& legend) {
    std::vector<Sites> worlds(drawing.worlds.size());
    for (Site& site : atlas.sites) {
        if (!drawing.is_whole || !is_skipped(site.level, legend)) worlds[site.level.world].push_back(&site);
    }
    std::vector<Group> planes;
    std::vector<std::size_t> leaders;
    for (std::size_t world = 0; world < worlds.size(); ++world) {
        const bool has_stairs =
            std::ranges::any_of(worlds[world], [](const Site* site) { return site->holds(Role::portal); });
        std::vector<Sites> parts = planes_of(worlds[world], has_stairs);
        const bool is_stacked = parts.size() > 1 && legend.joins_levels != false;
        if (legend.joins_levels == false) {
            parts.clear();
            for (Site* site : worlds[world]) parts.push_back({site});
        }
        const std::string& name = drawing.worlds[world];
        for (const std::size_t first = planes.size(); Sites & sites : parts) {
            for (Site* site : sites) site->plane = planes.size();
            leaders.push_back(legend.joins_levels == true ? 0
                              : has_stairs && is_stacked  ? first
                                                          : planes.size());
            planes.push_back(
                {is_stacked ? concat(name, name.empty() ? "" : " ", "depth ", sites[0]->level.depth) : name,
                 std::move(sites), is_stacked});
        }
    }
    const auto leader_of = [&](std::size_t plane) {
        while (leaders[plane] != plane) plane = leaders[plane] = leaders[leaders[plane]];
        return plane;
    };
    for (const Group& plane : std::span(planes).first(legend.joins_levels ? 0 : planes.size())) {
        for (Site* site : plane.sites) {
            site->for_each_item([&](const Item& item) {
                for (const Site* other : ties_of(atlas, *site, item)) {
                    const auto [low, high] = std::minmax({leader_of(site->plane), leader_of(other->plane)});
                    if (std::ranges::count(planes[other->plane].sites, other) > 0) leaders[high] = low;
                }
            });
        }
    }
    for (std::size_t plane = 0; plane < planes.size(); ++plane) {
        Group& group = planes[leader_of(plane)];
        if (&group == &planes[plane]) continue;
        group.name = drawing.worlds[group.sites[0]->level.world];
        group.is_storey = false;
        std::ranges::move(std::exchange(planes[plane].sites, {}), std::back_inserter(group.sites));
    }
    std::erase_if(planes, [](const Group& group) { return group.sites.empty(); });
    for (Group& group : planes)
        group.name = group.sites.size() == 1 ? group.sites[0]->level.name : group.name;
    return planes;
}

}  // namespace keymaze::editor
