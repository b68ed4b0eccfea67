#include "explain/openers.hpp"

#include <algorithm>
#include <map>
#include <string_view>

namespace keymaze {
namespace {

using Sort = Constraint::Sort;
using Access = Barriers::Access;

bool is_among(const Constraint& constraint, const Feature* thing) {
    return OpenerReport::has_openers(constraint) &&
           std::ranges::binary_search(constraint.cells, thing->cell, reads_before);
}

}  // namespace

OpenerReport::OpenerReport(const Rules& rules, const Task& task, const RelaxedReach& reach,
                           std::span<const Constraint> constraints, OnOtherCause on_other_cause,
                           std::vector<Finding>& findings)
    : rules_(rules),
      task_(task),
      reach_(reach),
      constraints_(constraints),
      on_other_cause_(std::move(on_other_cause)),
      findings_(findings) {
    for (const auto& [kind, count] : maze_.holds) held_[static_cast<int>(kind)] = count;
}

void OpenerReport::add(const char* type, Severity severity, std::string message, const Features& things) {
    findings_.push_back({type, severity, std::move(message), cells_of(things)});
}

Features OpenerReport::things_of(const Constraint& constraint) const {
    Features things;
    for (auto next = maze_.features.begin(); const Cell cell : constraint.cells) {
        next = std::ranges::find(next, maze_.features.end(), cell, &Feature::cell);
        things.push_back(&*next);
    }
    return things;
}

std::string OpenerReport::name_barriers(const Constraint& constraint) const {
    return describe(maze_, things_of(constraint), "or",
                    constraint.sort == Sort::gates ? Aspect::gate : Aspect::thing);
}

Features OpenerReport::openers_of(const Constraint& constraint) const {
    const Feature& barrier = *maze_.feature_at(constraint.cells[0]);
    if (constraint.sort == Sort::locks) return features_of(rules_, *barrier.kind, /*keys=*/true);
    const Links& links = rules_.links();
    return features_where(rules_, [&](const Feature& one, Purpose purpose) {
        return purpose.switches &&
               std::ranges::count(links.circuits_of(one), links.circuits_of(barrier)[0]) > 0;
    });
}

Features OpenerReport::unreached(Features things) const {
    std::erase_if(things, [&](const Feature* thing) { return is_reached(*thing); });
    return things;
}

bool OpenerReport::report(const Constraint& constraint, Severity severity) {
    told_.insert(&constraint);
    const Features barriers = things_of(constraint), openers = openers_of(constraint);
    const bool are_locks = constraint.sort == Sort::locks;
    const Kind kind = barriers[0]->kind.value_or(Kind{});
    if (openers.empty() && (!are_locks || held_[static_cast<int>(kind)] == 0)) {
        const auto opens_unaided = [&](const Feature* one) {
            return maze_.behaviour(*one).needs == Behaviour::all;
        };
        if (are_locks && std::ranges::all_of(barriers, opens_unaided)) return false;
        add(are_locks ? "missing-key" : "missing-switch", severity,
            concat("the level has no ", are_locks ? key_noun(maze_, kind) + " to open " : "switch to work ",
                   name_barriers(constraint)),
            barriers);
        return true;
    }
    // A crate may hold a plate that no walker comes to.
    if (!are_locks && is_plate(maze_.behaviour(*openers[0]))) return false;
    const Features lost = unreached(openers);
    const bool is_stuck = !lost.empty() && !unreached(barriers).empty();
    // Where no key at all can be had, their number is not what is wrong.
    const bool has_none = is_stuck && lost.size() == openers.size();
    const bool is_short =
        are_locks && report_shortage(barriers, openers, has_none ? Severity::warning : severity) && !has_none;
    if (!(has_none && are_locks && report_cycle(constraint, severity)))
        report_unreached(&constraint, lost, is_stuck && !is_short ? severity : Severity::warning);
    return is_short || is_stuck;
}

void OpenerReport::report_the_rest() {
    for (const Constraint& constraint : constraints_) {
        if (has_openers(constraint) && !has_told(constraint)) report(constraint, Severity::warning);
    }
    for_each_bit(rules_.census.keys & ~rules_.census.locks, [&](int kind) {
        report_unreached(nullptr, unreached(features_of(rules_, static_cast<Kind>(kind), /*keys=*/true)),
                         Severity::warning);
    });
}

bool OpenerReport::report_shortage(const Features& locks, const Features& keys, Severity severity) {
    const Kind kind = *locks[0]->kind;
    if (short_kinds_ & bit_of(kind)) return false;
    std::int64_t stock = held_[static_cast<int>(kind)], demand = 0, objects = 0;
    for (const Feature* key : keys) stock += maze_.behaviour(*key).worth;
    const auto supply = [&] { return concat("the level has ", counted(stock, key_noun(maze_, kind))); };
    for (std::vector<bool> is_counted; const Feature* lock : locks) {
        const int needs = maze_.behaviour(*lock).needs;
        if (needs > stock) {
            add("too-few-keys", severity,
                concat(supply(), ", but ", describe(maze_, *lock), " needs ", needs), {lock});
            return true;
        }
        if (is_counted.size() <= lock->object) is_counted.resize(2 * lock->object + 1);
        if (is_counted[lock->object]) continue;
        is_counted[lock->object] = true;
        demand += std::max(needs, 0);
        ++objects;
    }
    if (!(maze_.spent & bit_of(kind)) || demand <= stock) return false;
    add("too-few-keys", severity,
        concat(supply(), " for ",
               demand == objects ? counted(objects, "lock") : concat("locks that take ", demand),
               ", so some must stay shut",
               severity == Severity::error ? ": " + describe(maze_, locks, "or") : ""),
        locks);
    return true;
}

/// Follows each key to the door that it lies behind, and that door to its key. A key that has several doors
/// around it is behind no one of them, so it ends the search. A key behind its own door is told of in other
/// words.
bool OpenerReport::report_cycle(const Constraint& first, Severity severity) {
    Features cycle;  // Keys and doors in turn.
    std::vector<const Constraint*> members;
    const Constraint* next = &first;
    do {
        const Features keys = openers_of(*next);
        if (keys.size() != 1 || is_reached(*keys[0]) || barriers().access_to(*keys[0]) != Access::open)
            return false;
        const Features doors = barriers().before(keys);
        if (count_objects(doors) != 1 || !doors[0]->kind) return false;
        members.push_back(next);
        cycle.insert(cycle.end(), {keys[0], doors[0]});
        next = &*std::ranges::find_if(constraints_, [&](const Constraint& one) {
            return one.sort == Sort::locks && is_among(one, doors[0]);
        });
    } while (!has_told(*next) && std::ranges::count(members, next) == 0);
    if (next != &first || members.size() == 1) return false;

    // The message starts at the same key whichever kind the cycle was found from.
    const auto kind_of_key = [](const Feature* one) {
        return one->role == Role::key ? static_cast<int>(*one->kind) : max_kinds;
    };
    std::ranges::rotate(cycle, std::ranges::min_element(cycle, {}, kind_of_key));
    std::string message = "keys lie behind each other's doors: ";
    for (std::size_t i = 0; i < cycle.size(); i += 2) {
        message += concat(i == 0 ? "" : ", which needs ", describe(maze_, *cycle[i]), i == 0 ? "" : ", which",
                          " is behind ", describe(maze_, *cycle[i + 1]));
    }
    add("unreachable-key", severity, message + ", which needs the first key", cycle);
    told_.insert(members.begin(), members.end());
    return true;
}

void OpenerReport::report_unreached(const Constraint* constraint, const Features& openers,
                                    Severity severity) {
    std::map<Access, Features> groups;
    for (const Feature* opener : openers) groups[barriers().access_to(*opener)].push_back(opener);
    for (const auto& [access, group] : groups) {
        const bool is_one = group.size() == 1;
        const std::string_view what =
            access == Access::in_a_wall    ? (is_one ? " lies in a wall" : " lie in walls")
            : access == Access::walled_off ? (is_one ? " is walled off" : " are walled off")
                                           : " cannot be reached";
        add(group[0]->role == Role::key ? "unreachable-key" : "unreachable-switch", severity,
            concat(describe(maze_, group, "and"), what), group);
        if (access == Access::open) {
            report_behind(constraint, group, severity);
        } else if (access == Access::against_a_ledge && severity == Severity::error) {
            on_other_cause_(group, std::string(findings_.back().message));
        }
    }
}

/// Rewords the last finding, if some locks or gates are what keeps its things out of reach.
void OpenerReport::report_behind(const Constraint* constraint, const Features& openers, Severity severity) {
    const Features shut = barriers().before(openers);
    Finding& finding = findings_.back();
    if (shut.empty()) {
        if (severity == Severity::error) on_other_cause_(openers, std::string(finding.message));
        return;
    }
    const bool are_own = constraint != nullptr && std::ranges::all_of(shut, [&](const Feature* one) {
                             return is_among(*constraint, one);
                         });
    const bool are_own_gates = are_own && constraint->sort == Sort::gates;
    finding.message = concat(describe(maze_, openers, "and"),
                             !are_own              ? " can only be reached through "
                             : openers.size() == 1 ? " lies behind its own "
                                                   : " lie behind their own ",
                             !are_own        ? ""
                             : are_own_gates ? "gate, "
                                             : "lock, ",
                             describe(maze_, shut, "or", are_own_gates ? Aspect::gate : Aspect::thing));
    for (const Feature* barrier : shut) finding.cells.push_back(barrier->cell);

    // Those barriers stay shut for reasons of their own, which are the next links in the chain.
    for (const Constraint& next :
         severity == Severity::error ? constraints_ : std::span<const Constraint>()) {
        if (!has_told(next) &&
            std::ranges::any_of(shut, [&](const Feature* one) { return is_among(next, one); }))
            report(next, severity);
    }
}

}  // namespace keymaze
