// XML and JSON as one kind of tree, so that one reader serves both of Tiled's forms and every fault can name
// its line.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "keymaze/error.hpp"

namespace keymaze::editor {

class Document;

/// Deeper files are refused, which bounds every recursion over a tree.
inline constexpr std::size_t max_nesting = 256;

/// A JSON value, or an XML element or attribute. An element is a record of its attributes and elements.
/// Whatever reads a field throws `Error` if it is of the wrong type, or absent with no fallback.
struct Node {
    enum class Type : std::uint8_t { null, literal, string, list, record };

    const Document* document = nullptr;
    std::size_t offset = 0;  ///< In the document's text.
    Type type = Type::null;  ///< A literal is one of JSON's numbers or truth values.
    std::string name{};
    std::string text{};
    std::vector<Node> children{};
    std::vector<std::uint32_t> packed{};  ///< Tile data, which would be too bulky as children.

    bool is_scalar() const { return type == Type::literal || type == Type::string; }
    /// Null if the field is absent or null.
    const Node* find(std::string_view field) const;
    const Node& at(std::string_view field) const;
    /// "" if the field is absent.
    std::string_view string(std::string_view field) const;
    /// The children of a field; none if it is absent.
    std::span<const Node> items(std::string_view field) const;
    /// The items of JSON's list `plural`, or the XML elements named `singular`.
    std::vector<const Node*> each(std::string_view plural, std::string_view singular) const;
    /// Whether a field is there, and neither false nor 0.
    bool flag(std::string_view field) const;

    double number() const;
    double number(std::string_view field, double fallback) const;
    std::int64_t integer(std::int64_t least = INT32_MIN, std::int64_t most = INT32_MAX) const;

    std::int64_t line() const;
    Error error(const std::string& cause) const;
};

/// A parsed file. Its nodes point back to it, so it stays where it is made.
class Document {
public:
    /// `text` must outlive the document. Throws `Error`.
    Document(std::string file, std::string_view text);
    /// Reads the file that `reference` names. `what` is the noun for it, such as "tileset".
    Document(const Node& reference, std::string_view what);
    /// The same for a path. A fault in opening it is given this place, and calls it by this name.
    Document(const std::filesystem::path& file, const Location& user, std::string_view what,
             std::string_view name);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    const std::string& file() const { return file_; }
    std::string_view text() const { return text_; }
    const Node& root() const { return root_; }

    /// Linear over calls whose offsets rise.
    Location locate(std::size_t offset) const;
    Error error(std::size_t offset, const std::string& cause) const { return {locate(offset), cause}; }
    /// Throws `Error` if `depth` is past the limit.
    void require_nesting(std::size_t depth, std::size_t offset) const;

private:
    void parse(std::string_view text);

    std::string file_;
    std::string storage_;
    std::string_view text_;
    Node root_;
    mutable std::size_t located_ = 0;
    mutable std::int64_t line_ = 1, column_ = 1;  ///< Of that offset.
};

/// The file that a node's text names, from the folder of the file that holds the node.
std::filesystem::path referenced_path(const Node& reference);
std::filesystem::path path_from(const std::string& file, std::string relative);

/// A number that is small enough to be a position in pixels, or nothing.
std::optional<double> parse_number(std::string_view text);

/// One spelling for each number, so that 2.0 in a legend equals 2 in a map.
std::string spell_number(double number);

Node parse_json(const Document& document);
Node parse_xml(const Document& document);

}  // namespace keymaze::editor
