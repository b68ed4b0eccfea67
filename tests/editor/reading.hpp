#pragma once

#include <gtest/gtest.h>

#include "base/strings.hpp"
#include "editors/editor.hpp"
#include "keymaze/system.hpp"
#include "support/expect.hpp"

namespace keymaze::editor_test {

using test::expect_error;
using test::Rows;
using test::rows_of;
using test::symbol_at;

inline std::string fixture(std::string_view name) {
    return concat(KEYMAZE_SOURCE_DIR "/tests/editor/data/", name);
}
inline std::string example(std::string_view name) {
    return concat(KEYMAZE_SOURCE_DIR "/examples/levels/", name);
}
inline std::string shared(std::string_view name) { return concat(KEYMAZE_SHARED_DIR "/", name); }

inline ReadOptions with_legend(std::string_view toml) { return {.legend = Legend::parse(toml)}; }

inline std::vector<Maze> mazes_of(const EditorFile& file) {
    std::vector<Maze> mazes;
    for (const auto& entry : file) {
        if (const Error* fault = std::get_if<Error>(&entry)) throw Error(*fault);
        mazes.push_back(std::get<Maze>(entry));
    }
    return mazes;
}

inline std::vector<Maze> read_file(const std::string& file, const ReadOptions& options = {}) {
    return mazes_of(read_editor_file(file, read_all(open_file(file)), options));
}

/// As if the text were a file named `map` among the fixtures.
inline std::vector<Maze> read_text(std::string_view text, const ReadOptions& options = {}) {
    return mazes_of(read_editor_file(fixture("map"), text, options));
}

inline Rows rows_of(const std::vector<Maze>& mazes) {
    EXPECT_EQ(mazes.size(), 1U);
    return rows_of(mazes.at(0));
}

inline Rows doubts_of(const Maze& maze) {
    Rows messages;
    for (const Finding& doubt : reading_of(maze).doubts) messages.push_back(doubt.message);
    return messages;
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
