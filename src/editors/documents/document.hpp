// XML and JSON are parsed into one kind of tree. One reader can then serve both of Tiled's file forms, and
// every error can name its line.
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

/// A file that is nested more deeply than this is refused, which bounds every recursion over a tree.
inline constexpr std::size_t max_nesting = 256;

/// A JSON value, or an XML element or attribute. An XML element is a record whose fields are its attributes
/// and its child elements. A getter throws `Error` if its field has the wrong type, or is absent and has no
/// fallback.
struct Node {
    enum class Type : std::uint8_t { null, literal, string, list, record };

    const Document* document = nullptr;
    std::size_t offset = 0;  ///< Where the node begins in the document's text.
    Type type = Type::null;  ///< A literal is a JSON number, `true` or `false`.
    std::string name{};
    std::string text{};
    std::vector<Node> children{};
    std::vector<std::uint32_t> packed{};  ///< Tile numbers, which would take too much memory as child nodes.

    bool is_scalar() const { return type == Type::literal || type == Type::string; }
    /// Null if the field is absent or null.
    const Node* find(std::string_view field) const;
    const Node& at(std::string_view field) const;
    /// "" if the field is absent.
    std::string_view string(std::string_view field) const;
    /// The children of a field; none if it is absent.
    std::span<const Node> items(std::string_view field) const;
    /// The items of the JSON list named `plural`, or the XML elements named `singular`.
    std::vector<const Node*> each(std::string_view plural, std::string_view singular) const;
    /// Whether a field is present, and is neither false nor 0.
    bool flag(std::string_view field) const;

    double number() const;
    double number(std::string_view field, double fallback) const;
    std::int64_t integer(std::int64_t least = INT32_MIN, std::int64_t most = INT32_MAX) const;

    std::int64_t line() const;
    Error error(const std::string& cause) const;
};

/// A parsed file. Its nodes point back to the document, so a document cannot be copied or moved.
class Document {
public:
    /// `text` must outlive the document. Throws `Error`.
    Document(std::string file, std::string_view text);
    /// Reads the file that `reference` names. `what` is the noun that messages use, such as "tileset".
    Document(const Node& reference, std::string_view what);
    /// Reads the file at a path. If the file cannot be opened, the error is reported at `user`, the place
    /// that refers to the file, and calls the file `name`.
    Document(const std::filesystem::path& file, const Location& user, std::string_view what,
             std::string_view name);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    const std::string& file() const { return file_; }
    std::string_view text() const { return text_; }
    const Node& root() const { return root_; }

    /// The line and column of an offset. The scan resumes from the last call, so calls with rising offsets
    /// take linear time in all.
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
    mutable std::int64_t line_ = 1, column_ = 1;  ///< The position of the offset `located_`.
};

/// The file that a node's text names. A relative path starts from the folder of the node's own file.
std::filesystem::path referenced_path(const Node& reference);
std::filesystem::path path_from(const std::string& file, std::string relative);

/// Parses a number. Returns nothing if the text is no number, or is too large to be a position in pixels.
std::optional<double> parse_number(std::string_view text);

/// Gives each number one spelling, so that 2.0 in a legend equals 2 in a map.
std::string spell_number(double number);

Node parse_json(const Document& document);
Node parse_xml(const Document& document);

}  // namespace keymaze::editor
