#include "editors/geometry/placement.hpp"

#include "base/strings.hpp"
#include "editors/geometry/footprints.hpp"
#include "editors/geometry/packing.hpp"
#include "editors/geometry/wiring.hpp"
#include "level/fields.hpp"

namespace keymaze::editor {
namespace {

/// Puts the things of each level into a maze, from the lowest layer up.
class Placer {
public:
    Placer(MazeBuilder& builder, const Wiring& wiring, bool spend_keys)
        : builder_(builder), wiring_(wiring), spend_keys_(spend_keys) {}

    void place(Section& section) {
        for (const auto& [role, cell] : section.markers) {
            if (!section.contains(cell))
                throw outside(section, concat("the ", name_of(role), " at ", section.describe(cell)));
            builder_.put(section.in_maze(cell), {role});
        }
        for (const SectionLayer& layer : section.layers) {
            place_tiles(section, layer);
            for (const Item& item : layer.objects) {
                if (!is_placed_here(item)) continue;
                const Block where = standpoint(section, *item.subject.object);
                put(section, item, meaning_of(section, item, where), item.blocks, where);
            }
        }
    }

private:
    static bool is_placed_here(const Item& item) {
        return item.match.matters() &&
               (!item.match.is(Role::wall) || item.match.meaning.ground.script.crates);
    }

    static Error outside(const Section& section, const std::string& subject) {
        return Error(concat(subject, " lies outside the ", section.level.name.empty() ? "map" : "level"));
    }

    /// The cells of each floor tile are collected, and given to the builder in one call.
    void place_tiles(Section& section, const SectionLayer& layer) {
        std::vector<std::optional<Meaning>> meanings(layer.tiles.size());
        std::vector<std::vector<Cell>> grounds(layer.tiles.size());
        std::vector<bool> is_wanted;
        is_wanted.reserve(layer.tiles.size());
        for (const Item& tile : layer.tiles) is_wanted.push_back(is_placed_here(tile));
        for (const Run& run : layer.layer.runs) {
            const Item& tile = layer.tiles[run.tile];
            for (std::int64_t nth = 0; nth < run.length && is_wanted[run.tile]; ++nth) {
                const Block cells = footprint(section, tile, run, nth);
                std::optional<Meaning>& meaning = meanings[run.tile];
                if (!meaning) meaning = meaning_of(section, tile, cells);
                if (meaning->role != Role::floor || tile.match.is(Role::gate)) {
                    put(section, tile, *meaning, {&cells, 1}, cells);
                } else {
                    section.for_each_cell(cells, [&](const Block& cell) {
                        grounds[run.tile].push_back(section.in_maze(cell));
                    });
                }
            }
        }
        for (std::size_t tile = 0; tile < grounds.size(); ++tile) {
            if (!grounds[tile].empty()) builder_.put(grounds[tile], *meanings[tile]);
        }
    }

    /// Kinds that differ only in letter case are one kind, which keeps the first spelling that is met.
    Meaning meaning_of(Section& section, const Item& item, const Block& where) try {
        Meaning meaning = wiring_.wired(section, item, where);
        doubt_link_spelling(section, item, where);
        if (!meaning.kind) return meaning;
        const auto& [spelling, is_from_a_rule] =
            spellings_.try_emplace(lower_case(*meaning.kind), *meaning.kind, is_stated(item)).first->second;
        if (spelling != *meaning.kind && !is_from_a_rule && !is_stated(item))
            section.doubt(
                item, where,
                concat("is of the kind ", json_string(*meaning.kind), ", which is read as the same as ",
                       json_string(spelling), "; spell them alike, or give each a rule with its own 'kind'"));
        meaning.kind = spelling;
        meaning.spent |= spend_keys_;
        return meaning;
    } catch (const Error& error) {
        const Subject& subject = item.subject;
        throw Error(
            {section.level.file, subject.object != nullptr ? subject.object->line : subject.layer.line},
            concat(section.describe(item, where), ": ", error.cause()));
    }

    /// Raises a doubt if a kind of switch, or a portal's link, is spelt in two ways that differ only in
    /// letter case.
    void doubt_link_spelling(Section& section, const Item& item, const Block& where) {
        const Meaning& meaning = item.match.meaning;
        if (meaning.behaviour.link.empty()) return;
        for (const std::string& property : item.match.rule->sources()) {
            for (const std::string& value : item.subject.values(property)) {
                if (lower_case(value) != meaning.behaviour.link) continue;
                const std::string& first =
                    link_spellings_.try_emplace({has_link(meaning.role), meaning.behaviour.link}, value)
                        .first->second;
                if (first != value)
                    section.doubt(
                        item, where,
                        concat("is wired by ", json_string(value), ", which is read as the same as ",
                               json_string(first), "; spell them alike, or further apart"));
            }
        }
    }

    static bool is_stated(const Item& item) {
        return item.match.rule != nullptr && !item.match.rule->kind_from;
    }

