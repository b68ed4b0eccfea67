// Repairs beside trying every set of edits, and measures and traps beside the naive twin.
#include "repair/repair.hpp"

#include "keymaze/measure.hpp"
#include "keymaze/read.hpp"
#include "repair/edits.hpp"
#include "support/expect.hpp"
#include "support/mechanics.hpp"
#include "support/solvers.hpp"

namespace keymaze::test {
namespace {

using mending::Change;
using mending::EditSpace;

/// The plain twin of the search. It shares only what an edit does, and the naive twin judges each result.
class EveryEdit {
public:
    EveryEdit(const Maze& maze, const RepairOptions& options, bool minds_traps = true)
        : space_(maze.data()), options_(options), minds_traps_(minds_traps) {
        const BitGrid& open = maze.data().open;
        for (Index cell = open.index({0, 0}); cell < open.end(); ++cell) {
            if (mending::may_open(maze.data(), cell)) all_.push_back({EditSort::open, cell});
            if (!space_.plain.test(cell)) continue;
            all_.push_back({EditSort::wall, cell});
            for (const Index thing : space_.movable) all_.push_back({EditSort::move, thing, cell});
            for (const Kind kind : space_.addable) all_.push_back({EditSort::add, cell, 0, kind});
        }
        for (const Index thing : space_.removable) all_.push_back({EditSort::remove, thing});
        std::erase_if(all_, [&](const Change& one) {
            return !options.edits.empty() && std::ranges::count(options.edits, one.sort) == 0;
        });
        std::ranges::sort(all_);
    }

    std::size_t size() const { return all_.size(); }

    bool passes(const Maze& maze) const {
        const naive::Verdict verdict =
            *(minds_traps_ ? naive::judge(maze) : naive::solve(maze, ~std::size_t{0}));
        return verdict.steps && !verdict.trap_cost &&
               (!options_.steps || options_.steps->holds(*verdict.steps));
    }

    /// The sorts of the most preferred among the smallest repairs.
    std::optional<std::vector<EditSort>> best(int most) {
        for (int size = 0; size <= most && !best_; ++size) try_all(space_.maze, 0, size, {}, {});
        return best_;
    }

private:
    void try_all(const MazeData& edited, std::size_t first, int edits_left, const std::set<Index>& touched,
                 const std::vector<EditSort>& sorts) {
        if (best_ && sorts >= *best_) return;
        if (edits_left == 0) {
            if (const auto maze = EditSpace::sealed(edited); maze && passes(*maze)) best_ = sorts;
            return;
        }
        for (std::size_t i = first; i < all_.size(); ++i) {
            std::set<Index> more = touched;
            std::vector<Index> cells = space_.cells_of(all_[i]);
            if (all_[i].to != 0) cells.push_back(all_[i].to);
            std::vector<EditSort> longer = sorts;
            longer.push_back(all_[i].sort);
            if (std::ranges::all_of(cells, [&](Index cell) { return more.insert(cell).second; }))
                try_all(space_.with(edited, all_[i]), i + 1, edits_left - 1, more, longer);
        }
    }

    EditSpace space_;
    RepairOptions options_;
    bool minds_traps_;
    std::vector<Change> all_;
    std::optional<std::vector<EditSort>> best_;
};

constexpr std::array repair_techniques{Technique::lock_graphs, Technique::edits_at_the_proof,
                                       Technique::wall_distances};

class RepairTwin : public testing::Test {
protected:
    /// A maze takes far longer here than in the other twin tests, so KEYMAZE_MAZES lengthens the run in
    /// proportion.
    void compare(int usual_count, const std::function<Maze()>& draw) {
        const int count = usual_count * std::max(1, setting("KEYMAZE_MAZES", 0) / 2000);
        std::map<int, int> by_size;
        for (int compared = 0; compared < count && !HasFailure();) {
            const Maze maze = draw();
            RepairOptions options;
            for (int i = random.chance(60) ? random.between(1, 3) : 0; i > 0; --i)
                options.edits.push_back(static_cast<EditSort>(random.below(5)));
            if (random.chance(10)) options.steps = {random.between(3, 6), random.between(6, 9)};
            EveryEdit twin(maze, options);
            if (!naive::judge(maze, 300) || (twin.passes(maze) && random.chance(95))) continue;
            options.most = twin.size() <= 12 ? 3 : twin.size() <= 45 ? 2 : 1;
            const auto best = twin.best(*options.most);
            ++compared;
            ++by_size[best ? static_cast<int>(best->size()) : -1];
            SCOPED_TRACE(
                concat(shown(maze), "at most ", *options.most, " of ", options.edits.size(), " sorts"));
            expect_like(repair(maze, options, usual), best, twin);
            Engine without;
            without.techniques.turn_off(repair_techniques[compared % repair_techniques.size()]);
            expect_like(repair(maze, options, without), best, twin);
        }
        std::printf("%d sound, %d by one edit, %d by two, %d by three, %d with none\n", by_size[0],
                    by_size[1], by_size[2], by_size[3], by_size[-1]);
        EXPECT_GT(by_size[1], count / 10);
        EXPECT_GT(by_size[2], 0);
    }

