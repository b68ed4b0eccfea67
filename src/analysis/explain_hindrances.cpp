#include <deque>
#include <set>

#include "analysis/blame.hpp"
#include "analysis/causes.hpp"
#include "analysis/findings.hpp"
#include "search/minimal_subset.hpp"
#include "solve/general/general_solver.hpp"

namespace keymaze {
namespace {

using Sort = Hindrance::Sort;

/// Words what is wrong with the locks, gates and ground of a maze.
class HindranceReport {
public:
    HindranceReport(const Game& game, const Optimism& optimism, Watchdog& watchdog,
                    std::vector<Finding>& findings)
        : game_(game), optimism_(optimism), watchdog_(watchdog), findings_(findings) {}

    void blame_failure() {
        Blame blame(maze_, [&](const Rules& rules) { return has_route(rules, watchdog_); }, watchdog_);
        within_limits([&] {
            watchdog_.within_budget(20 * work_for_a_what_if(maze_), [&] {
                const Hindrances suspects = suspects_in_order();
                if (suspects.empty() || !blame.passes_without(suspects))
                    return report_walled_off(blame.is_sure());
                report_culprits(blame, blame.culprits(suspects), "the level cannot be finished");
            });
        });
    }

    void warn() {
        for (const Hindrance& hindrance : hindrances_) {
            if (!told_.contains(&hindrance) && is_barrier(hindrance))
                report_openers(hindrance, Severity::warning);
        }
        const auto is_unreached = [&](const Feature& one, Effect effect) {
            return effect.gives != 0 && !(effect.gives & rules_.census.locks) &&
                   !optimism_.touches(one.cell) && !named_.contains(&one);
        };
        if (const Features keys = select(is_unreached); !keys.empty())
            add("unreachable-key", Severity::warning, name(keys) + " cannot be reached", keys);

        std::vector<bool> has_gate(game_.links.circuit_names.size());
        for (const Feature* gate : select([](const Feature&, Effect effect) { return effect.is_gate; }))
            has_gate[circuit_of(*gate)] = true;
        const Features idle = select([&](const Feature& one, Effect effect) {
            return effect.switches && std::ranges::none_of(game_.links.circuits_of(one),
                                                           [&](auto circuit) { return has_gate[circuit]; });
        });
        if (!idle.empty())
            add("useless-switch", Severity::warning, "no gate is worked by " + name(idle, "or"), idle);
        const Features blind = select([&](const Feature& one, Effect effect) {
            return effect.transports && game_.links.count_targets(one) == 0;
        });
        if (!blind.empty())
            add("useless-portal", Severity::warning, "nothing is linked to " + name(blind, "or"), blind);
    }

private:
    static bool is_barrier(const Hindrance& hindrance) {
        return hindrance.sort == Sort::locks || hindrance.sort == Sort::gates;
    }
    std::uint32_t circuit_of(const Feature& gate) const { return game_.links.circuits_of(gate)[0]; }
    std::string name(const Features& features, std::string_view conjunction = "and") const {
        return describe(maze_, features, conjunction);
    }

    std::string name_barriers(const Hindrance& hindrance) const {
        return describe(maze_, things_of(hindrance), "or",
                        hindrance.sort == Sort::gates ? Aspect::gate : Aspect::thing);
    }

    Features select(const auto& is_wanted) const {
        Features found;
        for (const Feature& feature : maze_.features) {
            if (is_wanted(feature, rules_.effect(feature))) found.push_back(&feature);
        }
        return found;
    }

    Features things_of(const Hindrance& hindrance) const {
        Features things;
        for (const Cell cell : hindrance.cells) things.push_back(maze_.feature_at(cell));
        return things;
    }

    /// The keys of a kind of lock, or the switches of a circuit.
    Features openers_of(const Hindrance& hindrance) const {
        const Feature& barrier = *maze_.feature_at(hindrance.cells[0]);
        return select([&](const Feature& one, Effect effect) {
            if (hindrance.sort == Sort::locks) return effect.gives == bit_of(barrier.kind);
            return effect.switches &&
                   std::ranges::count(game_.links.circuits_of(one), circuit_of(barrier)) > 0;
        });
    }

