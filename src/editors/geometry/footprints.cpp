#include "editors/geometry/footprints.hpp"

#include <cmath>
#include <iterator>

#include "base/strings.hpp"
#include "level/fields.hpp"
#include "level/maze_data.hpp"

namespace keymaze::editor {
namespace {

/// Each cell of a thing costs memory, and one object in a small file can cover any number of cells.
constexpr std::int64_t max_feature_cells = std::int64_t{1} << 24;

constexpr bool takes_one_cell(Role role) {
    return role == Role::start || role == Role::key || role == Role::crate;
}
std::optional<Cover> cover_of(const Item& item) {
    return item.match.rule != nullptr ? item.match.rule->covers : std::nullopt;
}

/// The layer with the finest grid among the layers that hold walls. A tie goes to a tile layer.
const Layer* wall_layer(const Section& section) {
    const auto rank = [](const Layer* layer) { return std::pair(layer->grid.x, layer->runs.empty()); };
    const auto is_wall = [](const Item& item) { return item.match.is(Role::wall); };
    const Layer* finest = nullptr;
    for (const auto& [layer, tiles, objects] : section.layers) {
        const bool holds_walls = std::ranges::any_of(tiles, is_wall) || std::ranges::any_of(objects, is_wall);
        if (holds_walls && (finest == nullptr || rank(&layer) < rank(finest))) finest = &layer;
    }
    return finest;
}

/// The bounds of an infinite map are the bounds of what is drawn on it, not of the chunks that it was saved
/// in.
Block drawn_cells(const Section& section) {
    Block cells;
    for (const Marker& marker : section.markers) cells = cells | marker.cell;
    for (const auto& [layer, tiles, objects] : section.layers) {
        for (const Run& run : layer.runs)
            cells = cells | footprint(section, tiles[run.tile], run, 0) |
                    footprint(section, tiles[run.tile], run, run.length - 1);
        for (const Item& item : objects) {
            if (item.match.matters()) cells = cells | section.raster.bounds(item.subject.object->shape);
        }
    }
    return cells;
}

/// If the wall layer is offset by a part of a cell, the grid moves with it. The strip that the layer then
/// leaves uncovered is not a part of the maze.
void choose_grid(Section& section, Point cell_size) {
    const Layer* walls = wall_layer(section);
    const bool are_tiles = walls != nullptr && !walls->runs.empty();
    const Point origin =
        are_tiles ? Point{std::fmod(walls->offset.x, cell_size.x), std::fmod(walls->offset.y, cell_size.y)}
                  : Point{};
    section.raster = Raster(cell_size, origin);
    if (!section.level.size) {
        section.cells = drawn_cells(section);
    } else if (are_tiles && walls->size && (origin.x != 0 || origin.y != 0)) {
        section.cells = section.raster.cover(walls->offset, *walls->size);
    } else {
        const Point size = *section.level.size / cell_size;
        section.cells = {0, 0, std::llround(std::ceil(size.x)), std::llround(std::ceil(size.y))};
    }
}

std::int64_t area_of(const Block& block) { return block.empty() ? 0 : block.width() * block.height(); }

std::int64_t count_feature_cells(const Section& section) {
    std::int64_t count = std::ssize(section.markers);
    for (const auto& [layer, tiles, objects] : section.layers) {
        for (const Run& run : layer.runs) {
            if (tiles[run.tile].match.is_thing())
                count += std::max<std::int64_t>(
                    run.length,
                    area_of(footprint(section, tiles[run.tile], run, 0) & section.cells) * run.length);
        }
        for (const Item& item : objects) {
            if (item.match.is_thing())
                count += takes_one_cell(item.match.meaning.role)
                             ? 1
                             : area_of(section.raster.bounds(item.subject.object->shape) & section.cells);
        }
    }
    return count;
}

class Tracer {
public:
    explicit Tracer(Section& section)
        : section_(section),
          drawn_(static_cast<int>(section.cells.width()), static_cast<int>(section.cells.height())) {
        section.walls = section.occupied = drawn_;
    }

