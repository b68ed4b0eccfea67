#include "generate/sokoban.hpp"

#include <set>

#include "generate/plot.hpp"
#include "generate/terrain.hpp"

namespace keymaze::contest {
namespace {

/// A walker that pulls crates off their targets.
class ReversePlay {
public:
    using Spot = Plot::Spot;

    ReversePlay(Plot plot, std::vector<Spot> floor, int crates, Random& random) : plot_(std::move(plot)) {
        random.shuffle(floor);
        targets_.insert(floor.begin(), floor.begin() + crates);
        walker_ = floor[crates];
        for (const Spot spot : targets_) plot_[spot] = crate;
        Spot step = 1;
        for (std::size_t moves = 20 * floor.size(); moves > 0; --moves) {
            if (random.chance(35)) step = random.pick(plot_.steps());
            if (plot_[walker_ + step] != Plot::floor) continue;
            // A crate that is pulled on and on ends up in a corner of its own, where it makes no puzzle.
            if (plot_[walker_ - step] == crate && random.chance(70))
                std::swap(plot_[walker_ - step], plot_[walker_]);
            walker_ += step;
        }
    }

    std::int64_t crates_off_targets() {
        return std::ranges::count_if(targets_, [&](Spot spot) { return plot_[spot] != crate; });
    }

    Rows rows(const Symbols& symbols) {
        Rows rows(plot_.height() + 2);
        for (int y = -1; y <= plot_.height(); ++y) {
            for (int x = -1; x <= plot_.width(); ++x) rows[y + 1] += text_at(plot_.spot(x, y), symbols);
        }
        return rows;
    }

private:
    static constexpr char crate = '$';

    const std::string& text_at(Spot spot, const Symbols& symbols) {
        const bool is_target = targets_.contains(spot);
        const Role role = spot == walker_              ? Role::start
                          : plot_[spot] == crate       ? Role::crate
                          : plot_[spot] != Plot::floor ? Role::wall
                          : is_target                  ? Role::target
                                                       : Role::floor;
        const auto found = std::ranges::find_if(symbols.all(), [&](const Symbol& one) {
            return one.role == role && one.target.has_value() == is_target;
        });
        if (found == symbols.all().end())
            throw Error(concat("the legend has no symbol for ", with_article(role),
                               is_target && role != Role::target ? " on a target" : ""));
        return found->text;
    }

    Plot plot_;
    std::set<Spot> targets_;
    Spot walker_ = 0;
};

}  // namespace

Rows make_sokoban(const Recipe& recipe, const Symbols& symbols, Random& random) {
    constexpr int most_tries = 400, candidates = 8;
    const int width = recipe.columns - 2, height = recipe.rows - 2;
    if (width < 1 || height < 1 || std::int64_t{width} * height > 1 << 16)
        throw Error("a Sokoban level has sides of at least 3, and at most 65536 cells inside its wall");
    const int crates = recipe.keys.value_or(std::clamp(width * height / 16, 1, 4));
    if (crates < 1 || crates > max_crates)
        throw Error(concat("a Sokoban level has from 1 to ", max_crates, " crates"));
    std::optional<ReversePlay> best;
    for (int tries = 0, played = 0; tries < most_tries && (played < candidates || !best); ++tries) {
        Plot ground = terrain(recipe.family, width, height, random), plot(width, height, Plot::wall);
        const std::vector<Plot::Spot> all = ground.floors();
        if (all.empty()) continue;
        const std::vector<Plot::Spot> floor = ground.wander(random.pick(all), random);
        if (std::ssize(floor) < crates + 2 || 2 * floor.size() < all.size()) continue;
        for (const Plot::Spot spot : floor) plot[spot] = Plot::floor;
        ++played;
        ReversePlay play(std::move(plot), floor, crates, random);
        if (play.crates_off_targets() > (best ? best->crates_off_targets() : 0)) best = std::move(play);
        if (best && best->crates_off_targets() == crates) break;
    }
    if (!best) throw Error("there is no room for the contents; choose a larger size");
    return best->rows(symbols);
}

}  // namespace keymaze::contest
