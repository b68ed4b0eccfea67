#include "repair/lock_graph.hpp"

#include <map>
#include <unordered_set>

namespace keymaze::mending {

std::vector<std::uint32_t> number_pieces(const BitGrid& cells, std::uint32_t& count) {
    std::vector<std::uint32_t> pieces(cells.end());
    std::vector<Index> seeds;
    count = 0;
    cells.for_each_cell([&](Index first) {
        if (pieces[first] != 0) return;
        ++count;
        // A whole run of a row is filled at a time.
        for (seeds.assign(1, first); !seeds.empty();) {
            const Index seed = seeds.back();
            seeds.pop_back();
            if (pieces[seed] != 0) continue;
            const Index begin = cells.run_begin(seed), end = cells.run_end(seed);
            std::fill(&pieces[begin], &pieces[end], count);
            for (const std::ptrdiff_t offset : {cells.offset(up), cells.offset(down)}) {
                for (Index at = begin + offset; (at = cells.next_set(at, end + offset)) < end + offset;
                     at = cells.run_end(at))
                    seeds.push_back(at);
            }
        }
    });
    return pieces;
}

bool LockGraph::suits(const MazeData& maze) {
    const auto is_reversible = [](Tread tread) {
        return !tread.is_one_way() && !tread.is_slippery() && !tread.crumbles();
    };
    const auto is_plain = [&](const Feature& thing) {
        const Behaviour& behaviour = maze.behaviour(thing);
        return thing.role <= Role::door && maze.open.test(thing.cell) && !behaviour.passable &&
               behaviour.targets.empty();
    };
    return !maze.own && !maze.involves_crates() && !maze.has_diagonals && maze.order.empty() &&
           is_reversible(maze.any_tread) &&
           (!maze.usual_ground || (is_idle(maze.usual_ground->script) &&
                                   is_reversible(Tread().with(Tread::Patch(*maze.usual_ground))))) &&
           std::ranges::all_of(maze.features, is_plain);
}

std::optional<LockGraph> LockGraph::of(const MazeData& maze, std::vector<Part>& parts) {
    const auto ends = [&](const Feature& thing) {
        return thing.role == Role::exit && asks_for_exit(maze.goal);
    };
    const auto is_a_lock = [&](const Feature& thing) {
        return ends(thing) || (thing.kind && thing.role != Role::key);
    };
    BitGrid floor = maze.open;
    for (const Feature& thing : maze.features) {
        if (is_a_lock(thing)) floor.reset(thing.cell);
    }
    std::uint32_t count = 0;
    parts = number_pieces(floor, count);
    // One part is kept in reserve for `join`.
    if (count + std::ranges::count_if(maze.features, is_a_lock) + std::size_t{2} > Parts().size()) return {};

    LockGraph graph;
    graph.maze_ = &maze;
    for (Part region = 1; region <= count; ++region) graph.free_.set(region);
    std::map<std::uint32_t, std::uint64_t> bits;  // By object.
    for (const Feature& thing : maze.features) {
        const Index cell = maze.open.index(thing.cell);
        const Behaviour& behaviour = maze.behaviour(thing);
        const int kind = thing.kind ? static_cast<int>(*thing.kind) : -1;
        if (thing.role == Role::start) graph.starts_.set(parts[cell]);
        if (thing.role == Role::key) graph.keys_.push_back({cell, parts[cell], kind, behaviour.worth});
        if (!is_a_lock(thing)) continue;
        const bool is_spent = (maze.spent & bit_of(thing.kind)) != 0 && behaviour.needs != Behaviour::all;
        if (bits.size() == 64) return {};
        const std::uint64_t bit =
            is_spent && !ends(thing)
                ? bits.try_emplace(thing.object, std::uint64_t{1} << bits.size()).first->second
                : 0;
        graph.locks_.push_back({parts[cell] = ++count, kind, behaviour.needs, ends(thing), is_spent, bit});
    }
    graph.beside_.resize(count + 1);
    for (const Feature& thing : maze.features) {
        const Index cell = maze.open.index(thing.cell);
        for (const Direction way : std::span(directions).first(is_a_lock(thing) ? 4 : 0)) {
            const Part other = parts[cell + maze.open.offset(way)];
            if (other == 0) continue;
            graph.beside_[parts[cell]].set(other);
            graph.beside_[other].set(parts[cell]);
        }
    }
    return graph;
}

void LockGraph::remove_lock(Part part) {
    std::erase_if(locks_, [&](const Lock& lock) { return lock.part == part; });
    free_.set(part);
}

void LockGraph::join(const Parts& parts) {
    for (Part part = 1; part < beside_.size(); ++part) beside_[part][beside_.size()] = parts[part];
    free_.set(beside_.size());
    beside_.push_back(parts);
}

LockGraph::Closure LockGraph::close(std::uint64_t opened) const {
    std::array<std::int64_t, max_kinds> in_hand{};
    for (const auto& [kind, count] : maze_->holds) in_hand[static_cast<int>(kind)] = count;
    for (std::uint64_t unpaid = opened; const Lock& lock : locks_) {
        if (unpaid & lock.bit) in_hand[lock.kind] -= lock.needs;
        unpaid &= ~lock.bit;
    }
    Closure closure;
    Parts passable = free_, met = starts_, counted;
    KindSet found = maze_->collected, lacking = 0;
    const auto opens = [&](const Lock& lock) {
        return lock.kind < 0 || (lock.needs == Behaviour::all ? !(lacking >> lock.kind & 1)
                                                              : in_hand[lock.kind] >= lock.needs);
    };
    for (bool has_grown = true; has_grown;) {
        for (Parts fresh; (fresh = met & passable & ~closure.entered).any(); closure.entered |= fresh) {
            for (Part part = 1; part < beside_.size(); ++part) {
                if (fresh[part]) met |= beside_[part];
            }
        }
        lacking = 0;
        for (const Key& key : keys_) {
            (closure.entered[key.part] ? found : lacking) |= KindSet{1} << key.kind;
            if (closure.entered[key.part] && !counted[key.part]) in_hand[key.kind] += key.worth;
        }
        counted = closure.entered;
        has_grown = false;
        for (const Lock& lock : locks_) {
            if (lock.ends || passable[lock.part] || !(lock.is_spent ? (opened & lock.bit) != 0 : opens(lock)))
                continue;
            passable.set(lock.part);
            has_grown = true;
        }
    }
    const Goal goal = maze_->goal;
    const bool has_keys =
        goal == Goal::exit ||
        (goal == Goal::all_keys || goal == Goal::all_keys_then_exit ? lacking : lacking & ~found) == 0;
    closure.wins = closure.wins_for_good = has_keys && !asks_for_exit(goal);
    for (const Lock& lock : locks_) {
        if (!met[lock.part] || !opens(lock)) continue;
        closure.affordable |= lock.bit & ~opened;
        closure.wins |= lock.ends && has_keys;
        closure.wins_for_good |= lock.ends && has_keys && !lock.is_spent;
    }
    return closure;
}

/// Each move opens one more door, so a player who cannot win comes in the end to a state with no move.
std::optional<LockGraph::Verdict> LockGraph::explore(bool seeks_a_win) const {
    constexpr std::size_t most_states = 2000;
    std::unordered_set<std::uint64_t> seen;
    Parts entered;
    for (std::vector<std::uint64_t> pending{0}; !pending.empty();) {
        const std::uint64_t opened = pending.back();
        pending.pop_back();
        const Closure closure = close(opened);
        entered |= closure.entered;
        if (seeks_a_win && closure.wins) return Verdict{true};
        if (!seeks_a_win && !closure.wins && closure.affordable == 0) return Verdict{false, closure.entered};
        for_each_bit(closure.wins_for_good ? 0 : closure.affordable, [&](int door) {
            if (const auto [next, is_new] = seen.insert(opened | std::uint64_t{1} << door); is_new)
                pending.push_back(*next);
        });
        if (seen.size() > most_states) return {};
    }
    return Verdict{!seeks_a_win, entered};
}

}  // namespace keymaze::mending
