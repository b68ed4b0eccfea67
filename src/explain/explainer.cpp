#include <algorithm>
#include <array>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "explain/correction_set.hpp"
#include "explain/crates.hpp"
#include "explain/findings.hpp"
#include "explain/openers.hpp"
#include "explain/own_rules.hpp"
#include "mechanics/compile.hpp"

namespace keymaze {
namespace {

using Sort = Constraint::Sort;

/// Finds why a level cannot be finished, by searching copies of it from which some constraints have been
/// taken out.
class Explainer {
public:
    Explainer(const Rules& rules, const Verifier& verifier, Planner& planner, Watchdog& watchdog,
              std::vector<Finding>& findings)
        : rules_(rules), verifier_(verifier), planner_(planner), watchdog_(watchdog), findings_(findings) {}

    void explain_failure() {
        if (const std::optional<KeyShortage> shortage = verifier_.key_shortage())
            return report_keys_run_out(*shortage);
        if (std::optional<Finding> cause = unplaceable_crates(maze_, verifier_.task()))
            return findings_.push_back(std::move(*cause));
        CorrectionSet correction(
            maze_,
            [&](const Rules& rules) { return Verifier(compile(rules), planner_, watchdog_).can_finish(); },
            watchdog_);
        within_limits([&] {
            watchdog_.within_budget(20 * work_for_a_test_, [&] {
                if (report_walled_off()) return;
                const ConstraintSet suspects = suspects_in_order();
                if (!suspects.empty() && correction.passes_without(suspects))
                    return report_culprits(correction, correction.culprits(suspects),
                                           "the level cannot be finished");
                if (correction.is_sure()) report_no_way_back();
            });
        });
    }

    void warn() { openers_.report_the_rest(); }

private:
    std::string name(const Features& things, std::string_view conjunction = "and") const {
        return describe(maze_, things, conjunction);
    }
    const Feature& thing_at(Index cell) const { return *maze_.feature_at(maze_.open.cell(cell)); }
    void add_error(const char* type, std::string message, const Features& things) {
        findings_.push_back({type, Severity::error, std::move(message), cells_of(things)});
    }

    /// Locks and gates that never open come first, then locks that use up keys, then the ground, and then the
    /// rest.
    ConstraintSet suspects_in_order() const {
        BitGrid stays_shut(maze_.open.width(), maze_.open.height());
        for (const Node* barrier : verifier_.reach()->barriers()) stays_shut.set(barrier->cell);
        std::array<ConstraintSet, 4> by_rank;
        for (const Constraint& constraint : constraints_) {
            const int rank =
                !OpenerReport::has_openers(constraint)                                                    ? 2
                : std::ranges::any_of(constraint.cells, [&](Cell cell) { return stays_shut.test(cell); }) ? 0
                : maze_.spent & bit_of(maze_.feature_at(constraint.cells[0])->kind)                       ? 1
                                                                                                          : 3;
            by_rank[rank].push_back(&constraint);
        }
        ConstraintSet suspects;
        for (const ConstraintSet& some : by_rank) suspects.insert(suspects.end(), some.begin(), some.end());
        return suspects;
    }

    void report_keys_run_out(const KeyShortage& shortage) {
        const Feature& stuck = thing_at(shortage.stuck_at);
        const Kind kind = *stuck.kind;
        Features opened;
        for (const Index cell : shortage.opened) opened.push_back(&thing_at(cell));
        std::string message =
            concat("keys run out in whatever order the doors are opened: after ", name(opened),
                   ", none is left for ", name({&stuck}), " (the level has ",
                   counted(count_objects(features_of(rules_, kind, /*keys=*/true)), key_noun(maze_, kind)),
                   " for ", counted(count_objects(features_of(rules_, kind, /*keys=*/false)), "lock"), ')');
        opened.insert(opened.begin(), &stuck);
        add_error("too-few-keys", std::move(message), opened);
        openers_.note_shortage(kind);
    }

    /// False if the walls alone keep a player from nothing that the goal asks for.
    bool report_walled_off() {
        const std::size_t before = findings_.size();
        const auto has_a_way = [&](const Feature* thing) {
            return openers_.is_reached(*thing) ||
                   openers_.barriers().access_to(*thing) > Barriers::Access::walled_off;
        };
        const auto report = [&](const Features& things) {
            add_error("walled-off",
                      concat("no way leads to ", name(things, "or"), ", even with every door and gate open"),
                      things);
        };
        const Features exits =
            features_where(rules_, [](const Feature&, Purpose purpose) { return purpose.ends; });
        if (rules_.ends_at_exit && std::ranges::none_of(exits, has_a_way))
            exits.empty() ? add_error("walled-off", "the level has no exit", {}) : report(exits);
        for_each_bit(rules_.wanted, [&](int kind) {
            Features keys = features_of(rules_, static_cast<Kind>(kind), /*keys=*/true);
            const bool has_one = std::erase_if(keys, has_a_way) > 0;
            if (!keys.empty() && (!has_one || (rules_.wanted_whole >> kind & 1))) report(keys);
        });
        return findings_.size() > before;
    }

    /// For a level in which nothing is walled off, and that cannot be finished even without any of its
    /// constraints.
    void report_no_way_back() {
        const Features holes = features_where(rules_, [&](const Feature& one, Purpose purpose) {
            return purpose.transports &&
                   !std::ranges::binary_search(rules_.links().stops(rules_.links().link_of(one)),
                                               maze_.open.index(one.cell));
        });
        if (!holes.empty())
            add_error(
                "wrong-way",
                concat("no one route takes in all that the goal asks for: there is no way back through ",
                       name(holes, "or")),
                holes);
    }

