// A maze as a JSON array of its rows, alone or as a judge's page shows it: `Input: grid = ["@.a"]`.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "keymaze/error.hpp"

namespace keymaze {

/// Where the array begins, if the text opens with one. It asks for no more bytes than it must, and is given
/// 0 past the end.
std::optional<std::size_t> find_json_rows(const std::function<char(std::size_t)>& byte_at);

class JsonRows {
public:
    /// Throws `Error`.
    JsonRows(std::string file, std::string text);

    const std::vector<std::string>& rows() const { return rows_; }
    /// Where a row and column, from 1, stand in the file. Escapes in the row are not allowed for.
    Location locate(std::int64_t row, std::int64_t column) const;

private:
    std::string file_, json_;
    std::vector<std::string> rows_;
};

}  // namespace keymaze
