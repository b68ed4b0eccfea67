#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/scratch.hpp"
#include "search/watchdog.hpp"

namespace keymaze {

/// A variable's position in a decision diagram, from 0 at the root.
using Level = std::uint32_t;
/// A value for each level.
using Valuation = std::vector<std::uint32_t>;

/// A node of a decision diagram. It stands for a set of valuations to its own level and those below.
enum class Diagram : std::uint32_t { empty, terminal };

/// A store of multi-valued decision diagrams (Bryant, 1986; Kam and others, 1998). A node has a child for
/// each value of its variable, and no level is skipped. Equal sets are the same node, so a set of 2^60 states
/// may take a few hundred nodes. Nothing is freed before the store is. Each call throws `LimitReached`.
class Diagrams {
public:
    /// `sizes` says by level how many values its variable has.
    Diagrams(std::vector<std::uint32_t> sizes, Watchdog& watchdog);

    Level levels() const { return sizes_.size(); }
    std::uint32_t size_of(Level level) const { return sizes_[level]; }
    Diagram child(Diagram node, std::uint32_t value) const {
        return pool_[static_cast<std::size_t>(node) + 1 + value];
    }

    /// The children of a node that is being made, all empty at first. Drafts must end in the reverse order of
    /// their making, as local variables do.
    class Draft {
    public:
        Draft(Diagrams& store, Level level) : store_(store), level_(level), first_(store.drafted_) {
            store.drafted_ += store.sizes_[level];
            std::fill_n(store.drafts_.reserve(store.drafted_) + first_, store.sizes_[level], Diagram::empty);
        }
        Draft(const Draft&) = delete;
        Draft& operator=(const Draft&) = delete;
        ~Draft() { store_.drafted_ = first_; }

        Diagram operator[](std::uint32_t value) const { return store_.drafts_[first_ + value]; }
        /// Adds a set to a child. False if the child had all of it already.
        bool add(std::uint32_t value, Diagram more) {
            const Diagram all = store_.unite((*this)[value], more);
            return std::exchange(store_.drafts_[first_ + value], all) != all;
        }
        Diagram finish() { return store_.make(level_, {&store_.drafts_[first_], store_.sizes_[level_]}); }

    private:
        Diagrams& store_;
        Level level_;
        std::size_t first_;
    };

    /// The valuations for which `allows(level, value)` holds at every level.
    Diagram product(const auto& allows) {
        Diagram below = Diagram::terminal;
        for (Level level = levels(); level-- > 0;) {
            Draft node(*this, level);
            for (std::uint32_t value = 0; value < sizes_[level]; ++value) {
                if (allows(level, value)) node.add(value, below);
            }
            below = node.finish();
        }
        return below;
    }

    Diagram unite(Diagram a, Diagram b) {
        if (a == Diagram::empty || a == b) return b;
        return b == Diagram::empty ? a : combine<union_>(std::min(a, b), std::max(a, b));
    }
    Diagram intersect(Diagram a, Diagram b) {
        if (a == Diagram::empty || a == b) return a;
        return b == Diagram::empty ? b : combine<intersection>(std::min(a, b), std::max(a, b));
    }
    Diagram subtract(Diagram a, Diagram b) {
        if (a == Diagram::empty || a == b) return Diagram::empty;
        return b == Diagram::empty ? a : combine<difference>(a, b);
    }

    bool contains(Diagram set, const Valuation& valuation) const;
    /// A member of a set that differs from `origin` at the fewest of the levels that are `counted`.
    Valuation nearest(Diagram set, const Valuation& origin, const std::vector<bool>& counted) const;

    /// Names an operation in the cache.
    using Operation = std::uint32_t;
    /// The first of `count` numbers that no other operation has.
    Operation new_operations(std::size_t count) { return std::exchange(operations_, operations_ + count); }

    /// The result of `compute()`, which is not called if the cache still has that result.
    Diagram cached(Operation operation, Diagram a, Diagram b, const auto& compute) {
        if (const Result& known = slot_for(operation, a, b);
            known.operation == operation && known.a == a && known.b == b)
            return known.result;
        const Diagram result = compute();
        remember({operation, a, b, result});
        return result;
    }

private:
    enum : Operation { union_ = 1, intersection, difference };

    struct Result {
        Operation operation;
        Diagram a, b, result;
    };

    Level level_of(Diagram node) const { return static_cast<Level>(pool_[static_cast<std::size_t>(node)]); }
    Diagram make(Level level, std::span<const Diagram> children);
    Diagram& slot_for(Level level, std::span<const Diagram> children);
    void grow_unique_table();
    template <Operation operation>
    Diagram combine(Diagram a, Diagram b);

    Result& slot_for(Operation operation, Diagram a, Diagram b) {
        const std::uint64_t both =
            std::uint64_t{static_cast<std::uint32_t>(a)} << 32 | static_cast<std::uint32_t>(b);
        const std::uint64_t hash =
            (both + std::uint64_t{operation} * 0x632be59bd9b4e019) * 0x9e3779b97f4a7c15;
        return cache_[(hash >> 32) * cache_.size() >> 32];
    }
    void remember(Result result);
    void count_memory(std::size_t more);

    std::vector<std::uint32_t> sizes_;
    MemoryAllowance allowance_;
    /// Each node is its level and then its children. Its name is where it begins.
    Scratch<Diagram> pool_;
    std::size_t pooled_ = 2, node_count_ = 0;
    std::vector<Diagram> unique_;  ///< Every node, by open addressing.
    Scratch<Diagram> drafts_;
    std::size_t drafted_ = 0;
    std::vector<Result> cache_;  ///< A new result replaces whatever is in its slot.
    std::size_t results_ = 0;
    Operation operations_ = difference + 1;
};

}  // namespace keymaze
