#include "maze_state.hpp"

#include "maze/maze_data.hpp"
#include "support/names.hpp"

namespace keymaze::python {
namespace {

void require(bool holds) {
    if (!holds) throw Error("the pickled maze is damaged");
}

Feature feature_from(const MazeState::Thing& thing, const MazeData& data) {
    const auto& [x, y, role, kind, object] = thing;
    const Feature feature{{x, y},
                          from_name<Role>(role, "role"),
                          kind ? std::optional(static_cast<Kind>(*kind)) : std::nullopt,
                          object};
    require(data.open.contains(feature.cell) && feature.role >= Role::start);
    require(feature.role == Role::key || data.open.test(feature.cell));
    require(data.features.empty() || reads_before(data.features.back().cell, feature.cell));
    require(feature.role == Role::exit || kind.has_value() == (feature.role != Role::start));
    require(!kind || (*kind >= 0 && *kind < std::ssize(data.kind_names)));
    return feature;
}

}  // namespace

MazeState state_of(const Maze& maze) {
    const MazeData& data = maze.data();
    MazeState state{maze.width(), maze.height(), {}, {}, {}, std::string(name_of(maze.goal())), data.name,
                    {},           data.labels};
    for (int y = 0; y < maze.height(); ++y) {
        for (int x = 0; x < maze.width(); x += 8) {
            state.open +=
                static_cast<char>(data.open.bits_at(data.open.index({x, y})) & low_bits(maze.width() - x));
        }
    }
    for (const auto& [cell, role, kind, object] : data.features) {
        state.features.emplace_back(cell.x, cell.y, name_of(role),
                                    kind ? std::optional(static_cast<int>(*kind)) : std::nullopt, object);
    }
    for (int kind = 0; kind < maze.kind_count(); ++kind)
        state.kinds.emplace_back(data.kind_names[kind], data.spent >> kind & 1);
    for (const auto& [corner, width, height, origin] : data.areas) {
        state.areas.emplace_back(corner.x, corner.y, width, height, origin.x, origin.y, origin.level);
    }
    return state;
}

Maze maze_from(const MazeState& state) {
    require_size(state.width, state.height);
    require(std::ssize(state.open) == std::int64_t{state.height} * ((state.width + 7) / 8));
    MazeData data;
    data.open = BitGrid(state.width, state.height);
    auto byte = state.open.begin();
    for (int y = 0; y < state.height; ++y) {
        for (int x = 0; x < state.width; x += 8) {
            data.open.merge_at(data.open.index({x, y}),
                               static_cast<unsigned char>(*byte++) & low_bits(state.width - x));
        }
    }
    for (const auto& [name, is_spent] : state.kinds) {
        const Kind kind = data.kind(name);
        if (is_spent) data.spent |= bit_of(kind);
    }
    for (const MazeState::Thing& thing : state.features) data.features.push_back(feature_from(thing, data));
    for (const auto& [x, y, width, height, origin_x, origin_y, level] : state.areas) {
        data.areas.push_back({{x, y}, width, height, {origin_x, origin_y, level}});
    }
    data.name = state.name;
    data.labels = state.labels;
    return seal(std::move(data), from_name<Goal>(state.goal, "goal"), /*exit_may_be_absent=*/true);
}

}  // namespace keymaze::python
