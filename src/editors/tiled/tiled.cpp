#include "editors/tiled/tiled.hpp"
#include "base/strings.hpp"
#include "editors/documents/tile_data.hpp"
#include "editors/tiled/tiled_objects.hpp"
#include "level/maze_data.hpp"

namespace keymaze::editor {
namespace {

void require_size_at(const Node& node, std::int64_t width, std::int64_t height) {
    try {
        require_size(width, height);
    } catch (const Error& error) {
        throw node.error(error.cause());
    }
}

class MapReader {
public:
    MapReader(const Node& map, TiledFiles& files)
        : map_(map), files_(files), tilesets_(map, files_), objects_(tilesets_, files_) {}

    Level read() && {
        const Point grid{static_cast<double>(map_.at("tilewidth").integer(1)),
                         static_cast<double>(map_.at("tileheight").integer(1))};
        if (!map_.flag("infinite")) {
            require_size_at(map_, map_.at("width").integer(), map_.at("height").integer());
            level_.size = grid * Point{map_.at("width").number(), map_.at("height").number()};
        }
        level_.default_grid = grid;
        level_.file = map_.document->file();
        level_.line = map_.line();
        level_.is_tiled = true;
        level_.self.inherit(files_.types.properties_in(map_.items("properties")));
        read_group(map_, {.grid = grid});
        return std::move(level_);
    }

private:
    /// `around` is an empty layer that carries what the group's layers inherit: names, properties and offset.
    void read_group(const Node& group, const Layer& around) {
        // JSON gives a layer's type in a field, and XML gives it as the element's name.
        const bool is_json = group.find("layers") != nullptr;
        for (const Node& node : is_json ? group.items("layers") : std::span(group.children)) {
            const std::string_view type = is_json ? node.string("type") : node.name;
            const bool holds_tiles = type == "layer" || type == "tilelayer";
            if (!holds_tiles && type != "objectgroup" && type != "group") continue;

            Layer layer = around;
            layer.line = node.line();
            // In order of priority, a layer has its own properties, the defaults of its class, and the
            // properties of its groups.
            Thing own;
            own.inherit(files_.types.properties_in(node.items("properties")));
            if (!node.string("class").empty())
                layer.self.classes = own.classes = {layer.names.emplace_back(node.string("class"))};
            files_.types.add_defaults(own, Usage::layer);
            layer.self.properties.insert(layer.self.properties.begin(), own.properties.begin(),
                                         own.properties.end());
            layer.names.emplace_back(node.string("name"));
            layer.offset = around.offset + Point{node.number("offsetx", 0), node.number("offsety", 0)};
            if (type == "group") {
                read_group(node, layer);
                continue;
            }
            if (holds_tiles) read_tiles(node, layer);
            for (const Node* object : node.each("objects", "object")) {
                if (std::optional<Object> read = objects_.read(*object, layer))
                    layer.objects.push_back(std::move(*read));
            }
            level_.layers.push_back(std::move(layer));
        }
    }

    void read_tiles(const Node& node, Layer& layer) {
        TilePainter painter(layer, [&](std::uint32_t number) {
            const Tile tile = tilesets_.tile(without_flips(number), node);
            Thing thing = tile.thing;
            thing.flip = flip_of(number);
            if (tile.is_drawn_at_grid_size) thing.picture = layer.grid;
            files_.types.add_defaults(thing, Usage::tile);
            return thing;
        });
        layer.size = level_.size;
        // XML keeps the encoding and the chunks in <data>; JSON keeps them in the layer.
        const Node& format = node.name == "layer" ? node.at("data") : node;
        const std::vector<const Node*> chunks = format.each("chunks", "chunk");
        for (const Node* chunk : chunks) {
            read_part(*chunk, chunk->name == "chunk" ? *chunk : chunk->at("data"), format, painter);
        }
        if (!chunks.empty()) return;
        const Node* data = node.find("data");
        const bool is_blank = data == nullptr || (data->packed.empty() && data->text.empty());
        if (level_.size || !is_blank) read_part(node, node.at("data"), format, painter);
    }

    /// `part` is a chunk, or a whole layer.
    void read_part(const Node& part, const Node& data, const Node& format, TilePainter& painter) {
        const auto coordinate = [&](std::string_view field) {
            const Node* found = part.find(field);
            return found == nullptr ? 0 : found->integer();
        };
        const std::int64_t left = coordinate("x");
        const std::int64_t top = coordinate("y");
        const Block block{left, top, left + part.at("width").integer(1), top + part.at("height").integer(1)};
        extent_ = extent_ | block;
        require_size_at(part, extent_.width(), extent_.height());
        if (std::max(block.right, block.bottom) > INT32_MAX)
            throw part.error("these tiles lie too far from (0, 0)");
        read_tile_data(data, format, block.width(), block.height(),
                       [&](std::int32_t x, std::int32_t y, std::uint32_t number) {
                           if (without_flips(number) != 0) painter.paint(left + x, top + y, number);
                       });
    }

    const Node& map_;
    TiledFiles& files_;
    Tilesets tilesets_;
    ObjectReader objects_;
    Level level_;
    Block extent_;  // The bounds of the tile data that has been read so far.
};

}  // namespace

bool is_tiled_map(const Node& root) {
    return root.name == "map" || (root.name.empty() && root.find("layers") != nullptr);
}

Level read_tiled_map(const Node& map, TiledFiles& files) {
    if (const Node& orientation = map.at("orientation"); orientation.text != "orthogonal") {
        throw orientation.error(
            concat("the map is ", orientation.text, ", and only orthogonal maps can be read"));
    }
    return MapReader(map, files).read();
}

Level read_tiled_map(const std::filesystem::path& path, const Location& user, const std::string& name,
                     TiledFiles& files) {
    const Document document(path, user, "map", name);
    if (!is_tiled_map(document.root())) throw Error(user, concat('\'', name, "' is not a map"));
    Level level = read_tiled_map(document.root(), files);
    level.name = text_of(path.stem());
    return level;
}

void name_apart(std::deque<Level>& levels, const std::string& first_file) {
    const std::filesystem::path folder = path_of(first_file).parent_path().lexically_normal();
    const auto rename_the_alike = [&](const auto& longer_name) {
        std::map<std::string, int> uses;
        for (const Level& level : levels) ++uses[lower_case(level.name)];
        for (std::size_t i = 0; i < levels.size(); ++i) {
            if (uses[lower_case(levels[i].name)] > 1) levels[i].name = longer_name(levels[i], i + 1);
        }
    };
    const auto path_of_map = [&](const Level& level) {
        return path_of(level.file).lexically_normal().lexically_proximate(folder);
    };
    rename_the_alike(
        [&](const Level& level, std::size_t) { return text_of(path_of_map(level).replace_extension()); });
    rename_the_alike([&](const Level& level, std::size_t) { return text_of(path_of_map(level)); });
    rename_the_alike(
        [](const Level& level, std::size_t number) { return concat(level.name, " (", number, ')'); });
}

}  // namespace keymaze::editor
