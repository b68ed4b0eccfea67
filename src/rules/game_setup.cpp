// Decides what a game's states must keep, and gives each of those things its bits.
#include "rules/game.hpp"

namespace keymaze {

Game::Game(const Rules& its_rules, Memory memory, const BitGrid* crumbling)
    : rules(its_rules),
      active(maze.open.width(), maze.open.height()),
      sending(active),
      jumping(active),
      smooth_(active),
      features_(maze.open),
      crumbling_(maze.open) {
    take_stock(memory);
    StateLayout layout;
    for (int walker = 0; walker < rules.census.starts; ++walker)
        positions_.push_back(layout.add(maze.open.end()));
    lay_out(layout, memory);

    std::vector<Index> starts;
    for (const Feature& feature : maze.features) {
        features_.add(maze.open.index(feature.cell));
        if (feature.role == Role::start) starts.push_back(maze.open.index(feature.cell));
        if (feature.role == Role::portal)
            (maze.behaviour(feature).forced ? sending : jumping).set(feature.cell);
        if (!is_active(feature)) continue;
        active.set(feature.cell);
        ++active_count;
    }
    for (Index index = 0, end = maze.any_tread.crumbles() ? maze.treads.size() : 0; index < end; ++index) {
        if (!maze.treads[index].crumbles() || !maze.open.test(index) ||
            (crumbling != nullptr && !crumbling->test(index)))
            continue;
        crumbling_.add(index);
        active.set(index);
        ++active_count;
    }

    if (maze.any_tread.is_slippery()) {
        maze.for_each_word([](Tread tread) { return int{tread.is_slippery()} & int{!tread.is_one_way()}; },
                           [&](Index at, std::uint64_t ice) {
                               smooth_.merge_at(at, ice & ~active.bits_at(at) & ~sending.bits_at(at));
                           });
    }

    first_crumbling_word_ = layout.words();
    first_state_.resize(layout.words() + (crumbling_.size() + 63) / 64);
    for (int walker = 0; walker < walkers(); ++walker) {
        place(first_state_, walker, starts[walker]);
        if (crumbling_.contains(starts[walker])) crumbled(crumbling_[starts[walker]]).set(first_state_, 1);
    }
}

void Game::take_stock(Memory memory) {
    constexpr std::int64_t boundless = std::int64_t{1} << 60;
    KindSet whole = memory == Memory::everything ? ~KindSet{0} : rules.wanted_whole, earlier = 0;
    std::uint32_t objects = 0;
    for (const Feature& feature : maze.features) {
        objects = std::max(objects, feature.object + 1);
        if (!feature.kind) continue;
        Purse& purse = purses_[static_cast<int>(*feature.kind)];
        const Behaviour& behaviour = maze.behaviour(feature);
        if (feature.role == Role::key) {
            purse.stock += behaviour.worth;
        } else if (behaviour.needs == Behaviour::all) {
            whole |= bit_of(feature.kind);
        } else if (maze.spent & bit_of(feature.kind)) {
            purse.demand += behaviour.needs;
            purse.is_counted = true;
        } else {
            purse.demand = std::max<std::int64_t>(purse.demand, behaviour.needs);
        }
    }
    done_.resize(objects);

    KindSet one_is_wanted = rules.wanted;
    for (const auto& [kind, count] : maze.holds) purses_[static_cast<int>(kind)].held = count;
    for (const Kind kind : maze.order) {
        if (!(rules.census.keys & bit_of(kind))) continue;
        one_is_wanted |= purses_[static_cast<int>(kind)].after = earlier;
        earlier |= bit_of(kind);
    }
    for (int kind = 0; kind < max_kinds; ++kind) {
        Purse& purse = purses_[kind];
        purse.demand = std::max<std::int64_t>(purse.demand - purse.held, one_is_wanted >> kind & 1);
        if (whole >> kind & 1) purse.demand = boundless;
        purse.is_counted |= purse.demand > 1;
    }
}

void Game::lay_out(StateLayout& layout, Memory memory) {
    for (int kind = 0; kind < std::ssize(maze.kind_names); ++kind) {
        Purse& purse = purses_[kind];
        purse.picked = layout.add(purse.is_counted ? purse.stock : std::min(purse.stock, purse.demand));
        if (rules.spent() >> kind & 1) purse.used = layout.add(purse.held + purse.stock);
    }
    // A circuit is kept if a switch can change it and a gate asks for it.
    std::vector<bool> has_switch(links.circuit_names.size()), has_gate(has_switch);
    for (const Feature& feature : maze.features) {
        if (feature.role == Role::switch_ || rules.has_gate(feature)) {
            for (const std::uint32_t circuit : links.circuits_of(feature))
                (feature.role == Role::switch_ ? has_switch : has_gate)[circuit] = true;
        }
        if (!feature.kind || done_[feature.object]) continue;
        const bool is_kept = feature.role == Role::key ? purses_[static_cast<int>(*feature.kind)].is_counted
                                                       : rules.uses_up_keys(feature);
        if (is_kept || memory == Memory::everything) done_[feature.object] = layout.add(1);
    }
    for (std::size_t circuit = 0; circuit < has_gate.size(); ++circuit)
        flipped_.push_back(layout.add(has_switch[circuit] && has_gate[circuit]));
}

bool Game::is_active(const Feature& feature) const {
    switch (feature.role) {
        case Role::wall:
        case Role::floor:
        case Role::start:
        case Role::landing: return false;
        case Role::key: {
            const Purse& purse = purses_[static_cast<int>(*feature.kind)];
            return maze.open.test(feature.cell) && (purse.demand > 0 || purse.after != 0);
        }
        case Role::exit:
        case Role::door:
        case Role::portal: return rules.effect(feature).is_barrier() || rules.has_gate(feature);
        case Role::gate: return true;
        case Role::switch_:
            return (maze.behaviour(feature).solid || maze.open.test(feature.cell)) &&
                   std::ranges::any_of(links.circuits_of(feature),
                                       [&](auto circuit) { return bool(flipped_[circuit]); });
    }
    return true;
}

}  // namespace keymaze