    void put(const Section& section, const Item& item, const Meaning& meaning, std::span<const Block> blocks,
             const Block& where) {
        cells_.clear();
        for (const Block& block : blocks)
            section.for_each_cell(block, [&](const Block& cell) { cells_.push_back(section.in_maze(cell)); });
        // A door, a gate or floor outside the level affects nothing. Dropping any other thing could change
        // the goal.
        const bool may_be_dropped =
            meaning.role == Role::door || meaning.role == Role::gate || meaning.role <= Role::floor;
        if (cells_.empty() && !may_be_dropped) throw outside(section, section.describe(item, where));
        // A gate that counts its switches has become floor with a condition, but it still replaces a wall.
        for (const Cell cell : std::span(cells_).first(item.match.is(Role::gate) ? cells_.size() : 0))
            builder_.floor(cell);
        if (!cells_.empty())
            builder_.put(cells_, meaning,
                         item.subject.object != nullptr ? std::string_view(item.subject.object->label) : "");
    }

    MazeBuilder& builder_;
    const Wiring& wiring_;
    bool spend_keys_;
    std::map<std::string, std::pair<std::string, bool>> spellings_;
    std::map<std::pair<bool, std::string>, std::string> link_spellings_;
    std::vector<Cell> cells_;
};

void raise_walls(MazeBuilder& builder, const Packing& packing, const Sections& sections) {
    if (sections.size() > 1) {
        for (std::int32_t y = 0; y < packing.height; ++y) {
            for (std::int32_t x = 0; x < packing.width; ++x) builder.wall({x, y});
        }
        for (const Section* section : sections)
            section->for_each_cell(section->cells,
                                   [&](const Block& cell) { builder.floor(section->in_maze(cell)); });
    }
    for (const Section* section : sections) {
        const BitGrid& walls = section->walls;
        for (int y = 0; y < walls.height(); ++y) {
            for (int x = 0; x < walls.width(); x += 64)
                for_each_bit(walls.bits_at(walls.index({x, y})) & low_bits(walls.width() - x), [&](int bit) {
                    builder.wall({section->corner.x + x + bit, section->corner.y + y});
                });
        }
    }
}

void raise_fences(MazeData& maze, const Section& section) {
    for (const Edge edge : section.fences) {
        const Cell first = section.in_maze(edge.first()), second = section.in_maze(edge.second());
        if (!maze.open.test(first) || !maze.open.test(second)) continue;
        maze.treads.resize(maze.open.end());
        const Direction way = edge.is_downward ? down : right;
        Tread &before = maze.treads[maze.open.index(first)], &after = maze.treads[maze.open.index(second)];
        before = before.fenced(way);
        after = after.fenced(opposite(way));
    }
}

void note_sources(MazeData& maze, const Section& section) {
    maze.area_sources.push_back({section.level.file, section.level.line});
    section.for_each_item([&](const Item& item) {
        if (item.match.meaning.role == Role::wall || item.match.meaning.role == Role::floor) return;
        if (const Object* object = item.subject.object; object != nullptr && !object->alias.empty())
            maze.aliases[object->label] = object->alias;
        for (const Block& block : item.blocks) {
            if (section.contains(block))
                maze.lines.emplace_back(section.in_maze(block & section.cells), item.subject.object->line);
        }
    });
}

}  // namespace

MazeData place_levels(const Group& group, const LevelGraph& level_graph, const LegendData& legend,
                      const ReadOptions& options) {
    const Sections& sections = group.sections;
    choose_grids(sections, legend);
    for (Section* section : sections) trace_footprints(*section, legend);
    // A stitch is a portal beside the edge of a level, which stands for one straight step onto plain floor.
    // No crate could take it.
    Settings settings = legend.text.settings;
    settings.count = options.count.value_or(settings.count);
    const bool may_stitch =
        Tread::Patch(settings.ground).bits == 0 && is_idle(settings.ground.script) && settings.moves == 4 &&
        std::ranges::none_of(sections, [](const Section* section) { return section->holds(Role::crate); });
    const Packing packing = pack_levels(sections, may_stitch);

    MazeBuilder builder(packing.width, packing.height);
    builder.name(group.name).settings(settings);
    if (const auto goal = options.goal ? options.goal : legend.goal) builder.goal(*goal);
    for (const Section* section : sections)
        builder.area(section->corner, section->walls.width(), section->walls.height(),
                     {section->cells.left, section->cells.top, section->level.name});
    raise_walls(builder, packing, sections);
    const Wiring wiring(level_graph, sections);
    Placer placer(builder, wiring, options.spend_keys);
    for (Section* section : sections) placer.place(*section);
    for (const auto& [portal, to] : packing.stitches)
        builder.put(portal, {.role = Role::portal, .behaviour = {.link = {made_up}, .to = to}});

    const Maze built = builder.build();
    builder = MazeBuilder(1, 1);
    MazeData maze = built.data();
    for (const Section* section : sections) {
        raise_fences(maze, *section);
        note_sources(maze, *section);
    }
    maze.settle_ground();
    return maze;
}

}  // namespace keymaze::editor
