#include "annotations.hpp"

#include <filesystem>

#include "phrases.hpp"

namespace keymaze::cli {
namespace {

std::string escaped(std::string_view text, std::string_view special) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string out;
    for (const char byte : printable(text))
        out += special.find(byte) == std::string_view::npos
                   ? std::string{byte}
                   : std::string{'%', digits[byte / 16], digits[byte % 16]};
    return out;
}

}  // namespace

std::string annotation(const Location& where, Severity severity, std::string_view title,
                       std::string_view message) {
    const std::string file = text_of(path_of(where.file).lexically_normal());
    return concat("::", severity == Severity::info ? "notice" : name_of(severity),
                  " file=", escaped(file, "%:,"), ",line=", std::max<std::int64_t>(where.line, 1),
                  ",title=", escaped(title, "%:,"), "::", escaped(message, "%"), '\n');
}

std::string annotation(const Case& which, const Finding& finding, std::string_view message) {
    const Location source =
        source_of(which.maze, finding.cells.empty() ? std::nullopt : std::optional(finding.cells[0]));
    return annotation(source.file.empty() ? Location{which.file, which.line} : source, finding.severity,
                      finding.type, message);
}

}  // namespace keymaze::cli
