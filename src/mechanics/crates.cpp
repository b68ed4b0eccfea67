// Crates: each has a variable for its cell. This comes after every other mechanic, since it reads their
// edges.
#include <map>
#include <tuple>

#include "mechanics/builder.hpp"

namespace keymaze {
namespace {

class CrateCompiler {
public:
    explicit CrateCompiler(TaskBuilder& builder) : builder_(builder) {}

    void run() {
        crates_.strength = maze_.strength;
        crates_.counts_pushes = maze_.count == Count::pushes && !maze_.crates.empty();
        crates_.pieces.reserve(maze_.crates.size());
        for (const Crate& crate : maze_.crates)
            crates_.pieces.push_back({0, number_of(crate.kind), crate.slides, index_of(crate.cell)});
        std::ranges::sort(crates_.pieces, {}, [](const Crates::Piece& one) {
            return std::tuple(one.kind, one.slides, one.drawn_at);
        });
        for (Crates::Piece& piece : crates_.pieces)
            piece.cell = task_.add_variable({piece.drawn_at, static_cast<std::int64_t>(maze_.open.end())});
        if (asks_for_crates(maze_.goal)) compile_goal();
        if (!maze_.crates.empty()) find_barriers();
    }

private:
    std::uint32_t index_of(Cell cell) const { return maze_.open.index(cell); }
    std::uint32_t number_of(std::string_view kind) {
        const auto found = std::ranges::find(kinds_, kind);
        if (found != kinds_.end()) return found - kinds_.begin();
        kinds_.push_back(kind);
        return kinds_.size() - 1;
    }

    void compile_goal() {
        crates_.targets.reserve(maze_.targets.size());
        for (const Target& target : maze_.targets)
            crates_.targets.push_back(
                {index_of(target.cell), target.kind.empty() ? Crates::any_kind : number_of(target.kind)});
        crates_.must_all_go = maze_.targets.empty();
        const Condition is_placed =
            Condition::equal(crates_.placed.emplace(task_.add_variable({.most = 1})), 1);
        if (maze_.goal == Goal::crates) return task_.add_condition(task_.goal.emplace(), is_placed);
        for (const Feature& exit : maze_.features) {
            if (exit.role == Role::exit) shut_until(exit, is_placed);
        }
    }

    /// While a passable exit is shut it is floor, though a gate on it or its crumbling still has its say.
    void shut_until(const Feature& exit, const Condition& condition) {
        Node& node = builder_.node(exit.cell);
        const bool lacks_a_crossing =
            maze_.behaviour(exit).passable == true && task_.edges_of(node).back().destination.wins;
        Edge crossing = task_.edges_of(node).back();
        crossing.destination = {};
        for (Edge& edge : task_.edges_of(node)) {
            if (edge.destination.wins) task_.add_condition(edge.guard, condition);
        }
        if (lacks_a_crossing) task_.add_edge(node, crossing);
    }

    /// A node's first edge is the one that takes no key.
    void find_barriers() {
        builder_.merge_nodes();
        std::map<std::uint32_t, std::optional<Guard>> barriers;
        for (const Node& node : task_.nodes) {
            if (node.edges.count > 0 && task_.may_refuse(node))
                barriers[node.cell] = task_.edges_of(node)[0].guard;
        }
        for (const Feature& thing : maze_.features) {
            const std::uint32_t cell = index_of(thing.cell);
            if (is_way_out(thing.role) || (thing.role == Role::switch_ && !is_plate(maze_.behaviour(thing))))
                barriers[cell].reset();
            if (thing.role == Role::key && maze_.open.test(cell)) barriers[cell] = once_taken(thing);
        }
        for (const auto& [cell, lifted] : barriers) crates_.barriers.push_back({cell, lifted});
    }

    /// A key on a crumbling floor leaves no floor behind.
    std::optional<Guard> once_taken(const Feature& key) {
        if (maze_.tread(index_of(key.cell)).crumbles()) return {};
        Guard guard;
        task_.add_condition(guard, Condition::equal(builder_.taken_keys.at(index_of(key.cell)), 1));
        return guard;
    }

    TaskBuilder& builder_;
    const MazeData& maze_ = builder_.maze;
    Task& task_ = builder_.task;
    Crates& crates_ = task_.crates;
    std::vector<std::string_view> kinds_;
};

}  // namespace

void compile_crates(TaskBuilder& builder) {
    if (builder.maze.involves_crates()) CrateCompiler(builder).run();
}

}  // namespace keymaze
