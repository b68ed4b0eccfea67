// The part of `Playthrough` that moves crates.
#include <set>

#include "base/strings.hpp"
#include "replay/playthrough.hpp"

namespace keymaze {

std::optional<std::size_t> Playthrough::crate_at(Index cell) const {
    if (now_.crates.empty()) return {};
    const auto found = std::ranges::find(now_.crates, maze_.open.cell(cell));
    return found != now_.crates.end() ? std::optional(found - now_.crates.begin()) : std::nullopt;
}

std::int64_t Playthrough::count_held(std::uint32_t circuit) const {
    return std::ranges::count_if(plates_[circuit], [&](Index plate) {
        return new_rule_at(plate) == nullptr &&
               (crate_at(plate) || std::ranges::count(now_.positions, plate) > 0);
    });
}

bool Playthrough::are_crates_placed() const {
    if (maze_.targets.empty())
        return std::ranges::none_of(now_.crates, [](const auto& cell) { return cell.has_value(); });
    return std::ranges::all_of(maze_.targets, [&](const Target& target) {
        const std::optional<std::size_t> crate = crate_at(maze_.open.index(target.cell));
        return crate && (target.kind.empty() || target.kind == maze_.crates[*crate].kind);
    });
}

bool Playthrough::lets_a_crate_by(const Feature& thing) const {
    switch (thing.role) {
        case Role::wall:
        case Role::exit:
        case Role::portal: return false;
        case Role::floor:
        case Role::start:
        case Role::landing:
        case Role::crate:
        case Role::target: return true;
        case Role::key: return is_done(thing);
        case Role::door:
            return is_done(thing) || (!rules_.uses_up_keys(thing) && why_shut(thing) == Obstacle::none);
        case Role::switch_: return is_plate(maze_.behaviour(thing));
        case Role::gate: return !is_gate_shut(thing);
    }
    return false;
}

CrateFate Playthrough::fate_of_step(Index from, Direction way) const {
    const Index to = from + maze_.open.offset(way);
    if (!maze_.open.contains(neighbour(maze_.open.cell(from), way)) || !may_leave(from, way) ||
        !ground_at(to).may_enter(way) ||
        (!is_straight(way) && maze_.open.count_walls_beside(from, way) > maze_.corners))
        return CrateFate::stop;
    if (const std::optional<CrateFate> stated = rule_at(to).script.crates) return *stated;
    if (const RuleStage* rule = new_rule_at(to)) return rule->is_wall ? CrateFate::stop : CrateFate::pass;
    const bool has_floor = maze_.open.test(to) && !(maze_.tread(to).crumbles() && now_.entered.test(to));
    return has_floor && (feature_at(to) == nullptr || lets_a_crate_by(*feature_at(to))) ? CrateFate::pass
                                                                                        : CrateFate::stop;
}

void Playthrough::move_crate(std::size_t crate, Direction way, CrateFate fate) {
    const Cell to = neighbour(*now_.crates[crate], way);
    crate_moves_.push_back({1, crate, now_.crates[crate] = to});
    if (fate != CrateFate::pass) crate_moves_.push_back({1, crate, now_.crates[crate] = std::nullopt});
    if (fate != CrateFate::fill) return;
    now_.new_rules[maze_.open.index(to)] = &maze_.chain_at(to)->back();
    filled_.push_back(to);
}

/// Nothing changes during the slide but the crate's cell, so the slide is endless just if it repeats a step.
void Playthrough::slide_crate(std::size_t crate, Direction way) {
    for (std::set<std::pair<Index, Direction>> steps; now_.crates[crate];) {
        const Index at = maze_.open.index(*now_.crates[crate]);
        const ParsedScript& script = rule_at(at).script;
        if (!maze_.crates[crate].slides && !script.sends[way] && !ground_at(at).is_slippery() &&
            value_of(script.slippery, at) == 0)
            return;
        way = script.sends[way].value_or(way);
        const Index to = at + maze_.open.offset(way);
        const CrateFate fate = fate_of_step(at, way);
        if (fate == CrateFate::stop || crate_at(to) || std::ranges::count(now_.positions, to) > 0) return;
        if (!steps.emplace(at, way).second) throw Refusal{"the crate would slide for ever"};
        move_crate(crate, way, fate);
    }
}

void Playthrough::push(int walker, Direction way) {
    const std::ptrdiff_t offset = maze_.open.offset(way);
    const Index from = now_.positions[walker];
    std::vector<std::pair<std::size_t, CrateFate>> row;
    for (Index cell = from + offset; const std::optional<std::size_t> crate = crate_at(cell);
         cell += offset) {
        const auto refuse = [&](std::string_view why) {
            throw Refusal{concat(describe_crate(maze_, maze_.crates[*crate], maze_.open.cell(cell)), why)};
        };
        if (std::ssize(row) == maze_.strength) refuse(" is one too many to push");
        row.emplace_back(*crate, fate_of_step(cell, way));
        if (row.back().second == CrateFate::stop || std::ranges::count(now_.positions, cell + offset) > 0)
            refuse(" is blocked");
    }
    ++now_.pushes;
    has_just_pushed_ = true;
    std::for_each(row.rbegin(), row.rend(), [&](const auto& one) { move_crate(one.first, way, one.second); });
    // The walker is in the crate's old cell while the crate slides. The caller then notes its step.
    now_.positions[walker] = from + offset;
    slide_crate(row.back().first, way);
    now_.positions[walker] = from;
}

void Playthrough::settle_crates() {
    for (std::size_t crate = 0; restores_ && !now_.finished && crate < now_.crates.size(); ++crate) {
        if (now_.crates[crate] != maze_.crates[crate].cell)
            crate_moves_.push_back({steps_.size(), crate, now_.crates[crate] = maze_.crates[crate].cell});
    }
    for (const Index walker : now_.positions) {
        if (crate_at(walker))
            throw Refusal{"it would leave a walker on the crate at " +
                          describe(maze_.place(maze_.open.cell(walker)))};
    }
}

}  // namespace keymaze