    Random random{seed(25)};
    Engine usual;

private:
    static void expect_like(const Repairs& found, const std::optional<std::vector<EditSort>>& best,
                            const EveryEdit& twin) {
        ASSERT_EQ(found.status, !best           ? RepairStatus::none
                                : best->empty() ? RepairStatus::sound
                                                : RepairStatus::repaired);
        ASSERT_EQ(found.least, best.has_value());
        for (const Repair& one : found.repairs) {
            ASSERT_EQ(one.edits.size(), best->size()) << one.advice;
            ASSERT_TRUE(twin.passes(one.maze)) << one.advice;
            ASSERT_EQ(one.steps, naive::least_steps(one.maze)) << one.advice;
        }
        if (!found.repairs.empty()) {
            ASSERT_TRUE(std::ranges::equal(found.repairs[0].edits, *best, {}, &Edit::edit))
                << found.repairs[0].advice;
        }
    }
};

/// It has many walls and doors for its size, so that one edit is often too few.
Maze cramped_maze(Random& random, int kinds, bool may_spend, int largest = 5) {
    for (;;) {
        Rows rows(random.between(3, largest), std::string(random.between(4, largest + 1), '.'));
        const auto anywhere = [&]() -> char& {
            std::string& row = rows[random.below(rows.size())];
            return row[random.below(row.size())];
        };
        for (std::size_t i = rows.size() * rows[0].size() * random.between(2, 9) / 10; i > 0; --i)
            anywhere() = '#';
        for (int i = random.between(0, 5); i > 0; --i)
            anywhere() = static_cast<char>('A' + random.below(kinds));
        for (int i = random.between(0, 3); i > 0; --i)
            anywhere() = static_cast<char>('a' + random.below(kinds));
        anywhere() = '>';
        anywhere() = '@';
        const auto goal = static_cast<Goal>(!may_spend || random.chance(70) ? 0 : random.below(5));
        try {
            return from_rows(
                rows, {.goal = goal, .spend_keys = may_spend && random.chance(60), .keeps_symbols = true});
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a thing was overwritten, so draw again.
        }
    }
}

TEST_F(RepairTwin, KeysAndDoors) {
    compare(500, [&] { return cramped_maze(random, 2, true); });
    for (const Technique technique : {Technique::lock_graphs, Technique::wall_distances})
        EXPECT_TRUE(usual.techniques.has_fired(technique));
}

TEST_F(RepairTwin, EachMechanic) {
    compare(100, [&] {
        const Mechanics mechanics(1 << random.below(Mechanics().size()));
        const OwnRuleSet own_rules(random.chance(15) << random.below(OwnRuleSet().size()));
        const CrateRuleSet crate_rules(
            own_rules.none() && random.chance(15) ? 1 << random.below(CrateRuleSet().size()) : 0);
        return random_maze(mechanics, random, own_rules, crate_rules);
    });
    EXPECT_TRUE(usual.techniques.has_fired(Technique::edits_at_the_proof));
}

TEST(Repairs, HaveRowsThatReadAsTheMendedMaze) {
    Random random(seed(26));
    int seen = 0;
    for (int round = 0; round < 300; ++round) {
        for (const Repair& one : repair(cramped_maze(random, 2, false), {.most = 2}).repairs) {
            ASSERT_EQ(solve(from_rows(one.rows)).steps, one.steps) << one.advice;
            ++seen;
        }
    }
    EXPECT_GT(seen, 100);
}

TEST(Repairs, AtALimitHaveABoundAndClaimNoMore) {
    Rows rows(41, std::string(41, '.'));
    rows[20] = std::string(41, 'A');
    rows[21] = std::string(41, 'B');
    rows[0][0] = '@';
    rows[40][40] = '>';
    std::stop_source stop;
    stop.request_stop();
    const Repairs found =
        repair(from_rows(rows), {.steps = StepRange{0, 10}, .limits = {.stop = stop.get_token()}});
    EXPECT_EQ(std::tuple(found.status, found.least, found.lower_bound),
              std::tuple(RepairStatus::limit, false, 1));
}

/// From a search of each cell.
std::pair<std::int64_t, std::int64_t> regions_and_longest(const Maze& maze) {
    std::pair<std::int64_t, std::int64_t> found{0, -1};
    for (int first = 0; first < maze.width() * maze.height(); ++first) {
        std::vector<Cell> queue{{first % maze.width(), first / maze.width()}};
        if (maze.is_wall(queue[0])) continue;
        std::map<Cell, std::int64_t> steps{{queue[0], 0}};
        for (std::size_t head = 0; head < queue.size(); ++head) {
            for (const Direction way : directions) {
                const Cell next = neighbour(queue[head], way);
                if (!maze.is_wall(next) && steps.try_emplace(next, steps[queue[head]] + 1).second)
                    queue.push_back(next);
            }
        }
        found.first += steps.begin()->first == queue[0];
        found.second = std::max(found.second, steps[queue.back()]);
    }
    return found;
}

TEST(Measures, AndAllTrapsAreThoseOfTheNaiveTwin) {
    Random random(seed(27));
    int traps = 0;
    for (int round = 0; round < setting("KEYMAZE_MAZES", 600) && !HasFailure(); ++round) {
        const Maze maze = round % 3 == 0
                              ? cramped_maze(random, 2, true)
                              : random_maze(Mechanics(1 << random.below(Mechanics().size())), random,
                                            round % 9 == 1 ? 1 << random.below(OwnRuleSet().size()) : 0,
                                            round % 9 == 2 ? 1 : 0);
        const std::optional<naive::Verdict> truth = naive::judge(maze, 1500);
        if (!truth) continue;
        SCOPED_TRACE(shown(maze));
        using enum Measure;
        const Measures found = measure(maze, {{steps, reachable, regions, longest, softlock}});
        const naive::Ends ends = naive::ends_of_moves(maze);
        ASSERT_EQ(found[steps], truth->steps.value_or(-1));
        ASSERT_EQ(found[softlock], truth->steps ? truth->trap_cost.has_value() : -1);
        ASSERT_EQ(found[reachable], std::ssize(ends.of_any));
        ASSERT_EQ(std::pair(found[regions], found[longest]), regions_and_longest(maze));
        std::set<Cell> cells;
        for (const Finding& finding : with_all_traps(maze, verdicts(maze)).findings) {
            if (finding.type != "soft-lock") continue;
            ASSERT_TRUE(cells.insert(finding.cells[0]).second && naive::is_lost_after(maze, finding.route));
            ++traps;
        }
        ASSERT_EQ(cells, ends.of_losing);
        if (EveryEdit twin(maze, {{EditSort::open}}, /*minds_traps=*/false); twin.size() <= 6) {
            const auto best = twin.best(6);
            ASSERT_EQ(measure(maze, {{walls_to_open}})[walls_to_open], best ? std::ssize(*best) : -1);
        }
    }
    EXPECT_GT(traps, 40);
}

TEST(Measures, OfSmallMazesAreThoseOfTheGeneralWay) {
    Random random(seed(28));
    Solver usual, general = solver_without({Technique::small_measures});
    for (int round = 0; round < setting("KEYMAZE_MAZES", 800); ++round) {
        const Maze maze = round % 4 == 0 ? random_maze({Goal::exit, Spending::none, 1, 1, 5}, 16, 16, random)
                                         : cramped_maze(random, 1, false, round % 4 == 1 ? 9 : 6);
        const Measures quick = measure(maze, {}, usual), plain = measure(maze, {}, general);
        for (std::size_t one = 0; one < names<Measure>.size(); ++one)
            ASSERT_EQ(quick[static_cast<Measure>(one)], plain[static_cast<Measure>(one)])
                << names<Measure>[one] << shown(maze);
        if (round % 20 == 0) {
            ASSERT_EQ(quick[Measure::longest], regions_and_longest(maze).second) << shown(maze);
        }
    }
    EXPECT_TRUE(usual.engine().techniques.has_fired(Technique::small_measures));
}

}  // namespace
}  // namespace keymaze::test
