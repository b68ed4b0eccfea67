// Keys and locks, with all that goes with them: keys that are spent, counted, held or ordered, and the goals
// that ask for keys. A kind gets the least that its locks need:
//
// - a flag, raised by its first key, where one key is enough;
// - a flag for each key, where all of its keys are asked for;
// - a counter of the keys picked up, where several are asked for, and one of the keys in hand, where locks
//   use them up. Each key then has a marker, so that it counts once.
#include <array>
#include <bit>
#include <optional>
#include <vector>

#include "base/strings.hpp"
#include "mechanics/builder.hpp"

namespace keymaze {
namespace {

class KeyCompiler {
public:
    explicit KeyCompiler(TaskBuilder& builder) : builder_(builder), kinds_(maze_.kind_names.size()) {}

    void run() {
        if (kinds_.empty() && !rules_.ends_with_keys()) return;

        take_stock();
        for (std::size_t number = 0; maze_.own && number < kinds_.size(); ++number) {
            KindState& kind = kinds_[number];
            if (!(spent_ >> number & 1))
                kind.most_needed = std::max(
                    kind.most_needed,
                    std::min(kind.held + kind.worth, builder_.keys_told_apart(maze_.kind_names[number])));
        }
        choose_variables();
        for (int number = 0; maze_.own && number < std::ssize(kinds_); ++number)
            builder_.keys_in_hand.try_emplace(lower_case(maze_.kind_names[number]), in_hand(number));
        if (spent_ != 0) {
            // To grow these by doubling would take a good part of the time on a long chain of keys and doors.
            const std::size_t things = rules_.census.keys_and_barriers;
            task_.variables.reserve(things + 2 * kinds_.size());
            task_.conditions.reserve(3 * things);
            task_.effects.reserve(2 * things);
        }
        const Guard goal = goal_guard();
        if (rules_.ends_with_keys()) task_.goal = goal;
        for (const Feature& feature : maze_.features) {
            const Purpose purpose = rules_.purpose(feature);
            if (purpose.gives != 0) compile_key(feature);
            if (purpose.needs() != 0) compile_lock(feature, purpose.ends ? goal : Guard());
        }
    }

private:
    struct KindState {
        std::int64_t keys = 0, worth = 0, held = 0;
        std::int64_t most_needed = 0;  ///< By one lock that uses up no key, or by a script.
        FlagSet key_flags = 0;  ///< A flag for each of its first keys, if all of its keys are asked for.
        FlagSet unassigned_flags = 0;  ///< Those that no key has been given yet.
        std::optional<VariableId> picked_up{}, in_hand{};
    };

    KindState& kind_of(const Feature& feature) { return kinds_[static_cast<int>(*feature.kind)]; }

    void take_stock() {
        for (const auto& [kind, count] : maze_.holds) kinds_[static_cast<int>(kind)].held = count;
        whole_ = rules_.wanted_whole;
        for (const Feature& feature : maze_.features) {
            if (!feature.kind) continue;
            KindState& kind = kind_of(feature);
            const Behaviour& behaviour = maze_.behaviour(feature);
            if (feature.role == Role::key) {
                ++kind.keys;
                kind.worth += behaviour.worth;
            } else if (behaviour.needs == Behaviour::all) {
                whole_ |= bit_of(feature.kind);
            } else if (maze_.spent & bit_of(feature.kind)) {
                spent_ |= bit_of(feature.kind);
            } else {
                kind.most_needed = std::max<std::int64_t>(kind.most_needed, behaviour.needs);
            }
        }
    }

    /// A kind that has no counter has a flag, if the scripts can tell that more keys have been picked up.
    Formula in_hand(int number) const {
        const KindState& kind = kinds_[number];
        if (kind.in_hand) return {Formula::Op::variable, *kind.in_hand};
        const Formula picked_up = kind.picked_up           ? Formula{Formula::Op::variable, *kind.picked_up}
                                  : flagged_ >> number & 1 ? Formula{Formula::Op::flag, number}
                                                           : Formula();
        return kind.held == 0 ? picked_up
                              : Formula::of(Formula::Op::plus, Formula::number(kind.held), picked_up)
                                    .substituted(std::identity());
    }

