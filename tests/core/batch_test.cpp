// The Python package's batches, without Python, so that the sanitizers can watch them.
#include "batch.hpp"

#include "contest/sampler.hpp"
#include "support/expect.hpp"

namespace keymaze::python {
namespace {

MazeArray array_of(const std::string& cells, std::int64_t height, std::int64_t width) {
    return {cells.data(), std::ssize(cells) / (height * width), height, width, height * width, width, 1};
}

std::vector<std::int64_t> steps_of(const MazeArray& array, Format format, int threads, bool mark = false) {
    std::vector<std::int64_t> steps(array.count);
    solve_batch(ArrayReader({format}, std::nullopt), array, {{.memory_bytes = 1 << 28}, threads, mark, [] {}},
                steps);
    return steps;
}

TEST(Batch, TinyAndLargerMazesAgreeWithTheNaiveSearchOnAnyNumberOfThreads) {
    Random random(1);
    for (const Format format : {Format::door, Format::escape, Format::keytask}) {
        for (const auto& [height, width] : {std::pair(16, 16), {1, 16}, {16, 1}, {7, 11}, {17, 5}}) {
            std::string cells;
            std::vector<std::int64_t> expected;
            for (int i = 0; i < 80; ++i) {
                const auto family =
                    static_cast<contest::Family>(random.below(static_cast<int>(contest::Family::locked_key)));
                const contest::Rows rows = contest::make_maze({.format = format,
                                                               .family = family,
                                                               .rows = height,
                                                               .columns = width,
                                                               .keys = i % 3,
                                                               .needs_no_wall = true},
                                                              random);
                for (const std::string& row : rows) cells += row;
                expected.push_back(naive::least_steps(from_rows(rows, {format})).value_or(-1));
            }
            for (const int threads : {1, 2, 5})
                ASSERT_EQ(steps_of(array_of(cells, height, width), format, threads), expected);
        }
    }
}

TEST(Batch, TheFirstBadMazeIsNamedWhicheverThreadMeetsIt) {
    std::string cells;
    for (int i = 0; i < 3000; ++i) cells += i >= 1234 && i % 2 == 0 ? ".KE" : "PKE";
    for (const int threads : {1, 4}) {
        test::expect_error([&] { steps_of(array_of(cells, 1, 3), Format::escape, threads); },
                           "maze 1234: the maze has no start");
        EXPECT_EQ(std::ranges::count(steps_of(array_of(cells, 1, 3), Format::escape, threads, true), -3),
                  883);
    }
}

}  // namespace
}  // namespace keymaze::python