    void add(const char* type, Severity severity, std::string message, const Features& things) {
        findings_.push_back({type, severity, std::move(message), cells_of(things)});
        named_.insert(things.begin(), things.end());
    }

    Hindrances only(Sort sort) const {
        Hindrances some = suspects_in_order();
        std::erase_if(some, [&](const Hindrance* one) { return one->sort != sort; });
        return some;
    }

    /// What is amiss on its own comes first, then keys that are spent, then the ground.
    Hindrances suspects_in_order() const {
        const auto rank = [&](const Hindrance* hindrance) {
            if (!is_barrier(*hindrance)) return 2;
            if (std::ranges::any_of(hindrance->cells, [&](Cell cell) { return stays_shut_.test(cell); }))
                return 0;
            return maze_.spent & bit_of(maze_.feature_at(hindrance->cells[0])->kind) ? 1 : 3;
        };
        Hindrances suspects;
        for (const Hindrance& hindrance : hindrances_) suspects.push_back(&hindrance);
        std::ranges::stable_sort(suspects, {}, rank);
        return suspects;
    }

    /// `is_proved` says that no route finishes even without every hindrance.
    void report_walled_off(bool is_proved) {
        const MazeData bare = without(thrown_open(rules_), only(Sort::one_way));
        const Rules rules(bare);
        const Game game(rules);
        const Optimism optimism(game, game.first_state());
        const auto is_reached = [&](const Feature* one) { return optimism.touches(one->cell); };
        const auto report = [&](const Features& things) {
            add("walled-off", Severity::error,
                concat("no way leads to ", name(things, "or"), ", even with every door and gate open"),
                things);
        };
        if (optimism.can_win()) {
            const Features holes = select([&](const Feature& one, Effect effect) {
                return effect.transports &&
                       !std::ranges::binary_search(game_.links.stops(game_.links.link_of(one)),
                                                   maze_.open.index(one.cell));
            });
            if (is_proved && !holes.empty())
                add("wrong-way", Severity::error,
                    concat("no one route takes in all that the goal asks for: there is no way back through ",
                           name(holes, "or")),
                    holes);
            return;
        }
        const std::size_t before = findings_.size();
        for_each_bit(rules_.wanted, [&](int kind) {
            Features keys = features_of(rules_, static_cast<Kind>(kind), /*keys=*/true);
            const bool has_one = std::erase_if(keys, is_reached) > 0;
            if (!keys.empty() && (!has_one || (rules_.wanted_whole >> kind & 1))) report(keys);
        });
        if (findings_.size() > before) return;
        const Features exits = select([](const Feature&, Effect effect) { return effect.ends; });
        exits.empty() ? add("walled-off", Severity::error, "the level has no exit", {}) : report(exits);
    }

    /// A missing key is a fact, whatever else is wrong. Any other culprit is named only if the searches
    /// proved
    /// that the failure stays as long as that culprit does.
    void report_culprits(Blame& blame, const Hindrances& culprits, const std::string& failure) {
        const bool are_proved = blame.is_sure();
        std::deque<Hindrance> narrowed;
        Hindrances least = culprits;
        watchdog_.within_budget(12 * work_for_a_what_if(maze_), [&] {
            for (const Hindrance*& culprit : least) {
                if (are_proved && !is_barrier(*culprit) && culprit->sort != Sort::order)
                    culprit = &narrowed.emplace_back(blame.narrowed(*culprit, least));
            }
            // On ice, what is left of one culprit may have made another needless.
            if (!narrowed.empty()) least = blame.culprits(least);
        });
        for (const Hindrance* culprit : least) {
            if (!is_barrier(*culprit)) {
                if (are_proved) report_obstacle(*culprit, failure);
            } else if (told_.insert(culprit).second && !report_openers(*culprit, Severity::error) &&
                       are_proved) {
                report_stubborn(*culprit, failure);
            }
        }
    }

