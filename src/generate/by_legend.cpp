#include "generate/by_legend.hpp"

#include <map>

#include "engine/checker.hpp"
#include "generate/posts.hpp"
#include "generate/sokoban.hpp"
#include "level/fields.hpp"
#include "text/text_reader.hpp"

namespace keymaze::contest {
namespace {

using Choices = std::vector<const Symbol*>;

/// The family that is named for a symbol's mechanic, or `random` if it has none.
Family family_of(const Symbol& symbol) {
    const Tread tread = Tread().with(symbol.ground);
    if (kind_use(symbol.role) == KindUse::circuit) return Family::switches;
    if (has_link(symbol.role)) return Family::portals;
    if (tread.is_one_way()) return Family::ledges;
    if (tread.is_slippery()) return Family::ice;
    if (tread.crumbles()) return Family::crumbling;
    return tread.cost() > 1 ? Family::costs : Family::random;
}

/// Whatever bars the way goes where the way is narrow, so that it matters.
class Furnisher {
public:
    /// `plenty` is the percentage of the usual number of things, beyond the start, the exit and the keys.
    Furnisher(const Recipe& recipe, const TextLegend& legend, int plenty, Random& random)
        : recipe_(recipe),
          legend_(legend),
          plenty_(plenty),
          random_(random),
          plot_(terrain(recipe.family, recipe.columns, recipe.rows, random)) {
        for (const Symbol& symbol : legend.symbols->all()) {
            const Family family = family_of(symbol);
            if (recipe.family <= Family::dungeon || family == recipe.family || family == Family::random)
                symbols_.push_back(&symbol);
        }
    }

    Rows furnish() {
        lay_ground();
        if (!legend_.start) put(any(of(Role::start), "a start"), anywhere_, /*is_needed=*/true);
        const Choices exits = of(Role::exit);
        if (!legend_.exit && !exits.empty()) {
            const Symbol* exit = random_.pick(exits);
            put(exit, anywhere_, /*is_needed=*/true);
            exit_kind_ = exit->kind;
        }
        add_keys_and_doors();
        add_switches_and_gates();
        add_portals();
        const Choices ledges = select(
            [](const Symbol& one) { return one.role == Role::floor && family_of(one) == Family::ledges; });
        for (int i = some(); i > 0 && !ledges.empty(); --i) put(random_.pick(ledges), narrows_);
        add_scripted_floors();
        add_crates();

        Rows rows(recipe_.rows);
        for (int y = 0; y < recipe_.rows; ++y) {
            for (int x = 0; x < recipe_.columns; ++x)
                rows[y].append(x > 0 ? legend_.cells.separator() : "").append(cells_[plot_.spot(x, y)]->text);
        }
        return rows;
    }

private:
    using Spot = Plot::Spot;

    Choices select(const auto& is_wanted) const {
        Choices found;
        std::ranges::copy_if(symbols_, std::back_inserter(found),
                             [&](const Symbol* symbol) { return is_wanted(*symbol); });
        return found;
    }
    Choices of(Role role) const {
        return select([&](const Symbol& one) { return one.role == role; });
    }

    const Symbol* any(const Choices& choices, std::string_view what) {
        if (choices.empty()) throw Error(concat("the legend has no symbol for ", what));
        return random_.pick(choices);
    }

    /// How many of one sort of thing.
    int some() {
        const int most = static_cast<int>(std::clamp<std::size_t>(area_ / 40, 1, 6));
        return (random_.between((most + 1) / 2, most) * plenty_ + 50) / 100;
    }

    void put(const Symbol* symbol, std::vector<Spot>& spots, bool is_needed = false) {
        while (!spots.empty() && plot_[spots.back()] != Plot::floor) spots.pop_back();
        if (spots.empty() && &spots != &anywhere_) return put(symbol, anywhere_, is_needed);
        if (spots.empty() && is_needed)
            throw Error("there is no room for the contents; choose a larger size");
        if (spots.empty()) return;
        cells_[spots.back()] = symbol;
        plot_[spots.back()] = Plot::outside;
    }