    void trace(bool empty_is_wall) {
        for (const Marker& marker : section_.markers) mark({marker.role}, marker.cell);
        for (auto& [layer, tiles, objects] : section_.layers) {
            for (const Run& run : layer.runs) trace_run(tiles[run.tile], run);
            for (Item& item : objects) trace_object(item);
        }
        for (int y = 0; y < drawn_.height() && empty_is_wall; ++y) {
            for (int x = 0; x < drawn_.width(); x += 64) {
                const BitGrid::Index at = drawn_.index({x, y});
                section_.walls.merge_at(at, ~drawn_.bits_at(at) & low_bits(drawn_.width() - x));
            }
        }
        for (const Cut& wall : thin_walls_) {
            if (stands(wall)) section_.fences.push_back(wall.edge);
        }
        for (auto& [item, edges] : cutting_) close_the_way(*item, edges);
        for (const auto& [item, picture] : tall_) doubt_height(*item, picture);
    }

private:
    bool is_passable(const Block& cell) const {
        return section_.is_open(cell) ||
               (section_.contains(cell) && section_.occupied.test(section_.local(cell)));
    }

    /// Whether a thin wall blocks anything. It does only between two cells that can be entered, and not where
    /// a thin door is drawn into it.
    bool stands(const Cut& wall) const {
        const auto is_wall = [&](const Block& cell) { return section_.contains(cell) && !is_passable(cell); };
        const auto [first, end] = thin_openings_.equal_range(wall.edge);
        return !is_wall(wall.edge.first()) && !is_wall(wall.edge.second()) &&
               std::none_of(first, end, [&](const auto& opening) { return opening.second.touches(wall); });
    }

    void fill(BitGrid& grid, const Block& block) const {
        const Block inside = block & section_.cells;
        for (std::int64_t y = inside.top; y < inside.bottom; ++y) {
            for (std::int64_t x = inside.left; x < inside.right; x += 64)
                grid.merge_at(grid.index(section_.local(Block::cell(x, y))), low_bits(inside.right - x));
        }
    }

    void mark(const Meaning& meaning, const Block& block) {
        fill(meaning.role == Role::wall ? section_.walls : drawn_, block);
        if (meaning.role > Role::floor || is_given(meaning.ground)) fill(section_.occupied, block);
    }

    void trace_run(const Item& tile, const Run& run) {
        if (!tile.match.is_placed()) return;
        const bool is_one_by_one = takes_one_cell(tile.match.meaning.role);
        for (std::int64_t nth = 0; nth < (is_one_by_one ? run.length : 1); ++nth)
            mark(tile.match.meaning, footprint(section_, tile, run, nth, is_one_by_one ? 1 : run.length));
        const Point picture = tile.subject.thing.picture, grid = tile.subject.layer.grid;
        if (is_one_by_one || (picture.x < 1.5 * grid.x && picture.y < 1.5 * grid.y) || cover_of(tile) ||
            !tile.match.matters())
            return;
        const Point corner =
            tile.subject.layer.offset + grid * Point{1.0 * run.x, run.y + 1.0} - Point{0, picture.y};
        tall_.emplace_back(&tile,
                           section_.raster.cover(corner, picture + Point{grid.x * (run.length - 1), 0}));
    }

    std::vector<Shape> shapes_of(const Item& item) {
        const Object& object = *item.subject.object;
        if (cover_of(item) == Cover::picture) return {object.shape};
        if (item.match.is(Role::wall) && !object.collision_shapes.empty()) return object.collision_shapes;
        const Point size = object.shape.size(), cell = section_.raster.cell_size();
        const bool is_tall =
            object.anchoring == Object::Anchoring::upright && size.y > size.x && size.y > cell.y;
        if (!is_tall && cover_of(item) != Cover::foot) return {object.shape};
        if (!cover_of(item) && item.match.matters())
            tall_.emplace_back(&item, section_.raster.bounds(object.shape));
        const double depth = std::min(size.y, cell.y);
        return {Shape::box(object.shape.least() + Point{0, size.y - depth}, {size.x, depth})};
    }

