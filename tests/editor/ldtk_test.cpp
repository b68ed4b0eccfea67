#include "editor/reading.hpp"

namespace keymaze::editor_test {
namespace {

/// IntGrid value 1 is named `wall`, and 2 and 3 have no names. Tile 7 is tagged `Mossy` and `Wall`.
std::string project(std::string_view layout, std::string_view levels) {
    return concat(R"({"jsonVersion": "1.5.3", "defaultGridSize": 10, "defs": {
        "layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "wall"}, {"value": 2, "identifier": null}]}],
        "tilesets": [{"uid": 2, "enumTags": [{"enumValueId": "Mossy", "tileIds": [7]},
                                             {"enumValueId": "Wall", "tileIds": [7]}]}]},
        "worldLayout": ")",
                  layout, R"(", "levels": [)", levels, "]}");
}

/// 40 x 20 pixels.
std::string level(std::string_view name, int x, int y, std::string_view layers) {
    return concat(R"({"identifier": ")", name, R"(", "worldX": )", x, R"(, "worldY": )", y,
                  R"(, "worldDepth": 0, "pxWid": 40, "pxHei": 20, "layerInstances": [)", layers, "]}");
}

std::string at_depth(int depth, const std::string& text) {
    return replaced(text, R"(Depth": 0)", concat(R"(Depth": )", depth));
}

std::string int_grid(std::string_view name, int grid, std::string_view values) {
    return concat(R"({"__type": "IntGrid", "layerDefUid": 1, "__identifier": ")", name,
                  R"(", "__gridSize": )", grid, R"(, "__cWid": )", 40 / grid, R"(, "__cHei": )", 20 / grid,
                  R"(, "intGridCsv": [)", values, "]}");
}

std::string entity(std::string_view name, int x, int y, std::string_view fields = "") {
    return concat(R"({"__identifier": ")", name, R"(", "iid": "e1", "px": [)", x, ',', y,
                  R"(], "__pivot": [0, 0], "width": 10, "height": 10, "fieldInstances": [)", fields, "]}");
}

std::string entities(std::string_view list) {
    return concat(R"({"__type": "Entities", "__identifier": "Things", "__gridSize": 2, "entityInstances": [)",
                  list, "]}");
}

std::string start_and_exit() { return entities(entity("Player", 0, 0) + ',' + entity("Goal", 30, 0)); }

std::string one_level(std::string_view layers) {
    return project("Free", level("Hall", 0, 0, concat(start_and_exit(), ',', layers)));
}

std::string two_levels(std::string_view layout, int x, int y) {
    return project(layout, level("Hall", 0, 0, start_and_exit()) + ',' +
                               level("Attic", x, y, entities(entity("Key", 10, 0))));
}

TEST(Ldtk, JoinsLevelsWithWallWhereThereIsNone) {
    for (const char* layout : {"GridVania", "Free"}) {
        const auto mazes = read_text(two_levels(layout, -20, -20));
        EXPECT_EQ(rows_of(mazes), (Rows{".k..##", "....##", "##@..>", "##...."}));
        EXPECT_EQ(mazes[0].place({1, 0}), (Place{1, 0, "Attic"}));
        EXPECT_EQ(mazes[0].place({5, 2}), (Place{3, 0, "Hall"}));
    }
    EXPECT_LT(read_text(two_levels("Free", 900000, 900000)).at(0).width(), 20) << "gaps take no memory";
}

TEST(Ldtk, SkipsALinearLevelWithNoStart) {
    const auto mazes = read_text(two_levels("LinearVertical", -1, -1));
    EXPECT_EQ(rows_of(mazes), (Rows{"@..>", "...."}));
    EXPECT_EQ(mazes[0].name(), "Hall");
    EXPECT_TRUE(doubts_of(mazes[0]).back().starts_with("skipped 'Attic', which has no start"));
}

TEST(Ldtk, KeepsStackedLevelsApart) {
    const auto with_attic_at = [](int x) {
        return project("Free", level("Hall", 0, 0, start_and_exit()) + ',' +
                                   at_depth(1, level("Attic", x, 0, start_and_exit())));
    };
    EXPECT_EQ(read_text(with_attic_at(30)).size(), 2U);
    EXPECT_EQ(rows_of(read_text(with_attic_at(40))), (Rows{"@..>@..>", "........"}));
}

TEST(Ldtk, StairsJoinDepths) {
    const auto stairs = [](std::string_view own, std::string_view other) {
        return replaced(
            entity("Stairs", 20, 0,
                   concat(R"({"__identifier": "to", "__value": {"entityIid": ")", other, R"("}})")),
            "e1", own);
    };
    const std::string text = project(
        "Free",
        level("Hall", 0, 0, entities(entity("Player", 0, 0) + ',' + stairs("up", "down"))) + ',' +
            at_depth(1, level("Attic", 0, 0, entities(entity("Exit", 0, 10) + ',' + stairs("down", "up")))));
    const std::string rules =
        R"(rule = [{ class = "Player", is = "start" }, { class = "Exit", is = "exit" }, { class = "Stairs", is = "portal", to_from = "to" }])";
    const Maze maze = read_text(text, with_legend(rules)).at(0);
    EXPECT_EQ(solve(maze, {.route = true}).steps, 5);
    EXPECT_EQ(maze.place(maze.features().back().cell), (Place{0, 1, "Attic"}));
    expect_refusal(replaced(text, R"(Iid": "down)", R"(Iid": "gone)"), "refers to 'gone', which is no object",
                   with_legend(rules));
}

