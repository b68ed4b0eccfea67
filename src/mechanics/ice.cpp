// Ice: a walker who enters a slippery cell slides on.

#include "mechanics/builder.hpp"

namespace keymaze {

void compile_ice(TaskBuilder& builder) {
    if (!builder.maze.any_tread.is_slippery()) return;
    builder.change_passages(
        [](Passage& passage, Tread tread) { passage.set_carries_on(tread.is_slippery()); });
}

}  // namespace keymaze
