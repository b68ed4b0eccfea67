// Costs: a step into a cell costs what its ground says.

#include "mechanics/builder.hpp"

namespace keymaze {

void compile_costs(TaskBuilder& builder) {
    if (builder.maze.any_tread.cost() == 1) return;
    builder.change_passages([](Passage& passage, Tread tread) { passage.set_cost(tread.cost()); });
}

}  // namespace keymaze