    /// If the keys cannot all have a flag, they are counted. Some flags are then left free, since the search
    /// of doors needs one for each counter and each threshold.
    static std::int64_t flags_to_give(std::int64_t keys, int free) {
        constexpr int spare = 8;
        return keys <= free ? keys : std::max(free - spare, 0);
    }

    /// The flag of a kind has the kind's own number.
    void choose_variables() {
        flagged_ = (rules_.wanted & ~rules_.wanted_whole) | spent_;
        for (std::size_t number = 0; number < kinds_.size(); ++number) {
            const KindState& kind = kinds_[number];
            const bool has_one_key_that_is_asked_for = kind.keys == 1 && (whole_ >> number & 1);
            flagged_ |= before_[number] |
                        FlagSet{kind.most_needed > kind.held || has_one_key_that_is_asked_for} << number;
        }
        FlagSet free = builder_.lists_facts() ? 0 : ~flagged_;
        for (int number = 0; number < std::ssize(kinds_); ++number) {
            KindState& kind = kinds_[number];
            const bool is_whole = whole_ >> number & 1, is_flagged = flagged_ >> number & 1;
            if (is_whole && kind.keys == 1 && !builder_.lists_facts()) kind.key_flags = flag_bit(number);
            // Where an edge raises two flags, the heuristics follow the higher. A key's own flag tells them
            // more.
            const std::int64_t own_flags =
                is_whole && kind.keys > 1 ? flags_to_give(kind.keys, count_bits(free)) : 0;
            for (std::int64_t key = 0; key < own_flags; ++key) {
                const FlagSet flag = is_flagged ? std::bit_floor(free) : flag_bit(std::countr_zero(free));
                kind.key_flags |= flag;
                free ^= flag;
            }
            kind.unassigned_flags = kind.key_flags;
            if (kind.most_needed > kind.held + 1 || (is_whole && count_bits(kind.key_flags) < kind.keys))
                kind.picked_up = task_.add_variable({.most = kind.worth});
            if (spent_ >> number & 1) kind.in_hand = task_.add_variable({kind.held, kind.held + kind.worth});
            if (is_flagged && kind.keys > 0 && !kind.picked_up && !kind.in_hand)
                builder_.note_fact(Fact::kind, [&] { return "key " + maze_.kind_names[number]; },
                                   {.raises = flag_bit(number)});
        }
    }

    void require_all_keys(Guard& guard, const KindState& kind) {
        guard.flags |= kind.key_flags;
        if (count_bits(kind.key_flags) < kind.keys) task_.add_condition(guard, {*kind.picked_up, kind.worth});
    }

    Guard goal_guard() {
        Guard guard{rules_.wanted & ~rules_.wanted_whole};
        for_each_bit(rules_.wanted_whole, [&](int kind) { require_all_keys(guard, kinds_[kind]); });
        return guard;
    }

    void note_fact(Fact::Sort sort, const Feature& feature, const Edge& edge) {
        builder_.note_fact(
            sort, [&] { return concat(name_of(feature.role), " at ", describe(maze_.place(feature.cell))); },
            edge);
    }

