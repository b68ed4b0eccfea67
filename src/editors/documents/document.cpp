#include "editors/documents/document.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/strings.hpp"
#include "keymaze/system.hpp"

namespace keymaze::editor {
namespace {

std::string subject(const Node& node) {
    return node.name.empty() ? "this value" : concat('\'', node.name, '\'');
}

}  // namespace

const Node* Node::find(std::string_view field) const {
    const auto found = std::ranges::find(children, field, &Node::name);
    return found == children.end() || found->type == Type::null ? nullptr : &*found;
}

const Node& Node::at(std::string_view field) const {
    if (const Node* found = find(field)) return *found;
    throw error(concat("the field '", field, "' is missing"));
}

std::string_view Node::string(std::string_view field) const {
    const Node* found = find(field);
    if (found == nullptr) return {};
    if (!found->is_scalar()) throw found->error(subject(*found) + " must be text");
    return found->text;
}

std::span<const Node> Node::items(std::string_view field) const {
    const Node* found = find(field);
    if (found == nullptr) return {};
    if (found->is_scalar()) throw found->error(subject(*found) + " must be a list");
    return found->children;
}

std::vector<const Node*> Node::each(std::string_view plural, std::string_view singular) const {
    std::vector<const Node*> found;
    for (const Node& item : items(plural)) found.push_back(&item);
    for (const Node& child : children) {
        if (child.name == singular) found.push_back(&child);
    }
    return found;
}

bool Node::flag(std::string_view field) const {
    const Node* found = find(field);
    return found != nullptr && found->text != "false" && found->text != "0";
}

double Node::number() const {
    if (const auto value = parse_number(text)) return *value;
    throw error(concat(subject(*this), " must be a number within 10^12 of 0, not '", text, '\''));
}

double Node::number(std::string_view field, double fallback) const {
    const Node* found = find(field);
    return found == nullptr ? fallback : found->number();
}

std::int64_t Node::integer(std::int64_t least, std::int64_t most) const {
    const auto value = parse_number(text);
    if (value && *value == std::floor(*value) && *value >= least && *value <= most)
        return std::llround(*value);
    throw error(
        concat(subject(*this), " must be a whole number from ", least, " to ", most, ", not '", text, '\''));
}

std::int64_t Node::line() const { return document->locate(offset).line; }

Error Node::error(const std::string& cause) const { return document->error(offset, cause); }

Document::Document(std::string file, std::string_view text) : file_(std::move(file)) { parse(text); }

Document::Document(const Node& reference, std::string_view what)
    : Document(referenced_path(reference), reference.document->locate(reference.offset), what,
               reference.text) {}

Document::Document(const std::filesystem::path& file, const Location& user, std::string_view what,
                   std::string_view name)
    : file_(text_of(file)) {
    const auto failure = [&](const std::string& reason) {
        return Error(user, concat("cannot read the ", what, " '", name, "': ", reason));
    };
    // Only regular files are read, because a pipe or a device might never end.
    if (std::error_code code; !std::filesystem::is_regular_file(file, code)) {
        throw failure(code ? code.message() : "it is not a regular file");
    }
    try {
        storage_ = read_all(open_file(file));
    } catch (const Error& error) {
        throw failure(error.cause());
    }
    parse(storage_);
}

void Document::parse(std::string_view text) {
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    text_ = text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    const std::size_t first = text_.find_first_not_of(" \t\r\n");
    if (first == std::string_view::npos) throw Error({file_}, "the file is empty");
    root_ = text_[first] == '{' || text_[first] == '[' ? parse_json(*this) : parse_xml(*this);
}

Location Document::locate(std::size_t offset) const {
    if (offset < located_) std::tie(located_, line_, column_) = std::tuple(0, 1, 1);
    for (; located_ < std::min(offset, text_.size()); ++located_) {
        const char byte = text_[located_];
        const bool ends_line = byte == '\n' || (byte == '\r' && text_.substr(located_ + 1, 1) != "\n");
        line_ += ends_line;
        column_ = ends_line ? 1 : column_ + ((byte & 0xc0) != 0x80);
    }
    return {file_, line_, column_};
}

void Document::require_nesting(std::size_t depth, std::size_t offset) const {
    if (depth > max_nesting)
        throw error(offset, concat("nesting is past the limit of ", max_nesting, " levels"));
}

std::filesystem::path referenced_path(const Node& reference) {
    return path_from(reference.document->file(), reference.text);
}

std::filesystem::path path_from(const std::string& file, std::string relative) {
    std::ranges::replace(relative, '\\', '/');
    return path_of(file).parent_path() / path_of(relative);
}

std::optional<double> parse_number(std::string_view text) {
    double value = 0;
#ifdef __cpp_lib_to_chars
    const auto [stop, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool is_whole = failure == std::errc() && stop == text.data() + text.size();
#else  // libc++ before version 20 has no `from_chars` for floating-point numbers.
    const std::string ended(text);
    char* stop = nullptr;
    value = std::strtod(ended.c_str(), &stop);
    const bool is_whole = !text.empty() && text[0] != '+' &&
                          text.find_first_not_of("0123456789+-.eE") == std::string_view::npos && *stop == 0;
#endif
    if (is_whole && std::abs(value) <= 1e12) return value;
    return std::nullopt;
}

}  // namespace keymaze::editor
