#include "measure/small_maze.hpp"

#include "measure/diameter.hpp"

namespace keymaze {
namespace {

/// A set of cells, in rows of 16 bits.
struct SmallSet {
    static constexpr int side = 16;
    std::array<std::uint64_t, 4> words;

    void add(Cell cell, std::uint64_t row = 1) { words[cell.y / 4] |= row << (cell.y % 4 * side + cell.x); }
    explicit operator bool() const { return (words[0] | words[1] | words[2] | words[3]) != 0; }
    int size() const {
        return count_bits(words[0]) + count_bits(words[1]) + count_bits(words[2]) + count_bits(words[3]);
    }

    static SmallSet by_word(const auto& word_at) {
        return {{word_at(0), word_at(1), word_at(2), word_at(3)}};
    }
    friend SmallSet operator&(const SmallSet& one, const SmallSet& other) {
        return by_word([&](int i) { return one.words[i] & other.words[i]; });
    }
    friend SmallSet operator|(const SmallSet& one, const SmallSet& other) {
        return by_word([&](int i) { return one.words[i] | other.words[i]; });
    }
    friend SmallSet operator-(const SmallSet& one, const SmallSet& other) {
        return by_word([&](int i) { return one.words[i] & ~other.words[i]; });
    }

    /// With every cell that is a step away.
    SmallSet grown() const {
        constexpr std::uint64_t first_column = 0x0001000100010001;
        return by_word([&](int i) {
            const std::uint64_t word = words[i];
            return word | (word & ~first_column) >> 1 | (word << 1 & ~first_column) | word << side |
                   word >> side | (i > 0 ? words[i - 1] >> 3 * side : 0) |
                   (i < 3 ? words[i + 1] << 3 * side : 0);
        });
    }
    SmallSet flooded(const SmallSet& floor) const {
        for (SmallSet cells = *this;;) {
            const SmallSet fresh = (cells.grown() & floor) - cells;
            if (!fresh) return cells;
            cells = cells | fresh;
        }
    }
    /// The first cell of a set that has one.
    SmallSet first() const {
        SmallSet cell{};
        const auto i = std::ranges::find_if(words, std::identity()) - words.begin();
        cell.words[i] = words[i] & (0 - words[i]);
        return cell;
    }
};

/// The cells up to each distance. They lie in a list that all the sweeps of a maze share.
struct SmallSweep {
    const std::vector<SmallSet>* balls;
    std::size_t first;
    int farthest;

    SmallSet within(int radius) const { return (*balls)[first + std::min(radius, farthest)]; }
};

class SmallMaze {
public:
    explicit SmallMaze(const MazeData& maze) {
        for (int y = 0, width = maze.open.width(); y < maze.open.height(); ++y) {
            open_.add({0, y}, maze.open.bits_at(maze.open.index({0, y})) & low_bits(width));
            if (y > 0 && y < maze.open.height() - 1)
                inner_.add({0, y}, low_bits(width - 1) & ~std::uint64_t{1});
        }
        for (const Feature& thing : maze.features) {
            if (thing.role != Role::door)
                (thing.role == Role::start ? start_
                 : thing.role == Role::key ? keys_
                                           : exits_)
                    .add(thing.cell);
            if (thing.kind && thing.role != Role::key) locks_.add(thing.cell);
        }
    }

    /// The walkers with the key and those without it move in step.
    std::int64_t steps(bool locks_are_open) const {
        SmallSet without = start_, with = locks_are_open ? start_ : SmallSet{};
        for (int steps = 1;; ++steps) {
            const SmallSet next_without = (without.grown() & open_) - locks_,
                           next_with = (with.grown() & open_) | (next_without & keys_);
            if ((next_without | next_with) & exits_) return steps;
            if (!(next_without - without) && !(next_with - with)) return Measures::none;
            without = next_without;
            with = next_with;
        }
    }

    /// The rounds, and the cells that can be reached.
    std::pair<int, int> reach() const {
        const auto reached = [&](const SmallSet& floor) {
            return start_.flooded(floor - exits_).grown() & floor;
        };
        const SmallSet at_first = reached(open_ - locks_),
                       in_all = at_first & keys_ ? reached(open_) : at_first;
        return {in_all - at_first ? 2 : 1, in_all.size()};
    }