    void report_obstacle(const Hindrance& obstacle, const std::string& failure) {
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
            case Sort::order:
                return report("wrong-order", name(things_of(obstacle)) +
                                                 " cannot be picked up in the order that is asked for");
            case Sort::one_way:
                return report("wrong-way", ground("the way") + " goes only in the wrong direction");
            case Sort::crumbling:
                return report("crumbles", ground("the crumbling floor") + " would have to be entered twice");
            case Sort::ice:
                return report("no-foothold", ground("a player would have to stop or turn on the ice"));
            case Sort::forced_portals:
                return report("wrong-way", concat("the way leads across ", name(things_of(obstacle)),
                                                  ", which sends a player elsewhere"));
            case Sort::shut_exits:
                return report("wrong-way", concat("the way leads across ", name(things_of(obstacle)),
                                                  ", which is still shut"));
        }
    }

    /// Tells of keys or switches that are missing, too few or out of reach. False if there is none such.
    bool report_openers(const Hindrance& hindrance, Severity severity) {
        const Features barriers = things_of(hindrance);
        const bool are_locks = hindrance.sort == Sort::locks;
        const Kind kind = barriers[0]->kind.value_or(Kind{});
        Features openers = openers_of(hindrance);
        const std::int64_t held = are_locks ? game_.keys_in_hand(game_.first_state(), kind) : 0;
        if (openers.empty() && held == 0) {
            const bool opens_unaided = are_locks && std::ranges::all_of(barriers, [&](const Feature* one) {
                                           return maze_.behaviour(*one).needs == Behaviour::all;
                                       });
            if (opens_unaided) return false;
            add(are_locks ? "missing-key" : "missing-switch", severity,
                concat("the level has no ",
                       are_locks ? key_noun(maze_, kind) + " to open " : "switch to work ",
                       name_barriers(hindrance)),
                barriers);
            return true;
        }
        const bool is_short = are_locks && report_shortage(barriers, openers, held, severity);
        std::erase_if(openers, [&](const Feature* one) { return optimism_.touches(one->cell); });
        if (is_short || openers.empty()) return is_short;
        const bool is_stuck =
            std::ranges::any_of(barriers, [&](const Feature* one) { return !optimism_.touches(one->cell); });
        report_unreached(hindrance, openers, is_stuck ? severity : Severity::warning);
        return is_stuck;
    }

    bool report_shortage(const Features& locks, const Features& keys, std::int64_t stock, Severity severity) {
        const Kind kind = *locks[0]->kind;
        for (const Feature* key : keys) stock += maze_.behaviour(*key).worth;
        const std::string supply = concat("the level has ", counted(stock, key_noun(maze_, kind)));
        std::int64_t demand = 0;
        for (std::set<std::uint32_t> objects; const Feature* lock : locks) {
            const int needs = maze_.behaviour(*lock).needs;
            if (objects.insert(lock->object).second) demand += std::max(needs, 0);
            if (needs <= stock) continue;
            add("too-few-keys", severity, concat(supply, ", but ", name({lock}), " needs ", needs), {lock});
            return true;
        }
        if (!(maze_.spent & bit_of(kind)) || demand <= stock) return false;
        add("too-few-keys", severity,
            concat(supply, " for locks that take ", demand, ", so some must stay shut: ", name(locks, "or")),
            locks);
        return true;
    }

    static bool reaches_any(const MazeData& maze, const Features& things) {
        const Rules rules(maze);
        const Game game(rules);
        const Optimism optimism(game, game.first_state());
        return std::ranges::any_of(things, [&](const Feature* one) { return optimism.touches(one->cell); });
    }

