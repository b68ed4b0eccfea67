#include <algorithm>
#include <set>

#include "base/strings.hpp"
#include "keymaze/maze.hpp"
#include "level/fields.hpp"
#include "level/maze_data.hpp"

namespace keymaze {

struct detail::Draft {
    MazeData data;
    std::vector<Tread::Patch> ground;  ///< By position in the grid. Empty until some ground is given.
    std::map<Behaviour, std::uint32_t> behaviour_numbers;
    Settings settings;
    /// By position in the grid: a place in `scripts`. Empty until some script is given.
    std::vector<std::uint32_t> script_numbers;
    std::vector<Script> scripts{Script()};
    std::map<Script, std::uint32_t> known_scripts{{Script(), 0}};
};

namespace {

Cell inside(const BitGrid& grid, Cell cell) {
    if (!grid.contains(cell))
        throw Error(concat("the cell (", cell.x, ", ", cell.y, ") is outside the maze"));
    return cell;
}

/// Merges the things that share a cell into one feature.
class Combiner {
public:
    explicit Combiner(MazeData& data) : data_(data) {}

    /// Merges `other` into `kept`, or throws if one cell cannot be both. If either is an exit or a portal, it
    /// must be `kept`.
    void combine(Feature& kept, const Feature& other) {
        const bool kinds_agree = !kept.kind || !other.kind || kept.kind == other.kind;
        const bool takes_a_gate = other.role == Role::gate && data_.behaviour(kept).targets.empty();
        if (is_way_out(kept.role) && (takes_a_gate || (other.role == Role::door && kinds_agree))) {
            // Every cell in which the same two objects meet gets the same new object, so that a wide door
            // over wide stairs still takes one key.
            const auto [known, is_new] = barred_.try_emplace({kept.object, other.object});
            if (is_new) known->second = takes_a_gate ? shut_by(other, kept) : locked_by(other, kept);
            kept = {kept.cell, kept.role, known->second.kind, known->second.object};
        } else if (const Feature& lever = kept.role == Role::start ? other : kept;
                   (kept.role == Role::start) != (other.role == Role::start) &&
                   is_plate(data_.behaviour(lever))) {
            kept = as_new_object(kept.role == Role::start ? kept : other, data_.behaviour(lever));
        } else if (kinds_agree && kept.role == Role::key && other.role == Role::key) {
            Behaviour both = data_.behaviour(kept);
            both.worth = require_amount("worth", both.worth + data_.behaviour(other).worth, 1);
            data_.set_behaviour(kept.object, data_.add_behaviour(std::move(both)));
        } else if (kinds_agree && kept.role == other.role && kept.role != Role::start &&
                   data_.behaviour(kept) == data_.behaviour(other)) {
            if (other.kind && !kept.kind) kept = other;
        } else {
            throw Error(concat(describe(data_, kept), " and ", describe(data_, other),
                               " share a cell, which holds one thing; move one of them"));
        }
    }

private:
    Feature as_new_object(Feature feature, Behaviour behaviour) {
        std::string label = data_.labels[feature.object];
        feature.object = data_.labels.size();
        data_.labels.push_back(std::move(label));
        data_.set_behaviour(feature.object, data_.add_behaviour(std::move(behaviour)));
        return feature;
    }

    /// Puts a door's lock on an exit or a portal. A plain exit stays a part of the door's object, so that one
    /// key opens both.
    Feature locked_by(const Feature& door, const Feature& way_out) {
        Feature lock = door;
        lock.role = way_out.role;
        Behaviour behaviour = data_.behaviour(way_out);
        if (lock.role == Role::exit && behaviour == usual_behaviour) return lock;
        if (behaviour.needs == 1) behaviour.needs = data_.behaviour(door).needs;
        return as_new_object(lock, std::move(behaviour));
    }

    Feature shut_by(const Feature& gate, const Feature& way_out) {
        if (data_.behaviour(gate).needs != 1)
            throw Error(concat(describe(data_, gate), " has 'needs', so it cannot lie on ",
                               describe(data_, way_out)));
        Behaviour behaviour = data_.behaviour(way_out);
        behaviour.targets = {data_.behaviour(gate).link};
        behaviour.open = data_.behaviour(gate).open;
        behaviour.joined = false;
        return as_new_object(way_out, std::move(behaviour));
    }

