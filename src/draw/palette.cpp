#include "draw/palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "base/strings.hpp"

namespace keymaze::drawing {
namespace {

// Okabe and Ito's colours, which colour-blind readers can tell apart, and three of Paul Tol's.
constexpr Colour orange{0xe69f00}, sky{0x56b4e9}, bluish_green{0x009e73}, yellow{0xf0e442},
    deep_blue{0x0072b2}, vermilion{0xd55e00}, pink{0xcc79a7}, wine{0x882255}, indigo{0x5544aa},
    olive{0x999933};

constexpr std::array kind_colours{orange,    sky,    pink,  bluish_green, yellow,
                                  vermilion, indigo, olive, deep_blue,    wine};
constexpr std::array leg_colours{deep_blue, vermilion, bluish_green, wine, orange, indigo, olive, pink};

constexpr std::pair<std::string_view, Colour> named_colours[] = {{"red", Colour{0xd7261e}},
                                                                 {"green", bluish_green},
                                                                 {"blue", deep_blue},
                                                                 {"yellow", yellow},
                                                                 {"orange", orange},
                                                                 {"purple", Colour{0x8a3fb5}},
                                                                 {"violet", Colour{0x8a3fb5}},
                                                                 {"pink", pink},
                                                                 {"magenta", Colour{0xd02fb0}},
                                                                 {"cyan", Colour{0x33ccdd}},
                                                                 {"brown", Colour{0x8b5a2b}},
                                                                 {"bronze", Colour{0xb0703c}},
                                                                 {"gold", Colour{0xe6b800}},
                                                                 {"silver", Colour{0xc4c8cc}},
                                                                 {"grey", Colour{0x8c8c8c}},
                                                                 {"gray", Colour{0x8c8c8c}},
                                                                 {"white", paper},
                                                                 {"black", ink}};

/// The colour that is a whole word of the name, as in `red`, `red_key` or `KeyRed`, but not `sacred`.
std::optional<Colour> colour_named_in(const std::string& name) {
    const std::string lower = lower_case(name);
    const auto is_small_letter = [&](std::size_t at) {
        return at < name.size() && name[at] >= 'a' && name[at] <= 'z';
    };
    for (const auto& [word, colour] : named_colours) {
        const std::size_t at = lower.find(word);
        if (at == std::string::npos || is_small_letter(at + word.size())) continue;
        if (at == 0 || !is_small_letter(at) || !is_small_letter(at - 1)) return colour;
    }
    return {};
}

/// The first letter of the name that no other kind has taken or, failing that, any free letter.
std::string free_label(const std::string& name, std::set<std::string>& taken) {
    constexpr std::string_view alphabet = "abcdefghijklmnopqrstuvwxyz";
    std::string letters = lower_case(name);
    if (letters.starts_with("key") && letters.size() > 3) letters.erase(0, 3);
    for (std::size_t round = taken.size() / alphabet.size();; ++round) {
        const std::string digit = round == 0 ? "" : concat(round + 1);
        for (const char letter : concat(letters, alphabet)) {
            const std::string label = static_cast<char>(letter - 'a' + 'A') + digit;
            if (letter >= 'a' && letter <= 'z' && taken.insert(label).second) return label;
        }
    }
}

}  // namespace

Colour mix(Colour from, Colour to, double share) {
    const auto channel = [&](int (*of)(Colour)) {
        return static_cast<std::uint32_t>(std::lround(of(from) + (of(to) - of(from)) * share));
    };
    return Colour{channel(red) << 16 | channel(green) << 8 | channel(blue)};
}

int squared_distance(Colour a, Colour b) {
    int sum = 0;
    for (const auto channel : {red, green, blue})
        sum += (channel(a) - channel(b)) * (channel(a) - channel(b));
    return sum;
}

Colour legible_on(Colour background) {
    return 299 * red(background) + 587 * green(background) + 114 * blue(background) > 130'000 ? ink : paper;
}

Colour heat(int level) {
    constexpr std::array stops{Colour{0xfcec6e}, Colour{0x8fd86b}, Colour{0x33b5a0}, Colour{0x3b87c8},
                               Colour{0x7a4fc0}};
    const double along = level * (stops.size() - 1.0) / (heat_levels - 1);
    const auto stop = std::min(static_cast<std::size_t>(along), stops.size() - 2);
    return mix(stops[stop], stops[stop + 1], along - stop);
}

Colour leg_colour(int leg, int walker, int walkers) {
    if (walkers == 1) return leg_colours[leg % leg_colours.size()];
    return mix(leg_colours[walker], paper, leg % 2 * 0.4);
}

std::vector<Look> looks_of(std::span<const std::string> names, std::size_t first_colour) {
    constexpr int too_alike = 80 * 80;
    const int count = static_cast<int>(names.size());
    std::vector<Colour> unnamed(kind_colours.begin(), kind_colours.end());
    for (int kind = 0; kind < count; ++kind) {
        const auto named = colour_named_in(names[kind]);
        if (!named || unnamed.size() <= 2) continue;
        const auto distance = [&](Colour colour) { return squared_distance(colour, *named); };
        const auto nearest = std::ranges::min_element(unnamed, {}, distance);
        if (distance(*nearest) < too_alike) unnamed.erase(nearest);
    }
    std::vector<Look> looks(count);
    std::set<std::string> taken;
    // Kinds that are named by one letter choose their labels first.
    for (const bool is_one_letter : {true, false}) {
        for (int kind = 0; kind < count; ++kind) {
            if ((names[kind].size() == 1) != is_one_letter) continue;
            looks[kind] = {
                colour_named_in(names[kind]).value_or(unnamed[(first_colour + kind) % unnamed.size()]),
                free_label(names[kind], taken)};
        }
    }
    return looks;
}

}  // namespace keymaze::drawing
