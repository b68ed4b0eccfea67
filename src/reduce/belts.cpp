#include "reduce/belts.hpp"

namespace keymaze {

std::optional<Direction> Belts::way_of(Index cell) const {
    const ScriptedCell* scripted = task_.script_at(cell);
    if (scripted == nullptr || scripted->is_bumped || task_.node_at(cell) != nullptr) return {};
    const std::vector<ScriptStage>& stages = task_.scripts.chains[scripted->chain];
    const ParsedScript& script = stages[0].script;
    const bool is_plain = stages.size() == 1 && script.condition.is_always_true() &&
                          script.deadly.is_never_true() && script.effects.empty();
    return is_plain && std::ranges::all_of(
                           task_.ways(), [&](Direction way) { return script.sends[way] == script.sends[0]; })
               ? script.sends[0]
               : std::nullopt;
}

std::optional<Index> Belts::end_of_ride(Index cell) {
    std::vector<Index> passed;
    for (Direction way = left;; cell += task_.open().offset(way)) {
        const std::optional<Direction> sent = way_of(cell);
        if (!sent && (task_.script_at(cell) != nullptr || task_.node_at(cell) != nullptr)) return {};
        if (sent) {
            const auto [known, is_new] = ends_.try_emplace(cell, 0);
            if (!is_new) cell = known->second;
            if (!is_new) break;
            passed.push_back(cell);
            way = *sent;
        }
        if (!(sent || task_.passage(cell).carries_on()) || !task_.allows(cell, way)) break;
    }
    for (const Index belt : passed) ends_[belt] = cell;
    return cell != 0 ? std::optional(cell) : std::nullopt;
}

}  // namespace keymaze
