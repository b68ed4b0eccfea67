#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "mechanics/compile.hpp"

namespace keymaze {

/// The task that the mechanics write, one after another.
class TaskBuilder {
public:
    TaskBuilder(const Rules& its_rules, std::vector<Fact>* facts) : rules(its_rules), facts_(facts) {}

    const Rules& rules;
    const MazeData& maze = rules.maze;
    Task task;
    /// What a script reads as `has` of a kind of key and as `on` of a kind of switch, by the kind's name in
    /// lower case. The mechanics of those fill in each kind that the maze has and that they read.
    std::map<std::string, Formula> keys_in_hand, switches_on;
    /// In a maze with crates, by cell: the variable that is 1 once the key there has been picked up.
    std::map<Index, VariableId> taken_keys;
    /// How many keys of a kind the scripts can tell apart: 0 if they do not ask, and 1 if they only ask
    /// whether there is one.
    std::int64_t keys_told_apart(const std::string& kind) const;

    /// The node in a cell, with what earlier mechanics have given it. A new node has one edge, which is
    /// always open and does nothing. Each mechanic must ask for its cells in reading order.
    Node& node(Index cell);
    Node& node(Cell cell) { return node(maze.open.index(cell)); }

    /// Calls `change` with the passage and the ground of each cell.
    void change_passages(const auto& change) {
        if (!passages_) passages_ = std::make_shared<std::vector<Passage>>(maze.treads.size());
        Passage* const passages = passages_->data();
        for (std::size_t cell = 0; const Tread tread : maze.treads) change(passages[cell++], tread);
        change(task.worst_passage, maze.any_tread);
        task.passages = passages_;
    }

    bool lists_facts() const { return facts_ != nullptr; }
    /// `name` is a function, so that a search pays nothing for the text.
    void note_fact(Fact::Sort sort, const auto& name, const Edge& edge) {
        if (lists_facts() && facts_->size() <= most_facts) facts_->push_back({sort, name(), edge});
    }

    /// To be called after each mechanic.
    void merge_nodes();

private:
    std::vector<Fact>* facts_;
    std::shared_ptr<std::vector<Passage>> passages_;
    /// The nodes of the earlier mechanics are merged into the task's as the present one goes by them.
    std::vector<Node> earlier_;
    std::size_t merged_ = 0;
    bool is_merging_ = false;
};

// Each mechanic is in the file of its name.
void compile_costs(TaskBuilder& builder);
void compile_one_way(TaskBuilder& builder);
void compile_ice(TaskBuilder& builder);
void compile_exits(TaskBuilder& builder);
void compile_portals(TaskBuilder& builder);
void compile_keys(TaskBuilder& builder);
void compile_switches(TaskBuilder& builder);
void compile_crumbling(TaskBuilder& builder);
void compile_crates(TaskBuilder& builder);
void compile_own_rules(TaskBuilder& builder);

/// The order matters where a cell has several mechanics. Exits and portals say where an edge leads. A lock
/// then guards that edge and may add another, and a gate or a crumbling floor guards all that there are by
/// then.
inline constexpr std::array mechanics{compile_costs,     compile_one_way, compile_ice,      compile_exits,
                                      compile_portals,   compile_keys,    compile_switches, compile_crumbling,
                                      compile_own_rules, compile_crates};

}  // namespace keymaze
