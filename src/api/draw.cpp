#include "keymaze/draw.hpp"

#include <algorithm>
#include <cmath>

#include "draw/writers.hpp"
#include "keymaze/answer.hpp"
#include "overlays/fields.hpp"
#include "overlays/rounds.hpp"
#include "raster/writers.hpp"

namespace keymaze::drawing {
namespace {

void require_size(Medium medium, std::int64_t width, std::int64_t height, int scale) {
    const bool is_gif = medium == Medium::gif;
    const std::int64_t most_pixels = is_gif ? 10'000'000 : 200'000'000,
                       longest_side = is_gif ? 65'535 : 1'000'000;
    if (std::max(width, height) <= longest_side && width * height <= most_pixels) return;
    throw Error(concat("a picture of ", width, 'x', height, " pixels is too large: the limit for ",
                       name_of(medium), " is ", most_pixels, " pixels, and ", longest_side, " a side",
                       scale > 1 ? "; choose a smaller scale" : ""));
}

/// About a screenful, but large enough for lines where that stays quick to draw.
int default_scale(const Maze& maze, std::size_t panels, Medium medium) {
    const double width = 1.0 * maze.width() * panels, side = std::max<double>(width, maze.height());
    const double most_pixels = medium == Medium::gif ? 1.1e6 : 4.2e6;
    const double affordable = std::min(std::sqrt(most_pixels / (width * maze.height())), 20'000 / side);
    const double comfortable = (panels > 1 ? 1500 : 1200) / side;
    return static_cast<int>(std::clamp(std::min(std::max(comfortable, 4.0), affordable), 1.0,
                                       std::clamp(700 / side, 36.0, 72.0)));
}

/// Comes before the search, which may be long.
void require_room(const Maze& maze, Medium medium, const DrawOptions& options) {
    static_cast<void>(Rules(maze.data()));  // It refuses a maze of bare walls.
    if (!KEYMAZE_RASTER && medium > Medium::svg)
        throw Error("this keymaze was built without PNG and GIF; draw an SVG");
    const int scale = options.scale.value_or(1);
    if (scale < 1 || scale > max_scale) throw Error(concat("the scale must be from 1 to ", max_scale));
    if (medium != Medium::text)
        require_size(medium, std::int64_t{scale} * maze.width(), std::int64_t{scale} * maze.height(), scale);
}

std::string render(const Scene& scene, Medium medium, const DrawOptions& options) {
    if (medium == Medium::text) return to_text(scene, {options.colour, options.columns});
    const int scale = options.scale.value_or(default_scale(scene.maze, scene.panels.size(), medium));
    const Page page(scene, scale);
    require_size(medium, page.width(), page.height(), scale);
#if KEYMAZE_RASTER
    if (medium != Medium::svg) return medium == Medium::png ? to_png(page) : to_gif(page);
#endif
    return to_svg(page);
}

/// Where there is no route to show, what can be reached is shown.
Scene with_reach_if(bool is_wanted, Scene scene) {
    if (is_wanted) add_rounds(scene, find_rounds(Rules(scene.maze.data())));
    return scene;
}

Scene scene_of(const Maze& maze, const Repairs& repairs, const DrawOptions& options) {
    if (options.on_limit && repairs.status == RepairStatus::limit) options.on_limit();
    if (repairs.repairs.empty()) return Scene(maze, "Repair: " + summary_line(repairs));
    const Repair& first = repairs.repairs[0];
    return repair_scene(first, solve(first.maze, {.route = true, .limits = options.limits}));
}

Scene search_for_scene(const Maze& maze, const DrawOptions& options) {
    if (options.show == View::repair)
        return scene_of(maze, repair(maze, {.limits = options.limits}), options);
    if (options.show == View::maze) return maze_scene(maze);
    if (options.show == View::softlock) {
        const Report report = check(maze, options.limits);
        if (options.on_limit && std::ranges::count(report.findings, "limit", &Finding::type) > 0)
            options.on_limit();
        return with_reach_if(report.finishable == false, report_scene(maze, report));
    }
    const Solution solution = solve(maze, {options.show == View::route, options.method, options.limits});
    if (options.on_limit && solution.status == Status::limit) options.on_limit();
    Scene scene = solution_scene(maze, solution);
    if (options.show != View::distance)
        return with_reach_if(options.show == View::reach || solution.status == Status::unsolvable,
                             std::move(scene));
    add_distances(scene, distance_panels(Rules(maze.data()), options.method));
    return scene;
}

}  // namespace
}  // namespace keymaze::drawing

namespace keymaze {

std::string draw(const Maze& maze, Medium medium, const DrawOptions& options) {
    drawing::require_room(maze, medium, options);
    return drawing::render(drawing::search_for_scene(maze, options), medium, options);
}

std::string draw(const Maze& maze, const Solution& solution, Medium medium, const DrawOptions& options) {
    using namespace drawing;
    require_room(maze, medium, options);
    return render(with_reach_if(solution.status == Status::unsolvable, solution_scene(maze, solution)),
                  medium, options);
}

std::string draw(const Maze& maze, const Report& report, Medium medium, const DrawOptions& options) {
    using namespace drawing;
    require_room(maze, medium, options);
    return render(with_reach_if(report.finishable == false, report_scene(maze, report)), medium, options);
}

std::string draw(const Maze& maze, const Repairs& repairs, Medium medium, const DrawOptions& options) {
    using namespace drawing;
    require_room(maze, medium, options);
    return render(scene_of(maze, repairs, options), medium, options);
}

std::vector<Waves> waves_of(const Maze& maze, Method method) {
    solver_for(maze, method);  // It says why the method does not fit.
    std::vector<Waves> all;
    for (const Panel& panel : distance_panels(Rules(maze.data()), method)) {
        all.push_back({panel.title});
        for (int y = 0; y < maze.height(); ++y) {
            for (int x = 0; x < maze.width(); ++x)
                all.back().steps.push_back(
                    panel.values && panel.values->reaches({x, y}) ? (*panel.values)[{x, y}] : -1);
        }
    }
    return all;
}

Medium medium_of(const std::filesystem::path& file) {
    for (const Medium medium : {Medium::svg, Medium::png, Medium::gif}) {
        if (lower_case(text_of(file.extension())) == concat('.', name_of(medium))) return medium;
    }
    throw Error({text_of(file)}, "unknown kind of picture; end the name in .svg, .png or .gif");
}

}  // namespace keymaze