    MazeData& data_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, Feature> barred_;
};

/// Moves the keys that lie on a start from the map into the hand. A key that `order` does not yet allow stays
/// on the map.
void pick_up_at_once(MazeData& data, std::vector<Feature>& features) {
    std::set<Cell> starts;
    KindSet on_map = 0;
    for (const Feature& feature : features) {
        if (feature.role == Role::start) starts.insert(feature.cell);
        if (feature.role == Role::key) on_map |= bit_of(feature.kind);
    }
    const auto first = std::ranges::find_if(data.order, [&](Kind kind) { return on_map & bit_of(kind); });
    std::erase_if(features, [&](const Feature& key) {
        if (key.role != Role::key || !starts.contains(key.cell)) return false;
        if (std::ranges::count(data.order, key.kind) > 0 && *first != key.kind) return false;
        auto held = std::ranges::find(data.holds, key.kind, &std::pair<Kind, int>::first);
        if (held == data.holds.end()) held = data.holds.emplace(held, *key.kind, 0);
        held->second = require_amount("holds", held->second + data.behaviour(key).worth, 1);
        data.collected |= bit_of(key.kind);
        return true;
    });
    std::erase_if(data.order, [&](Kind kind) { return data.collected & bit_of(kind); });
}

void add_script(detail::Draft& draft, std::span<const Cell> cells, const Script& script, Tread::Patch patch) {
    draft.script_numbers.resize(draft.data.open.end());
    for (const Cell cell : cells) {
        std::uint32_t& number = draft.script_numbers[draft.data.open.index(cell)];
        const auto [known, is_new] = draft.known_scripts.try_emplace(
            layered(draft.scripts[number], script, patch), draft.scripts.size());
        if (is_new) draft.scripts.push_back(known->first);
        number = known->second;
    }
}

/// Each script is listed three times: over the default one, the same for a cell whose ground says whether it
/// is slippery, and as a wall has it.
void lay_scripts(const detail::Draft& draft, MazeData& data) {
    const Script& usual = draft.settings.ground.script;
    if (draft.script_numbers.empty() && is_idle(usual)) return;
    OwnRules& own = data.own_rules();
    for (const Script& script : draft.scripts) {
        own.scripts.push_back(over_default(usual, script, {}));
        own.scripts.push_back(over_default(usual, script, Tread::Patch({.slippery = false})));
        own.scripts.push_back({.name = script.name, .crates = script.crates});
    }
    const auto is_a_wall = [&](std::uint32_t cell) {
        const Feature* thing = data.open.test(cell) ? nullptr : data.feature_at(data.open.cell(cell));
        return !data.open.test(cell) && (thing == nullptr || !data.behaviour(*thing).solid);
    };
    const bool has_usual = !is_idle(usual);
    for (std::uint32_t cell = data.open.index({0, 0}); cell < data.open.end(); ++cell) {
        const std::uint32_t number = draft.script_numbers.empty() ? 0 : draft.script_numbers[cell];
        const bool sets_slippery =
            usual.slippery && !draft.ground.empty() && draft.ground[cell].sets_slippery();
        if (number != 0 || (has_usual && data.open.test(cell)))
            own.cells.push_back({cell, 3 * number + (is_a_wall(cell) ? 2 : sets_slippery)});
    }
    own.settings = tidied_own_settings(draft.settings);
}

void fit_to_walls(MazeData& data, const Feature& feature) {
    switch (feature.role) {
        case Role::wall:
        case Role::floor:
        case Role::crate:
        case Role::target:
        case Role::key: break;
        case Role::exit:
        case Role::door:
        case Role::gate:
        case Role::portal: return data.open.set(feature.cell);
        case Role::switch_:
            if (data.behaviour(feature).solid) data.open.reset(feature.cell);
            break;
        case Role::start:
        case Role::landing:
            if (!data.open.test(feature.cell)) throw Error(describe(data, feature) + " lies in a wall");
    }
}

}  // namespace

MazeBuilder::MazeBuilder(std::int64_t width, std::int64_t height)
    : draft_(std::make_shared<detail::Draft>()) {
    require_size(width, height);
    BitGrid& open = draft_->data.open = BitGrid(static_cast<int>(width), static_cast<int>(height));
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; x += 64) open.merge_at(open.index({x, y}), low_bits(width - x));
    }
}

detail::Draft& MazeBuilder::draft() {
    if (draft_.use_count() > 1) draft_ = std::make_shared<detail::Draft>(*draft_);
    return *draft_;
}

Kind MazeBuilder::kind(std::string_view name, bool spent) {
    const Kind found = draft().data.kind(name);
    if (spent) draft_->data.spent |= bit_of(found);
    return found;
}

MazeBuilder& MazeBuilder::wall(Cell cell) {
    BitGrid& open = draft().data.open;
    open.reset(inside(open, cell));
    return *this;
}

MazeBuilder& MazeBuilder::floor(Cell cell) {
    BitGrid& open = draft().data.open;
    open.set(inside(open, cell));
    return *this;
}

MazeBuilder& MazeBuilder::start(Cell cell, std::string_view label) {
    return add({&cell, 1}, Role::start, {}, label);
}

MazeBuilder& MazeBuilder::key(Cell cell, Kind kind, std::string_view label) {
    return add({&cell, 1}, Role::key, kind, label);
}

MazeBuilder& MazeBuilder::door(Cell cell, Kind kind, std::string_view label) {
    return add({&cell, 1}, Role::door, kind, label);
}

MazeBuilder& MazeBuilder::door(std::span<const Cell> cells, Kind kind, std::string_view label) {
    return add(cells, Role::door, kind, label);
}

MazeBuilder& MazeBuilder::exit(Cell cell, std::optional<Kind> lock, std::string_view label) {
    return add({&cell, 1}, Role::exit, lock, label);
}

