#include "editors/lint/doubts.hpp"

#include "base/strings.hpp"
#include "editors/geometry/footprints.hpp"
#include "editors/lint/property_linter.hpp"
#include "level/fields.hpp"
#include "level/maze_data.hpp"

namespace keymaze::editor {
namespace {

std::string rule_at(const LegendData& legend, const Rule& rule) {
    return concat("the rule for ", with_article(rule.meaning.role), " at ", legend.file, ':', rule.line);
}

/// Whether a thing was ignored, or was made plain floor only because of its layer.
bool is_passed_over(const Match& match) {
    return !match.is_matched || (match.is_placed() && match.is_by_layer && match.is_plain_floor());
}

/// A key that identifies a tile of a tileset, or "" for any other thing.
std::string picture_of(const Subject& subject) {
    const std::span<const std::string> tileset = subject.thing.property("tileset");
    return subject.thing.value && !subject.layer.is_int_grid
               ? concat(*subject.thing.value, ' ', join(tileset, ""), ' ', subject.level.file)
               : "";
}

/// Where a tile or an object first occurs in a level, and how often it occurs.
struct Occurrences {
    std::optional<Block> first{}, first_in_the_open{};
    std::int64_t count = 0;

    void add(const Section& section, const Block& cells, std::int64_t more) {
        count += more;
        if (!first) first = cells;
        if (first_in_the_open) return;
        section.for_each_cell(cells, [&](const Block& cell) {
            if (!first_in_the_open && section.is_open(cell)) first_in_the_open = cell;
        });
    }
};

class Linter {
public:
    Linter(const MazeData& maze, const LegendData& legend, const Sections& sections)
        : legend_(legend), properties_(maze, legend, sections) {}

    void review(Section& section) {
        section.for_each_item([&](const Item& item) {
            if (item.match.is(Role::wall) && item.match.is_by_layer && item.subject.object == nullptr)
                wall_pictures_.insert(picture_of(item.subject));
        });
        wall_pictures_.erase("");

        for (const auto& [layer, tiles, objects] : section.layers) {
            std::vector<Occurrences> occurrences_by_tile(tiles.size());
            for (const Run& run : layer.runs) {
                Occurrences& occurrences = occurrences_by_tile[run.tile];
                const bool is_looked_for = !occurrences.first || (!occurrences.first_in_the_open &&
                                                                  is_passed_over(tiles[run.tile].match));
                occurrences.add(
                    section,
                    is_looked_for ? footprint(section, tiles[run.tile], run, 0, run.length) : Block(),
                    run.length);
            }
            for (std::size_t tile = 0; tile < tiles.size(); ++tile)
                review(section, tiles[tile], occurrences_by_tile[tile]);
            for (const Item& item : objects) {
                Occurrences occurrences{standpoint(section, *item.subject.object)};
                occurrences.add(
                    section,
                    is_passed_over(item.match) ? section.raster.bounds(item.subject.object->shape) : Block(),
                    1);
                review(section, item, occurrences);
            }
        }
    }

    std::map<std::pair<std::string, std::string>, std::int64_t> ignored;

private:
    void review(Section& section, const Item& item, const Occurrences& occurrences) {
        const Subject& subject = item.subject;
        const Block& where = *occurrences.first;
        if (!item.match.is_placed()) {
            const bool has_class = !subject.classes().empty();
            ignored[{has_class ? "class" : "layer",
                     has_class ? subject.classes()[0] : subject.layer.names.back()}] += occurrences.count;
        }
        if (!item.match.is_matched) {
            if (legend_.refuses_unmatched && subject.object != nullptr)
                throw Error({section.level.file, subject.object->line},
                            concat("no rule matches ", section.describe(item, where), ", of the ",
                                   names_of(subject)[0].what, ' ', json_string(names_of(subject)[0].text),
                                   R"(, and the legend has unmatched = "error")"));
            review_ignored(section, item, occurrences);
        } else if (is_passed_over(item.match)) {
            if (occurrences.first_in_the_open) review_by_layer(section, item, *occurrences.first_in_the_open);
        } else if (item.match.is(Role::wall) && item.match.is_by_layer) {
            review_by_layer(section, item, where);
            properties_.review(section, item, where);
        } else if (item.match.is(Role::start)) {
            review_start(section, item, where);
        } else if (item.match.is_placed()) {
            properties_.review(section, item, where);
        }
    }

