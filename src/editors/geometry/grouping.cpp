#include "editors/geometry/grouping.hpp"

#include <numeric>

#include "base/strings.hpp"

namespace keymaze::editor {
namespace {

bool overlap(const Sections& some, const Sections& others) {
    return std::ranges::any_of(some, [&](const Section* one) {
        return std::ranges::any_of(others, [&](const Section* other) {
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

/// Splits a world into planes. If the world has stairs, each depth is a plane. If not, depths may only say
/// which level is drawn on top, so each depth joins the lowest plane that it does not overlap.
std::vector<Sections> planes_of(const Sections& world, bool has_stairs) {
    std::map<std::int64_t, Sections> by_depth;
    for (Section* section : world) by_depth[section->level.depth].push_back(section);
    std::vector<Sections> planes;
    for (const auto& [depth, sections] : by_depth) {
        auto plane = has_stairs ? planes.end() : planes.begin();
        while (plane != planes.end() && overlap(sections, *plane)) ++plane;
        if (plane == planes.end()) plane = planes.emplace(plane);
        plane->insert(plane->end(), sections.begin(), sections.end());
    }
    return planes;
}

/// The sections that an item refers to. A broken reference is ignored here, and reported when its maze is
/// built.
Sections ties_of(const LevelGraph& level_graph, Section& section, const Item& item) try {
    Sections tied;
    if (const auto to = level_graph.destination_of(section, item)) tied.push_back(to->section);
    if (const Rule* rule = item.match.rule; rule != nullptr && !rule->targets_from.empty()) {
        for (const std::string& id : item.subject.values(rule->targets_from))
            tied.push_back(level_graph.find(section, rule->targets_from, id).first);
    }
    std::erase(tied, nullptr);
    return tied;
} catch (const Error&) {
    return {};
}

}  // namespace

std::vector<Group> group_levels(LevelGraph& level_graph, const Drawing& drawing, const LegendData& legend) {
    std::vector<Sections> worlds(drawing.worlds.size());
    for (Section& section : level_graph.sections) {
        if (!drawing.is_whole || !is_skipped(section.level, legend))
            worlds[section.level.world].push_back(&section);
    }
    std::vector<Group> planes;
    std::vector<std::size_t> leaders;
    for (std::size_t world = 0; world < worlds.size(); ++world) {
        const bool has_stairs = std::ranges::any_of(
            worlds[world], [](const Section* section) { return section->holds(Role::portal); });
        std::vector<Sections> parts = planes_of(worlds[world], has_stairs);
        const bool is_stacked = parts.size() > 1 && legend.joins_levels != false;
        if (legend.joins_levels == false) {
            parts.clear();
            for (Section* section : worlds[world]) parts.push_back({section});
        }
        const std::string& name = drawing.worlds[world];
        for (const std::size_t first = planes.size(); Sections & sections : parts) {
            for (Section* section : sections) section->plane = planes.size();
            leaders.push_back(legend.joins_levels == true ? 0
                              : has_stairs && is_stacked  ? first
                                                          : planes.size());
            planes.push_back({is_stacked
                                  ? concat(name, name.empty() ? "" : " ", "depth ", sections[0]->level.depth)
                                  : name,
                              std::move(sections), is_stacked});
        }
    }
    const auto leader_of = [&](std::size_t plane) {
        while (leaders[plane] != plane) plane = leaders[plane] = leaders[leaders[plane]];
        return plane;
    };
    for (const Group& plane : std::span(planes).first(legend.joins_levels ? 0 : planes.size())) {
        for (Section* section : plane.sections) {
            section->for_each_item([&](const Item& item) {
                for (const Section* other : ties_of(level_graph, *section, item)) {
                    const auto [low, high] =
                        std::minmax({leader_of(section->plane), leader_of(other->plane)});
                    if (std::ranges::count(planes[other->plane].sections, other) > 0) leaders[high] = low;
                }
            });
        }
    }
    for (std::size_t plane = 0; plane < planes.size(); ++plane) {
        Group& group = planes[leader_of(plane)];
        if (&group == &planes[plane]) continue;
        group.name = drawing.worlds[group.sections[0]->level.world];
        group.is_storey = false;
        std::ranges::move(std::exchange(planes[plane].sections, {}), std::back_inserter(group.sections));
    }
    std::erase_if(planes, [](const Group& group) { return group.sections.empty(); });
    for (Group& group : planes)
        group.name = group.sections.size() == 1 ? group.sections[0]->level.name : group.name;
    return planes;
}

}  // namespace keymaze::editor
