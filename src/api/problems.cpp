#include "keymaze/read.hpp"

#include <algorithm>
#include <utility>

#include "arrays/array_parser.hpp"
#include "base/strings.hpp"
#include "text/text_reader.hpp"

namespace keymaze {
namespace {

struct BuiltIn {
    std::string_view name, toml;
};

constexpr std::array built_in_problems{
#include "problems.inc"
};

constexpr auto built_in_names = [] {
    std::array<std::string_view, built_in_problems.size()> all;
    std::ranges::transform(built_in_problems, all.begin(), &BuiltIn::name);
    return all;
}();

}  // namespace

std::span<const std::string_view> format_names() { return built_in_names; }

std::string_view built_in_legend(std::string_view format) {
    return built_in_problems[detail::place_of(format, built_in_names, "format")].toml;
}

Legend Legend::built_in(std::string_view format) { return parse(built_in_legend(format), concat(format)); }

ReadOptions with_format(std::string_view format, ReadOptions options) {
    if (std::ranges::count(names<Format>, format) > 0) {
        options.format = from_name<Format>(format, "format");
    } else if (std::exchange(options.legend, Legend::built_in(format))) {
        throw Error(
            concat("the format '", format, "' is a legend itself, so it takes no other; adapt a copy of it"));
    }
    return options;
}

Maze from_rows(const std::vector<std::string>& rows, const Legend& legend, const TextOptions& options) {
    TextRules rules =
        text_rules(options.format ? &dialect_of(*options.format) : nullptr, &text_legend(legend), options);
    return parse_rows(rows, rules);
}

ArrayReader::ArrayReader(const Legend& legend, const TextOptions& options)
    : parser_(std::make_shared<ArrayParser>(text_legend(legend), options)) {}

}  // namespace keymaze
