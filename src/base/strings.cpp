#include "base/strings.hpp"

#include <algorithm>
#include <bit>

#include <clocale>

#include <cwctype>
#include <numeric>
#include <utility>
#include <vector>

namespace keymaze {
namespace {

std::string hex(unsigned char byte) {
    constexpr std::string_view digits = "0123456789abcdef";
    return {digits[byte >> 4], digits[byte & 15]};
}

/// C0, DEL and C1: terminals obey all three.
bool is_control(std::string_view character) {
    const auto lead = static_cast<unsigned char>(character.front());
    return lead < 0x20 || lead == 0x7f || (lead == 0xc2 && static_cast<unsigned char>(character[1]) < 0xa0);
}

/// GitHub's and Azure's runners obey "##[" and "##vso[" anywhere in a line of a log.
bool opens_log_command(std::string_view text) {
    return text.starts_with("##[") || text.starts_with("##vso[");
}

/// By no locale of the user's, so that theirs does not change what a file means. Only characters of two or
/// three bytes are changed.
std::string lower_case_past_ascii(std::string_view character) {
    if (character.size() != 2 && character.size() != 3) return std::string(character);
    unsigned code = static_cast<unsigned char>(character[0]) & 0x7fU >> character.size();
    for (const char next : character.substr(1)) code = code << 6 | (next & 0x3f);
#ifdef _WIN32
    static const _locale_t any = _create_locale(LC_CTYPE, "English");
    code = _towlower_l(code, any);
#else
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    if (utf8 != nullptr) code = towlower_l(code, utf8);
#endif
    const auto byte = [&](unsigned lead, int shift) {
        return static_cast<char>(lead | (code >> shift & 0x3f));
    };
    return code < 0x80    ? std::string(1, static_cast<char>(code))
           : code < 0x800 ? std::string{byte(0xc0, 6), byte(0x80, 0)}
                          : std::string{byte(0xe0, 12), byte(0x80, 6), byte(0x80, 0)};
}

}  // namespace

std::string counted(std::int64_t count, std::string_view noun) {
    return concat(count, ' ', noun, count == 1 ? "" : "s");
}

std::size_t character_length(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    const std::size_t length = std::countl_one(lead);
    if (length == 0) return 1;
    if (length == 1 || length > 4 || length > text.size()) return 0;
    char32_t code = lead & (0x7fU >> length);
    for (const char next : text.substr(1, length - 1)) {
        if ((next & 0xc0) != 0x80) return 0;
        code = code << 6 | (next & 0x3f);
    }
    constexpr char32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const bool surrogate = code >= 0xd800 && code < 0xe000;
    return code >= least[length] && code <= 0x10ffff && !surrogate ? length : 0;
}

std::string_view first_character(std::string_view text) {
    return text.substr(0, std::max<std::size_t>(character_length(text), 1));
}

std::string printable(std::string_view text) {
    std::string out;
    // GitHub's runner also obeys a line that opens with "::", after any white space.
    for (bool may_open_line = true; !text.empty();) {
        const std::size_t length = character_length(text);
        const std::string_view character = text.substr(0, std::max<std::size_t>(length, 1));
        const bool is_barred_from_xml = character == "\xef\xbf\xbe" || character == "\xef\xbf\xbf";
        const bool is_command = opens_log_command(text) || (may_open_line && text.starts_with("::"));
        may_open_line &= length != 1 || character == " ";
        if (length == 0 || is_control(character) || is_barred_from_xml || is_command) {
            for (const char byte : character) out += "\\x" + hex(byte);
        } else {
            out += character;
        }
        text.remove_prefix(character.size());
    }
    return out;
}

std::string json_string(std::string_view text) {
    std::string out = "\"";
    while (!text.empty()) {
        const std::size_t length = character_length(text);
        const std::string_view character = text.substr(0, std::max<std::size_t>(length, 1));
        if (length == 0) {
            out += "\\ufffd";
        } else if (is_control(character) || opens_log_command(text)) {
            out += "\\u00" + hex(character.back());
        } else {
            if (character == "\"" || character == "\\") out += '\\';
            out += character;
        }
        text.remove_prefix(character.size());
    }
    return out + '"';
}

std::string detail::xml_text(std::string_view text) {
    std::string out;
    for (const char one : text)
        out += one == '<' ? "&lt;" : one == '>' ? "&gt;" : one == '&' ? "&amp;" : concat(one);
    return out;
}

std::string lower_case(std::string_view text) {
    std::string out;
    while (!text.empty()) {
        const std::string_view character = first_character(text);
        if (character.size() > 1) {
            out += lower_case_past_ascii(character);
        } else {
            out += static_cast<char>(text[0] >= 'A' && text[0] <= 'Z' ? text[0] - 'A' + 'a' : text[0]);
        }
        text.remove_prefix(character.size());
    }
    return out;
}

std::string nearest_word(std::string_view word, std::span<const std::string> known) {
    const auto edit_distance = [&](std::string_view other) {
        std::vector<std::size_t> row(other.size() + 1);
        std::iota(row.begin(), row.end(), 0);
        for (const char letter : word) {
            std::size_t diagonal = row[0]++;
            for (std::size_t i = 1; i < row.size(); ++i) {
                const std::size_t replaced = std::exchange(diagonal, row[i]) + (letter != other[i - 1]);
                row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
            }
        }
        return row.back();
    };
    return *std::ranges::min_element(known, {}, edit_distance);
}

}  // namespace keymaze