    /// Whether a rule selects this layer's walls by value. Its author has then seen the other values too, and
    /// left them out on purpose.
    bool picks_walls_on(const Layer& layer) const {
        return std::ranges::any_of(legend_.rules, [&](const Rule& rule) {
            return rule.meaning.role == Role::wall && !rule.values.empty() &&
                   any_matches(rule.layers, layer.names);
        });
    }

    static std::string advice(const std::string& test, const Guess& guess) {
        if (guess.caveat == Guess::Caveat::needs_a_direction)
            return concat("add a rule with ", test,
                          R"(, is = "floor" and the moves that may 'enter' it, or is = "decoration")");
        if (guess.caveat != Guess::Caveat::none)
            return concat("keymaze does not model that, so add the rule { ", test,
                          R"(, is = "wall" } to find a way around it, or is = "decoration")");
        return concat("add the rule { ", test, ", is = \"", name_of(guess.role), '"',
                      guess.fields.empty() ? "" : ", ", guess.fields, " }, or is = \"decoration\"");
    }

    void review_ignored(Section& section, const Item& item, const Occurrences& occurrences) const {
        const Subject& subject = item.subject;
        if (const Rule* rule = item.match.missed_rule) {
            return section.doubt(item, *occurrences.first,
                                 concat("is ignored, since it lacks the property '",
                                        item.match.missed_property, "' that ", rule_at(legend_, *rule),
                                        " reads; give it one, or add a rule after that for those without"));
        }
        // A wall-like thing matters only if it lies on an open cell. Over real walls it is just their
        // picture.
        const std::optional<Block>& bare = occurrences.first_in_the_open;
        for (const auto& [what, text, test] : names_of(subject)) {
            const Guess* guess = guess_from(text);
            if (guess == nullptr ||
                (guess->role == Role::wall && (!bare || (what == "layer" && picks_walls_on(subject.layer)))))
                continue;
            // A patrolling enemy moves on, so it blocks no way for good.
            if (guess->caveat == Guess::Caveat::roams && has_patrol(subject.thing)) continue;
            return section.doubt(item, bare.value_or(*occurrences.first),
                                 concat("is ignored, but its ", what, ' ', json_string(text), " suggests ",
                                        guess->noun, "; ", advice(test, *guess)));
        }
        if (bare && subject.object == nullptr && wall_pictures_.contains(picture_of(subject)) &&
            std::ranges::none_of(subject.layer.names, is_harmless))
            return section.doubt(item, *bare,
                                 "is ignored, but the same tile is wall on another layer; " +
                                     advice(names_of(subject).back().test, *guess_from("wall")));
        for (const Thing* owner : {&subject.thing, &subject.layer.self}) {
            for (const auto& [name, property] : owner->all_properties()) {
                const bool says_solid = (hint_in(property->name) == Hint::solidity &&
                                         property->values == std::vector<std::string>{"true"}) ||
                                        ((name == "walkable" || name == "passable") &&
                                         property->values == std::vector<std::string>{"false"});
                if (!says_solid || !bare) continue;
                const std::string test =
                    owner == &subject.thing
                        ? concat("properties = { ", json_string(name), " = ", property->values[0], " }")
                        : names_of(subject).back().test;
                return section.doubt(
                    item, *bare,
                    concat("is ignored, but ", json_string(property->name), " is ", property->values[0],
                           " for it; ", advice(test, *guess_from("wall"))));
            }
        }
    }

