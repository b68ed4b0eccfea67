// Snapshots come from Python as bytes, which are also their stored form. docs/compatibility.md describes the
// format.
#include "minigrid.hpp"

#include <pybind11/stl.h>

#include "keymaze/batch.hpp"
#include "keymaze/minigrid.hpp"
#include "limits.hpp"

namespace keymaze::python {
namespace {

using minigrid::Snapshot;

class SnapshotReader {
public:
    explicit SnapshotReader(std::string_view bytes) : rest_(bytes) {}

    Snapshot read() {
        Snapshot snapshot{.width = number(), .height = number()};
        snapshot.agent = cell();
        snapshot.direction = number();
        snapshot.held = optional();
        snapshot.steps_left = number();
        snapshot.things.resize(count());
        for (minigrid::Thing& thing : snapshot.things) {
            thing = {.type = choice<minigrid::Thing::Type>(),
                     .colour = number(),
                     .state = choice<minigrid::Thing::State>()};
            if (const Cell at = cell(); at != Cell{-1, -1}) thing.cell = at;
            thing.contents = optional();
        }
        snapshot.mission.resize(count());
        for (minigrid::Clause& clause : snapshot.mission) {
            clause.verb = choice<minigrid::Verb>();
            for (bool* flag : {&clause.is_later, &clause.is_strict, &clause.is_met, &clause.knows_hand})
                *flag = number() != 0;
            for (std::vector<int>* things : {&clause.members, &clause.anchors}) {
                for (std::size_t left = count(); left > 0; --left) things->push_back(number());
            }
            for (std::size_t left = count(); left > 0; --left) clause.cells.push_back(cell());
        }
        snapshot.tiles.resize(rest_.size());
        std::ranges::transform(rest_, snapshot.tiles.begin(),
                               [](char tile) { return static_cast<minigrid::Tile>(tile); });
        return snapshot;
    }

private:
    static void require(bool holds) {
        if (!holds) throw Error("the snapshot is damaged");
    }

    int number() {
        require(rest_.size() >= 4);
        std::uint32_t bits = 0;
        for (int byte = 3; byte >= 0; --byte) bits = bits << 8 | static_cast<unsigned char>(rest_[byte]);
        rest_.remove_prefix(4);
        return static_cast<int>(bits);
    }
    std::size_t count() {
        const int value = number();
        require(value >= 0 && value <= std::ssize(rest_) / 4);
        return value;
    }
    template <class Enum>
    Enum choice() {
        const int value = number();
        require(value >= 0 && value < 256);
        return static_cast<Enum>(value);
    }
    std::optional<int> optional() {
        const int value = number();
        return value == -1 ? std::nullopt : std::optional(value);
    }
    Cell cell() { return {number(), number()}; }

    std::string_view rest_;
};

Snapshot snapshot_of(std::string_view bytes) { return SnapshotReader(bytes).read(); }

std::vector<minigrid::Action> actions_of(std::string_view bytes) {
    std::vector<minigrid::Action> actions(bytes.size());
    std::ranges::transform(bytes, actions.begin(),
                           [](char action) { return static_cast<minigrid::Action>(action); });
    return actions;
}

py::tuple fields_of(const minigrid::Plan& plan) {
    return py::make_tuple(static_cast<int>(plan.status),
                          py::bytes(reinterpret_cast<const char*>(plan.actions.data()), plan.actions.size()),
                          plan.lower_bound);
}

/// For tests of the rules. After each action it records the outcome, the pose, the hand, and each thing's
/// cell and state.
py::list trace(std::string_view bytes, std::string_view actions) {
    Snapshot snapshot = snapshot_of(bytes);
    py::list frames;
    for (const minigrid::Action action : actions_of(actions)) {
        const minigrid::Outcome outcome = step(snapshot, action);
        std::vector<std::tuple<int, int, int>> things;
        for (const minigrid::Thing& thing : snapshot.things) {
            const Cell cell = thing.cell.value_or(Cell{-1, -1});
            things.emplace_back(cell.x, cell.y, static_cast<int>(thing.state));
        }
        frames.append(py::make_tuple(static_cast<int>(outcome), snapshot.agent.x, snapshot.agent.y,
                                     snapshot.direction, snapshot.held, things));
    }
    return frames;
}

}  // namespace

void bind_minigrid(py::module_& module) {
    module.def("minigrid_solve", [](std::string_view bytes, const Allowed& allowed) {
        std::optional<py::gil_scoped_release> no_gil(std::in_place);
        const minigrid::Plan plan = minigrid::solve(snapshot_of(bytes), limits_of(allowed));
        no_gil.reset();
        return fields_of(plan);
    });
    module.def("minigrid_solve_batch", [](const std::vector<std::string_view>& all, const Allowed& allowed,
                                          std::optional<int> threads) {
        std::optional<py::gil_scoped_release> no_gil(std::in_place);
        std::vector<Snapshot> snapshots(all.size());
        std::ranges::transform(all, snapshots.begin(), snapshot_of);
        const auto plans = minigrid::solve_batch(snapshots, {threads, limits_of(allowed), raise_signals});
        no_gil.reset();
        py::list results;
        for (const minigrid::Plan& plan : plans) results.append(fields_of(plan));
        return results;
    });
    module.def(
        "minigrid_action_costs",
        [](std::string_view bytes, const Allowed& allowed) {
            return minigrid::action_costs(snapshot_of(bytes), limits_of(allowed));
        },
        WithoutGil());
    module.def(
        "minigrid_can_be_won",
        [](std::string_view bytes, const Allowed& allowed) {
            return minigrid::can_be_won(snapshot_of(bytes), limits_of(allowed));
        },
        WithoutGil());
    module.def("minigrid_draw", [](std::string_view bytes, std::string_view actions) {
        return minigrid::draw(snapshot_of(bytes), actions_of(actions));
    });
    module.def("minigrid_trace", trace);
}

}  // namespace keymaze::python
