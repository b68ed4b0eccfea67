// Reads a maze that is a JSON array of rows, either alone or as a judge's page shows it: `Input: grid =
// ["@.a"]`.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "keymaze/error.hpp"

namespace keymaze {

/// The offset at which the array begins, if the text opens with one. `byte_at` is asked for as few bytes as
/// possible, and must return 0 past the end.
std::optional<std::size_t> find_json_rows(const std::function<char(std::size_t)>& byte_at);

class JsonRows {
public:
    /// Throws `Error`.
    JsonRows(std::string file, std::string text);

    const std::vector<std::string>& rows() const { return rows_; }
    /// Where a row and a column of the maze, counted from 1, stand in the file. The column is off if the row
    /// has escapes.
    Location locate(std::int64_t row, std::int64_t column) const;

private:
    std::string file_, json_;
    std::vector<std::string> rows_;
    /// Where each row begins in the text and, if it is a list, each of its cells.
    std::vector<std::vector<std::size_t>> offsets_;
};

}  // namespace keymaze
