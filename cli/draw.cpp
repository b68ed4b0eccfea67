#include "commands.hpp"
#include "options.hpp"
#include "terminal.hpp"

namespace keymaze::cli {
namespace {

Maze chosen_maze(const Arguments& arguments) {
    const ReadOptions options = read_options(arguments);
    const std::int64_t wanted = arguments.integer("case", 1, std::int64_t{1} << 50).value_or(1);
    const Source source = open_argument(only_file(arguments, options));
    MazeReader reader(source, options);
    for (std::int64_t number = 1;; ++number) {
        std::optional<Case> read = reader.next();
        if (!read)
            throw Error({source.name},
                        concat("there is no case ", wanted, ": the file has ", counted(number - 1, "maze")));
        if (number < wanted) continue;
        return std::move(read->maze);
    }
}

ExitStatus run_draw(const Arguments& arguments) {
    const std::optional<std::string> output = arguments.text("output");
    const Medium medium = output ? medium_of(path_of(*output)) : Medium::text;
    ExitStatus status = ExitStatus::done;
    const DrawOptions options{.show = arguments.choice<View>("show").value_or(View::route),
                              .method = arguments.choice<Method>("method").value_or(Method::automatic),
                              .scale = arguments.integer("scale", 1, max_scale),
                              .limits = limits_for_one_maze(arguments, "draw"),
                              .on_limit = [&] { status = ExitStatus::limit; },
                              .colour = wants_colour(Stream::output),
                              .columns = terminal_columns(Stream::output)};
    const std::string picture = draw(chosen_maze(arguments), medium, options);
    output ? write_file(path_of(*output), picture) : print(picture);
    show_status("");
    return status;
}

}  // namespace

Command draw_command() {
    return {
        .name = "draw",
        .operands = "[FILE]",
        .summary = "draw a maze with its route, distances, reach, soft-lock or repair",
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
