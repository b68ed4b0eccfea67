#include "keymaze/parts.hpp"

#include "level/fields.hpp"
#include "level/maze_data.hpp"

namespace keymaze {
namespace {

void require_whole(bool holds) {
    if (!holds) throw Error("the stored maze is damaged");
}

bool has_fitting_kind(const Feature& feature) {
    const KindUse use = kind_use(feature.role);
    return use == KindUse::optional_lock || feature.kind.has_value() == (use == KindUse::key);
}

void require_whole(const MazeData& data, const Feature& feature) {
    require_whole(feature.role > Role::floor && feature.role <= Role::landing);
    require_whole(data.open.contains(feature.cell) && has_fitting_kind(feature));
    require_whole(!feature.kind || static_cast<std::size_t>(*feature.kind) < data.kind_names.size());
    require_whole(data.behaviour_number(feature) <= data.behaviours.size());
    Behaviour behaviour = data.behaviour(feature);
    const bool may_be_buried = feature.role == Role::key || feature.role == Role::switch_;
    require_whole(data.open.test(feature.cell) ? !behaviour.solid : may_be_buried);
    behaviour.joined = false;  // An exit may have inherited this from the door on it.
    require_fitting(feature.role, feature.kind.has_value(), behaviour);
}

void lay_ground(MazeData& data, std::span<const std::uint32_t> ground) {
    if (ground.empty()) return;
    const int width = data.open.width();
    require_whole(std::ssize(ground) == std::int64_t{width} * data.open.height());
    data.treads.resize(data.open.end());
    for (int i = 0; const std::uint32_t bits : ground) {
        require_whole(Tread(bits).is_valid());
        data.treads[data.open.index({i % width, i / width})] = Tread(bits);
        ++i;
    }
}

}  // namespace

MazeParts take_apart(const Maze& maze) {
    const MazeData& data = maze.data();
    MazeParts parts{maze.width(),
                    maze.height(),
                    {},
                    data.features,
                    {},
                    data.goal,
                    data.name,
                    data.areas,
                    data.labels,
                    data.behaviours,
                    data.behaviour_numbers,
                    {},
                    maze.settings(),
                    data.collected,
                    data.reading};
    for (int y = 0; y < maze.height(); ++y) {
        for (int x = 0; x < maze.width(); x += 8) {
            parts.open +=
                static_cast<char>(data.open.bits_at(data.open.index({x, y})) & low_bits(maze.width() - x));
        }
        for (int x = 0; x < maze.width() && !data.treads.empty(); ++x)
            parts.ground.push_back(data.treads[data.open.index({x, y})].bits());
    }
    parts.crates = data.crates;
    parts.targets = data.targets;
    if (data.own) {
        parts.scripts = data.own->scripts;
        for (const auto [cell, script] : data.own->cells)
            parts.scripted.emplace_back(data.open.cell(cell), script);
    }
    for (int kind = 0; kind < maze.kind_count(); ++kind)
        parts.kinds.emplace_back(data.kind_names[kind], data.spent >> kind & 1);
    return parts;
}

Maze put_together(const MazeParts& parts) {
    require_size(parts.width, parts.height);
    require_whole(std::ssize(parts.open) == std::int64_t{parts.height} * ((parts.width + 7) / 8));
    MazeData data;
    data.open = BitGrid(parts.width, parts.height);
    auto byte = parts.open.begin();
    for (int y = 0; y < parts.height; ++y) {
        for (int x = 0; x < parts.width; x += 8) {
            data.open.merge_at(data.open.index({x, y}),
                               static_cast<unsigned char>(*byte++) & low_bits(parts.width - x));
        }
    }
    for (const auto& [name, is_spent] : parts.kinds) {
        const Kind kind = data.kind(name);
        if (is_spent) data.spent |= bit_of(kind);
    }
    data.behaviours = parts.behaviours;
    data.behaviour_numbers = parts.behaviour_numbers;
    for (const Feature& feature : parts.features) {
        require_whole(data, feature);
        require_whole(feature.object < parts.features.size() + parts.labels.size());
        require_whole(data.features.empty() || reads_before(data.features.back().cell, feature.cell));
        data.features.push_back(feature);
    }
    lay_ground(data, parts.ground);
    for (const auto& [cell, script] : parts.scripted) {
        require_whole(data.open.contains(cell) && script < parts.scripts.size());
        std::vector<OwnRules::Use>& cells = data.own_rules().cells;
        require_whole(cells.empty() || cells.back().cell < data.open.index(cell));
        cells.push_back({static_cast<std::uint32_t>(data.open.index(cell)), script});
    }
    if (data.own) data.own->scripts = parts.scripts;
    data.adopt(parts.settings);
    data.collected = parts.collected;
    data.crates = parts.crates;
    data.targets = parts.targets;
    data.reading = parts.reading;
    data.areas = parts.areas;
    data.name = parts.name;
    data.labels = parts.labels;
    return seal(std::move(data), parts.goal, /*exit_may_be_absent=*/true);
}

Maze with_rules(const Maze& maze, std::optional<Goal> goal, bool spend_keys) {
    return with_rules(maze, goal, spend_keys, {});
}

Maze with_rules(const Maze& maze, std::optional<Goal> goal, bool spend_keys, std::optional<Count> count) {
    MazeData data = maze.data();
    data.count = count.value_or(data.count);
    if (spend_keys) data.spent = low_bits(data.kind_names.size());
    const Goal wanted = goal.value_or(maze.goal());
    return seal(std::move(data), wanted, /*exit_may_be_absent=*/wanted == maze.goal());
}

}  // namespace keymaze
