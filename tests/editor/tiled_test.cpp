#include "editor/reading.hpp"
#include "editors/documents/json_rows.hpp"

namespace keymaze::editor_test {
namespace {

Rows rooms() {
    return {"#########",  //
            "#@.R.b#>#",  //
            "#..R..#.#",  //
            "#r.#..B.#",  //
            "#########"};
}

std::string walls(int width, int height, std::string_view data) {
    return concat(R"(<layer name="Walls" width=")", width, R"(" height=")", height, R"(">)", data,
                  "</layer>");
}

std::string infinite(std::string_view body) {
    return replaced(tmx(1, 1, body), "<map ", R"(<map infinite="1" )");
}

/// The 5 x 4 cells that an object leaves, under a row with a start and an exit.
Rows drawn(std::string_view object, std::string_view tileset = "") {
    const Rows rows = rows_of(read_text(tmx(
        5, 5,
        concat(tileset, ends(), R"(<objectgroup name="solid" offsety="10">)", object, "</objectgroup>"))));
    return {rows.begin() + 1, rows.end()};
}

TEST(Tiled, EveryFormThatTheEditorWritesIsTheSameMaze) {
    for (const char* form : {"xml.tmx", "csv.tmx", "base64.tmx", "zlib.tmx", "gzip.tmx", "zstd.tmx",
                             "infinite.tmx", "csv.tmj", "zlib.tmj", "infinite.tmj"}) {
        EXPECT_EQ(rows_of(read_file(fixture(concat("rooms_", form)))), rooms()) << form;
    }
}

TEST(Tiled, AWallBetweenTheCentresOfCellsBlocksTheWayAndTakesNoCell) {
    const auto with_wall = [](int height) {
        return read_text(tmx(5, 5,
                             ends() + objects(concat(R"(<object type="wall" x="9" y="0" width="2" height=")",
                                                     height, R"("/>)"))))
            .at(0);
    };
    EXPECT_EQ(solve(with_wall(50)).steps, std::nullopt);
    EXPECT_EQ(check(with_wall(50)).findings.at(0).type, "walled-off");
    EXPECT_EQ(solve(with_wall(30)).steps, 7);
    EXPECT_FALSE(check(with_wall(30)).softlock);
}

TEST(Tiled, FilesFromWindowsAreTheSameMaze) {
    for (const char* name : {"rooms_csv.tmx", "rooms_zlib.tmx", "rooms_csv.tmj"}) {
        std::string text = "\xef\xbb\xbf" + replaced(read_all(open_file(fixture(name))), "\n", "\r\n");
        text = replaced(text, "\"key.tx",
                        text.ends_with(">\r\n") ? R"("..\data\key.tx)" : R"("..\\data\\key.tx)");
        EXPECT_EQ(rows_of(read_text(text)), rooms()) << name;
    }
}

TEST(Tiled, ObjectsKeepTheirNamesAndAWideDoorIsOneDoor) {
    const Maze maze = read_file(fixture("rooms_csv.tmx")).at(0);
    EXPECT_EQ(maze.label(*maze.feature_at({6, 3})), "Hatch");
    EXPECT_EQ(maze.label(*maze.feature_at({5, 1})), "Spare key");
    EXPECT_EQ(maze.label(*maze.feature_at({3, 1})), "id 3");
    EXPECT_EQ(maze.feature_at({3, 1})->object, maze.feature_at({3, 2})->object);
    EXPECT_EQ(maze.feature_at({5, 1})->kind, maze.feature_at({6, 3})->kind) << "blue and Blue are one kind";
}

TEST(Tiled, AnInfiniteMapKeepsItsCoordinates) {
    const auto mazes = read_text(infinite(
        walls(1, 1,
              R"(<data encoding="csv"><chunk x="-4" y="-1" width="4" height="1">0,0,1,1</chunk></data>)") +
        ends()));
    EXPECT_EQ(rows_of(mazes), (Rows{"##..", "..@>"}));
    EXPECT_EQ(mazes[0].place({0, 0}), (Place{-2, -1}));
}

TEST(Tiled, ShapesCoverTheCellsWhoseCentresTheyHold) {
    EXPECT_EQ(drawn(R"(<object x="4" y="6" width="22" height="20"/>)"),
              (Rows{".....", "###..", "###..", "....."}));
    EXPECT_EQ(drawn(R"(<object x="21" y="11" width="2" height="2"/>)"),
              (Rows{".....", "..#..", ".....", "....."}));
    EXPECT_EQ(drawn(R"(<object x="5" y="5" width="10" height="10"/>)"),
              (Rows{".....", ".#...", ".....", "....."}));
    EXPECT_EQ(drawn(R"(<object x="30" y="20" width="900" height="900"/>)"),
              (Rows{".....", ".....", "...##", "...##"}));
    EXPECT_EQ(drawn(R"(<object x="20" width="30" height="10" rotation="90"/>)"),
              (Rows{".#...", ".#...", ".#...", "....."}));
    EXPECT_EQ(drawn(R"(<object width="50" height="40"><ellipse/></object>)"),
              (Rows{".###.", "#####", "#####", ".###."}));
    EXPECT_EQ(drawn(R"(<object><polygon points="0,0 10,0 10,30 40,30 40,40 0,40"/></object>)"),
              (Rows{"#....", "#....", "#....", "####."}));
    EXPECT_EQ(drawn(R"(<object x="5" y="5"><polyline points="0,0 30,0 30,20"/></object>)"),
              (Rows{"####.", "...#.", "...#.", "....."}));
}

TEST(Tiled, TileObjectsHangFromTheirTilesetsAnchor) {
    const std::string_view object = R"(<object gid="9" x="20" y="20"/>)";
    const auto tileset = [](std::string_view rest) {
        return concat(R"(<tileset firstgid="9" tilewidth="20" tileheight="20")", rest, "</tileset>");
    };
    EXPECT_EQ(drawn(object, tileset(">")), (Rows{"..##.", "..##.", ".....", "....."}));
    EXPECT_EQ(drawn(object, tileset(R"( objectalignment="center">)")),
              (Rows{".....", ".##..", ".##..", "....."}));
    EXPECT_EQ(drawn(object, tileset(R"( objectalignment="topright">)")),
              (Rows{".....", ".....", "##...", "##..."}));
    EXPECT_EQ(drawn(object, tileset(R"(><tileoffset x="10" y="20"/>)")),
              (Rows{".....", ".....", "...##", "...##"}));
    EXPECT_EQ(drawn(object, tileset(R"(><tile id="0"><image width="30" height="10"/></tile>)")),
              (Rows{".....", "..###", ".....", "....."}));
}

TEST(Tiled, AClassOutranksAWallLayerButFloorClearsNoWall) {
    const std::string map = tmx(4, 1,
                                walls(4, 1, R"(<data encoding="csv">0,1,1,2</data>)") + ends() +
                                    objects(R"(<object class="floor" width="40" height="10"/>)"));
    EXPECT_EQ(rows_of(read_text(map)), Rows{"@>#."});
}

TEST(Tiled, ADoorOnAnExitLocksIt) {
    EXPECT_EQ(rows_of(read_text(tmx(2, 1, ends() + objects(R"(<object class="DOOR" x="15" y="5"/>)")))),
              Rows{"@!"});
}

TEST(Tiled, ReadsTheJsonOfOldVersions) {
    EXPECT_EQ(rows_of(read_text(
                  R"({"orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "tiles": {"0": {"type": "start"}, "1": {"type": "key"}},
                      "tileproperties": {"1": {"color": "green"}}}],
        "layers": [{"type": "tilelayer", "width": 2, "height": 1, "data": [1, 2]}]})")),
              Rows{"@g"});
}

TEST(Tiled, RefusesBadTileData) {
    const auto refuse = [](std::string_view attributes, std::string_view data, std::string_view words) {
        expect_refusal(tmx(2, 1, walls(2, 1, concat("<data ", attributes, '>', data, "</data>"))), words);
    };
    const std::string_view zlib = R"(encoding="base64" compression="zlib")";
    const std::string_view zstd = R"(encoding="base64" compression="zstd")";
    refuse(R"(encoding="csv")", "1", "map:2:42: the tile data holds 1 tile, not the 2");
    refuse(R"(encoding="csv")", "1,1,1", "holds more than the 2");
    refuse(R"(encoding="csv")", "1,-1", "'-1' is not a tile number");
    refuse(R"(encoding="csv")", "1,4294967296", "is not a tile number");
    refuse("", R"(<tile gid="x"/>)", "'x' is not a tile number");
    refuse(R"(encoding="base64")", "AAAA*AAAAAA=", "a stray '*'");
    refuse(R"(encoding="base64")", "AAAAAAAAAA==A", "a stray 'A'");
    refuse(R"(encoding="base64")", "AAAAAAAA", "in the middle of a tile");
    refuse(R"(encoding="base32")", "", "unknown encoding 'base32'");
    refuse(R"(encoding="base64" compression="lz4")", "", "unknown compression 'lz4'");
    refuse(zlib, "eJxjYBgFo2AUDHcAAAPoAAE=", "holds more than the 2");
    refuse(zlib, "eJxj", "it is cut off");
    refuse(zstd, "KLUv/Q==", "it is cut off");
    refuse(zstd, "AAAAAAAAAAAA", "cannot inflate");
}

TEST(Tiled, RefusesWhatIsPastALimit) {
    expect_refusal(tmx(40000, 40000, ""), "limit of 2^30 cells");
    expect_refusal(tmx(30000, 30000, walls(30000, 30000, R"(<data encoding="csv">1</data>)")),
                   "holds 1 tile");
    expect_refusal(
        infinite(walls(1, 1, R"(<data encoding="csv"><chunk x="0" y="0" width="1" height="1">1</chunk>
        <chunk x="900000" y="900000" width="1" height="1">1</chunk></data>)")),
        "limit of 2^30 cells");
    expect_refusal(infinite(ends() + objects(R"(<object type="key" x="1e12" y="1e12"/>)")),
                   "limit of 2^30 cells");
    expect_refusal(tmx(5000, 5000, ends() + objects(R"(<object type="door" width="1e6" height="1e6"/>)")),
                   "limit of 2^24 cells");
    const std::string brackets(100000, '[');
    expect_refusal(brackets, "limit of 256 levels");
    expect_refusal(tmx(1, 1, replaced(brackets, "[", "<group>") + replaced(brackets, "[", "</group>")),
                   "limit of 256 levels");
}

TEST(Tiled, NamesAReferenceThatCannotBeFollowed) {
    expect_refusal(tmx(1, 1, R"(<tileset firstgid="5" source="gone.tsx"/>)"),
                   "map:2:1: cannot read the tileset 'gone.tsx'");
    expect_refusal(tmx(1, 1, R"(<tileset firstgid="5" source="."/>)"), "not a regular file");
    expect_refusal(tmx(1, 1, R"(<tileset firstgid="5" source="key.tx"/>)"), "'key.tx' is not a tileset");
    expect_refusal(tmx(1, 1, objects(R"(<object template="gone.tx"/>)")),
                   "cannot read the template 'gone.tx'");
    expect_refusal(tmx(1, 1, objects(R"(<object template="loop_a.tx"/>)")),
                   "loop_b.tx:2:2: the template 'loop_a.tx' is part of a cycle");
}

TEST(Tiled, SaysWhyAFileIsNoMaze) {
    expect_refusal(replaced(tmx(1, 1, ""), "orthogonal", "hexagonal"), "the map is hexagonal");
    expect_refusal(tmx(1, 1, ""), "keymaze legend");
    expect_refusal(tmx(1, 1, ends()), "map: the exit at (1, 0) lies outside the map");
    expect_refusal(tmx(2, 1, ends() + walls(2, 1, R"(<data encoding="csv">1,0</data>)")),
                   "map: the start at (0, 0) lies in a wall");
    expect_refusal(tmx(2, 1, objects(R"(<object x="nan"/>)")), "'x' must be a number");
    expect_refusal(tmx(2, 1, objects(R"(<object x="&#27;[2J"/>)")), "\\x1b[2J");
    expect_refusal("{\n \"layers\": [,]}", "map:2:13: bad JSON");
    expect_refusal("{}", "neither a Tiled map nor an LDtk project");
    expect_refusal("", "the file is empty");
    expect_error([] { read_file(fixture("things.tsj")); }, "a Tiled tileset, not a map");
}

TEST(Tiled, AFileCutOffAnywhereIsRefused) {
    for (const char* name : {"rooms_zlib.tmx", "rooms_zlib.tmj"}) {
        const std::string text = read_all(open_file(fixture(name)));
        for (std::size_t size = 0; size + 2 < text.size(); ++size)
            expect_refusal(text.substr(0, size), "map:");
    }
}

TEST(Tiled, PublicMapsLoadAndAgreeAcrossEncodings) {
    if (!std::filesystem::exists(shared("public/tiled"))) GTEST_SKIP();
    for (const auto& entry : std::filesystem::recursive_directory_iterator(shared("public/tiled"))) {
        if (entry.path().extension() != ".tmx") continue;
        const bool is_oblique = entry.path().stem() == "tiled_oblique";
        expect_error([&] { read_file(entry.path()); },
                     is_oblique ? "the map is oblique" : "the map has no start");
    }
    const ReadOptions options = with_legend(R"(start = { x = 99, y = 99 }
        exit = { x = 98, y = 99 }
        rule = [{ value = 34, is = "wall" }])");
    const Rows expected = rows_of(read_file(shared("public/tiled/tiled_csv.tmx"), options));
    EXPECT_EQ(expected.front().front(), '#');
    for (const char* form : {"base64", "base64_external", "base64_gzip", "base64_zlib", "base64_zstandard"}) {
        EXPECT_EQ(rows_of(read_file(shared(concat("public/tiled/tiled_", form, ".tmx")), options)), expected)
            << form;
    }
}

TEST(JsonRows, AreTheStringsOfAnArray) {
    EXPECT_EQ(JsonRows("in", R"(["@.a", "\u0023.A"])").rows(), (Rows{"@.a", "#.A"}));
    expect_error([] { JsonRows("in", "[\"@\",\n 12]"); }, "in:2:2: a row must be text");
    expect_error([] { JsonRows("in", R"(["@")"); }, "cut off");
}

}  // namespace
}  // namespace keymaze::editor_test
