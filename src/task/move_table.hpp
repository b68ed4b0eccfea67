#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "task/task.hpp"

namespace keymaze {

/// Sets some flags in each of 64 bytes whose bit is set.
void raise_in_bytes(std::uint8_t* bytes, std::uint64_t bits, std::uint8_t flags);

/// Sorts the moves of a task into *fixed* ones, which are the same in every state and change only where the
/// walker stands, and *guarded* ones, which meet a node that has a guard or an effect.
///
/// Most moves are plain steps: straight, fixed moves that end in the next cell. A byte for each cell lists
/// those, so that a search has to `probe` only the others.
class MoveTable {
public:
    /// The low four bits of a cell's byte are its plain steps, by direction. The top two are left free.
    static constexpr std::uint8_t has_other_steps = 16, has_jumps = 32;

    /// What is known of a move without a state.
    struct Probe {
        enum Sort : std::uint8_t { illegal, fixed, guarded } sort = illegal;
        std::uint32_t cost = 0;  ///< Of a fixed move.
        /// Where a fixed move ends. For a guarded move: the cell that it enters, if the outcome does not
        /// depend on the side from which that cell is entered, and otherwise 0.
        Index to = 0;
    };

    /// The fixed part of a slide.
    struct Slide {
        Index end;                    ///< Where the walker is put if the slide ends here.
        std::uint32_t cost = 0;       ///< Of being put there.
        const Node* ahead = nullptr;  ///< The guarded node that it runs into, if any.
    };

    /// A *gate* is a node that only admits or refuses a walker, in a task with no slides. A caller that has
    /// them listed as floor must itself keep walkers out of those that are shut.
    enum class Gates : std::uint8_t { are_guarded, are_floor };

    /// The task must outlive this, and have no scripts.
    explicit MoveTable(const Task& its_task, Gates its_gates = Gates::are_guarded);

    const Task& task;
    BitGrid guarded;                 ///< The cells of the nodes that are not fixed.
    BitGrid plain;                   ///< The cells that do nothing to a walker.
    BitGrid smooth;                  ///< The cells that carry a walker on, and do nothing else.
    std::vector<const Node*> gates;  ///< If they are floor.
    std::vector<std::uint8_t> cells;
    std::array<std::ptrdiff_t, 8> offsets;

    bool is_plain_step(Index from, Direction way) const {
        return is_straight(way) && (cells[from] >> way & 1);
    }
    Probe probe(Index from, Direction way) const;
    /// Follows a walker who has just entered a cell that is not guarded.
    Slide slide(Index at, Direction way) const;
    /// The first guarded node that a legal step meets, if any.
    const Node* node_met(Index from, Direction way) const {
        const Index to = from + offsets[way];
        return guarded.test(to) ? task.node_at(to) : slide(to, way).ahead;
    }

    /// Calls `visit` with the direction and the probe of each step that may be legal.
    void for_each_step(Index from, const auto& visit) const {
        for (const Direction way : task.ways()) {
            if (is_plain_step(from, way)) {
                const Index to = from + offsets[way];
                visit(way, Probe{Probe::fixed, task.passage(to).cost(), to});
            } else if (cells[from] & has_other_steps) {
                if (const Probe found = probe(from, way); found.sort != Probe::illegal) visit(way, found);
            }
        }
    }

private:
    bool is_gate(const Node& node) const;
};

inline MoveTable::Slide MoveTable::slide(Index at, Direction way) const {
    for (const std::ptrdiff_t offset = offsets[way];; at += offset) {
        while (is_straight(way) && smooth.test(at) && smooth.test(at + offset)) at += offset;
        if (smooth.test(at) && !task.open().test(at + offset)) return {at};
        const bool goes_on = task.carries_on(at, way);
        Slide found{at};
        if (const Node* node = task.node_at(at)) {
            const Destination& destination = task.edges_of(*node)[0].destination;
            if (destination.sends_to != 0) found = {destination.sends_to, destination.cost};
            if (destination.sends_to != 0 && !destination.only_at_rest) return found;
        }
        if (goes_on && guarded.test(at + offset)) found.ahead = task.node_at(at + offset);
        if (!goes_on || found.ahead != nullptr) return found;
    }
}

inline MoveTable::Probe MoveTable::probe(Index from, Direction way) const {
    const Index to = from + offsets[way];
    if (!task.allows(from, way))
        return {guarded.test(to) && !task.open().test(to) && is_straight(way) ? Probe::guarded
                                                                              : Probe::illegal};
    if (guarded.test(to)) return {Probe::guarded, 0, task.passage(to).carries_on() ? 0 : to};
    const Slide found = slide(to, way);
    if (found.ahead != nullptr) return {Probe::guarded};
    return {Probe::fixed, task.passage(to).cost() + found.cost, found.end};
}

}  // namespace keymaze
