// One-way cells, ledges, pits and thin walls: the ground bars some steps into a cell, and some out of it.

#include "mechanics/builder.hpp"

namespace keymaze {

void compile_one_way(TaskBuilder& builder) {
    if (!builder.maze.any_tread.is_one_way()) return;
    builder.change_passages([](Passage& passage, Tread tread) {
        unsigned entries = 0, exits = 0;
        for (const Direction way : directions) {
            entries |= unsigned{!tread.may_enter(way)} << way;
            exits |= unsigned{!tread.may_leave(way)} << way;
        }
        passage.bar(entries, exits);
    });
}

}  // namespace keymaze