    void trace_object(Item& item) {
        if (!item.match.is_placed()) return;
        const Object& object = *item.subject.object;
        const Role role = item.match.meaning.role;
        std::vector<Edge> edges;
        for (const Shape& shape : takes_one_cell(role) ? std::vector<Shape>() : shapes_of(item)) {
            const std::vector<Block> blocks = section_.raster.cover(shape, section_.cells);
            const std::vector<Edge> cuts =
                item.match.matters() ? section_.raster.cuts(shape, section_.cells) : std::vector<Edge>();
            item.blocks.insert(item.blocks.end(), blocks.begin(), blocks.end());
            edges.insert(edges.end(), cuts.begin(), cuts.end());
            if (role == Role::wall)
                std::ranges::copy(section_.raster.thin_cuts(shape, section_.cells),
                                  std::back_inserter(thin_walls_));
            if (replaces_wall(role)) {
                for (const Cut& cut : section_.raster.thin_cuts(shape, section_.cells))
                    thin_openings_.emplace(cut.edge, cut);
            }
            const bool is_a_line_of_wall = role == Role::wall && shape.points.size() > 1 && !shape.closed;
            if (blocks.empty() && cuts.empty() && !is_a_line_of_wall)
                item.blocks.push_back(section_.raster.centre(shape));
        }
        if (takes_one_cell(role)) item.blocks.push_back(standpoint(section_, object));
        for (const Block& block : item.blocks) mark(item.match.meaning, block);

        if (role != Role::wall && !edges.empty()) cutting_.emplace_back(&item, std::move(edges));
        if (const Point size = object.shape.size(); role == Role::wall && size.x == 0 && size.y == 0)
            section_.doubt(item, section_.raster.centre(object.shape),
                           "has no size, and is read as a whole cell; size it, or delete it");
    }

    /// Gives cells to a thin thing, such as a door, that lies across `edges` between cell centres. The thing
    /// must occupy whole cells, so it takes the side on which it does the least harm.
    void close_the_way(Item& item, std::vector<Edge>& edges) {
        std::set<std::pair<std::int64_t, std::int64_t>> own;
        for (const Block& block : item.blocks)
            section_.for_each_cell(block, [&](const Block& cell) { own.emplace(cell.left, cell.top); });
        const auto is_free = [&](const Block& cell) {
            return is_passable(cell) && !own.contains({cell.left, cell.top});
        };
        std::erase_if(edges, [&](Edge edge) { return !is_free(edge.first()) || !is_free(edge.second()); });
        const Block centre = section_.raster.centre(item.subject.object->shape);
        if (edges.empty() && own.empty()) item.blocks.push_back(centre);

        // Harm is compared in this order: the other things that would be covered, the other ways that would
        // be blocked, and whether the thing would miss its own centre.
        const auto harm_on = [&](Block (Edge::*side)() const) {
            auto taken = own;
            for (const Edge edge : edges) taken.emplace((edge.*side)().left, (edge.*side)().top);
            std::array<int, 3> harm{0, 0, !taken.contains({centre.left, centre.top})};
            for (const Edge edge : edges) {
                const Block cell = (edge.*side)();
                harm[0] += section_.occupied.test(section_.local(cell));
                for (const int step : {-1, 1}) {
                    const Block beside =
                        Block::cell(cell.left + step * edge.is_downward, cell.top + step * !edge.is_downward);
                    harm[1] += is_passable(beside) && !taken.contains({beside.left, beside.top});
                }
            }
            return harm;
        };
        const auto side = harm_on(&Edge::first) < harm_on(&Edge::second) ? &Edge::first : &Edge::second;
        if (harm_on(side)[1] > 0 && item.match.meaning.role != Role::floor)
            section_.doubt(
                item, centre,
                "lies between cells, so it takes those on one side and may bar other ways; fit it to "
                "the grid, or set a smaller cell_size");
        for (const Edge edge : edges) item.blocks.push_back((edge.*side)());
        for (const Block& block : item.blocks) mark(item.match.meaning, block);
    }

