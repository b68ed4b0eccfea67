#include <algorithm>
#include <vector>

#include "explain/findings.hpp"
#include "task/areas.hpp"

namespace keymaze {
namespace {

/// Finds the doors that can be walked around. Doors that touch are judged together, as one wide or thick
/// door. They can be walked around if one area lies on all their sides, and touches every exit that they
/// touch.
class UselessDoors {
public:
    UselessDoors(const Rules& rules, const Task& task) : rules_(rules), task_(task) {
        task.for_each_arrival([&](Index cell) { arrivals_.set(cell); });
    }

    Features find() {
        Features useless;
        for (const Node& node : task_.nodes) {
            if (seen_.test(node.cell) || !is_lock(node.cell)) continue;
            gather(node.cell);
            // A walker who is put on a door needs the doors beside it to get off.
            if (!has_one_side() ||
                std::ranges::any_of(group_, [&](Index cell) { return arrivals_.test(cell); }))
                continue;
            Features doors;
            for (const Index cell : group_) doors.push_back(rules_.maze.feature_at(task_.open().cell(cell)));
            if (std::ranges::all_of(doors,
                                    [&](const Feature* door) { return rules_.purpose(*door).is_door(); }))
                useless.insert(useless.end(), doors.begin(), doors.end());
        }
        std::ranges::sort(useless);
        return useless;
    }

private:
    bool is_exit(Index cell) const {
        const Node* node = task_.node_at(cell);
        return node != nullptr && task_.edges_of(*node)[0].destination.wins &&
               task_.passage(cell).is_walkable();
    }

    bool is_lock(Index cell) const {
        const Node* node = task_.node_at(cell);
        if (node == nullptr || task_.departure_at(cell) != nullptr ||
            task_.edges_of(*node)[0].destination.ends_the_move())
            return false;
        const NodeProperties& known = task_.properties_of(*node);
        return (known.sort == known.toll || known.sort == known.lock) && !known.reads_arbitrary &&
               !known.writes_arbitrary;
    }

    void gather(Index first) {
        seen_.set(first);
        group_.assign(1, first);
        sides_.clear();
        for (std::size_t i = 0; i < group_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
            for (const Direction way : task_.ways()) {
                const Index next = group_[i] + seen_.offset(way);
                if (seen_.test(next) || !(task_.open().test(next) || areas_.special.test(next))) continue;
                if (is_lock(next)) {
                    seen_.set(next);
                    group_.push_back(next);
                } else {
                    sides_.push_back(next);
                }
            }
        }
    }

    bool has_one_side() const {
        AreaId area = Areas::none;
        for (const Index side : sides_) area = std::min(area, areas_.at(side));
        return sides_.size() >= 2 && area != Areas::none && std::ranges::all_of(sides_, [&](Index side) {
                   const auto touches_the_area = [&](Direction way) {
                       return areas_.at(side + seen_.offset(way)) == area;
                   };
                   return areas_.at(side) == area ||
                          (is_exit(side) && std::ranges::any_of(directions, touches_the_area));
               });
    }

    const Rules& rules_;
    const Task& task_;
    const Areas& areas_ = *task_.areas();
    BitGrid seen_{task_.open().width(), task_.open().height()}, arrivals_ = seen_;
    std::vector<Index> group_, sides_;
};

Features useless_switches(const Rules& rules) {
    if (!rules.has(Role::switch_)) return {};
    const Links& links = rules.links();
    std::vector<bool> has_gate(links.circuit_names.size());
    for (const Feature& feature : rules.maze.features) {
        if (rules.has_gate(feature)) has_gate[links.circuits_of(feature)[0]] = true;
    }
    for (const std::string& kind :
         rules.maze.own ? rules.maze.own->circuits_read() : std::set<std::string>()) {
        const auto read = std::ranges::find(links.circuit_names, kind, lower_case);
        if (read != links.circuit_names.end()) has_gate[read - links.circuit_names.begin()] = true;
    }
    return features_where(rules, [&](const Feature& one, Purpose purpose) {
        return purpose.switches && rules.maze.chain_at(one.cell) == nullptr &&
               std::ranges::none_of(links.circuits_of(one), [&](auto circuit) { return has_gate[circuit]; });
    });
}

Features useless_portals(const Rules& rules) {
    if (!rules.has(Role::portal)) return {};
    return features_where(rules, [&](const Feature& one, Purpose purpose) {
        return purpose.transports && rules.links().count_targets(one) == 0;
    });
}

}  // namespace

void find_useless_things(const Rules& rules, const Task& task, std::vector<Finding>& findings) {
    const MazeData& maze = rules.maze;
    if (const Features switches = useless_switches(rules); !switches.empty())
        findings.push_back({"useless-switch", Severity::warning,
                            "no gate is worked by " + describe(maze, switches, "or"), cells_of(switches)});
    if (const Features portals = useless_portals(rules); !portals.empty())
        findings.push_back({"useless-portal", Severity::warning,
                            "nothing is linked to " + describe(maze, portals, "or"), cells_of(portals)});
    if (const Features doors = task.is_scripted() ? Features() : UselessDoors(rules, task).find();
        !doors.empty())
        findings.push_back({"useless-door", Severity::info,
                            describe(maze, doors, "and") + " can be walked around", cells_of(doors)});
}

}  // namespace keymaze