TEST(Ldtk, TheLegendSaysWhichLevelsAreOneMaze) {
    const std::string levels =
        level("One", 0, 0, start_and_exit()) + ',' + level("Two", 40, 0, start_and_exit());
    EXPECT_EQ(read_text(project("Free", levels), with_legend("levels = 'separate'")).size(), 2U);
    EXPECT_EQ(read_text(project("LinearVertical", levels), with_legend("levels = 'joined'")).size(), 1U);
    EXPECT_EQ(read_text(project("LinearVertical", levels), with_legend("skip_levels = 'O*'")).at(0).name(),
              "Two");
}

TEST(Ldtk, AnAtticDoesNotSplitTheLevelsBelowIt) {
    const std::string levels = concat(level("Hall", 0, 0, entities(entity("Player", 0, 0))), ',',
                                      at_depth(1, level("East", 40, 0, entities(entity("Exit", 0, 0)))), ',',
                                      at_depth(2, level("Attic", 0, 0, "")));
    EXPECT_EQ(rows_of(read_text(project("Free", levels))), (Rows{"@...>...", "........"}));
}

TEST(Ldtk, AnExitThatIsLostDoesNotChangeTheGoal) {
    const std::string hall =
        level("Hall", 0, 0, entities(entity("Player", 0, 0) + ',' + entity("Key", 10, 0)));
    const std::string stacked =
        project("Free", hall + ',' + at_depth(-1, level("Cellar", 0, 0, entities(entity("Exit", 0, 0)))));
    expect_refusal(stacked, "Hall: there is no exit at this depth");
    EXPECT_EQ(rows_of(read_text(stacked, {.goal = Goal::keys})), (Rows{"@k..", "...."}));
    expect_refusal(project("Free", hall), "puts the exit in 'Hal', which is not a level",
                   with_legend(R"(exit = { x = 3, y = 0, level = "Hal" })"));
}

TEST(Ldtk, ABadLevelComesAfterThoseBeforeIt) {
    const std::string levels =
        level("Hall", 0, 0, start_and_exit()) + ',' + level("Title", 0, 0, entities(entity("Player", 0, 0)));
    const EditorFile file = read_editor_file("map", project("LinearVertical", levels), {});
    EXPECT_EQ(rows_of(mazes_of({file[0]})), (Rows{"@..>", "...."}));
    expect_error([&] { mazes_of(file); }, "Title: the maze has no exit and no key; `keymaze legend map`");
}

TEST(Ldtk, TakesOneLevelAlone) {
    const std::string text = two_levels("Free", 40, 0);
    EXPECT_EQ(rows_of(read_text(text, {.level = "hall"})), (Rows{"@..>", "...."}));
    expect_refusal(text, "no level 'Roof'; choose Hall or Attic", {.level = "Roof"});
    expect_refusal(text, "the map has no start", {.level = "Attic"});
}

TEST(Ldtk, ALegendPutsTheStartInALevel) {
    const std::string text = replaced(two_levels("Free", 40, 0), "Player", "Statue");
    EXPECT_EQ(rows_of(read_text(text, with_legend(R"(start = { x = 0, y = 1, level = "Attic" })"))),
              (Rows{"...>.k..", "....@..."}));
    EXPECT_EQ(rows_of(read_text(text, with_legend("start = { x = 0, y = 1 }"))),
              (Rows{"...>.k..", "@......."}));
}

TEST(Ldtk, TheFinestWallGridIsTheCellSize) {
    const std::string coarse = int_grid("Rock", 20, "0,1");
    EXPECT_EQ(rows_of(read_text(one_level(coarse + ',' + int_grid("Paint", 10, "2,2,2,2,2,2,2,2")))),
              Rows{"@>"});
    EXPECT_EQ(rows_of(read_text(one_level(coarse + ',' + int_grid("Solid", 10, "0,0,0,0,2,0,0,0")))),
              (Rows{"@.#>", "#.##"}));
    EXPECT_EQ(rows_of(read_text(one_level(coarse), with_legend("cell_size = 10"))), (Rows{"@.#>", "..##"}));
}

