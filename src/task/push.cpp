// The part of `Task` that moves crates.
#include "task/slide_watch.hpp"
#include "task/task.hpp"

namespace keymaze {
namespace {

class CratePush {
public:
    CratePush(const Task& task, MutableState state) : task_(task), state_(state) {}

    bool play(int walker, Direction way) {
        const std::ptrdiff_t offset = task_.open().offset(way);
        const Index first = Task::position(state_, walker) + offset;
        Index last = first;
        for (int count = 1;; last += offset, ++count) {
            if (fate_of_step(last, way) == CrateFate::stop) return false;
            if (task_.crate_at(state_, last + offset) == nullptr) break;
            if (count == task_.crates.strength) return false;
        }
        if (has_walker(last + offset)) return false;

        // A crate's fate depends on no other crate's move, since the plates are not read again until all have
        // moved.
        const Crates::Piece& farthest = *task_.crate_at(state_, last);
        for (Index cell = last + offset; cell != first; cell -= offset)
            move(*task_.crate_at(state_, cell - offset), way);
        Task::set_position(state_, walker, first);
        task_.read_plates(state_);
        return slide_on(farthest, way);
    }

private:
    /// The stage that a cell is in, or null if it has no script.
    const ScriptStage* stage_at(Index cell) const {
        const ScriptedCell* scripted = task_.script_at(cell);
        return scripted != nullptr ? &task_.scripts.chains[scripted->chain][task_.stage_of(*scripted, state_)]
                                   : nullptr;
    }
    bool has_changed(Index cell) const {
        return task_.script_at(cell) != nullptr && task_.stage_of(*task_.script_at(cell), state_) > 0;
    }
    Passage passage_at(Index cell) const {
        return has_changed(cell) ? stage_at(cell)->passage : task_.passage(cell);
    }

    bool has_walker(Index cell) const {
        for (int walker = 0; walker < task_.walkers(); ++walker) {
            if (Task::position(state_, walker) == cell) return true;
        }
        return false;
    }

    /// Walkers and other crates are left to the caller.
    CrateFate fate_of_step(Index from, Direction way) const {
        const Index to = from + task_.open().offset(way);
        const ScriptStage* stage = stage_at(to);
        if (stage == nullptr && !task_.open().test(to)) return CrateFate::stop;
        if (!task_.may_leave(state_, from, way) || !passage_at(to).may_enter(way) ||
            !task_.clears_corners(from, way))
            return CrateFate::stop;
        if (stage != nullptr && stage->script.crates) return *stage->script.crates;
        if (has_changed(to)) return stage->is_wall ? CrateFate::stop : CrateFate::pass;
        const Crates::Barrier* barrier = task_.crates.barrier_at(to);
        return barrier == nullptr || (barrier->lifted && task_.holds(*barrier->lifted, state_))
                   ? CrateFate::pass
                   : CrateFate::stop;
    }

    void move(const Crates::Piece& piece, Direction way) {
        const Index from = task_.value(state_, piece.cell), to = from + task_.open().offset(way);
        const ScriptStage* stage = stage_at(to);
        const CrateFate fate =
            stage != nullptr ? stage->script.crates.value_or(CrateFate::pass) : CrateFate::pass;
        task_.variables[piece.cell].bits.set(state_, fate == CrateFate::pass ? to : 0);
        if (fate == CrateFate::fill)
            task_.variables[task_.script_at(to)->stage].bits.set(state_, stage->filled);
    }

    /// False if the slide would never end.
    bool slide_on(const Crates::Piece& piece, Direction way) {
        SlideWatch watch(task_);
        for (Index at = 0; (at = task_.value(state_, piece.cell)) != 0;) {
            const ScriptStage* stage = stage_at(at);
            const bool is_carried =
                piece.slides || passage_at(at).carries_on() ||
                (stage != nullptr &&
                 (stage->script.sends[way] || task_.evaluate(stage->script.slippery, state_, at) != 0));
            if (stage != nullptr) way = stage->script.sends[way].value_or(way);
            const Index to = at + task_.open().offset(way);
            if (!is_carried || fate_of_step(at, way) == CrateFate::stop || has_walker(to) ||
                task_.crate_at(state_, to) != nullptr)
                break;
            if (watch.is_endless(at, way, state_)) return false;
            move(piece, way);
            task_.read_plates(state_);
        }
        return true;
    }

    const Task& task_;
    MutableState state_;
};

}  // namespace

bool Task::may_leave(State state, Index cell, Direction way) const {
    if (passage(cell).may_leave(way)) return true;
    const ScriptedCell* scripted = script_at(cell);
    const std::uint32_t filled = scripted != nullptr ? scripts.chains[scripted->chain][0].filled : 0;
    return filled != 0 && stage_of(*scripted, state) == filled;
}

void Task::read_plates(MutableState state) const {
    const auto is_held = [&](Index cell) {
        if (const ScriptedCell* scripted = script_at(cell);
            scripted != nullptr && stage_of(*scripted, state) > 0)
            return false;
        for (int walker = 0; walker < walkers(); ++walker) {
            if (position(state, walker) == cell) return true;
        }
        return crate_at(state, cell) != nullptr;
    };
    for (const auto& [variable, circuit, needs] : crates.gauges) {
        std::uint32_t held = 0;
        for (const Crates::Spot plate : crates.plates) held += plate.number == circuit && is_held(plate.cell);
        variables[variable].bits.set(state, needs == 0 ? held : held >= needs);
    }
}

void Task::settle_crates(MutableState state) const {
    const std::vector<Crates::Piece>& pieces = crates.pieces;
    for (std::size_t next = 1; next < pieces.size(); ++next) {
        const std::int64_t cell = value(state, pieces[next].cell);
        std::size_t place = next;
        for (; place > 0 && pieces[place - 1].is_like(pieces[next]) &&
               value(state, pieces[place - 1].cell) > cell;
             --place)
            variables[pieces[place].cell].bits.set(state, value(state, pieces[place - 1].cell));
        variables[pieces[place].cell].bits.set(state, cell);
    }
    read_plates(state);
    if (!crates.placed) return;
    const auto is_covered = [&](Crates::Spot target) {
        const Crates::Piece* piece = crate_at(state, target.cell);
        return piece != nullptr && (target.number == Crates::any_kind || target.number == piece->kind);
    };
    const auto is_gone = [&](const Crates::Piece& piece) { return value(state, piece.cell) == 0; };
    variables[*crates.placed].bits.set(state, crates.must_all_go
                                                  ? std::ranges::all_of(pieces, is_gone)
                                                  : std::ranges::all_of(crates.targets, is_covered));
}

bool Task::push(MutableState state, int walker, Direction way) const {
    if (!CratePush(*this, state).play(walker, way)) return false;
    settle_crates(state);
    return true;
}

}  // namespace keymaze