    void doubt_height(const Item& item, const Block& picture) {
        std::optional<Block> bare;
        section_.for_each_cell(picture, [&](const Block& cell) {
            if (section_.is_open(cell) && !section_.occupied.test(section_.local(cell))) bare = cell;
        });
        if (bare)
            section_.doubt(
                item, Block::cell(picture.left, picture.bottom - 1),
                R"(is read as standing on its foot alone, though its picture lies over more floor; give its rule covers = "foot" or covers = "picture")");
    }

    Section& section_;
    BitGrid drawn_;  ///< The cells that a rule made into floor, or into anything else except wall.
    std::vector<Cut> thin_walls_;
    std::multimap<Edge, Cut> thin_openings_;
    std::vector<std::pair<Item*, std::vector<Edge>>> cutting_;
    std::vector<std::pair<const Item*, Block>> tall_;
};

}  // namespace

Block footprint(const Section& section, const Item& tile, const Run& run, std::int64_t nth,
                std::int64_t count) {
    const Layer& layer = tile.subject.layer;
    const Point corner =
        layer.offset + layer.grid * Point{static_cast<double>(run.x + nth), static_cast<double>(run.y)};
    if (tile.match.is_placed() && takes_one_cell(tile.match.meaning.role))
        return section.raster.cell_at(corner + layer.grid * Point{0.5, 0.5});
    const Point size = cover_of(tile) == Cover::picture && tile.subject.thing.picture.x > 0
                           ? tile.subject.thing.picture
                           : layer.grid;
    const auto of_tile = [&](std::int64_t more) {
        return section.raster.cover(
            corner + Point{layer.grid.x * static_cast<double>(more), layer.grid.y - size.y}, size);
    };
    return count == 1 ? of_tile(0) : of_tile(0) | of_tile(count - 1);
}

Point foot_of(const Section& section, const Object& object) {
    const Point size = object.shape.size(), cell = section.raster.cell_size();
    const bool stands = object.anchoring == Object::Anchoring::upright ||
                        (object.anchoring == Object::Anchoring::flat && size.y > size.x);
    return object.shape.least() +
           Point{size.x / 2, stands ? std::max(size.y - cell.y / 2, size.y / 2) : size.y / 2};
}

Block standpoint(const Section& section, const Object& object) {
    return section.raster.cell_at(foot_of(section, object));
}

void choose_grids(const Sections& sections, const LegendData& legend) {
    std::map<std::size_t, Point> finest;  // The cell size of each plane.
    for (const Section* section : sections) {
        const Layer* walls = wall_layer(*section);
        if (walls != nullptr &&
            (!finest.contains(section->plane) || walls->grid.x < finest[section->plane].x))
            finest[section->plane] = walls->grid;
    }
    std::int64_t cells = 0, feature_cells = 0;
    for (Section* section : sections) {
        const Point size = finest.try_emplace(section->plane, section->level.default_grid).first->second;
        choose_grid(*section, legend.cell_size ? Point{*legend.cell_size, *legend.cell_size} : size);
        if (section->cells.empty() && sections.size() > 1) section->cells = Block::cell(0, 0);
        require_size(section->cells.width(), section->cells.height());
        cells += area_of(section->cells);
        if (cells > max_cells) throw Error("the levels are past the limit of 2^30 cells");
        feature_cells += count_feature_cells(*section);
        if (feature_cells > max_feature_cells)
            throw Error("the doors, exits and keys are past the limit of 2^24 cells");
    }
}

void trace_footprints(Section& section, const LegendData& legend) {
    Tracer(section).trace(legend.empty_is_wall == true);
}

}  // namespace keymaze::editor