    /// Barriers that never open, such that every way to the things leads through one of them. There are none
    /// if something else keeps the player away.
    Features barriers_before(const Features& things, const MazeData& open) {
        const auto cut_them_off = [&](const Features& barriers) {
            watchdog_.spend(10 * maze_.open.end());
            return !reaches_any(walled_up(open, cells_of(barriers)), things);
        };
        Features shut = optimism_.barriers();
        std::erase_if(shut, [&](const Feature* one) { return rules_.effect(*one).gives != 0; });
        return !shut.empty() && cut_them_off(shut) ? minimal_subset<const Feature*>(shut, cut_them_off)
                                                   : Features();
    }

    void report_unreached(const Hindrance& hindrance, const Features& openers, Severity severity) {
        const char* type = hindrance.sort == Sort::locks ? "unreachable-key" : "unreachable-switch";
        const std::string failure = name(openers) + " cannot be reached";
        add(type, severity, failure, openers);
        if (severity != Severity::error) return;

        const MazeData open = thrown_open(rules_);
        if (!reaches_any(without(open, only(Sort::one_way)), openers)) {
            findings_.back().message += ", even with every door and gate open";
            return;
        }
        const Features barriers = reaches_any(open, openers) ? barriers_before(openers, open) : Features();
        if (barriers.empty()) {
            Blame blame(
                maze_, [&](const Rules& rules) { return reaches_any(rules.maze, openers); }, watchdog_);
            if (const Hindrances suspects = suspects_in_order(); blame.passes_without(suspects))
                report_culprits(blame, blame.culprits(suspects), failure);
            return;
        }
        const auto is_among = [&](const Hindrance& some, const Feature* one) {
            return is_barrier(some) && std::ranges::binary_search(some.cells, one->cell, reads_before);
        };
        const bool are_own =
            std::ranges::all_of(barriers, [&](const Feature* one) { return is_among(hindrance, one); });
        Finding& finding = findings_.back();
        finding.message =
            concat(name(openers), openers.size() == 1 ? " lies behind " : " lie behind ",
                   are_own ? concat(openers.size() == 1 ? "its" : "their", " own ",
                                    hindrance.sort == Sort::locks ? "lock, " : "gate, ")
                           : "",
                   describe(maze_, barriers, "or",
                            are_own && hindrance.sort == Sort::gates ? Aspect::gate : Aspect::thing));
        for (const Feature* barrier : barriers) finding.cells.push_back(barrier->cell);
        // The barriers stay shut for reasons of their own, which are the next links in the chain.
        for (const Hindrance& next : hindrances_) {
            if (std::ranges::any_of(barriers, [&](const Feature* one) { return is_among(next, one); }) &&
                told_.insert(&next).second)
                report_openers(next, Severity::error);
        }
    }

    /// No key or switch is missing or plainly out of reach, and yet these barriers are a cause of the
    /// failure.
    void report_stubborn(const Hindrance& hindrance, const std::string& failure) {
        const bool are_locks = hindrance.sort == Sort::locks;
        add(are_locks ? "too-few-keys" : "shut-gate", Severity::error,
            concat(failure, ": the way leads through ", name_barriers(hindrance), ", but no route has ",
                   are_locks ? "the keys in hand" : "the switches set", " to go all the way"),
            things_of(hindrance));
    }

    BitGrid barriers_met() const {
        BitGrid cells(maze_.open.width(), maze_.open.height());
        for (const Feature* barrier : optimism_.barriers()) cells.set(barrier->cell);
        return cells;
    }

    const Game& game_;
    const Rules& rules_ = game_.rules;
    const MazeData& maze_ = game_.maze;
    const Optimism& optimism_;
    Watchdog& watchdog_;
    std::vector<Finding>& findings_;
    const std::vector<Hindrance> hindrances_ = hindrances_of(rules_);
    const BitGrid stays_shut_ = barriers_met();
    std::set<const Hindrance*> told_;
    std::set<const Feature*> named_;
};

}  // namespace

void explain_hindrances(const Game& game, const Optimism& optimism, bool fails, Watchdog& watchdog,
                        std::vector<Finding>& findings) {
    HindranceReport report(game, optimism, watchdog, findings);
    if (fails) report.blame_failure();
    report.warn();
}

}  // namespace keymaze