    /// Lints a thing that became wall or floor only because of its layer.
    void review_by_layer(Section& section, const Item& item, const Block& where) const {
        const Role role = item.match.meaning.role;
        const Subject& subject = item.subject;
        for (const auto& [what, text, test] : names_of(subject)) {
            const Guess* guess = what == "layer" ? nullptr : guess_from(text);
            if (guess != nullptr && (role == Role::floor || guess->role != Role::wall) &&
                guess->role != Role::start)
                return section.doubt(
                    item, where,
                    concat("is ", name_of(role), " by its layer, but its ", what, ' ', json_string(text),
                           " suggests ", guess->noun, "; put a rule with ", test, " first"));
        }
        if (role == Role::wall && item.match.rule == nullptr && subject.layer.is_int_grid &&
            subject.layer.tiles.size() > 1)
            section.doubt(
                item, where,
                concat("is wall by its layer, where other values say so themselves; add a rule with layer = ",
                       json_string(subject.layer.names.back()), " and value = ", *subject.thing.value));
    }

    /// A second start with another class, or in another level, may belong to a monster or to a later puzzle.
    void review_start(Section& section, const Item& item, const Block& where) {
        const std::string classes = lower_case(join(item.subject.classes(), ","));
        if (first_start_ == nullptr)
            std::tie(first_start_, first_start_classes_) = std::pair(&section, classes);
        if (first_start_ != &section && legend_.joins_levels != true) {
            section.doubt(
                item, where,
                concat(
                    "is a second walker, beside the one in ", first_start_->level.name,
                    R"(; set levels = "separate" or "joined", or narrow the rule with properties = { level = )",
                    json_string(first_start_->level.name), " }"));
        } else if (classes != first_start_classes_ &&
                   (item.match.rule == nullptr || item.match.rule->classes.size() < 2 ||
                    first_rule_ != item.match.rule)) {
            section.doubt(item, where,
                          concat("is a second walker, of the class ", json_string(classes), " beside one of ",
                                 json_string(first_start_classes_),
                                 "; list just the players' classes in one rule with is = \"start\""));
        }
        if (first_rule_ == nullptr) first_rule_ = item.match.rule;
    }

