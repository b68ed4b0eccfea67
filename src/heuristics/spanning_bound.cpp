#include "heuristics/spanning_bound.hpp"

#include <algorithm>

namespace keymaze {
namespace {

constexpr int cache_bits = 13;

/// The flag in a set that costs least, with that cost. It is `endless` or more for an empty set.
std::pair<Steps, int> cheapest(FlagSet flags, const auto& cost) {
    Steps least = 4 * endless * max_flags;  // A cost, with its flag in the lowest bits.
    for_each_bit(flags, [&](int flag) { least = std::min(least, cost(flag) * max_flags + flag); });
    return {least >> std::countr_zero(unsigned{max_flags}), least & (max_flags - 1)};
}

}  // namespace

void SpanningBound::reset(const GraphTask& task, const std::array<Steps, max_flags>& onward, Steps cutoff,
                          Flood& flood, Watchdog& watchdog) {
    task_ = &task;
    for_each_bit(task.required,
                 [&](int flag) { onward_[flag] = std::min(endless, onward[flag] * fractions); });
    measure(cutoff, flood, watchdog);
    set_penalties({});
    if (task.walker_count() == 1 && task.required != 0) fit_penalties();
    cache_.assign(std::size_t{1} << cache_bits, {});
}

void SpanningBound::measure(Steps cutoff, Flood& flood, Watchdog& watchdog) {
    const GraphTask& task = *task_;
    const VertexId terminals = task.graph->terminal_count;
    flags_ = std::bit_width(task.required);
    watchdog.reserve_memory(terminals * flags_ * sizeof(Steps));
    to_flag_.assign(terminals * flags_, endless);
    between_.resize(flags_);
    for (ByFlag& row : between_) row.fill(endless);

    std::vector<Steps> steps;
    for_each_bit(task.required, [&](int flag) {
        task.measure_to_first(flag, task.keys_of(flag), flood, steps, std::min(cutoff, endless / fractions));

        for (VertexId vertex = 0; vertex < terminals; ++vertex) {
            const Steps length = to_flag_[vertex * flags_ + flag] = steps[vertex] * fractions;
            const FlagSet gives = task.labels[vertex].gives & task.required;
            if (gives == 0) continue;
            const int from = std::countr_zero(gives);
            // One walker never goes straight from one key to another if a third must come between.
            if (task.walker_count() == 1 && (task.after[from] & task.before[flag])) continue;
            between_[from][flag] = between_[flag][from] = std::min(between_[from][flag], length);
        }
    });
}

void SpanningBound::set_penalties(const ByFlag& penalties) {
    penalties_ = penalties;
    penalised_.resize(flags_);
    for (std::size_t a = 0; a < flags_; ++a) {
        for (std::size_t b = 0; b < flags_; ++b)
            penalised_[a][b] = between_[a][b] + penalties[a] + penalties[b];
    }
}

/// Subgradient ascent: a key that the tree joins to more than two walks gets a higher penalty, and one with
/// fewer a lower.
void SpanningBound::fit_penalties() {
    const FlagSet missing = task_->required;
    ByFlag best_penalties = penalties_;
    Steps best = 0, stride = 0;
    for (int round = 0; round == 0 || (stride > 0 && round < 300); ++round) {
        Degrees degrees{};
        const Steps length =
            first_walk(task_->starts[0], missing, &degrees) + tree_and_end(missing, &degrees);
        if (length >= endless / 2) break;
        if (length > best) {
            best = length;
            best_penalties = penalties_;
        }
        stride = round == 0 ? length / std::popcount(missing) / 4 : stride * 31 / 32;
        ByFlag penalties = penalties_;
        for_each_bit(missing, [&](int flag) { penalties[flag] += stride * (degrees[flag] - 2); });
        set_penalties(penalties);
    }
    set_penalties(best_penalties);
}

template <bool counts_degrees>
Steps SpanningBound::span(FlagSet missing, ByFlag& link, Degrees* degrees) const {
    // Prim's method on a packed list of the flags still outside the tree.
    std::array<std::uint16_t, max_flags> outside, linked_to;
    int count = 0;
    for_each_bit(missing, [&](int flag) {
        link[count] = link[flag];
        linked_to[count] = max_flags;
        outside[count++] = flag;
    });
    Steps total = 0;
    int nearest = static_cast<int>(std::min_element(link.begin(), link.begin() + count) - link.begin());
    while (count > 0) {
        const int joined = outside[nearest];
        total += link[nearest];
        if (counts_degrees && linked_to[nearest] != max_flags) {
            ++(*degrees)[joined];
            ++(*degrees)[linked_to[nearest]];
        }
        --count;
        outside[nearest] = outside[count];
        link[nearest] = link[count];
        linked_to[nearest] = linked_to[count];
        const Steps* const row = penalised_[joined].data();
        Steps least = 8 * endless * max_flags;  // A link, with its place in the lowest bits.
        for (int i = 0; i < count; ++i) {
            const Steps length = row[outside[i]];
            if constexpr (counts_degrees) linked_to[i] = length < link[i] ? joined : linked_to[i];
            link[i] = std::min(link[i], length);
            least = std::min(least, link[i] * max_flags + i);
        }
        nearest = static_cast<int>(least & (max_flags - 1));
    }
    return total;
}

Steps SpanningBound::tree_and_end(FlagSet missing, Degrees* degrees) const {
    ByFlag link;
    std::fill_n(link.begin(), flags_, 2 * endless);
    link[std::countr_zero(missing)] = 0;
    Steps total =
        degrees != nullptr ? span<true>(missing, link, degrees) : span<false>(missing, link, nullptr);
    FlagSet may_be_last = 0;
    for_each_bit(missing, [&](int flag) {
        total -= 2 * penalties_[flag];
        may_be_last |= FlagSet{(task_->after[flag] & missing) == 0} << flag;
    });
    const auto [length, last] =
        cheapest(may_be_last, [&](int flag) { return onward_[flag] + penalties_[flag]; });
    if (degrees != nullptr) ++(*degrees)[last];
    return total + length;
}

Steps SpanningBound::remembered_tree_and_end(FlagSet missing) {
    Remembered& known = cache_[missing * 0x9e3779b97f4a7c15 >> (64 - cache_bits)];
    if (known.missing != missing) known = {missing, tree_and_end(missing, nullptr)};
    return known.length;
}

Steps SpanningBound::first_walk(VertexId from, FlagSet missing, Degrees* degrees) const {
    const auto [length, first] = cheapest(missing, [&](int flag) {
        const bool must_wait = (task_->before[flag] & missing) != 0;
        return to_flag_[from * flags_ + flag] + penalties_[flag] + must_wait * 2 * endless;
    });
    if (degrees != nullptr) ++(*degrees)[first];
    return length;
}

Steps SpanningBound::after_first(FlagSet collected, FlagSet firsts) {
    const FlagSet missing = task_->required & ~collected;
    if (missing == 0 || task_->walker_count() > 1) return 0;
    // The rest of the route spans all that is missing now. Its first key has lost the walk in, but not its
    // penalty.
    const Steps penalty = cheapest(firsts & missing ? firsts & missing : missing, [&](int flag) {
                              return penalties_[flag];
                          }).first;
    return std::max<Steps>(0, penalty + remembered_tree_and_end(missing) + fractions - 1) / fractions;
}

Steps SpanningBound::at(State state) {
    const FlagSet missing = task_->required & ~GraphTask::collected(state);
    if (missing == 0) return 0;
    Steps length = 0;
    if (task_->walker_count() == 1) {
        length =
            first_walk(GraphTask::position(state, 0), missing, nullptr) + remembered_tree_and_end(missing);
    } else {
        ByFlag link;
        link.fill(endless);
        for (int walker = 0; walker < task_->walker_count(); ++walker) {
            const Steps* from_walker = &to_flag_[GraphTask::position(state, walker) * flags_];
            for_each_bit(missing, [&](int flag) { link[flag] = std::min(link[flag], from_walker[flag]); });
        }
        length = span<false>(missing, link, nullptr);
    }
    return (length + fractions - 1) / fractions;
}

}  // namespace keymaze