    void lay_ground() {
        const Choices plain = select([](const Symbol& one) {
            return one.role == Role::floor && family_of(one) == Family::random && !one.script;
        });
        const Choices odd = select(
            [](const Symbol& one) { return one.role == Role::floor && family_of(one) > Family::ledges; });
        Choices walls = of(Role::wall);
        std::ranges::stable_partition(walls,
                                      [](const Symbol* one) { return !one->script || !one->script->crates; });
        const Symbol* const floor = any(plain.empty() ? odd : plain, "floor");
        cells_.assign(plot_.spot(0, recipe_.rows), walls.empty() ? floor : walls[0]);
        if (walls.empty()) plot_.fill(0, 0, recipe_.columns, recipe_.rows, Plot::floor);
        std::vector<Spot> given;
        for (const auto& cell : {legend_.start, legend_.exit}) {
            if (cell && (cell->x < 0 || cell->y < 0 || cell->x >= recipe_.columns || cell->y >= recipe_.rows))
                throw Error("the legend's start or exit is outside a maze of this size");
            if (cell) plot_[given.emplace_back(plot_.spot(cell->x, cell->y))] = Plot::floor;
        }
        anywhere_ = plot_.floors();
        area_ = anywhere_.size();
        const int share = plain.empty() ? 100 : (recipe_.family > Family::ledges ? 75 : 8) * plenty_ / 100;
        for (const Spot spot : anywhere_) {
            cells_[spot] = !odd.empty() && random_.chance(share) ? random_.pick(odd) : floor;
            const auto is_open = [&](int way) { return plot_[spot + plot_.steps()[way]] == Plot::floor; };
            if (is_open(0) == is_open(1) && is_open(2) == is_open(3) && is_open(0) != is_open(2))
                narrows_.push_back(spot);
        }
        for (const Spot spot : given) plot_[spot] = Plot::outside;
        random_.shuffle(anywhere_);
        random_.shuffle(narrows_);
    }

    void add_keys_and_doors() {
        const Choices keys = of(Role::key);
        const int count = recipe_.keys.value_or(
            keys.empty() ? 0 : static_cast<int>(std::clamp<std::size_t>(area_ / 12, 1, 4)));
        for (int i = 0; i < count; ++i) {
            const Choices for_exit = select(
                [&](const Symbol& one) { return i == 0 && one.role == Role::key && one.kind == exit_kind_; });
            const Symbol* key = any(for_exit.empty() ? keys : for_exit, "a key");
            put(key, anywhere_, /*is_needed=*/true);
            const Choices doors =
                select([&](const Symbol& one) { return one.role == Role::door && one.kind == key->kind; });
            if (!doors.empty() && random_.chance(plenty_)) put(random_.pick(doors), narrows_);
        }
    }

    void add_switches_and_gates() {
        const Choices gates = of(Role::gate);
        for (int i = some(); i > 0 && !gates.empty(); --i) {
            const Symbol* gate = random_.pick(gates);
            put(gate, narrows_);
            const Choices levers = select([&](const Symbol& one) {
                return one.role == Role::switch_ && one.behaviour.link == gate->behaviour.link;
            });
            if (!levers.empty()) put(random_.pick(levers), anywhere_);
        }
    }

    /// Each symbol gets its turn, since a condition is of little use without the effect that meets it.
    void add_scripted_floors() {
        for (const Symbol* floor :
             select([](const Symbol& one) { return one.role == Role::floor && one.script; })) {
            for (int i = (some() + 1) / 2; i > 0; --i)
                put(floor, floor->script->condition ? narrows_ : anywhere_);
        }
    }