    /// The regions, and the longest walk if that is wanted.
    std::pair<int, int> walls(bool wants_longest) const {
        thread_local std::vector<SmallSet> balls;
        const auto sweep = [&](const SmallSet& from) {
            const std::size_t first = balls.size();
            for (SmallSet ball = from.first(), last{}; ball - last; ball = ball.grown() & open_)
                balls.push_back(last = ball);
            return SmallSweep{&balls, first, static_cast<int>(balls.size() - first) - 1};
        };
        std::pair<int, int> found{0, open_ ? 0 : Measures::none};
        for (SmallSet rest = open_; rest; ++found.first) {
            const SmallSet region = rest.first().flooded(open_);
            rest = rest - region;
            balls.clear();
            if (wants_longest && region.size() - 1 > found.second)
                found.second = diameter_of(region, found.second, sweep);
        }
        return found;
    }

    /// The way either needs no key, or is a tree that joins the start, a key and an exit at some cell. Only
    /// the branch to the exit may pass locks. A wall at the fork is counted by all three branches.
    std::int64_t walls_to_open() const {
        const std::vector<SmallSet> from_start = by_walls(start_, locks_, exits_ - locks_);
        std::int64_t least = from_start.back() & exits_ ? std::ssize(from_start) - 1 : max_cells;
        if (locks_ && keys_) {
            const std::vector<SmallSet> from_keys = by_walls(keys_, locks_, {}),
                                        from_exits = by_walls(exits_, {}, {});
            for (std::int64_t i = 0; i < std::ssize(from_start); ++i) {
                for (std::int64_t j = 0; j < std::ssize(from_keys) && i + j - 2 < least; ++j) {
                    for (std::int64_t k = 0; k < std::ssize(from_exits) && i + j + k - 2 < least; ++k) {
                        const SmallSet forks = from_start[i] & from_keys[j] & from_exits[k];
                        if (forks) least = std::min(least, i + j + k - (forks - open_ ? 2 : 0));
                    }
                }
            }
        }
        return least == max_cells ? Measures::none : least;
    }

private:
    /// What can be reached by opening no wall, one, and so on, until that is all or has one of the `ends`.
    std::vector<SmallSet> by_walls(const SmallSet& from, const SmallSet& shut, const SmallSet& ends) const {
        std::vector<SmallSet> layers;
        layers.reserve(SmallSet::side);
        for (SmallSet cells = from;;) {
            cells = layers.emplace_back(cells.flooded(open_ - shut));
            const SmallSet walls = (cells.grown() & inner_) - open_ - cells;
            if (!walls || (cells & ends)) return layers;
            cells = cells | walls;
        }
    }

    SmallSet open_{}, inner_{}, start_{}, keys_{}, exits_{}, locks_{};
};

}  // namespace

bool is_small_and_plain(const MazeData& maze) {
    if (maze.open.width() > SmallSet::side || maze.open.height() > SmallSet::side) return false;
    const auto is_plain = [&](const Feature& thing) {
        return thing.role <= Role::door && maze.open.test(thing.cell);
    };
    return maze.goal == Goal::exit && maze.kind_names.size() <= 1 && maze.spent == 0 && maze.holds.empty() &&
           maze.treads.empty() && !maze.usual_ground && !maze.own && !maze.has_diagonals &&
           maze.crates.empty() && maze.count == Count::moves && maze.areas.size() <= 1 &&
           std::ranges::count(maze.behaviours, usual_behaviour) == std::ssize(maze.behaviours) &&
           std::ranges::count(maze.features, Role::start, &Feature::role) <= 1 &&
           std::ranges::all_of(maze.features, is_plain);
}

Measures measure_small(const MazeData& maze, MeasureSet wanted) {
    using enum Measure;
    const auto wants = [&](auto... some) { return (wanted[static_cast<int>(some)] || ...); };
    const SmallMaze small_maze(maze);
    Measures found;
    if (wants(regions, longest)) std::tie(found[regions], found[longest]) = small_maze.walls(wants(longest));
    if (!maze.features.empty()) {
        if (wants(steps, softlock)) found[steps] = small_maze.steps(/*locks_are_open=*/false);
        if (wants(open_steps)) found[open_steps] = small_maze.steps(/*locks_are_open=*/true);
        if (wants(rounds, reachable)) std::tie(found[rounds], found[reachable]) = small_maze.reach();
        if (wants(walls_to_open)) found[walls_to_open] = found[steps] >= 0 ? 0 : small_maze.walls_to_open();
        if (found[steps] >= 0) found[softlock] = 0;  // Nothing can be lost.
    }
    for_each_bit((~wanted).to_ulong(),
                 [&](int number) { found[static_cast<Measure>(number)] = Measures::none; });
    return found;
}

}  // namespace keymaze
