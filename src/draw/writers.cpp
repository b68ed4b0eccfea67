#include "draw/writers.hpp"

#include <algorithm>
#include <cmath>

#include "draw/page.hpp"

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
    return static_cast<int>(std::clamp(std::min(std::max(comfortable, 4.0), affordable), 1.0, 36.0));
}

}  // namespace

Medium medium_of(const std::filesystem::path& file) {
    for (const Medium medium : {Medium::svg, Medium::png, Medium::gif}) {
        if (lower_case(file.extension().string()) == concat('.', name_of(medium))) return medium;
    }
    throw Error({file.string()}, "unknown kind of picture; end the name in .svg, .png or .gif");
}

void require_room(const Maze& maze, Medium medium, const DrawOptions& options) {
    const int scale = options.scale.value_or(1);
    if (scale < 1 || scale > largest_scale)
        throw Error(concat("the scale must be from 1 to ", largest_scale));
    if (medium != Medium::text)
        require_size(medium, std::int64_t{scale} * maze.width(), std::int64_t{scale} * maze.height(), scale);
}

std::string render(const Scene& scene, Medium medium, std::optional<int> scale) {
    if (medium == Medium::text) return to_text(scene, {});
    if (!scale) scale = default_scale(scene.maze, scene.panels.size(), medium);
    const Page page(scene, *scale);
    require_size(medium, page.width(), page.height(), *scale);
    return medium == Medium::svg ? to_svg(page) : medium == Medium::png ? to_png(page) : to_gif(page);
}

}  // namespace keymaze::drawing

std::string keymaze::draw(const Maze& maze, Medium medium, const DrawOptions& options) {
    drawing::require_room(maze, medium, options);
    return drawing::render(drawing::compose(maze, options), medium, options.scale);
}
