#pragma once

#include <gtest/gtest.h>

#include "formats/editor/editor.hpp"
#include "support/files.hpp"
#include "support/strings.hpp"

namespace keymaze::editor_test {

using Rows = std::vector<std::string>;

inline std::string fixture(std::string_view name) {
    return concat(KEYMAZE_SOURCE_DIR "/tests/editor/data/", name);
}
inline std::string example(std::string_view name) {
    return concat(KEYMAZE_SOURCE_DIR "/examples/levels/", name);
}
inline std::string shared(std::string_view name) { return concat(KEYMAZE_SHARED_DIR "/", name); }

inline ReadOptions with_legend(std::string_view toml) { return {.legend = Legend::parse(toml)}; }

inline std::vector<Maze> read_file(const std::string& file, const ReadOptions& options = {}) {
    return read_editor_file(file, read_all(InputFile(file)), options);
}

/// As if the text were a file named `map` among the fixtures.
inline std::vector<Maze> read_text(std::string_view text, const ReadOptions& options = {}) {
    return read_editor_file(fixture("map"), text, options);
}

/// A key is its kind's initial, and a door the same in capitals. A locked exit is `!`.
inline char symbol_at(const Maze& maze, Cell cell) {
    const Feature* feature = maze.feature_at(cell);
    if (feature == nullptr) return maze.is_wall(cell) ? '#' : '.';
    if (feature->role == Role::start) return '@';
    if (feature->role == Role::exit) return feature->kind ? '!' : '>';
    const char initial = lower_case(maze.kind_name(*feature->kind)).front();
    return static_cast<char>(feature->role == Role::key ? initial : initial - 'a' + 'A');
}

inline Rows rows_of(const Maze& maze) {
    Rows rows(maze.height());
    for (int y = 0; y < maze.height(); ++y) {
        for (int x = 0; x < maze.width(); ++x) rows[y] += symbol_at(maze, {x, y});
    }
    return rows;
}

inline Rows rows_of(const std::vector<Maze>& mazes) {
    EXPECT_EQ(mazes.size(), 1U);
    return rows_of(mazes.at(0));
}

/// Checks that a step throws an `Error` whose message holds some words.
inline void expect_error(const std::function<void()>& step, std::string_view words) {
    try {
        step();
        ADD_FAILURE() << "no error; expected: " << words;
    } catch (const Error& error) {
        EXPECT_NE(std::string_view(error.what()).find(words), std::string_view::npos)
            << error.what() << "\nexpected: " << words;
    }
}

inline void expect_refusal(std::string_view text, std::string_view words, const ReadOptions& options = {}) {
    expect_error([&] { read_text(text, options); }, words);
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    EXPECT_NE(text.find(from), std::string::npos) << from;
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

/// A Tiled map of 10-pixel tiles, whose body starts on line 2. Tile 1 is plain, and tile 2 is of class floor.
inline std::string tmx(int width, int height, std::string_view body) {
    return concat(R"(<map orientation="orthogonal" tilewidth="10" tileheight="10" width=")", width,
                  R"(" height=")", height,
                  R"("><tileset firstgid="1" name="stone"><tile id="1" type="floor"/></tileset>)", '\n', body,
                  "</map>");
}

inline std::string objects(std::string_view list) {
    return concat(R"(<objectgroup name="Things">)", list, "</objectgroup>");
}

/// A start and an exit in the first two cells.
inline std::string ends() {
    return objects(R"(<object type="start" x="5" y="5"/><object type="exit" x="15" y="5"/>)");
}

}  // namespace keymaze::editor_test
