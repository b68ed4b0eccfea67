// Each type of finding is held to its definition in docs/checking.md, on random mazes and by the naive twin.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "keymaze/check.hpp"
#include "keymaze/parts.hpp"
#include "support/expect.hpp"
#include "support/mechanics.hpp"

namespace keymaze::test {
namespace {

using Cells = std::vector<Cell>;
using Features = std::vector<Feature>;

class FindingJudge {
public:
    FindingJudge(const Maze& maze, const Report& report) : maze_(maze), report_(report) {}

    /// Returns the claim that was tested, so that the caller can count them.
    std::string judge(const Finding& finding) const {
        const std::string& type = finding.type;
        const auto says = [&](std::string_view words) {
            return finding.message.find(words) != std::string::npos;
        };
        if (type == "walled-off") {
            EXPECT_FALSE(enters_any(all_open(), finding.cells));
            EXPECT_EQ(report_.finishable, false);
        } else if (type == "soft-lock") {
            judge_trap(finding, says("cannot be reached"), says("spends"));
        } else if (type == "missing-key" || type == "missing-switch") {
            for (const Feature& barrier : things_in(finding.cells))
                EXPECT_EQ(count_openers(barrier, type == "missing-key"), 0);
        } else if (type == "unreachable-key" || type == "unreachable-switch") {
            return judge_unreachable(finding, says);
        } else if (type == "useless-switch" || type == "useless-portal" || type == "useless-door") {
            judge_useless(finding);
        } else if (says("keys run out")) {
            EXPECT_EQ(report_.finishable, false);
            MazeParts kept = take_apart(maze_);
            for (auto& [name, is_spent] : kept.kinds) is_spent = false;
            EXPECT_TRUE(naive::least_steps(put_together(kept)));
            return "keys run out";
        } else if (type == "too-few-keys" && finding.message.starts_with("the level has")) {
            judge_shortage(finding, says("must stay shut"));
            return "shortage";
        } else {
            judge_cause(finding);
        }
        return type;
    }

private:
    Features things_in(const Cells& cells) const {
        Features things;
        for (const Cell cell : cells) things.push_back(*maze_.feature_at(cell));
        return things;
    }

    Cells cells_where(const auto& is_wanted) const {
        Cells cells;
        for (const Feature& thing : maze_.features()) {
            if (is_wanted(thing)) cells.push_back(thing.cell);
        }
        return cells;
    }

    std::optional<std::string> gate_of(const Feature& thing) const {
        const Behaviour& behaviour = maze_.behaviour(thing);
        if (thing.role == Role::gate) return behaviour.link;
        return thing.role != Role::switch_ && !behaviour.targets.empty() ? std::optional(behaviour.targets[0])
                                                                         : std::nullopt;
    }

    bool works(const Feature& lever, const Feature& gate) const {
        const Behaviour& behaviour = maze_.behaviour(lever);
        const std::optional<std::string> kind = gate_of(gate);
        return lever.role == Role::switch_ && kind &&
               (std::ranges::count(behaviour.targets, kind) > 0 ||
                (behaviour.link == kind && (behaviour.targets.empty() || !kind->empty())));
    }

    /// The worth of the keys for a lock, with those that are held, or else the switches of a gate.
    std::int64_t count_openers(const Feature& barrier, bool is_lock) const {
        std::int64_t count = is_lock ? maze_.settings().holds[maze_.kind_name(*barrier.kind)] : 0;
        for (const Feature& one : maze_.features())
            count += is_lock
                         ? one.role == Role::key && one.kind == barrier.kind ? maze_.behaviour(one).worth : 0
                         : works(one, barrier);
        return count;
    }

    naive::Changes all_open() const {
        const Cells things = cells_where([](const Feature& thing) { return thing.role != Role::key; });
        return {.unlocked = things, .ungated = things};
    }

    /// Nothing but walls and one-way cells is in the way.
    naive::Changes free_to_roam(Cells blocked = {}) const {
        naive::Changes changes = all_open();
        changes.crossable = changes.unlocked;
        changes.blocked = std::move(blocked);
        changes.is_unordered = changes.has_no_goal = true;
        for (int i = 0; i < maze_.width() * maze_.height(); ++i)
            changes.firm.push_back({i % maze_.width(), i / maze_.width()});
        changes.thawed = changes.firm;
        return changes;
    }

    bool enters_any(const naive::Changes& changes, const Cells& cells, std::string_view after = {}) const {
        const std::set<Cell> entered = naive::possibilities(maze_, changes, after).entered;
        return std::ranges::any_of(cells, [&](Cell cell) { return entered.contains(cell); });
    }