TEST(Ldtk, HonoursPivotsSizesAndOffsets) {
    const std::string door =
        replaced(replaced(entity("Door", 10, 20), "[0, 0]", "[0.5, 1]"), R"(width": 10)", R"(width": 20)");
    const std::string layer =
        replaced(entities(door), R"("__gridSize")", R"("__pxTotalOffsetX": 10, "__gridSize")");
    const auto mazes = read_text(one_level(layer));
    EXPECT_EQ(rows_of(mazes), (Rows{"@..>", ".KK."}));
    EXPECT_EQ(mazes[0].label(*mazes[0].feature_at({1, 1})), "id e1");
}

TEST(Ldtk, TagsAreTheClassesOfTilesAndAutoTilesAreNothing) {
    EXPECT_EQ(rows_of(read_text(one_level(
                  R"({"__type": "Tiles", "__identifier": "Art", "__gridSize": 10, "__tilesetDefUid": 2,
        "autoLayerTiles": [{"px": [0, 10], "t": 7}], "gridTiles": [{"px": [10, 10], "t": 7}, {"px": [20, 10], "t": 0}]})"))),
              (Rows{"@..>", ".#.."}));
}

TEST(Ldtk, AFieldGivesOneKind) {
    const auto with_color = [](std::string_view value) {
        return one_level(
            entities(entity("Key", 10, 0, concat(R"({"__identifier": "Color", "__value": )", value, '}'))));
    };
    EXPECT_EQ(rows_of(read_text(with_color(R"("Red")"))).front(), "@r.>");
    EXPECT_EQ(rows_of(read_text(with_color(R"(["Red"])"))).front(), "@r.>");
    EXPECT_EQ(rows_of(read_text(with_color("null"))).front(), "@k.>");
    expect_refusal(with_color(R"(["Red", "Blue"])"), "lists several kinds (Red and Blue)");
}

TEST(Ldtk, SeveralUnnamedValuesOnAWallLayerNeedALegend) {
    expect_refusal(one_level(int_grid("Collisions", 10, "0,2,3,0,0,0,0,0")),
                   "a legend must say which are walls");
    EXPECT_EQ(rows_of(read_text(one_level(int_grid("Collisions", 10, "0,1,3,0,0,0,0,0")))).front(), "@##>");
}

TEST(Ldtk, RefusesBrokenProjects) {
    const std::string good = one_level(int_grid("Walls", 20, "0,1"));
    expect_refusal(replaced(good, "1.5.3", "0.9.3"), "save it with version 1.0 or later");
    expect_refusal(replaced(good, "[0,1]", "[0]"), "holds 1 tile, not the 2");
    expect_refusal(replaced(good, "[0,1]", "[0,-1]"), "not a tile number");
    expect_refusal(replaced(good, R"(Size": 20)", R"(Size": 0)"),
                   "'__gridSize' must be a whole number from 1");
    expect_refusal(replaced(good, R"("layerInstances")", R"("externalRelPath": "gone.ldtkl", "other")"),
                   "cannot read the level file 'gone.ldtkl'");
    expect_refusal(project("Free", ""), "the project has no levels");
}

TEST(Ldtk, TheExamplesAreTheSameInBothEditors) {
    const ReadOptions options{.legend = Legend::load(example("dungeon.toml"))};
    for (const char* name : {"cellar", "crypt"}) {
        const Rows expected = rows_of(read_file(example(concat(name, ".tmx"))));
        EXPECT_EQ(rows_of(read_file(example(concat(name, ".ldtk")))), expected);
        EXPECT_EQ(rows_of(read_file(example(concat(name, ".ldtk")), options)), expected);
        EXPECT_EQ(rows_of(read_file(example(concat(name, ".tmx")), options)), expected);
    }
    EXPECT_EQ(rows_of(read_file(example("crypt.tmx"))).at(3), "#..........i.I...i.#");
    EXPECT_EQ(options.legend->unmatched_rules(), Rows{});
}

TEST(Ldtk, PublicProjectsLoad) {
    if (!std::filesystem::exists(shared("public/ldtk"))) GTEST_SKIP();
    const ReadOptions options = with_legend(R"(start = { x = 0, y = 0 }
        exit = { x = 1, y = 0 }
        rule = [{ is = "floor" }])");
    const auto count = [&](std::string_view name) {
        return read_file(shared(concat("public/ldtk/", name, ".ldtk")), options).size();
    };
    EXPECT_EQ(count("SeparateLevelFiles"), 3U);
    EXPECT_EQ(count("multiWorldsTest"), 9U);
    EXPECT_EQ(count("offsetDemo"), 1U);
    EXPECT_EQ(count("Test_file_for_API_showing_all_features"), 4U);

    const Maze joined = read_file(shared("public/ldtk/Typical_TopDown_example.ldtk"),
                                  {.legend = Legend::load(shared("cases/topdown.toml"))})
                            .at(0);
    EXPECT_EQ(joined.width(), 64);
    EXPECT_EQ(symbol_at(joined, {26, 10}), '@');
    EXPECT_EQ(joined.place({26, 10}), (Place{10, 10, "World_Level_0"}));
    EXPECT_EQ(joined.goal(), Goal::keys);
}

}  // namespace
}  // namespace keymaze::editor_test
