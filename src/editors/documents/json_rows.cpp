#include "editors/documents/json_rows.hpp"

#include <algorithm>
#include <span>

#include "base/strings.hpp"
#include "editors/documents/document.hpp"

namespace keymaze {

std::optional<std::size_t> find_json_rows(const std::function<char(std::size_t)>& byte_at) {
    std::size_t at = 0;
    const auto skip = [&](std::string_view bytes) {
        const std::size_t from = at;
        while (byte_at(at) != 0 && bytes.find(byte_at(at)) != std::string_view::npos) ++at;
        return at > from;
    };
    constexpr std::string_view gaps = " \t\r\n\xc2\xa0";  // Text from a web page may have no-break spaces.
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";
    constexpr int most_labels = 3;
    skip(gaps);
    for (int labels = 0; labels < most_labels && skip(letters); ++labels) {
        skip(gaps);
        skip(":=");
        skip(gaps);
    }
    const std::size_t array = at;
    if (byte_at(at++) != '[') return {};
    skip(gaps);
    return byte_at(at) == '"' || byte_at(at) == '[' ? std::optional(array) : std::nullopt;
}

JsonRows::JsonRows(std::string file, std::string text) : file_(std::move(file)), json_(std::move(text)) {
    using editor::Node;
    // Text that was pasted before the array is replaced by spaces, so that errors keep their lines and
    // columns.
    const std::size_t array =
        find_json_rows([&](std::size_t at) { return at < json_.size() ? json_[at] : '\0'; }).value_or(0);
    std::ranges::replace_if(std::span(json_).first(array), [](char byte) { return byte != '\n'; }, ' ');
    const std::size_t output = std::min(json_.find("\nOutput"), json_.size());
    if (array > 0 && json_.find("[\"", output) == std::string::npos)
        json_.resize(json_.substr(0, output).find_last_not_of("; \t\r\n") + 1);

    const editor::Document document(file_, json_);
    if (document.root().type != Node::Type::list)
        throw document.root().error("this is not a JSON array of rows");
    for (const Node& row : document.root().children) {
        if (row.type != Node::Type::string && row.type != Node::Type::list)
            throw row.error("a row must be text in quotes, or a list of such cells");
        rows_.push_back(row.text);
        offsets_.push_back({row.offset});
        for (const Node& cell : row.children) {
            if (cell.type != Node::Type::string || cell.text.empty() ||
                first_character(cell.text) != cell.text)
                throw cell.error("a cell must be one character in quotes");
            rows_.back() += cell.text;
            offsets_.back().push_back(cell.offset);
        }
    }
}

Location JsonRows::locate(std::int64_t row, std::int64_t column) const {
    std::size_t at = 0;
    if (!offsets_.empty()) {
        const std::vector<std::size_t>& offsets =
            offsets_[std::clamp<std::int64_t>(row, 1, std::ssize(offsets_)) - 1];
        at = offsets[std::clamp<std::int64_t>(column, 0, std::ssize(offsets) - 1)];
        if (offsets.size() > 1) column = 1;
    }
    const std::string_view before = std::string_view(json_).substr(0, at);
    return {file_, std::ranges::count(before, '\n') + 1,
            column + static_cast<std::int64_t>(before.size() - before.rfind('\n'))};
}

}  // namespace keymaze