    void judge_trap(const Finding& finding, bool names_a_loss, bool names_a_key) const {
        const std::string& route = report_.softlock.value().route;
        EXPECT_TRUE(naive::is_lost_after(maze_, route));
        if (names_a_loss) {
            EXPECT_FALSE(enters_any({}, {finding.cells.begin() + 1, finding.cells.end()}, route));
        }
        const Replay walk = replay(maze_, route);
        const auto is_the_cause = [&](const Step& step) {
            if (names_a_key) return step.to == finding.cells[0] && step.event == Step::Event::opened_door;
            return step.from == finding.cells[0] || step.to == finding.cells[0];
        };
        EXPECT_TRUE(std::ranges::any_of(walk.steps, is_the_cause));
    }

    std::string judge_unreachable(const Finding& finding, const auto& says) const {
        Cells openers, barriers;
        for (const Feature& thing : things_in(finding.cells)) {
            const Role role = finding.type == "unreachable-key" ? Role::key : Role::switch_;
            (thing.role == role ? openers : barriers).push_back(thing.cell);
        }
        EXPECT_FALSE(enters_any({}, openers));
        if (says("each other's")) {
            for (std::size_t i = 0; i < openers.size(); ++i) {
                const auto is_of_the_door = [&](const Feature& one) {
                    return one.object == maze_.feature_at(barriers[i])->object;
                };
                EXPECT_FALSE(enters_any(free_to_roam(cells_where(is_of_the_door)), {openers[i]}));
                EXPECT_EQ(maze_.feature_at(barriers[i])->kind,
                          maze_.feature_at(openers[(i + 1) % openers.size()])->kind);
            }
            return "cycle";
        }
        if (says("behind") || says("only be reached through")) {
            EXPECT_TRUE(enters_any(free_to_roam(), openers));
            EXPECT_FALSE(enters_any(free_to_roam(barriers), openers));
            for (const Feature& barrier : says(" own ") ? things_in(barriers) : Features()) {
                const Feature& opener = *maze_.feature_at(openers[0]);
                EXPECT_TRUE(opener.kind ? opener.kind == barrier.kind : works(opener, barrier));
            }
            return says(" own ") ? "behind its own" : "behind";
        }
        if (says("even with") || says("wall")) {
            EXPECT_FALSE(enters_any(all_open(), openers));
        }
        return finding.type;
    }

    void judge_shortage(const Finding& finding, bool is_in_sum) const {
        const Features locks = things_in(finding.cells);
        std::map<std::uint32_t, int> needs;
        for (const Feature& lock : locks) needs[lock.object] = std::max(maze_.behaviour(lock).needs, 0);
        std::int64_t demand = 0;
        for (const auto& [object, count] : needs) demand += count;
        const std::int64_t stock = count_openers(locks[0], /*is_lock=*/true);
        EXPECT_LT(stock, demand);
        EXPECT_TRUE(finding.message.starts_with(concat("the level has ", stock, ' ')));
        EXPECT_TRUE(is_in_sum ? maze_.is_spent(*locks[0].kind) : needs.size() == 1);
    }

    void judge_useless(const Finding& finding) const {
        if (finding.type == "useless-door") {
            naive::Changes open = all_open();
            open.has_no_goal = maze_.goal() == Goal::keys || maze_.goal() == Goal::all_keys;
            const std::set<Cell> expected = naive::possibilities(maze_, open).entered;
            open.blocked = finding.cells;
            const std::set<Cell> entered = naive::possibilities(maze_, open).entered;
            const auto is_no_loss = [&](Cell cell) {
                return entered.contains(cell) || std::ranges::count(finding.cells, cell) > 0 ||
                       maze_.feature_at(cell)->role == Role::start;
            };
            EXPECT_TRUE(std::ranges::all_of(expected, is_no_loss));
            return;
        }
        for (const Feature& thing : things_in(finding.cells)) {
            const Behaviour& behaviour = maze_.behaviour(thing);
            const auto is_tied = [&](const Feature& other) {
                if (thing.role == Role::switch_) return works(thing, other);
                if (behaviour.to) return *behaviour.to != thing.cell;
                return other.cell != thing.cell &&
                       (other.role == Role::portal || other.role == Role::landing) &&
                       maze_.behaviour(other).link == behaviour.link && !maze_.behaviour(other).to;
            };
            EXPECT_EQ(cells_where(is_tied), Cells());
        }
    }

