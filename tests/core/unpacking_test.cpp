// The programs in tests/released unpack each result of the library. These tests are of the means.
#include <gtest/gtest.h>

#include <memory>

#include "keymaze/replay.hpp"

namespace keymaze {

/// A result that was released with two fields, and has gained a third.
struct GrownResult {
    int steps = 0;
    std::unique_ptr<int> route{};
    bool is_new = true;
};

}  // namespace keymaze

KEYMAZE_UNPACKS_INTO(keymaze::GrownResult, &Self::steps, &Self::route);

namespace keymaze {
namespace {

TEST(Unpacking, AResultThatGainsAFieldUnpacksAsBefore) {
    const auto [steps, route] = GrownResult{7, std::make_unique<int>(8)};
    static_assert(std::is_same_v<decltype(steps), const int>);
    EXPECT_EQ(steps, 7);
    EXPECT_EQ(*route, 8);
}

TEST(Unpacking, NamesReferToTheFieldsOrToACopyAsTheyDoForAPlainStruct) {
    static_assert(std::is_aggregate_v<Replay> && std::tuple_size_v<Replay> == 6);
    Step step{.cost = 1};
    auto& [from, to, walker, event, motion, cost] = step;
    auto [from_2, to_2, walker_2, event_2, motion_2, copied_cost] = step;
    cost = 2;
    EXPECT_EQ(&to, &step.to);
    EXPECT_EQ(step.cost, 2);
    EXPECT_EQ(copied_cost, 1);
}

}  // namespace
}  // namespace keymaze