MazeBuilder& MazeBuilder::exit(std::span<const Cell> cells, std::optional<Kind> lock,
                               std::string_view label) {
    return add(cells, Role::exit, lock, label);
}

MazeBuilder& MazeBuilder::put(Cell cell, const Meaning& meaning, std::string_view label) {
    return put({&cell, 1}, meaning, label);
}

MazeBuilder& MazeBuilder::put(std::span<const Cell> cells, const Meaning& meaning, std::string_view label) {
    const Meaning thing = normalised(meaning);
    const Tread::Patch patch(thing.ground);
    MazeData& data = draft().data;
    std::vector<Tread::Patch>& ground = draft_->ground;
    for (const Cell cell : cells) inside(data.open, cell);
    if ((thing.role == Role::start || thing.role == Role::key || thing.role == Role::crate) &&
        cells.size() != 1)
        throw Error(with_article(thing.role) + " takes one cell");

    if (!thing.on.empty()) put(cells, thing.on[0], label);
    if (thing.role == Role::crate) {
        data.crates.push_back({cells[0], thing.behaviour.link, thing.behaviour.slides});
    } else if (thing.role == Role::target) {
        for (const Cell cell : cells) data.targets.push_back({cell, thing.behaviour.link});
    } else if (thing.role != Role::wall && thing.role != Role::floor) {
        add(cells, thing.role, thing.kind ? std::optional(kind(*thing.kind, thing.spent)) : std::nullopt,
            label);
        const auto [known, is_new] = draft_->behaviour_numbers.try_emplace(thing.behaviour);
        if (is_new) known->second = data.add_behaviour(thing.behaviour);
        data.set_behaviour(data.labels.size() - 1, known->second);
    }
    if (is_given({.script = thing.ground.script}) ||
        (patch.sets_slippery() && !draft_->script_numbers.empty()))
        add_script(*draft_, cells, thing.ground.script, patch);
    if (patch.mask != 0) ground.resize(data.open.end());
    for (const Cell cell : cells) {
        if (thing.role == Role::wall) data.open.reset(cell);
        if (patch.mask != 0) ground[data.open.index(cell)] = ground[data.open.index(cell)].then(patch);
    }
    return *this;
}

MazeBuilder& MazeBuilder::settings(Settings settings) {
    draft().settings = std::move(settings);
    return *this;
}

MazeBuilder& MazeBuilder::goal(Goal goal) {
    goal_ = goal;
    return *this;
}

MazeBuilder& MazeBuilder::name(std::string_view name) {
    draft().data.name = name;
    return *this;
}

MazeBuilder& MazeBuilder::area(Cell corner, int width, int height, Place origin) {
    draft().data.areas.push_back({corner, width, height, std::move(origin)});
    return *this;
}

MazeBuilder& MazeBuilder::add(std::span<const Cell> cells, Role role, std::optional<Kind> kind,
                              std::string_view label) {
    MazeData& data = draft().data;
    if (kind && static_cast<std::size_t>(*kind) >= data.kind_names.size()) {
        throw Error("that kind does not come from this builder");
    }
    for (const Cell cell : cells) inside(data.open, cell);
    const auto object = static_cast<std::uint32_t>(data.labels.size());
    data.labels.emplace_back(label);
    for (const Cell cell : cells) data.features.push_back({cell, role, kind, object});
    return *this;
}

Maze MazeBuilder::build() const {
    MazeData data = draft_->data;
    std::vector<Feature> placed;
    placed.swap(data.features);
    data.adopt(draft_->settings);
    pick_up_at_once(data, placed);
    std::ranges::stable_sort(data.crates, reads_before, &Crate::cell);
    std::ranges::stable_sort(data.targets, reads_before, &Target::cell);
    const auto is_the_same = [](const Target& one, const Target& other) {
        return one.cell == other.cell && one.kind == other.kind;
    };
    data.targets.erase(std::unique(data.targets.begin(), data.targets.end(), is_the_same),
                       data.targets.end());
    std::ranges::stable_sort(placed, [](const Feature& one, const Feature& other) {
        return one.cell != other.cell ? reads_before(one.cell, other.cell)
                                      : is_way_out(one.role) > is_way_out(other.role);
    });
    for (Combiner combiner(data); const Feature& feature : placed) {
        if (!data.features.empty() && data.features.back().cell == feature.cell) {
            combiner.combine(data.features.back(), feature);
        } else {
            data.features.push_back(feature);
        }
    }
    for (const Feature& feature : data.features) fit_to_walls(data, feature);

    const Tread usual = Tread().with(Tread::Patch(draft_->settings.ground));
    if (usual.bits() != 0 || !draft_->ground.empty()) data.treads.assign(data.open.end(), usual);
    std::ranges::transform(draft_->ground, data.treads.begin(),
                           [&](Tread::Patch patch) { return usual.with(patch); });
    lay_scripts(*draft_, data);

    return seal(std::move(data), goal_);
}

}  // namespace keymaze
