#pragma once

#include <cstdint>
#include <iterator>
#include <utility>

namespace keymaze {

/// SplitMix64. The standard distributions and `std::shuffle` differ between standard libraries, so generated
/// mazes could not rely on them. Draw at most one number among the arguments of a call, since compilers
/// evaluate arguments in different orders.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
        return bits ^ bits >> 31;
    }

    /// From 0 up to but not including `count`, which is below 2^31.
    int below(std::size_t count) { return static_cast<int>((next() >> 32) * count >> 32); }
    /// Both ends included.
    int between(int least, int most) { return least + below(most - least + 1); }
    bool chance(int percent) { return below(100) < percent; }
    auto pick(const auto& items) { return std::data(items)[below(std::size(items))]; }

    void shuffle(auto& items) {
        for (std::size_t i = std::size(items); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
    }

private:
    std::uint64_t state_;
};

}  // namespace keymaze
