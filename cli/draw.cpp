#include <unistd.h>

#include "commands.hpp"
#include "draw/scene.hpp"
#include "draw/writers.hpp"
#include "options.hpp"
#include "terminal.hpp"

namespace keymaze::cli {
namespace {

Maze chosen_maze(const Arguments& arguments) {
    const ReadOptions options = read_options(arguments);
    const std::int64_t wanted = arguments.integer("case", 1, std::int64_t{1} << 50).value_or(1);
    LineInput input = lines_of(open_input(only_file(arguments)));
    const std::string name = input.name();
    MazeReader reader(std::move(input), options);
    for (std::int64_t number = 1;; ++number) {
        std::optional<Maze> maze = reader.next();
        if (!maze)
            throw Error({name},
                        concat("there is no case ", wanted, ": the file has ", counted(number - 1, "maze")));
        if (number < wanted) continue;
        warn_of_unmatched_rules(options);
        return std::move(*maze);
    }
}

ExitStatus run_draw(const Arguments& arguments) {
    const std::optional<std::string> output = arguments.text("output");
    const Medium medium = output ? drawing::medium_of(*output) : Medium::text;
    const DrawOptions options{.show = arguments.choice<View>("show").value_or(View::route),
                              .method = arguments.choice<Method>("method").value_or(Method::automatic),
                              .scale = arguments.integer("scale", 1, drawing::largest_scale),
                              .limits = limits_for_one_maze(arguments, "draw")};
    const Maze maze = chosen_maze(arguments);
    drawing::require_room(maze, medium, options);
    const drawing::Scene scene = drawing::compose(maze, options);
    if (output) {
        write_file(*output, drawing::render(scene, medium, options.scale));
    } else {
        print(drawing::to_text(scene, {wants_colour(STDOUT_FILENO), terminal_columns(STDOUT_FILENO)}));
    }
    show_status("");
    return scene.met_limit ? ExitStatus::limit : ExitStatus::done;
}

}  // namespace

Command draw_command() {
    return {
        .name = "draw",
        .operands = "[FILE]",
        .summary = "draw a maze with its route, distances, reach or soft-lock",
        .description =
            "Draws one maze in the terminal, or to an SVG, a PNG or an animated GIF. With a named --method, "
            "--show distance draws that method's own waves.",
        .options = with_maze_options({
            {"output", "FILE", "write a .svg, .png or .gif", {}, 'o'},
            {"show", "NAME", "what to draw; route by default", names<View>},
            {"case", "N", "which maze of the file, from 1"},
            {"scale", "PIXELS", "the side of a cell (default: to suit the maze)"},
            method_option,
        }),
        .examples = {{"keymaze draw examples/door.txt", "the route, in the terminal"},
                     {"keymaze draw --show distance -o waves.gif examples/door.txt",
                      "watch the search spread"}},
        .run = run_draw};
}

}  // namespace keymaze::cli
