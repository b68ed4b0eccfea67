#include "base/strings.hpp"
#include "mechanics/one_key_maze.hpp"
#include "os/control_groups.hpp"
#include "support/expect.hpp"

namespace keymaze::test {
namespace {

TEST(Builder, ADoorReplacesAWallAndLocksAnExit) {
    MazeBuilder builder(5, 1);
    const Kind red = builder.kind("red");
    builder.door({2, 0}, red).wall({2, 0}).start({1, 0}).key({0, 0}, red).exit({4, 0}).door({4, 0}, red);
    EXPECT_EQ(rows_of(builder.build()), Rows{"r@R.!"});
}

TEST(Builder, AMazeDoesNotChangeWithItsBuilder) {
    MazeBuilder builder(3, 1);
    const Maze before = builder.start({0, 0}).exit({2, 0}).build();
    builder.wall({1, 0});
    EXPECT_EQ(solve(before).steps, 2);
    EXPECT_EQ(solve(builder.build()).status, Status::unsolvable);
}

TEST(Builder, RefusesWhatIsNoMaze) {
    expect_error([] { MazeBuilder(0, 3); }, "at least 1");
    expect_error([] { MazeBuilder(1 << 15, (1 << 15) + 1); }, "2^30 cells");
    expect_error([] { MazeBuilder(2, 1).wall({2, 0}); }, "outside the maze");
    expect_error([] { MazeBuilder(2, 1).exit({1, 0}).build(); }, "no start");
    expect_error([] { MazeBuilder(2, 1).start({0, 0}).build(); }, "no exit and no key");
    expect_error([] { MazeBuilder(2, 1).start({0, 0}).wall({0, 0}).exit({1, 0}).build(); }, "lies in a wall");
    expect_error([] { MazeBuilder(2, 1).start({0, 0}).exit({0, 0}).build(); }, "share a cell");
    expect_error([] { MazeBuilder(2, 1).key({0, 0}, Kind{3}); }, "does not come from this builder");
    expect_error(
        [] {
            MazeBuilder builder(1, 1);
            for (int i = 0; i <= max_kinds; ++i) builder.kind(concat(i));
        },
        "the limit is 64 kinds");
}

TEST(Replay, TellsEachEvent) {
    const Replay walk = replay(from_rows({"a@A>"}), "LRRR");
    ASSERT_TRUE(walk.finished);
    EXPECT_EQ(walk.steps[0].event, Step::Event::picked_up_key);
    EXPECT_EQ(walk.steps[1].event, Step::Event::none);
    EXPECT_EQ(walk.steps[2].event, Step::Event::opened_door);
}

TEST(Replay, NamesTheFirstStepThatIsNotLegal) {
    const Maze maze = from_rows({"a@A>.", "#####"});
    EXPECT_EQ(replay(maze, "U").fault, "it leaves the maze");
    EXPECT_EQ(replay(maze, "D").fault, "it runs into the wall at (1, 1)");
    EXPECT_EQ(replay(maze, "R").fault, "no key in hand opens the 'a' door at (2, 0)");
    EXPECT_EQ(replay(maze, "LRRRR").fault, "the goal is already met");
    EXPECT_EQ(replay(maze, "2L").fault, "the maze has no walker 2");
    EXPECT_EQ(replay(maze, "Lx").fault, "'x' is not one of U, D, L and R");
}

TEST(Assertions, AreOnInTests) {
    const Maze maze = from_rows({"ab@A>"});
    OneKeyProblem problem;
    EXPECT_DEATH(pose_one_key_problem(Rules(maze.data()), problem), "is_one_key_maze");
}

TEST(Machine, TheTightestControlGroupAboveTheProcessSetsTheLimit) {
    const std::string root = KEYMAZE_SOURCE_DIR "/tests/core/cgroup";
    const ControlGroups inner("0::/outer/inner\n", root), elsewhere("0::/elsewhere\n", root);
    EXPECT_EQ(inner.memory(), 1'000'000U);
    EXPECT_EQ(inner.cores(), 3U);
    EXPECT_EQ(ControlGroups("0::/throttled\n", root).memory(), 2'000'000U);
    EXPECT_EQ(elsewhere.memory(), ControlGroups::unlimited);
    EXPECT_EQ(elsewhere.cores(), ControlGroups::unlimited);

    const ControlGroups version_1("5:cpuset:/job\n4:cpu,memory:/job\n", root);
    EXPECT_EQ(version_1.memory(), 3'000'000U);
    EXPECT_EQ(version_1.cores(), 1U);
}

}  // namespace
}  // namespace keymaze::test
