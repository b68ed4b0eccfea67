// No lower bound may pass the true cost, in any state that a search could meet.

#include <gtest/gtest.h>

#include <map>
#include <optional>

#include "graph/contraction.hpp"
#include "graph/macro_graph.hpp"
#include "mechanics/compile.hpp"
#include "reduce/reduce.hpp"
#include "solve/successors.hpp"
#include "support/expect.hpp"
#include "support/mechanics.hpp"

namespace keymaze::test {
namespace {

/// Goes through every state of a maze, and counts for each bound the states in which it says anything.
class Audit {
public:
    Audit(const Maze& maze, std::map<std::string, int>& uses) : maze_(maze), uses_(uses) {}

    void run(bool by_waves) {
        if (source_.meets_goal(source_.first_state())) return;
        reduce_by_relevance(source_, watchdog_);
        const RelaxedReach reach(source_, source_.first_state(), watchdog_);
        if (!reach.can_win()) return;
        reduce(source_, reach, watchdog_);
        contraction_.forced_waves = by_waves;
        const Graph& graph = Contraction::suits(source_) ? contraction_.contract(source_, watchdog_)
                                                         : macros_.emplace(source_, watchdog_).graph();
        task_.reset(source_, graph, watchdog_);
        if (!task_.is_feasible) return;
        flood_.reset(graph, watchdog_);
        idle_.reset(task_, flood_, watchdog_);
        successors_.reset(task_, idle_, flood_, watchdog_);
        heuristic_.reset(task_, flood_, watchdog_);
        heuristic_.use_every_bound(flood_, watchdog_);
        if (!list_states()) return;
        find_true_costs();
        EXPECT_EQ(nodes_[0].cost, naive::least_steps(maze_).value_or(endless)) << shown(maze_);
        for (const StateNode& node : nodes_) audit(node);
    }

private:
    struct Transition {
        std::optional<std::size_t> to;  ///< Nothing if it wins.
        Steps steps;
        FlagSet gives;
    };

    struct StateNode {
        PackedState state;
        std::vector<Transition> transitions{};
        Steps cost = endless;
    };

    /// False if they are too many.
    bool list_states() {
        std::map<PackedState, std::size_t> numbers{{task_.first_state(), 0}};
        nodes_.push_back({task_.first_state()});
        for (std::size_t from = 0; from < nodes_.size() && nodes_.size() < 3000; ++from) {
            const PackedState state = nodes_[from].state;
            for (const auto [action, steps] :
                 successors_.options(state, 0, endless, /*skip_repeats=*/false)) {
                PackedState next = state;
                Transition transition{{}, steps, task_.labels[action.vertex].gives};
                if (!task_.apply(next, action.walker, action.vertex)) {
                    transition.to = numbers.try_emplace(next, nodes_.size()).first->second;
                    if (transition.to == nodes_.size()) nodes_.push_back({next});
                }
                nodes_[from].transitions.push_back(transition);
            }
        }
        return nodes_.size() < 3000;
    }

    Steps cost_after(const Transition& transition) const {
        return transition.to ? nodes_[*transition.to].cost : 0;
    }

    /// Value iteration, since switches let the states form cycles.
    void find_true_costs() {
        for (bool has_fallen = true; std::exchange(has_fallen, false);) {
            for (std::size_t number = nodes_.size(); number-- > 0;) {
                StateNode* const node = &nodes_[number];
                for (const Transition& transition : node->transitions) {
                    const Steps cost = transition.steps + cost_after(transition);
                    has_fallen |= cost < node->cost;
                    node->cost = std::min(node->cost, cost);
                }
            }
        }
    }

    void hold(const std::string& bound, Steps value, Steps truth) {
        uses_[bound + (task_.is_simple ? "" : ", beside other mechanics")] += value > 0 && truth < endless;
        EXPECT_TRUE(value <= truth || truth == endless)
            << bound << " says " << value << " for " << truth << shown(maze_);
    }

    void audit(const StateNode& node) {
        heuristic_.focus(node.state);
        for (const Transition& transition : node.transitions) {
            const Steps left = cost_after(transition);
            hold("after any event", heuristic_.after_event(node.state), left);
            hold("after this event", heuristic_.after_event(node.state, transition.gives), left);
            if (transition.to)
                hold("from the state before", heuristic_.at(nodes_[*transition.to].state), left);
        }
        const Heuristic::Bounds bounds = heuristic_.each_at(node.state);
        hold("exit", bounds.exit, node.cost);
        hold("exit, for a flood", heuristic_.from_vertex(GraphTask::position(node.state, 0)), node.cost);
        if (task_.graph->shape == Graph::Shape::symmetric) hold("crossings", bounds.crossings, node.cost);
        hold("spanning tree", bounds.spanning, node.cost);
        hold("landmarks", bounds.landmarks, node.cost);
    }

    const Maze& maze_;
    std::map<std::string, int>& uses_;
    Task source_ = compile(Rules(maze_.data()));
    Limits limits_;
    Watchdog watchdog_{limits_};
    Contraction contraction_{best_kernels()};
    std::optional<MacroGraph> macros_;
    GraphTask task_;
    Flood flood_;
    Heuristic idle_,
        heuristic_;  ///< The successors have the first, so that the bounds under test prune nothing.
    SuccessorGenerator successors_;
    std::vector<StateNode> nodes_;
};

TEST(Bounds, NeverPassTheTrueCost) {
    Random random(seed(1));
    std::map<std::string, int> uses;
    const int count = setting("KEYMAZE_MAZES", 3000);
    for (int round = 0; round < count && !HasFailure(); ++round) {
        const int walkers = round % 5 == 0 ? 2 : 1;
        const Mix mix{static_cast<Goal>(round % 3),
                      static_cast<Spending>(round / 3 % 3),
                      walkers,
                      round % 4 == 0 ? 1 : 6,
                      7,
                      walkers == 1 ? 9 : 5};
        Audit(random_maze(mix, random), uses).run(/*by_waves=*/round % 2 == 0);

        Mechanics mechanics;
        for (int i = 0; i <= round % 4; ++i) mechanics.set(random.below(mechanics.size()));
        const Maze maze = random_maze(mechanics, random);
        if (naive::judge(maze, /*most_states=*/3000)) Audit(maze, uses).run(/*by_waves=*/round % 2 == 0);
    }
    EXPECT_EQ(uses.size(), 15U);
    for (const auto& [bound, times] : uses) EXPECT_GT(times, 100) << bound;
}

}  // namespace
}  // namespace keymaze::test
