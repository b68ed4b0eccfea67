#include "rules/optimism.hpp"

#include <utility>

namespace keymaze {

Optimism::Optimism(const Game& game, State state, Rounds* rounds,
                   const std::function<void(std::uint64_t)>& spend)
    : game_(game),
      state_(state),
      rounds_(rounds),
      stood_(maze_.open.width(), maze_.open.height()),
      touched_(stood_),
      link_is_used_(game.links.link_count()),
      may_change_(game.flipped_.size()) {
    for (int kind = 0; kind < max_kinds; ++kind)
        picked_[kind] = static_cast<std::int64_t>(game.purses_[kind].picked.get(state));
    for (int walker = 0; walker < game.walkers(); ++walker) stand(game.position(state, walker));
    std::uint64_t told = 0;
    const auto tell = [&] {
        if (spend) spend(work() - told);
        told = work();
    };
    do {
        for (const Attempt step : std::exchange(waiting_, {})) attempt(step);
        while (!fresh_.empty()) {
            const Index index = fresh_.back();
            fresh_.pop_back();
            if (work() > told + 1'000'000) tell();
            jump_from(index);
            for (const Direction way : directions) attempt({index, way});
        }
    } while (harvest());
    tell();
    can_win_ |= !game.rules.ends_at_exit && has_wanted_keys();
}

void Optimism::stand(Index index) {
    if (stood_.test(index)) return;
    stood_.set(index);
    fresh_.push_back(index);
    // To arrive by a portal is not to enter: it picks up no key, presses no switch and opens no lock.
    const Feature* feature = game_.feature_at(index);
    if (!game_.active.test(index) &&
        (feature == nullptr || (feature->role != Role::key && feature->role != Role::switch_)))
        touch(index);
}

void Optimism::touch(Index index) {
    if (touched_.test(index)) return;
    touched_.set(index);
    if (rounds_ != nullptr)
        rounds_->by_cell[maze_.open.cell(index)] = static_cast<int>(rounds_->opened.size());
    const Feature* feature = game_.feature_at(index);
    if (feature != nullptr && (feature->role == Role::key || feature->role == Role::switch_))
        found_.push_back(feature);
}

void Optimism::jump_from(Index index) {
    const std::optional<Game::Jumps> jumps = game_.jumps_at(index);
    if (!jumps || link_is_used_[jumps->link]) return;
    link_is_used_[jumps->link] = true;
    for (const Index stop : game_.links.stops(jumps->link)) stand(stop);
}

/// A slide may end before any active cell, since that may be shut at the time.
void Optimism::attempt(Attempt step) {
    const std::ptrdiff_t offset = maze_.open.offset(step.way);
    if (const Index next = step.from + offset; !maze_.open.test(next) && game_.feature_at(next) != nullptr) {
        if (maze_.behaviour(*game_.feature_at(next)).solid) touch(next);
    }
    bool is_waiting = false;
    for (Index at = step.from; game_.fixed_obstacle(at, step.way) == Game::Obstacle::none;) {
        ++work_;
        at += offset;
        const Feature* feature = game_.feature_at(at);
        if (game_.has_crumbled(state_, at)) return;
        if (feature != nullptr && !admits(*feature)) {
            if (!is_waiting) waiting_.push_back(step);
            return;
        }
        touch(at);
        const bool may_slide =
            maze_.tread(at).is_slippery() && game_.fixed_obstacle(at, step.way) == Game::Obstacle::none;
        const bool may_rest = !may_slide || game_.active.test(at + offset);
        const bool ends = feature != nullptr && game_.rules.effect(*feature).ends;
        if (ends || game_.sending.test(at)) {
            const Behaviour& behaviour = maze_.behaviour(*feature);
            const bool may_act = may_rest || !behaviour.at_rest;
            if (may_act && !ends) stand(game_.links.target(*feature));
            if (may_act && ends && opens(*feature)) can_win_ = true;
            if (may_act && ends && !opens(*feature) && !std::exchange(is_waiting, true))
                waiting_.push_back(step);
            if (behaviour.passable.value_or(false) && may_rest) stand(at);
            if (!behaviour.passable.value_or(false) && !behaviour.at_rest) return;
        } else if (may_rest) {
            stand(at);
        }
        if (!may_slide) return;
    }
}

bool Optimism::has_wanted_keys() const {
    bool has_all = true;
    for_each_bit(game_.rules.wanted, [&](int kind) {
        has_all &= picked_[kind] >= (game_.rules.wanted_whole >> kind & 1 ? game_.purses_[kind].stock : 1);
    });
    return has_all;
}

bool Optimism::is_in_order(const Feature& key) const {
    bool is_next = true;
    for_each_bit(game_.purses_[static_cast<int>(*key.kind)].after,
                 [&](int kind) { is_next &= picked_[kind] > 0; });
    return is_next;
}

bool Optimism::opens(const Feature& lock) const {
    const Effect effect = game_.rules.effect(lock);
    if (effect.awaits != 0 && !has_wanted_keys()) return false;
    if (effect.lock == 0 || game_.is_done(state_, lock)) return true;
    const int kind = static_cast<int>(*lock.kind), needs = maze_.behaviour(lock).needs;
    const Game::Purse& purse = game_.purses_[kind];
    if (needs == Behaviour::all) return picked_[kind] >= purse.stock;
    return purse.held + picked_[kind] - static_cast<std::int64_t>(purse.used.get(state_)) >= needs;
}

bool Optimism::gate_stays_shut(const Feature& feature) const {
    return game_.is_shut_gate(state_, feature) && !may_change_[game_.links.circuits_of(feature)[0]];
}

bool Optimism::admits(const Feature& feature) const {
    if (gate_stays_shut(feature)) return false;
    const Behaviour& behaviour = maze_.behaviour(feature);
    switch (feature.role) {
        case Role::wall:
        case Role::floor:
        case Role::start:
        case Role::landing:
        case Role::gate:
        case Role::switch_: break;
        case Role::key: return behaviour.passable.value_or(true) || is_in_order(feature);
        case Role::exit:
        case Role::door:
        case Role::portal: return behaviour.passable.value_or(false) || opens(feature);
    }
    return true;
}

bool Optimism::harvest() {
    std::vector<const Feature*> opened = rounds_ != nullptr ? barriers() : std::vector<const Feature*>();
    bool has_more = false;
    std::ranges::sort(found_);
    work_ += found_.size();
    std::erase_if(found_, [&](const Feature* feature) {
        const Behaviour& behaviour = maze_.behaviour(*feature);
        bool is_new = false;
        if (feature->role == Role::key) {
            if (!is_in_order(*feature)) return false;
            is_new = !game_.is_done(state_, *feature);
            picked_[static_cast<int>(*feature->kind)] += is_new * behaviour.worth;
        } else {
            for (const std::uint32_t circuit : game_.links.circuits_of(*feature)) {
                const bool is_flipped = game_.flipped_[circuit].get(state_);
                if (may_change_[circuit] || behaviour.does == (is_flipped ? Action::set : Action::reset))
                    continue;
                may_change_[circuit] = is_new = true;
            }
        }
        has_more |= is_new;
        return true;
    });
    std::erase_if(opened, [&](const Feature* feature) { return stops_at(feature); });
    if (!opened.empty()) rounds_->opened.push_back(std::move(opened));
    return has_more;
}

bool Optimism::stops_at(const Feature* feature) const {
    return feature != nullptr &&
           (!admits(*feature) || (game_.rules.effect(*feature).ends && !opens(*feature)));
}

std::vector<const Feature*> Optimism::barriers() const {
    std::vector<const Feature*> met;
    for (const Attempt step : waiting_) {
        Index at = step.from + maze_.open.offset(step.way);
        while (!stops_at(game_.feature_at(at))) at += maze_.open.offset(step.way);
        met.push_back(game_.feature_at(at));
    }
    std::ranges::sort(met);
    met.erase(std::unique(met.begin(), met.end()), met.end());
    return met;
}

}  // namespace keymaze