    /// A crate goes where it has floor on every side, since against a wall it is half stuck already. Each has
    /// a target that takes it, if the legend has one.
    void add_crates() {
        const Choices crates = select([](const Symbol& one) {
            return one.role == Role::crate && one.beneath == Role::floor && !one.target;
        });
        if (crates.empty()) return;
        std::vector<Spot> clearings;
        std::ranges::copy_if(anywhere_, std::back_inserter(clearings), [&](Spot spot) {
            return std::ranges::all_of(plot_.steps(),
                                       [&](Spot step) { return plot_[spot + step] == Plot::floor; });
        });
        const Choices pits = select(
            [](const Symbol& one) { return one.role == Role::wall && one.script && one.script->crates; });
        for (int i = std::clamp(some(), 1, 3); i > 0; --i) {
            const Symbol* crate = random_.pick(crates);
            put(crate, clearings, /*is_needed=*/true);
            const Choices targets = select([&](const Symbol& one) {
                return one.role == Role::target &&
                       (one.target->kind.empty() || one.target->kind == crate->crate->kind);
            });
            if (!targets.empty()) put(random_.pick(targets), anywhere_, /*is_needed=*/true);
            if (!pits.empty() && random_.chance(plenty_ / 2)) put(random_.pick(pits), narrows_);
        }
    }

    /// Two cells to a link, so that a forced portal leads to one.
    void add_portals() {
        std::map<std::string, Choices> portals, landings;
        for (const Symbol* symbol : symbols_) {
            if (has_link(symbol->role))
                (symbol->role == Role::portal ? portals : landings)[symbol->behaviour.link].push_back(symbol);
        }
        std::vector<std::pair<std::string, Choices>> links(portals.begin(), portals.end());
        random_.shuffle(links);
        links.resize(std::min<std::size_t>(links.size(), some()));
        for (const auto& [link, ends] : links) {
            put(random_.pick(ends), anywhere_, /*is_needed=*/true);
            put(random_.pick(landings.contains(link) ? landings[link] : ends), anywhere_, /*is_needed=*/true);
        }
    }

    const Recipe& recipe_;
    const TextLegend& legend_;
    int plenty_;
    Random& random_;
    Plot plot_;  ///< Its floor is what is still free.
    Choices symbols_, cells_;
    std::vector<Spot> anywhere_, narrows_;
    std::size_t area_ = 0;
    std::optional<std::string> exit_kind_;
};

void require_fitting(const Recipe& recipe, const TextLegend& legend) {
    require_size(recipe.columns, recipe.rows);

    if (is_trap(recipe.family))
        throw Error(concat("the family '", name_of(recipe.family), "' is for a format, not a legend"));
    const bool is_all_ground =
        recipe.family > Family::portals && Tread::Patch(legend.settings.ground).bits != 0;
    if (recipe.family > Family::dungeon && !is_all_ground &&
        std::ranges::count(legend.symbols->all(), recipe.family, family_of) == 0)
        throw Error(concat("the legend has no symbol for the family '", name_of(recipe.family), '\''));
}

}  // namespace

/// Each failure thins the next try out a little. Only exact answers decide, so a faster solver changes no
/// byte.
Rows make_maze(const Recipe& recipe, const TextLegend& legend, Random& random) {
    constexpr int most_tries = 400;
    require_fitting(recipe, legend);
    if (legend.cells.sort == CellSyntax::Sort::posts) return maze_of_posts(recipe, *legend.symbols, random);
    if (legend.cells.sort == CellSyntax::Sort::sokoban) return make_sokoban(recipe, *legend.symbols, random);
    TextRules rules{.legend = &legend};
    for (int tries = 1;; ++tries) {
        Rows rows;
        std::optional<Maze> maze;
        try {
            rows = Furnisher(recipe, legend, std::max(0, 100 - tries / 3), random).furnish();
            maze = parse_rows(rows, rules);
        } catch (const Error& error) {
            if (tries == most_tries || error.cause().starts_with("the legend")) throw Error(error.cause());
            continue;
        }
        if (!recipe.solvable || can_finish(*maze, recipe.limits)) return rows;
        if (tries == most_tries)
            throw Error(
                concat("none of ", most_tries, " such mazes was solvable; choose another family or size"));
    }
}

}  // namespace keymaze::contest