    void compile_key(const Feature& key) {
        KindState& kind = kind_of(key);
        const Behaviour& behaviour = maze_.behaviour(key);
        const FlagSet own_flag = kind.unassigned_flags & (~kind.unassigned_flags + 1);
        kind.unassigned_flags ^= own_flag;
        const Edge entry{.guard = {before_[static_cast<int>(*key.kind)]},
                         .raises = (flagged_ & bit_of(key.kind)) | own_flag};

        Edge first_entry = entry;
        const bool is_counted = kind.picked_up || kind.in_hand || !maze_.crates.empty();
        if (is_counted) {
            const VariableId taken = task_.add_variable({.most = 1});
            if (!maze_.crates.empty()) builder_.taken_keys[maze_.open.index(key.cell)] = taken;
            task_.add_effect(first_entry, {taken, Effect::set, 1});
            for (const auto& counter : {kind.picked_up, kind.in_hand}) {
                if (counter) task_.add_effect(first_entry, {*counter, Effect::add, behaviour.worth});
            }
            note_fact(Fact::key, key, {.raises = entry.raises, .effects = first_entry.effects});
            task_.add_condition(first_entry.guard, Condition::equal(taken, 0));
        }
        const bool can_be_crossed = behaviour.passable.value_or(true);
        if (!maze_.open.test(key.cell) ||
            (!first_entry.has_effects() && (entry.guard.is_empty() || can_be_crossed)))
            return;

        Node& node = builder_.node(key.cell);
        task_.edges_of(node)[0] = first_entry;
        if (is_counted) task_.add_edge(node, entry);
        if (can_be_crossed && !entry.guard.is_empty()) task_.add_edge(node, {});
    }

    /// `goal` is what an exit asks for beside its own lock.
    void compile_lock(const Feature& lock, Guard goal) {
        const Behaviour& behaviour = maze_.behaviour(lock);
        Node& node = builder_.node(lock.cell);
        Edge open = task_.edges_of(node)[0];
        open.guard = goal;
        std::optional<Edge> paying;
        if (lock.kind && behaviour.needs == Behaviour::all) {
            require_all_keys(open.guard, kind_of(lock));
        } else if (lock.kind) {
            const KindState& kind = kind_of(lock);
            const std::int64_t lacking = behaviour.needs - kind.held;
            if (kind.in_hand) paying = split_toll(lock, open);
            if (lacking > 0) (paying ? *paying : open).guard.flags |= bit_of(lock.kind);
            if (lacking > 1 && !paying) task_.add_condition(open.guard, {*kind.picked_up, lacking});
        }
        task_.edges_of(node)[0] = open;
        if (paying) task_.add_edge(node, *paying);
        if (behaviour.passable.value_or(false) && !open.guard.is_empty()) task_.add_edge(node, {});
    }

    /// Makes `open` the edge of a lock that has been paid for, and returns the edge that pays. The cells of
    /// one lock share its marker.
    Edge split_toll(const Feature& lock, Edge& open) {
        const VariableId in_hand = *kind_of(lock).in_hand;
        const int needs = maze_.behaviour(lock).needs;
        if (opened_.size() <= lock.object)
            opened_.resize(std::max<std::size_t>(lock.object + 1, maze_.features.size()));
        const bool is_new = !opened_[lock.object];
        if (is_new) opened_[lock.object] = task_.add_variable({.most = 1});
        const VariableId opened = *opened_[lock.object];

        Edge paying = open;
        task_.add_condition(open.guard, Condition::equal(opened, 1));
        task_.add_condition(paying.guard, Condition::equal(opened, 0));
        task_.add_condition(paying.guard, {in_hand, needs});
        task_.add_effect(paying, {opened, Effect::set, 1});
        task_.add_effect(paying, {in_hand, Effect::add, -needs});
        const Guard can_pay{.conditions = {static_cast<std::uint32_t>(task_.conditions.size() - 1), 1}};
        if (is_new) note_fact(Fact::lock, lock, {.guard = can_pay, .effects = paying.effects});
        return paying;
    }

    TaskBuilder& builder_;
    const Rules& rules_ = builder_.rules;
    const MazeData& maze_ = builder_.maze;
    Task& task_ = builder_.task;
    const std::array<KindSet, max_kinds> before_ = rules_.kinds_before();
    std::vector<KindState> kinds_;
    KindSet whole_ = 0;    ///< The kinds of which the goal or a lock asks for every key.
    KindSet spent_ = 0;    ///< The kinds of which a lock uses up a key.
    KindSet flagged_ = 0;  ///< The kinds whose flags are read.
    std::vector<std::optional<VariableId>> opened_;  ///< By object.
};

}  // namespace

void compile_keys(TaskBuilder& builder) { KeyCompiler(builder).run(); }

}  // namespace keymaze