    /// Takes away what an error blames.
    void mend(const Finding& finding, naive::Changes& changes) const {
        const auto add = [](Cells& to, const Cells& cells) {
            to.insert(to.end(), cells.begin(), cells.end());
        };
        if (finding.type == "wrong-order") {
            changes.is_unordered = true;
        } else if (finding.type == "crumbles" || finding.type == "no-foothold") {
            add(finding.type == "crumbles" ? changes.firm : changes.thawed, finding.cells);
        } else if (finding.type == "wrong-way") {
            add(finding.message.ends_with("direction") ? changes.two_way : changes.crossable, finding.cells);
        } else if (finding.type == "shut-gate") {
            add(changes.ungated, finding.cells);
        } else if (finding.type.find("key") != std::string::npos) {
            const std::optional<Kind> kind = maze_.feature_at(finding.cells[0])->kind;
            add(changes.unlocked,
                cells_where([&](const Feature& one) { return one.role != Role::key && one.kind == kind; }));
        }
    }

    /// A switch may work several kinds of gate, and any one of those may be the one that matters.
    std::vector<Finding> gates_behind(const Finding& finding) const {
        const Feature& thing = *maze_.feature_at(finding.cells[0]);
        std::map<std::string, Cells> by_kind;
        for (const Feature& one : maze_.features()) {
            if (gate_of(one) && (gate_of(one) == gate_of(thing) || works(thing, one)))
                by_kind[*gate_of(one)].push_back(one.cell);
        }
        std::vector<Finding> gates;
        gates.reserve(by_kind.size());
        for (const auto& [kind, cells] : by_kind) gates.push_back({.type = "shut-gate", .cells = cells});
        return gates;
    }

    /// A cause is true if there are other errors such that mending those is not enough, and mending this one
    /// too is.
    void judge_cause(const Finding& finding) const {
        EXPECT_EQ(report_.finishable, false);
        if (finding.message.find("no way back") != std::string::npos) {
            naive::Changes changes = free_to_roam();
            changes.has_no_goal = false;
            changes.two_way = changes.firm;
            EXPECT_FALSE(naive::possibilities(maze_, changes).can_finish);
            return;
        }
        std::vector<Finding> others;
        Cells unreached;
        for (const Finding& other : report_.findings) {
            if (other.severity == Severity::error && &other != &finding)
                std::ranges::copy(other.type.ends_with("switch") ? gates_behind(other) : std::vector{other},
                                  std::back_inserter(others));
            if (&other != &finding && finding.message.starts_with(other.message + ':'))
                unreached = other.cells;
        }
        const auto is_well = [&](const naive::Changes& changes) {
            return unreached.empty() ? naive::possibilities(maze_, changes).can_finish
                                     : enters_any(changes, unreached);
        };
        // What keeps a key out of reach was found as if nothing were ever lost, so only the fact is tested.
        if (!unreached.empty()) {
            EXPECT_FALSE(is_well({}));
            return;
        }
        for (unsigned some = 0; some < 1U << others.size(); ++some) {
            naive::Changes changes;
            for (std::size_t i = 0; i < others.size(); ++i) {
                if (some >> i & 1) mend(others[i], changes);
            }
            if (is_well(changes)) continue;
            mend(finding, changes);
            if (is_well(changes)) return;
        }
        ADD_FAILURE() << "it is no cause";
    }

    const Maze& maze_;
    const Report& report_;
};

TEST(Findings, EachIsTrueByItsDefinition) {
    Random random(seed(19));
    std::map<std::string, int> claims;
    const int count = 2 * setting("KEYMAZE_MAZES", 2000);
    for (int round = 0; round < count && !HasFailure(); ++round) {
        Mechanics mechanics;
        for (int i = round % 4; i > 0; --i) mechanics.set(random.below(mechanics.size()));
        const Maze maze =
            round % 8 == 0
                ? random_maze({.spending = Spending::some, .most_kinds = 3, .longest_side = 6}, random)
                : random_maze(mechanics, random);
        if (!naive::judge(maze, /*most_states=*/3000)) continue;
        const Report report = verdicts(maze);
        std::string all;
        for (const Finding& finding : report.findings)
            all += concat('\n', finding.message, " [", finding.type, ']');
        for (const Finding& finding : report.findings) {
            SCOPED_TRACE(concat(finding.message, "\namong", all, shown(maze)));
            ++claims[FindingJudge(maze, report).judge(finding)];
        }
    }
    if (count < 4000 || HasFailure()) return;
    for (const char* claim :
         {"walled-off",         "soft-lock",    "missing-key",    "missing-switch", "unreachable-key",
          "unreachable-switch", "behind",       "behind its own", "cycle",          "keys run out",
          "shortage",           "too-few-keys", "shut-gate",      "wrong-way",      "wrong-order",
          "crumbles",           "no-foothold",  "useless-switch", "useless-portal", "useless-door"})
        EXPECT_GT(claims[claim], 0) << claim;
}

}  // namespace
}  // namespace keymaze::test
