#include "editors/editor.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "editors/geometry/placement.hpp"
#include "editors/ldtk/ldtk.hpp"
#include "editors/legend/starter.hpp"
#include "editors/lint/doubts.hpp"
#include "level/maze_data.hpp"

namespace keymaze {
namespace editor {
namespace {

/// Reads a file of either editor. For Tiled, it also fills in `files`.
Drawing read_drawing(const std::string& file, std::string_view contents, const ReadOptions& options,
                     TiledFiles& files) {
    const std::optional<std::string>& level = options.level;
    const Document document(file, contents);
    const Node& root = document.root();
    if (root.find("jsonVersion")) return read_ldtk(root, level);
    const bool is_world = root.name.empty() && (root.find("maps") || root.find("patterns"));
    if (is_world || is_tiled_map(root)) {
        files.types = CustomTypes(path_of(file), options.project);
        if (is_world) return read_tiled_world(root, level, files);
        Drawing drawing{.worlds = {""}, .is_whole = !level};
        drawing.levels.push_back(read_tiled_map(root, files));
        return drawing;
    }
    if (root.find("layerInstances")) {
        throw Error({file}, "this is one level of an LDtk project; give the .ldtk file, with --level");
    }
    const Node* type = root.find("type");
    const std::string& what = type ? type->text : root.name;
    if (what == "tileset" || what == "template") {
        throw Error({file}, concat("this is a Tiled ", what, ", not a map"));
    }
    throw Error({file}, "this is neither a Tiled map nor an LDtk project");
}

Error needs_legend(const std::string& file, const std::string& cause) {
    return {{file}, concat(cause, "; `keymaze legend ", file, "` prints a legend to start from")};
}

std::string no_start(const std::optional<Legend>& legend) {
    if (!legend) return "the map has no start: nothing has the class start, player or spawn";
    const std::optional<Place>& start = legend->data().start;
    if (!start) return "the map has no start that the legend knows";
    return concat("the map has no start: the legend puts it in '", start->level,
                  "', which is not a level here");
}

/// A lone map needs no name. A map whose portals lead to other maps is one level of several, so it gets one.
void name_linked_map(Drawing& drawing, const LegendData& legend) {
    Level& first = drawing.levels[0];
    for (const Rule& rule : legend.rules) {
        for (const Layer& layer :
             std::span(first.layers)
                 .first(first.name.empty() && !rule.map_property().empty() ? first.layers.size() : 0)) {
            const auto leads_on = [&](const Thing& thing) {
                return !thing.property(rule.map_property()).empty();
            };
            if (std::ranges::any_of(layer.tiles, leads_on) ||
                std::ranges::any_of(layer.objects, leads_on, &Object::thing))
                first.name = text_of(path_of(first.file).stem());
        }
    }
}

bool any_holds(const Sections& sections, Role role) {
    return std::ranges::any_of(sections, [&](const Section* section) { return section->holds(role); });
}

/// Adds the legend's start or exit, if the levels have none. A place that names no level is in the first
/// level.
void add_marker(const Sections& sections, Role role, const std::optional<Place>& place) {
    if (!place || any_holds(sections, role)) return;
    const auto section = std::ranges::find_if(
        sections, [&](const Section* one) { return one->level.answers_to(place->level); });
    if (section != sections.end()) (*section)->markers.push_back({role, Block::cell(place->x, place->y)});
}

/// A maze of several levels takes its par from the first that has one.
void read_par(MazeData& maze, const Group& group, const LegendData& legend) {
    const auto par_of = [&](const Section* section) { return section->level.self.property(legend.par_from); };
    const auto found = std::ranges::find_if(group.sections, [&](const Section* section) {
        return !par_of(section).empty() && !par_of(section)[0].empty();
    });
    if (found == group.sections.end())
        return maze.doubt(concat("the map has no property ", json_string(legend.par_from), " for its par"),
                          {}, "par");
    const std::optional<double> par = parse_number(par_of(*found)[0]);
    if (!par || *par < 0 || *par != static_cast<double>(static_cast<std::int64_t>(*par)))
        return maze.doubt(
            concat("the map's par, ", json_string(par_of(*found)[0]), ", is not a number of steps"), {},
            "par");
    maze.reading.par = static_cast<std::int64_t>(*par);
    maze.reading.par_slack = legend.par_slack;
}

MazeData make_maze(const Group& group, const LevelGraph& level_graph, const LegendData& legend,
                   const ReadOptions& options) {
    for (const Section* section : group.sections) {
        if (section->fault) throw Error(*section->fault);
    }
    MazeData maze = place_levels(group, level_graph, legend, options);
    const bool has_stated_goal = options.goal || legend.goal;
    // With no exit the goal defaults to `keys`, so a maze whose exit was missed could pass its check. The two
    // likely causes are errors.
    if (maze.goal == Goal::keys && !has_stated_goal) {
        if (legend.exit && std::ranges::none_of(level_graph.sections, [&](const Section& section) {
                return section.level.answers_to(legend.exit->level);
            }))
            throw Error(
                concat("the legend puts the exit in '", legend.exit->level, "', which is not a level here"));
        if (group.is_storey)
            throw Error(
                "there is no exit at this depth, and no portal leads to another; give the stairs a rule, or "
                "set the goal to 'keys'");
    }
    report_reading(maze, group, legend, has_stated_goal);
    if (!legend.par_from.empty()) read_par(maze, group, legend);
    return maze;
}

}  // namespace
}  // namespace editor

EditorFile read_editor_file(const std::string& file, std::string_view contents, const ReadOptions& options) {
    using namespace editor;
    const LegendData no_legend;
    const LegendData& legend = options.legend ? options.legend->data() : no_legend;
    TiledFiles files;
    Drawing drawing = read_drawing(file, contents, options, files);
    if (const auto unclear = legend.rules.empty() ? unclear_wall_layers(drawing) : std::set<std::string>();
        !unclear.empty())
        throw needs_legend(file,
                           concat("the layer '", *unclear.begin(),
                                  "' uses several IntGrid values, so a legend must say which are walls"));
    name_linked_map(drawing, legend);
    LevelGraph level_graph(drawing, file, legend, files);
    std::vector<Group> groups = group_levels(level_graph, drawing, legend);

    // These doubts concern the whole file, and are reported with its first maze.
    std::vector<std::string> doubts = doubt_unused_rules(level_graph, legend);
    if (files.types.doubt) doubts.push_back(*files.types.doubt);
    if (!legend.text.empty_legend_doubt.empty()) doubts.push_back(legend.text.empty_legend_doubt);
    std::erase_if(groups, [&](const Group& group) {
        add_marker(group.sections, Role::start, legend.start);
        add_marker(group.sections, Role::exit, legend.exit);
        if (any_holds(group.sections, Role::start) ||
            std::ranges::any_of(group.sections,
                                [](const Section* section) { return section->fault.has_value(); }))
            return false;
        doubts.push_back(concat("skipped '", group.name,
                                "', which has no start; give it one, or set skip_levels = [",
                                json_string(group.sections[0]->level.name), ']'));
        return true;
    });
    if (groups.empty()) throw needs_legend(file, no_start(options.legend));

    EditorFile read;
    for (const Group& group : groups) {
        try {
            MazeData maze = make_maze(group, level_graph, legend, options);
            for (std::string& doubt : std::exchange(doubts, {})) maze.doubt(std::move(doubt));
            read.emplace_back(Maze(std::make_shared<const MazeData>(std::move(maze))));
        } catch (const Error& error) {
            const std::string cause = concat(group.name, group.name.empty() ? "" : ": ", error.cause());
            const bool legend_would_help = !options.legend && error.cause() == no_exit_and_no_key;
            const bool may_be_no_puzzle =
                groups.size() > 1 && error.cause() == no_exit_and_no_key && options.legend;
            read.emplace_back(
                legend_would_help
                    ? needs_legend(file, cause)
                    : Error(
                          error.where().file.empty() ? Location{file} : error.where(),
                          cause + (may_be_no_puzzle ? "; if it is no puzzle, list it in skip_levels" : "")));
        }
    }
    return read;
}

std::vector<std::string> maps_read_with(const std::string& file, std::string_view contents,
                                        const ReadOptions& options) {
    using namespace editor;
    const LegendData no_legend;
    TiledFiles files;
    Drawing drawing = read_drawing(file, contents, {.project = options.project}, files);
    const LevelGraph level_graph(drawing, file, options.legend ? options.legend->data() : no_legend, files);
    const bool is_world = drawing.levels[0].file != file;
    std::vector<std::string> maps;
    for (const Level& level : drawing.levels) {
        if (level.file != file && (is_world || level_graph.sections[0].holds(Role::start)))
            maps.push_back(level.file);
    }
    return maps;
}

std::string starter_legend_for(const std::vector<std::pair<std::string, std::string>>& files,
                               const ReadOptions& options) {
    editor::Drawing all;
    std::vector<std::string> names;
    for (const auto& [file, contents] : files) {
        editor::TiledFiles shared;
        std::ranges::move(editor::read_drawing(file, contents, {.project = options.project}, shared).levels,
                          std::back_inserter(all.levels));
        names.push_back(json_string(file));
    }
    return editor::write_starter_legend(join(names, " and "), all);
}

}  // namespace keymaze
