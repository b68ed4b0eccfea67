#include "generate/terrain.hpp"

#include <algorithm>

namespace keymaze::contest {
namespace {

constexpr char wall = Plot::wall, floor = Plot::floor;

/// Carves a labyrinth by a random depth-first search over cells that are two steps apart. It never crosses a
/// cell that is not wall, so a ring of other symbols confines it.
void carve(Plot& plot, Plot::Spot from, Random& random) {
    plot[from] = floor;
    for (std::vector<Plot::Spot> stack{from}; !stack.empty();) {
        const Plot::Spot here = stack.back();
        std::array<Plot::Spot, 4> choices{};
        std::size_t count = 0;
        for (const Plot::Spot step : plot.steps()) {
            choices[count] = step;
            count += plot[here + step] == wall && plot[here + 2 * step] == wall;
        }
        if (count <= 1) stack.pop_back();
        if (count == 0) continue;
        const Plot::Spot step = choices[random.below(count)];
        plot[here + step] = plot[here + 2 * step] = floor;
        stack.push_back(here + 2 * step);
    }
}

Plot made_of(int width, int height, const auto& is_floor) {
    Plot plot(width, height, wall);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) plot.at(x, y) = is_floor(x, y) ? floor : wall;
    }
    return plot;
}

}  // namespace

Plot scattered(int width, int height, int percent_of_walls, Random& random) {
    return made_of(width, height, [&](int, int) { return !random.chance(percent_of_walls); });
}

Plot rooms(int width, int height, Random& random) {
    const int pitch = std::clamp(std::max(width, height) / 4, 3, 16);
    Plot plot =
        made_of(width, height, [&](int x, int y) { return (x + 1) % pitch != 0 && (y + 1) % pitch != 0; });
    for (int y = 0; y < height; y += pitch) {
        for (int x = 0; x < width; x += pitch) {
            if (y > 0 && random.chance(80))
                plot.at(x + random.below(std::min(pitch - 1, width - x)), y - 1) = floor;
            if (x > 0 && random.chance(80))
                plot.at(x - 1, y + random.below(std::min(pitch - 1, height - y))) = floor;
        }
    }
    return plot;
}

Plot labyrinth(int width, int height, int percent_opened, Random& random) {
    Plot plot(width, height, wall);
    carve(plot, plot.spot(0, 0), random);
    for (int y = 0; y < height - 1 + height % 2 && percent_opened > 0; ++y) {
        for (int x = 1 - y % 2; x < width - 1 + width % 2; x += 2) {
            if (random.chance(percent_opened)) plot.at(x, y) = floor;
        }
    }
    return plot;
}

Plot hub(int width, int height, Random& random) {
    if (width < 3 || height < 3) return labyrinth(width, height, 0, random);
    const int x = (width - 2) / 2 | 1, y = (height - 2) / 2 | 1;
    Plot plot(width, height, wall);
    const auto draw_cross = [&](char symbol) {
        plot.fill(x, 0, 1, height, symbol);
        plot.fill(0, y, width, 1, symbol);
    };
    draw_cross(Plot::outside);
    for (const int dy : {-1, 1}) {
        for (const int dx : {-1, 1}) carve(plot, plot.spot(x + dx, y + dy), random);
    }
    draw_cross(wall);
    plot.fill(x - 1, y - 1, 3, 3, floor);
    return plot;
}

Plot halls(int width, int height, Random& random) {
    const int wide = random.between(2, std::clamp(std::min(width, height) / 8, 2, 12)), pitch = wide + 1;
    Plot plan = labyrinth((width + wide) / pitch * 2 - 1, (height + wide) / pitch * 2 - 1, 5, random);
    const auto on_plan = [&](int at) { return at / pitch * 2 + (at % pitch == wide); };
    return made_of(width, height, [&](int x, int y) { return plan.at(on_plan(x), on_plan(y)) == floor; });
}

Plot field(int width, int height, Random& random) {
    Plot plot(width, height, floor);
    const int largest = std::clamp(std::min(width, height) / 12, 1, 40);
    for (std::int64_t left = std::int64_t{width} * height / 3; left > 0;) {
        const int x = random.below(width), y = random.below(height),
                  radius = random.between(largest / 4, largest);
        const bool is_round = random.chance(50);
        for (int dy = -radius; dy <= radius; ++dy) {
            int half = radius;
            while (is_round && half * half + dy * dy > radius * radius + radius) --half;
            plot.fill(x - half, y + dy, 2 * half + 1, 1, wall);
            left -= 2 * half + 1;
        }
    }
    return plot;
}

Plot snake(int width, int height, bool along_rows) {
    const auto is_floor = [](int along, int across, int length) {
        return across % 2 == 0 || along == (across % 4 == 1 ? length - 1 : 0);
    };
    return made_of(width, height,
                   [&](int x, int y) { return along_rows ? is_floor(x, y, width) : is_floor(y, x, height); });
}

Plot staircase(int width, int height) {
    return made_of(width, height, [&](int x, int y) {
        const bool at_upper_end = y == 0 || x == width - 1, at_lower_end = x == 0 || y == height - 1;
        return (x + y) % 3 != 2 || ((x + y) % 6 == 2 ? at_upper_end : at_lower_end);
    });
}

}  // namespace keymaze::contest
