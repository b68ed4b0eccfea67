// Sorts the things of a game into categories, each of which one rule of a legend would select.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "editors/drawing.hpp"
#include "editors/legend/vocabulary.hpp"

namespace keymaze::editor {

/// What distinguishes a category of things from the others on its layer.
struct CategoryKey {
    std::string_view noun;
    std::string test{};     ///< Lines of TOML.
    std::string variety{};  ///< Separates categories of plain tiles, which are selected by their values.
    bool by_value = false;

    /// Orders the categories so that, of two rules that match the same thing, the narrower comes first.
    auto key() const {
        return std::tuple(test.empty() && !by_value, noun, test.find('\n') == std::string::npos,
                          std::string_view(test), std::string_view(variety));
    }
    bool operator<(const CategoryKey& other) const { return key() < other.key(); }
};

struct Category {
    struct Member {
        const Thing* thing;
        const Level* level;
        std::int64_t count;
    };

    std::vector<Member> members;
    std::int64_t count = 0;
    std::string class_name;
    std::optional<Role> built_in_role;
    const Guess* guess = nullptr;
    std::string clue;  ///< The name from which `guess` was made.

    std::optional<Role> role() const {
        return built_in_role || guess == nullptr ? built_in_role : guess->role;
    }
};

struct LayerSurvey {
    std::string name;
    bool holds_walls;
    std::map<CategoryKey, Category> categories{};
};

/// The drawing must outlive the survey.
class Survey {
public:
    explicit Survey(const Drawing& drawing);

    void for_each_category(const auto& visit) const {
        for (const LayerSurvey& layer : layers) {
            for (const auto& [identity, category] : layer.categories) visit(category);
        }
    }

    /// The categories of the objects that a property of this category refers to.
    std::vector<const Category*> targets_of(const Category& category, const std::string& property) const;

    std::deque<LayerSurvey> layers;

private:
    Category& add(LayerSurvey& layer, const Category::Member& member, std::string_view noun);

    std::map<std::string, const Category*> by_object_;
};

}  // namespace keymaze::editor