    const LegendData& legend_;
    PropertyLinter properties_;
    std::set<std::string> wall_pictures_;
    const Section* first_start_ = nullptr;
    const Rule* first_rule_ = nullptr;
    std::string first_start_classes_;
};

/// If the other levels of a game have walls and this one has none, its walls may be on a layer with another
/// name.
void doubt_bare_level(Section& section) {
    for (const auto& [layer, tiles, objects] : section.layers) {
        if (std::ranges::all_of(tiles, [](const Item& tile) { return tile.match.is_matched; })) continue;
        const std::string name = json_string(layer.names.back());
        section.doubt("no wall", {concat("no wall was found in ", section.level.name, ", whose layer ", name,
                                         " is ignored; add the rule { layer = ", name,
                                         R"(, is = "wall" }, or set empty = "floor")"),
                                  std::nullopt, layer.line});
    }
}

/// All doubts on one topic become one finding, which has a cell from each level that raised the topic.
void report_doubts(MazeData& maze, const Sections& sections, const LegendData& legend) {
    std::vector<std::pair<Doubt, std::vector<Cell>>> grouped;
    std::map<std::string, std::size_t> places;
    for (const Section* section : sections) {
        for (const auto& [topic, doubt] : section->doubts) {
            const auto [place, is_new] = places.try_emplace(topic, grouped.size());
            auto& [first, cells] =
                is_new ? grouped.emplace_back(doubt, std::vector<Cell>()) : grouped[place->second];
            first.repeats += is_new ? 0 : doubt.repeats;
            if (doubt.cell && section->contains(*doubt.cell))
                maze.lines.emplace_back(cells.emplace_back(section->in_maze(*doubt.cell & section->cells)),
                                        doubt.line);
        }
    }
    for (auto& [doubt, cells] : grouped) {
        const bool advises_a_first_legend =
            legend.file.empty() && doubt.message.find(" = ") != std::string::npos;
        maze.doubt(
            concat(doubt.message, advises_a_first_legend ? ", in a legend that `keymaze legend` starts" : "",
                   doubt.repeats > 1 ? concat(" (and ", doubt.repeats - 1, " more like it)") : ""),
            std::move(cells));
    }
}

bool may_be_meant_for(const Rule& rule, const Name& name) {
    const auto has_close = [&](const Patterns& patterns) {
        return std::ranges::any_of(patterns,
                                   [&](const std::string& pattern) { return is_close(pattern, name.text); });
    };
    // If the rule names the layer correctly, the layer is no evidence of a typing error: many other things
    // share it.
    if (name.what == "layer" && any_matches(rule.layers, {&name.text, 1})) return false;
    return has_close(rule.layers) || has_close(rule.classes) ||
           std::ranges::any_of(rule.properties, [&](const auto& test) { return has_close(test.second); });
}

}  // namespace

void report_reading(MazeData& maze, const Group& group, const LegendData& legend, bool has_stated_goal) {
    maze.reading.severities = legend.text.severities;
    const bool has_walls = std::ranges::any_of(
        group.sections, [](const Section* section) { return section->holds(Role::wall); });
    if (!legend.empty_is_wall && !has_walls)
        maze.doubt(
            R"(no wall was found; add a rule such as { layer = "Walls", is = "wall" }, or set empty = "wall" or "floor")");
    if (maze.goal == Goal::keys && !has_stated_goal)
        maze.doubt(
            R"(no exit was found, so the goal is the keys; add a rule with is = "exit", or set goal = "keys")");
    Linter linter(maze, legend, group.sections);
    for (Section* section : group.sections) {
        linter.review(*section);
        lint_geometry(*section);
        if (!legend.empty_is_wall && has_walls && !section->holds(Role::wall)) doubt_bare_level(*section);
    }
    report_doubts(maze, group.sections, legend);
    lint_maze(maze, legend);
    for (const auto& [what, count] : linter.ignored)
        maze.reading.ignored.push_back({what.first, what.second, count});
}

std::vector<std::string> doubt_unused_rules(const LevelGraph& level_graph, const LegendData& legend) {
    std::set<const Rule*> used;
    std::map<std::string, Name> ignored;
    for (const Section& section : level_graph.sections) {
        section.for_each_item([&](const Item& item) {
            for (const Rule& rule : legend.rules) {
                if (!used.contains(&rule) && passes_tests(rule, item.subject)) used.insert(&rule);
            }
            for (const Name& name : item.match.is_matched ? std::vector<Name>() : names_of(item.subject))
                ignored.emplace(name.test, name);
        });
    }
    // If there is no key at all, a goal of keys is trivially met, which would hide a misspelt rule for keys.
    const bool lacks_keys = asks_for_keys(legend.goal.value_or(Goal::exit)) &&
                            std::ranges::none_of(level_graph.sections, [](const Section& section) {
                                return section.holds(Role::key);
                            });
    std::vector<std::string> doubts;
    for (const Rule& rule : legend.rules) {
        if (used.contains(&rule) || rule.is_for_text || rule.is_decoration || ignored.empty()) continue;
        const auto near = std::ranges::find_if(
            ignored, [&](const auto& entry) { return may_be_meant_for(rule, entry.second); });
        if (near != ignored.end()) {
            doubts.push_back(concat(rule_at(legend, rule), " matches nothing, and the ", near->second.what,
                                    ' ', json_string(near->second.text), " is ignored; is it meant to say ",
                                    near->first, '?'));
        } else if (rule.meaning.role == Role::wall || (rule.meaning.role == Role::key && lacks_keys)) {
            doubts.push_back(concat(
                rule_at(legend, rule),
                R"( matches nothing, while other things are ignored; mend it, or give those a rule with is = "decoration")"));
        }
    }
    return doubts;
}

}  // namespace keymaze::editor
