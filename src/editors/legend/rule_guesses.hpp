// Guesses the rules that a starter legend proposes. A rule that the map contradicts is only offered in
// comments.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "editors/legend/field_guesses.hpp"
#include "editors/legend/survey.hpp"

namespace keymaze::editor {

struct GuessedRule {
    Role role = Role::wall;
    std::string evidence{};                       ///< Why the role was guessed; "" for a built-in class.
    std::map<std::string, std::string> fields{};  ///< The values are written as TOML.
    std::string objection{};  ///< If not empty, the reason why the rule is only offered in comments.
};

class RuleGuesser {
public:
    /// The survey must outlive the guesser.
    RuleGuesser(const Survey& survey, const Drawing& drawing);

    /// The category must have a role.
    GuessedRule rule_for(const Category& category) const;
    /// Rules for the things that switches, keys and doors refer to, keyed by the class of the referring
    /// thing.
    std::map<std::string, GuessedRule> rules_for_targets() const;

private:
    /// A property by which one category refers to another, and the roles that this implies for both.
    struct Reference {
        std::string property;
        Role own_role, target_role;
    };

    std::optional<Reference> reference_of(const Category& category) const;
    void guess_fields(const Category& category, GuessedRule& rule) const;
    std::string objection_to(const Category& category, const GuessedRule& rule) const;
    std::int64_t count_of(Role role) const;

    const Survey& survey_;
    const Drawing& drawing_;
    KindEvidence evidence_;
    std::map<Role, std::int64_t> counts_;
    bool has_built_in_start_ = false;
};

}  // namespace keymaze::editor
