#include "symbolic/diagrams.hpp"

#include <unordered_map>

namespace keymaze {
namespace {

constexpr std::size_t first_table_size = 1 << 10, most_cached_results = 1 << 22;

}  // namespace

Diagrams::Diagrams(std::vector<std::uint32_t> sizes, Watchdog& watchdog)
    : sizes_(std::move(sizes)), allowance_(watchdog), unique_(first_table_size), cache_(first_table_size) {}

void Diagrams::count_memory(std::size_t more) {
    allowance_.raise_to((pooled_ + unique_.size()) * sizeof(Diagram) + cache_.size() * sizeof(Result) + more);
}

Diagram& Diagrams::slot_for(Level level, std::span<const Diagram> children) {
    std::uint64_t hash = level;
    for (const Diagram child : children)
        hash = (hash ^ hash >> 29 ^ static_cast<std::uint32_t>(child)) * 0x9e3779b97f4a7c15;
    for (std::size_t slot = hash >> 32;; ++slot) {
        Diagram& node = unique_[slot & (unique_.size() - 1)];
        if (node == Diagram::empty) return node;
        if (level_of(node) != level) continue;
        std::uint32_t same = 0;
        while (same < children.size() && child(node, same) == children[same]) ++same;
        if (same == children.size()) return node;
    }
}

void Diagrams::grow_unique_table() {
    count_memory(4 * unique_.size() * sizeof(Diagram));
    unique_.assign(4 * unique_.size(), Diagram::empty);
    for (std::size_t at = 2; at < pooled_;) {
        const auto node = static_cast<Diagram>(at);
        const Level level = level_of(node);
        slot_for(level, {&pool_[at + 1], sizes_[level]}) = node;
        at += 1 + sizes_[level];
    }
}

Diagram Diagrams::make(Level level, std::span<const Diagram> children) {
    if (std::ranges::all_of(children, [](Diagram child) { return child == Diagram::empty; }))
        return Diagram::empty;
    if (2 * node_count_ >= unique_.size()) grow_unique_table();
    Diagram& slot = slot_for(level, children);
    if (slot != Diagram::empty) return slot;

    const std::size_t end = pooled_ + 1 + children.size();
    if (end >> 31 != 0) throw LimitReached{.by_memory = true};
    count_memory(0);
    pool_.reserve(std::max(end, first_table_size))[pooled_] = static_cast<Diagram>(level);
    std::ranges::copy(children, &pool_[pooled_ + 1]);
    ++node_count_;
    return slot = static_cast<Diagram>(std::exchange(pooled_, end));
}

void Diagrams::remember(Result result) {
    if (++results_ > cache_.size() && cache_.size() < most_cached_results) {
        count_memory(4 * cache_.size() * sizeof(Result));
        for (const Result& old : std::exchange(cache_, std::vector<Result>(4 * cache_.size())))
            slot_for(old.operation, old.a, old.b) = old;
    }
    slot_for(result.operation, result.a, result.b) = result;
    allowance_.watchdog().spend(100);
}

template <Diagrams::Operation operation>
Diagram Diagrams::combine(Diagram a, Diagram b) {
    return cached(operation, a, b, [&] {
        const Level level = level_of(a);
        Draft node(*this, level);
        for (std::uint32_t value = 0; value < sizes_[level]; ++value) {
            const Diagram of_a = child(a, value), of_b = child(b, value);
            node.add(value, operation == union_         ? unite(of_a, of_b)
                            : operation == intersection ? intersect(of_a, of_b)
                                                        : subtract(of_a, of_b));
        }
        return node.finish();
    });
}

template Diagram Diagrams::combine<Diagrams::union_>(Diagram, Diagram);
template Diagram Diagrams::combine<Diagrams::intersection>(Diagram, Diagram);
template Diagram Diagrams::combine<Diagrams::difference>(Diagram, Diagram);

bool Diagrams::contains(Diagram set, const Valuation& valuation) const {
    for (Level level = 0; level < levels() && set != Diagram::empty; ++level)
        set = child(set, valuation[level]);
    allowance_.watchdog().spend(2 * levels());
    return set != Diagram::empty;
}

Valuation Diagrams::nearest(Diagram set, const Valuation& origin, const std::vector<bool>& counted) const {
    struct Choice {
        std::uint32_t distance, value;
    };
    std::unordered_map<Diagram, Choice> choices{{Diagram::terminal, {0, 0}}};
    const auto choose = [&](const auto& self, Diagram node) -> Choice {
        if (const auto known = choices.find(node); known != choices.end()) return known->second;
        const Level level = level_of(node);
        Choice best{~0U, 0};
        for (std::uint32_t value = 0; value < sizes_[level]; ++value) {
            if (child(node, value) == Diagram::empty) continue;
            const std::uint32_t distance =
                self(self, child(node, value)).distance + (counted[level] && value != origin[level]);
            if (distance < best.distance) best = {distance, value};
        }
        allowance_.watchdog().spend(100);
        return choices[node] = best;
    };
    Valuation found;
    for (; set != Diagram::terminal; set = child(set, found.back()))
        found.push_back(choose(choose, set).value);
    return found;
}

}  // namespace keymaze
