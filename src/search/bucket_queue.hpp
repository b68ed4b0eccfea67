#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <limits>
#include <map>
#include <vector>

namespace keymaze {

/// Dial's queue, for a search whose costs never fall: a ring of buckets for the near future, and a map
/// beyond.
template <class Item>
class BucketQueue {
public:
    static constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

    void clear() {
        for (; used_ != 0; used_ &= used_ - 1) ring_[std::countr_zero(used_)].clear();
        far_.clear();
        now_ = 0;
    }

    /// The bucket of a cost, to add items to. The reference lasts until the next `take`.
    std::vector<Item>& bucket(std::int64_t cost) {
        assert(cost >= now_);
        if (cost - now_ >= ring_size) [[unlikely]]
            return far_[cost];
        used_ |= std::uint64_t{1} << (cost & (ring_size - 1));
        return ring_[cost & (ring_size - 1)];
    }

    /// The least cost that has a bucket, or `never`.
    std::int64_t next() const {
        const std::int64_t near =
            used_ == 0 ? never : now_ + std::countr_zero(std::rotr(used_, now_ & (ring_size - 1)));
        return far_.empty() ? near : std::min(near, far_.begin()->first);
    }

    /// Moves on to a cost that is not past `next()`, and replaces `items` with all that it has.
    void take(std::int64_t cost, std::vector<Item>& items) {
        assert(cost >= now_ && cost <= next());
        now_ = cost;
        items.clear();
        items.swap(ring_[cost & (ring_size - 1)]);
        used_ &= ~(std::uint64_t{1} << (cost & (ring_size - 1)));
        if (far_.empty() || far_.begin()->first != cost) return;
        items.insert(items.end(), far_.begin()->second.begin(), far_.begin()->second.end());
        far_.erase(far_.begin());
    }

private:
    static constexpr int ring_size = 64;

    std::array<std::vector<Item>, ring_size> ring_;
    std::uint64_t used_ = 0;
    std::map<std::int64_t, std::vector<Item>> far_;
    std::int64_t now_ = 0;
};

}  // namespace keymaze