    /// A missing key is a fact, whatever else is wrong. Any other culprit is named only if the searches have
    /// proved that the failure stays for as long as the culprit does.
    void report_culprits(CorrectionSet& correction, const ConstraintSet& culprits,
                         const std::string& failure) {
        const bool are_proved = correction.is_sure();
        std::deque<Constraint> narrowed;
        ConstraintSet least = culprits;
        watchdog_.within_budget(12 * work_for_a_test_, [&] {
            for (const Constraint*& culprit : least) {
                if (are_proved && !OpenerReport::has_openers(*culprit) && culprit->sort != Sort::order &&
                    !culprit->cells.empty())
                    culprit = &narrowed.emplace_back(correction.narrowed(*culprit, least));
            }
            // On ice, what is left of one culprit may have made another needless.
            if (!narrowed.empty()) least = correction.culprits(least);
        });
        for (const Constraint* culprit : least) {
            if (!OpenerReport::has_openers(*culprit)) {
                if (are_proved) report_obstacle(*culprit, failure);
            } else if (!openers_.has_told(*culprit) && !openers_.report(*culprit, Severity::error) &&
                       are_proved) {
                report_never_open(*culprit, failure);
            }
        }
    }

    void report_obstacle(const Constraint& obstacle, const std::string& failure) {
        const auto ground = [&](std::string_view noun) {
            return concat(noun, " at ", describe(maze_, obstacle.cells));
        };
        const auto report = [&](const char* type, const std::string& cause) {
            const auto is_the_same = [&](const Finding& told) { return told.message.ends_with(cause); };
            if (std::ranges::none_of(findings_, is_the_same))
                findings_.push_back({type, Severity::error, concat(failure, ": ", cause), obstacle.cells});
        };
        switch (obstacle.sort) {
            case Sort::locks:
            case Sort::gates: break;
            case Sort::crates:
                return report("crate-in-the-way",
                              concat(ground(obstacle.cells.size() == 1 ? "the crate" : "the crates"),
                                     " cannot be pushed out of the way"));
            case Sort::conditions:
            case Sort::deadly:
            case Sort::ranges:
            case Sort::each_move:
            case Sort::becomings:
            case Sort::belts: {
                const Finding cause = script_obstacle(maze_, obstacle);
                return report(cause.type.c_str(), cause.message);
            }
            case Sort::order:
                return report("wrong-order", name(openers_.things_of(obstacle)) +
                                                 " cannot be picked up in the order that is asked for");
            case Sort::one_way:
                return report("wrong-way", ground("the way") + " goes only in the wrong direction");
            case Sort::crumbling:
                return report("crumbles", ground("the crumbling floor") + " would have to be entered twice");
            case Sort::ice:
                return report("no-foothold", ground("a player would have to stop or turn on the ice"));
            case Sort::forced_portals:
                return report("wrong-way", concat("the way leads across ", name(openers_.things_of(obstacle)),
                                                  ", which sends a player elsewhere"));
            case Sort::shut_exits:
                return report("wrong-way", concat("the way leads across ", name(openers_.things_of(obstacle)),
                                                  ", which is still shut"));
        }
    }

    /// No key or switch is missing or plainly out of reach, and yet these locks or gates are a cause of the
    /// failure.
    void report_never_open(const Constraint& constraint, const std::string& failure) {
        const bool are_locks = constraint.sort == Sort::locks;
        if (std::optional<Finding> cause =
                are_locks ? std::nullopt : unheld_plates(rules_, verifier_.task(), constraint))
            return findings_.push_back(std::move(*cause));
        add_error(are_locks ? "too-few-keys" : "shut-gate",
                  concat(failure, ": the way leads through ", openers_.name_barriers(constraint),
                         ", but no route has ",
                         are_locks                 ? "the keys in hand"
                         : maze_.involves_crates() ? "the switches set or the plates held"
                                                   : "the switches set",
                         " to go all the way"),
                  openers_.things_of(constraint));
    }

    /// Finds what keeps a relaxed search from some keys or switches, where it is not a lock or a gate.
    void explain_unreached(const Features& things, const std::string& failure) {
        const auto reaches_any = [&](const Rules& rules) {
            const Task task = compile(rules);
            const RelaxedReach reach(task, task.first_state(), watchdog_);
            return std::ranges::any_of(
                things, [&](const Feature* one) { return reach.enters(maze_.open.index(one->cell)); });
        };
        CorrectionSet correction(maze_, reaches_any, watchdog_);
        if (const ConstraintSet suspects = suspects_in_order(); correction.passes_without(suspects))
            report_culprits(correction, correction.culprits(suspects), failure);
    }

    const Rules& rules_;
    const MazeData& maze_ = rules_.maze;
    const Verifier& verifier_;
    Planner& planner_;
    Watchdog& watchdog_;
    std::vector<Finding>& findings_;
    const std::uint64_t work_for_a_test_ = tuning::work_for_a_side_question(maze_.open.end());
    const std::vector<Constraint> constraints_ = constraints_of(rules_);
    OpenerReport openers_{rules_,
                          verifier_.task(),
                          *verifier_.reach(),
                          constraints_,
                          std::bind_front(&Explainer::explain_unreached, this),
                          findings_};
};

}  // namespace

void explain(const Rules& rules, const Verifier& verifier, Planner& planner, Watchdog& watchdog,
             Report& report) {
    if (verifier.reach() == nullptr) return;
    if (report.softlock)
        report.findings.push_back(
            explain_trap(rules, verifier.task(), *verifier.reach(), report.softlock->route));
    Explainer explainer(rules, verifier, planner, watchdog, report.findings);
    if (report.finishable == false) explainer.explain_failure();
    explainer.warn();
    warn_of_idle_rules(rules.maze, verifier.task(), *verifier.reach(), report.findings);
    find_useless_things(rules, verifier.task(), report.findings);
}

}  // namespace keymaze
