#include "repair/edits.hpp"

#include <map>
#include <set>

#include "level/fields.hpp"

namespace keymaze::mending {
namespace {

template <class Thing>
void insert_in_reading_order(std::vector<Thing>& things, const Thing& thing) {
    things.insert(std::ranges::lower_bound(things, thing.cell, reads_before, &Thing::cell), thing);
}

/// Closes the gaps that removed things have left among the numbers, since a stored maze may have none.
void renumber_objects(MazeData& maze) {
    std::map<std::uint32_t, std::uint32_t> new_numbers;  // By the old.
    std::vector<std::uint32_t> behaviour_numbers;
    std::vector<std::string> labels;
    for (Feature& thing : maze.features) {
        const auto [known, is_new] = new_numbers.try_emplace(thing.object, new_numbers.size());
        if (is_new && !maze.behaviour_numbers.empty())
            behaviour_numbers.push_back(maze.behaviour_number(thing));
        if (is_new && !maze.labels.empty())
            labels.push_back(thing.object < maze.labels.size() ? maze.labels[thing.object] : "");
        thing.object = known->second;
    }
    maze.behaviour_numbers = std::move(behaviour_numbers);
    maze.labels = std::move(labels);
}

}  // namespace

bool may_open(const MazeData& maze, Index cell) {
    const Cell at = maze.open.cell(cell);
    if (at.x < 1 || at.y < 1 || at.x >= maze.open.width() - 1 || at.y >= maze.open.height() - 1 ||
        maze.open.test(cell))
        return false;
    const Feature* thing = maze.feature_at(at);
    return (thing == nullptr || !maze.behaviour(*thing).solid) &&
           (maze.areas.empty() || maze.area_at(at) != nullptr);
}

EditSpace::EditSpace(const MazeData& its_maze) : maze(its_maze), plain(maze.open) {
    if (maze.usual_ground) {
        usual_tread_ = Tread().with(Tread::Patch(*maze.usual_ground));
        Script script = over_default(maze.usual_ground->script, {}, {});
        if (maze.crates.empty())
            std::tie(script.crates, script.restores) = std::pair(std::nullopt, std::nullopt);
        if (!is_idle(script)) usual_script_ = script;
    }
    std::set<std::uint32_t> objects;
    for (const Feature& thing : maze.features) {
        const Index cell = maze.open.index(thing.cell);
        plain.reset(cell);
        if (crate_at(cell) != nullptr || !objects.insert(thing.object).second) continue;
        if (thing.role == Role::key || thing.role == Role::switch_) movable.push_back(cell);
        if (thing.role == Role::door || thing.role == Role::gate) removable.push_back(cell);
    }
    for (const Target& target : maze.targets) plain.reset(target.cell);
    for (const Crate& crate : maze.crates) {
        plain.reset(crate.cell);
        removable.push_back(movable.emplace_back(maze.open.index(crate.cell)));
    }
    if (!maze.treads.empty() || maze.own || maze.usual_ground)
        BitGrid(plain).for_each_cell([&](Index cell) {
            if (maze.tread(cell).bits() == usual_tread_.bits() && script_at(cell) == usual_script_) return;
            plain.reset(cell);
            removable.push_back(cell);
        });
    for_each_bit(Census(maze.features).locks, [&](int kind) { addable.push_back(static_cast<Kind>(kind)); });
}

const Crate* EditSpace::crate_at(Index cell) const {
    const auto found = std::ranges::find(maze.crates, maze.open.cell(cell), &Crate::cell);
    return found != maze.crates.end() ? &*found : nullptr;
}

std::optional<Script> EditSpace::script_at(Index cell) const {
    if (!maze.own) return {};
    const auto use = std::ranges::lower_bound(maze.own->cells, cell, {}, &OwnRules::Use::cell);
    if (use == maze.own->cells.end() || use->cell != cell) return {};
    return maze.own->scripts[use->script];
}

std::vector<Index> EditSpace::cells_of(const Change& change) const {
    const bool is_about_a_thing = change.sort == EditSort::move || change.sort == EditSort::remove;
    const Feature* thing = is_about_a_thing && crate_at(change.cell) == nullptr
                               ? maze.feature_at(maze.open.cell(change.cell))
                               : nullptr;
    if (thing == nullptr || thing->role == Role::key) return {change.cell};
    std::vector<Index> cells;
    for (const Feature& part : maze.features) {
        if (part.object == thing->object) cells.push_back(maze.open.index(part.cell));
    }
    return cells;
}

void EditSpace::lay(MazeData& edited, Index cell, Tread tread, const std::optional<Script>& script) const {
    if (tread.bits() != 0) edited.treads.resize(maze.open.end());
    if (!edited.treads.empty()) edited.treads[cell] = tread;
    if (!edited.own && !script) return;
    OwnRules& own = edited.own_rules();
    std::erase_if(own.cells, [&](OwnRules::Use use) { return use.cell == cell; });
    if (!script) return;
    const auto number =
        static_cast<std::uint32_t>(std::ranges::find(own.scripts, *script) - own.scripts.begin());
    if (number == own.scripts.size()) own.scripts.push_back(*script);
    own.cells.insert(std::ranges::lower_bound(own.cells, cell, {}, &OwnRules::Use::cell),
                     {static_cast<std::uint32_t>(cell), number});
}

/// In text a symbol takes its ground along. On a map the ground is another layer's, and stays.
void EditSpace::move_thing(MazeData& edited, const Change& change) const {
    Feature thing = *maze.feature_at(maze.open.cell(change.cell));
    const bool is_solid = maze.behaviour(thing).solid,
               takes_ground = maze.areas.empty() && maze.open.test(change.cell);
    for (const Index cell : cells_of(change)) {
        std::erase_if(edited.features,
                      [&](const Feature& part) { return maze.open.index(part.cell) == cell; });
        if (is_solid) edited.open.set(cell);
        if (edited.open.test(cell))
            lay(edited, cell, takes_ground || is_solid ? usual_tread_ : maze.tread(cell), usual_script_);
    }
    thing.cell = maze.open.cell(change.to);
    insert_in_reading_order(edited.features, thing);
    if (is_solid) edited.open.reset(change.to);
    if (is_solid || maze.open.test(change.cell))
        lay(edited, change.to, takes_ground ? maze.tread(change.cell) : usual_tread_, script_at(change.cell));
}

MazeData EditSpace::with(MazeData edited, const Change& change) const {
    const Cell cell = maze.open.cell(change.cell);
    if (const Crate* crate = crate_at(change.cell)) {
        std::erase_if(edited.crates, [&](const Crate& one) { return one.cell == cell; });
        if (change.sort == EditSort::move)
            insert_in_reading_order(edited.crates,
                                    Crate{maze.open.cell(change.to), crate->kind, crate->slides});
        return edited;
    }
    switch (change.sort) {
        case EditSort::move: move_thing(edited, change); break;
        case EditSort::add: {
            const std::size_t object =
                std::max({std::size_t{std::ranges::max(edited.features, {}, &Feature::object).object} + 1,
                          edited.behaviour_numbers.size(), edited.labels.size()});
            insert_in_reading_order(
                edited.features, Feature{cell, Role::key, change.kind, static_cast<std::uint32_t>(object)});
            break;
        }
        case EditSort::remove:
            for (const Index part : cells_of(change)) {
                std::erase_if(edited.features,
                              [&](const Feature& one) { return maze.open.index(one.cell) == part; });
                lay(edited, part, usual_tread_, usual_script_);
            }
            break;
        case EditSort::open:
            edited.open.set(change.cell);
            lay(edited, change.cell, usual_tread_, usual_script_);
            break;
        case EditSort::wall:
            edited.open.reset(change.cell);
            lay(edited, change.cell, Tread(), {});
            break;
    }
    return edited;
}

std::optional<Maze> EditSpace::sealed(MazeData edited) try {
    const auto leads_into_a_wall = [&](const Behaviour& one) { return one.to && !edited.open.test(*one.to); };
    if (std::ranges::any_of(edited.behaviours, leads_into_a_wall)) return {};
    edited.symbols.reset();
    renumber_objects(edited);
    const Goal goal = edited.goal;
    return seal(std::move(edited), goal, /*exit_may_be_absent=*/true);
} catch (const Error&) {
    return {};
}

Edit EditSpace::edit_of(const Change& change) const {
    Edit edit{change.sort, maze.open.cell(change.cell)};
    if (change.sort == EditSort::move) edit.to = maze.open.cell(change.to);
    if (change.sort == EditSort::add) edit.kind = maze.kind_names[static_cast<int>(change.kind)];
    return edit;
}

}  // namespace keymaze::mending
