#include "editors/legend/survey.hpp"

#include <set>

#include "base/strings.hpp"
#include "editors/legend/rules.hpp"

namespace keymaze::editor {
namespace {

std::string property_test(const Thing& thing, const std::string& name) {
    const std::span<const std::string> values = thing.property(name);
    return values.empty() ? "" : concat("properties = { ", name, " = ", json_string(values.front()), " }");
}

CategoryKey unclassed_identity(const Thing& thing, std::string_view noun) {
    for (const char* property : {"type", "name"}) {
        if (noun == "object" && !thing.property(property).empty())
            return {noun, property_test(thing, property)};
    }
    if (!thing.value) return {noun};
    CategoryKey identity{noun, property_test(thing, "tileset"), noun == "cell" ? concat(*thing.value) : "",
                         true};
    for (const auto& [name, property] : thing.all_properties())
        identity.variety += concat(name, '=', join(property->values, ","), ';');
    return identity;
}

/// A layer name such as "Keys and doors" does not tell what any single thing on the layer is.
bool names_several_things(const std::string& layer) {
    std::set<const Guess*> guesses{nullptr};
    for (const std::string& word : words_in(layer)) guesses.insert(guess_from(word));
    return guesses.size() > 2;
}

Category& join_category(Category& category, const Category::Member& member,
                        std::span<const std::string> clues) {
    category.members.push_back(member);
    category.count += member.count;
    for (const std::string& clue : clues) {
        if (category.guess == nullptr) category.guess = guess_from(category.clue = clue);
    }
    return category;
}

}  // namespace

Survey::Survey(const Drawing& drawing) {
    std::map<std::string, LayerSurvey*> by_name;
    for (const Level& level : drawing.levels) {
        for (const Layer& layer : level.layers) {
            LayerSurvey*& survey = by_name[layer.names.back()];
            if (survey == nullptr)
                survey =
                    &layers.emplace_back(LayerSurvey{layer.names.back(), wall_layer_name(layer).has_value()});
            std::vector<std::int64_t> counts(layer.tiles.size());
            for (const Run& run : layer.runs) counts[run.tile] += run.length;
            for (std::size_t tile = 0; tile < counts.size(); ++tile)
                add(*survey, {&layer.tiles[tile], &level, counts[tile]}, layer.is_int_grid ? "cell" : "tile");
            for (const Object& object : layer.objects)
                by_object_[level.key_of(object.id)] = &add(*survey, {&object.thing, &level, 1}, "object");
        }
    }
}

Category& Survey::add(LayerSurvey& layer, const Category::Member& member, std::string_view noun) {
    const Thing& thing = *member.thing;
    const std::span<const std::string> types = thing.property("type");
    if (thing.classes.empty()) {
        std::vector<std::string> clues(types.begin(), types.end());
        for (const std::string& name : thing.property("name")) clues.push_back(name);
        if (!layer.holds_walls && !names_several_things(layer.name)) clues.push_back(layer.name);
        if (!layer.holds_walls && thing.find("collision_shape") != nullptr)
            clues.emplace_back("collision_shape");
        return join_category(layer.categories[unclassed_identity(thing, noun)], member, clues);
    }
    Category* category = nullptr;
    for (const std::string& name : thing.classes) {
        // With a generic class such as "Item", the property `type` may say what the thing is.
        const bool goes_by_type = !built_in_role(name) && guess_from(name) == nullptr && types.size() == 1 &&
                                  guess_from(types[0]) != nullptr;
        const std::string test =
            "class = " + json_string(name) + (goes_by_type ? '\n' + property_test(thing, "type") : "");
        category = &join_category(layer.categories[{noun, test}], member,
                                  goes_by_type ? types : std::span(&name, 1));
        category->class_name = name;
        category->built_in_role = built_in_role(name);
    }
    return *category;
}

std::vector<const Category*> Survey::targets_of(const Category& category, const std::string& property) const {
    std::vector<const Category*> targets;
    for (const Category::Member& member : category.members) {
        const Property* own = member.thing->find(property);
        if (own == nullptr || !own->is_reference) continue;
        for (const std::string& id : own->values) {
            if (const auto found = by_object_.find(member.level->key_of(id)); found != by_object_.end())
                targets.push_back(found->second);
        }
    }
    return targets;
}

}  // namespace keymaze::editor
