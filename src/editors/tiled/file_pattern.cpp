#include "editors/tiled/file_pattern.hpp"

#include "base/strings.hpp"
#include "keymaze/error.hpp"

namespace keymaze::editor {
namespace {

std::string translated_escape(char letter) {
    if (letter == 'A') return "^";
    if (letter == 'z' || letter == 'Z') return "$";
    const bool is_letter = (letter | ' ') >= 'a' && (letter | ' ') <= 'z';
    if (is_letter && std::string_view("bBdDsSwWx").find(letter) == std::string_view::npos)
        throw Error(concat("the escape \\", letter, " is not supported"));
    return {'\\', letter};
}

}  // namespace

std::regex compile_file_pattern(std::string_view pattern) try {
    constexpr std::size_t longest = 1000;  // The regex compiler recurses as deep as the pattern is long.
    if (pattern.size() > longest) throw Error(concat("it is past the limit of ", longest, " bytes"));
    const bool ignores_case = pattern.starts_with("(?i)");
    pattern.remove_prefix(ignores_case ? 4 : 0);

    // A token is an escape, a set of characters, the opening of a named group, or a possessive quantifier.
    static const std::regex token(R"(\\.|\[(?:\\.|[^\]\\])*\]|\(\?P?[<']\w+[>']|[*+?}]\+)");
    std::string translated, rest(pattern);
    for (std::smatch found; std::regex_search(rest, found, token); rest = found.suffix()) {
        const std::string text = found.str();
        translated += found.prefix();
        if (text[0] != '\\' && text[0] != '[' && text[0] != '(')
            throw Error("possessive quantifiers are not supported");
        translated += text[0] == '\\' ? translated_escape(text[1]) : text[0] == '(' ? "(" : text;
    }
    std::regex expression(translated + rest,
                          ignores_case ? std::regex::ECMAScript | std::regex::icase : std::regex::ECMAScript);
    if (expression.mark_count() != 2) throw Error("it must have two groups, for x and for y");
    return expression;
} catch (const std::regex_error&) {
    throw Error(
        "it is malformed, or uses a part of Perl's syntax, such as a look-behind, that is not supported");
}

}  // namespace keymaze::editor
