// The rules that a starter legend proposes. It proposes none that the map contradicts.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "editors/legend/field_guesses.hpp"
#include "editors/legend/survey.hpp"

namespace keymaze::editor {

struct GuessedRule {
    Role role = Role::wall;
    std::string evidence{};                       ///< Why it has that role; "" for a built-in class.
    std::map<std::string, std::string> fields{};  ///< With their values as TOML.
    std::string objection{};                      ///< Why it is only offered in comments, if it is.
};

class RuleGuesser {
public:
    /// The survey must outlive this.
    RuleGuesser(const Survey& survey, const Drawing& drawing);

    /// For a sort that has a role.
    GuessedRule rule_for(const Category& category) const;
    /// By the class that refers to them: the rule for the things that switches, keys and doors refer to.
    std::map<std::string, GuessedRule> rules_for_targets() const;

private:
    /// What a sort's references tie it to.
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
