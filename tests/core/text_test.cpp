#include "keymaze/generate.hpp"
#include "keymaze/read.hpp"
#include "reading.hpp"
#include "support/expect.hpp"

namespace keymaze::test {
namespace {

using namespace std::string_view_literals;

TEST(Text, HarmlessFormsGiveTheCleanMaze) {
    for (const std::string_view text :
         {"2 3\nS.K\nWDE\n", "1\n2 3\nS.K\nWDE\n", "S.K\nWDE\n", "2 3\nS.K\nWDE\n0 0\n", "S.K\nWDE\n0 0\n",
          "2 3\r\nS.K\r\nWDE\r\n", "2 3\rS.K\rWDE\r", "\ufeff2 3\nS.K\nWDE", "\n\n2 3\n\nS.K\n \nWDE\n\n\n",
          " 2\t3 \n S . K \nW\tD\tE\n", "2 3\ns.k\nwde\n", "Sample Input 1\nPress on:\n2 3\nS.K\nWDE\n",
          R"(["S.K", "WDE"])", "[\n  \"S.K\",\n  \"WDE\"\n]\n"}) {
        const std::vector<Maze> mazes = parse(text);
        ASSERT_EQ(mazes.size(), 1U) << text;
        EXPECT_EQ(rows_of(mazes[0]), (Rows{"@.k", "#K>"})) << text;
    }
}

TEST(Text, EachFaultHasItsLineColumnAndCause) {
    const std::pair<std::string_view, std::string_view> faults[] = {
        {"", "1:1: the file is empty"},
        {" \n\n", "1:1: the file is empty"},
        {"2 3\nS.K\nW?E\n", "3:2: unknown symbol '?'"},
        {"1 3\nS\x1b"
         "E\n",
         "2:2: unknown symbol '\\x1b'"},
        {"1 4\nSé.E\n", "2:2: unknown symbol 'é'"},
        {"2 3\nS.K\nWE\n", "3:3: the row has 2 cells, but the maze is 3 wide"},
        {"2 3\nS.K\nW.E.\n", "3:4: the row has 4 cells"},
        {"3 3\nS.K\nWDE\n", "4:1: the maze ends after 2 of its 3 rows"},
        {"2\n2 2\nSE\n1 2\nSE\n", "4:1: the maze ends after 1 of its 2 rows"},
        {"1 2\nSE\n..\n", "3:1: expected a maze's size"},
        {"2\n1 2\nSE\n", "4:1: the file announces 2 mazes but has 1"},
        {"1\n1 2\nSE\n1 2\nSE\n", "4:1: the file announces 1 maze but has more"},
        {"-1\n", "1:1: the number of mazes is negative"},
        {"-2 3\nS.E\n", "1:1: a maze of -2 rows"},
        {"2000000000 5\n", "1:1: a maze of 2000000000 rows and 5 columns is past the limit"},
        {"99999999999999999999999 5\n", "past the limit"},
        {"30000 30000\n", "2:1: the maze ends after 0 of its 30000 rows"},
        {"1 2\nSE\n0 0\nmore\n", "4:1: there is text after"},
        {"1 3\nS\0E\n"sv, "2:2: the file is not text"},
        {"\xff\xfeS\0E\0"sv, "UTF-16"},
        {"1 3\nSSE\n", "2:2: a second start"},
        {"@@@@@@@@@a\n", "1:9: one start too many"},
        {"1 2\n.E\n", "no start symbol"},
        {"1 2\nS.\n", "1:1: the maze has no exit"},
        {"@.A\n", "1:1: the maze has no exit and no key"},
        {"S.E\n1 3\nS.E\n", "1:1: this looks like a row of a maze"},
        {"PKE\n###\n1 3\nPKE\n", "2:1: this looks like a row of a maze"},
        {"[\"@.a\",\n \"#?A\"]", "2:4: unknown symbol '?'"},
    };
    for (const auto& fault : faults) expect_error([&] { parse(fault.first); }, fault.second);
}

TEST(Text, ATitleMayBeMadeOfSymbols) {
    EXPECT_EQ(rows_of(parse("Weeks\n1 3\nS.E\n").at(0)), Rows{"@.>"});
    EXPECT_EQ(rows_of(parse("########\n@author A. N. Other\n1 3\n@.a\n").at(0)), Rows{"@.a"});
}

TEST(Text, TheStartSymbolNamesTheDialectUnlessOneIsGiven) {
    EXPECT_EQ(rows_of(parse("@PSEp").at(0)), Rows{"@PSEp"});
    EXPECT_EQ(rows_of(parse("PKE").at(0)), Rows{"@k!"});
    EXPECT_EQ(rows_of(parse("*rRX").at(0)), Rows{"@rR>"});
    expect_error([] { parse("PKE", {.format = Format::door}); }, "unknown symbol 'P'");
}

TEST(Text, OnlyInKeytaskMayTheExitBeAbsent) {
    EXPECT_EQ(solve(parse("1 2\n*.\n").at(0)).status, Status::unsolvable);
}

TEST(Text, MazesComeWholeHoweverTheInputIsCut) {
    for (const int width : {3, 63, 64, 65, 513}) {
        const std::string text = generate({Format::escape, "random", 5, width, 3, 4});
        const std::vector<Maze> expected = parse(text);
        for (const std::size_t piece : {1, 7, 100}) {
            const Reading reading = read_in_pieces(text + "x", portable_kernels, piece);
            ASSERT_EQ(reading.mazes.size(), 4U);
            for (int i = 0; i < 4; ++i) EXPECT_EQ(rows_of(reading.mazes[i]), rows_of(expected[i]));
            EXPECT_TRUE(reading.error.starts_with("in:26:1: ")) << reading.error;
        }
    }
}

TEST(Text, AStartInTheLastRowOfALargeMazeNamesTheDialect) {
    std::string text = "\xef\xbb\xbfTitle\n400 200\nPS" + std::string(198, '.') + '\n';
    for (int row = 2; row < 400; ++row) text += std::string(200, 'W') + '\n';
    EXPECT_EQ(parse(text + "@a" + std::string(198, '.')).at(0).goal(), Goal::keys);
    expect_error([&] { parse(text + "@?" + std::string(198, '.')); }, "402:2: unknown symbol '?'");
    expect_error([&] { parse(text); }, "3:2: unknown symbol 'S': the escape dialect");
}

TEST(Text, ALegendAloneReadsAJudgesVariant) {
    const Legend legend = Legend::parse(R"(
        rule = [{symbols = "#", is = "wall"}, {symbols = ".", is = "floor"},
                {symbols = "0", is = "start"}, {symbols = "1", is = "exit"},
                {symbols = "abcdef", is = "key", kind_from = "symbol"},
                {symbols = "ABCDEF", is = "door", kind_from = "symbol"}])");
    EXPECT_EQ(solve(parse("1 7\nf0.F..1\n", {.legend = legend}).at(0)).steps, 7);
}

}  // namespace
}  // namespace keymaze::test
