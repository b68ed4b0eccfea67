#include <regex>
#include <set>

#include "base/strings.hpp"
#include "editors/tiled/file_pattern.hpp"
#include "editors/tiled/tiled.hpp"

namespace keymaze::editor {
namespace {

struct Entry {
    std::string file;
    Point position;
    const Node* node;
};

/// Whether a file that matches a world's pattern is a map. A pattern often matches other files too, such as
/// `a.tmx.meta`, and Tiled skips those. A `.tmx` or `.tmj` file is never skipped, even if it is damaged,
/// since that would silently leave a hole in the world.
bool is_a_map(const std::filesystem::path& file, const Location& user) {
    const std::string ending = lower_case(text_of(file.extension()));
    if (ending != ".json" && ending != ".xml") return ending == ".tmx" || ending == ".tmj";
    return is_tiled_map(Document(file, user, "map", text_of(file.filename())).root());
}

std::regex expression_of(const Node& regexp) try {
    return compile_file_pattern(regexp.text);
} catch (const Error& error) {
    throw regexp.error("cannot use this pattern: " + error.cause());
}

/// Adds the maps that match a pattern. The two numbers in a file's name give the map's position.
void add_matches(const Node& pattern, std::vector<Entry>& entries) try {
    const std::regex expression = expression_of(pattern.at("regexp"));
    const Point step{pattern.number("multiplierX", 1), pattern.number("multiplierY", 1)},
        offset{pattern.number("offsetX", 0), pattern.number("offsetY", 0)};
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(path_from(pattern.document->file(), "."))) {
        if (entry.is_regular_file()) names.insert(text_of(entry.path().filename()));
    }
    for (const std::string& name : names) {
        if (std::smatch found;
            std::regex_search(name, found, expression) &&
            is_a_map(path_from(pattern.document->file(), name), pattern.document->locate(pattern.offset)))
            entries.push_back({name,
                               offset + step * Point{parse_number(found.str(1)).value_or(0),
                                                     parse_number(found.str(2)).value_or(0)},
                               &pattern});
    }
} catch (const Error&) {
    throw;
} catch (const std::runtime_error& failure) {
    throw pattern.error(concat("cannot use this pattern: ", failure.what()));
}

}  // namespace

Drawing read_tiled_world(const Node& world, const std::optional<std::string>& level, TiledFiles& files) {
    std::vector<Entry> entries;
    for (const Node& map : world.items("maps"))
        entries.push_back({map.at("fileName").text, {map.number("x", 0), map.number("y", 0)}, &map});
    for (const Node& pattern : world.items("patterns")) add_matches(pattern, entries);
    if (entries.empty()) throw world.error("the world has no maps");

    // All maps are named before any is read, since `level` may select just one of them by name.
    const std::string& world_file = world.document->file();
    std::set<std::filesystem::path> paths;
    std::erase_if(entries, [&](const Entry& entry) {
        return !paths.insert(path_from("", entry.file).lexically_normal()).second;
    });
    std::deque<Level> stand_ins;
    for (const Entry& entry : entries)
        stand_ins.push_back({.name = text_of(path_from("", entry.file).stem()),
                             .file = text_of(path_from(world_file, entry.file)),
                             .is_tiled = true});
    name_apart(stand_ins, world_file);

    Drawing drawing{.worlds = {""}, .is_whole = !level};
    std::vector<std::string> names, chosen;
    for (auto stand_in = stand_ins.begin(); const auto& [file, position, node] : entries) {
        const std::string& name = names.emplace_back(stand_in->name);
        if (!stand_in++->answers_to(level.value_or(""))) continue;
        Level& read = drawing.levels.emplace_back(
            read_tiled_map(path_from(world_file, file), world.document->locate(node->offset), file, files));
        read.position = position;
        read.name = chosen.emplace_back(name);
    }
    if (chosen.empty())
        throw Error({world_file}, concat("there is no level '", *level, "'; choose ", join(names, " or ")));
    if (level && chosen.size() > 1)
        throw Error({world_file},
                    concat("several maps are called '", *level, "'; choose ", join(chosen, " or ")));
    return drawing;
}

}  // namespace keymaze::editor
