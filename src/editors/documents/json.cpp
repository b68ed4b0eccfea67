#include <cmath>

#include <nlohmann/json.hpp>

#include "base/strings.hpp"
#include "editors/documents/document.hpp"

namespace keymaze::editor {
namespace {

/// The JSON parser does not report where its events occur, so it reads through an iterator that counts bytes.
struct CountingIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* at;
    std::size_t* count;

    reference operator*() const { return *at; }
    CountingIterator& operator++() {
        ++at;
        ++*count;
        return *this;
    }
    bool operator==(const CountingIterator& other) const { return at == other.at; }
};

/// Builds a tree from the parser's events. Tile data is packed as it arrives, and LDtk's auto-layer tiles are
/// dropped, because those two make up nearly all of a large file.
class TreeBuilder {
public:
    explicit TreeBuilder(const Document& document) : document_(document) {}

    Node build() && {
        const std::string_view text = document_.text();
        open_.push_back({&document_});
        nlohmann::json::sax_parse(CountingIterator{std::to_address(text.begin()), &read_},
                                  CountingIterator{std::to_address(text.end()), &read_}, this);
        return std::move(open_.front().children.front());
    }

    bool null() { return leaf(Node::Type::null, {}); }
    bool boolean(bool value) { return leaf(Node::Type::literal, value ? "true" : "false"); }
    bool string(std::string& value) { return leaf(Node::Type::string, std::move(value)); }
    bool binary(nlohmann::json::binary_t&) { return null(); }
    bool number_integer(std::int64_t value) { return leaf(Node::Type::literal, concat(value)); }

    bool number_unsigned(std::uint64_t value) {
        if (!packing_ || value > UINT32_MAX) return leaf(Node::Type::literal, concat(value));
        open_.back().packed.push_back(value);
        return done();
    }

    bool number_float(double value, const std::string&) {
        if (value >= 0 && value <= UINT32_MAX && value == std::floor(value)) {
            return number_unsigned(std::llround(value));
        }
        return leaf(Node::Type::literal, spell_number(value));
    }

    bool key(std::string& name) {
        if (dropping_ == 0) key_ = name;
        return done();
    }

    bool start_object(std::size_t) { return open(Node::Type::record); }
    bool start_array(std::size_t) { return open(Node::Type::list); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool parse_error(std::size_t position, const std::string&, const nlohmann::json::exception& failure) {
        if (position > document_.text().size()) throw document_.error(position, "the JSON is cut off");
        // Keep only the reason. The parser's message opens with a code and a position, and may quote a token
        // of any length.
        std::string_view reason = failure.what();
        reason = reason.substr(0, reason.find("; last read"));
        const std::size_t dash = reason.find(" - ");
        throw document_.error(position - 1,
                              concat("bad JSON: ", dash == std::string_view::npos ? "a number is out of range"
                                                                                  : reason.substr(dash + 3)));
    }

private:
    bool done() {
        read_before_ = read_;
        return true;
    }

    Node next_node(Node::Type type) {
        const std::size_t offset = document_.text().find_first_not_of(" \t\r\n,:", read_before_);
        return {&document_, offset, type, std::exchange(key_, {})};
    }

    bool leaf(Node::Type type, std::string text) {
        if (dropping_ == 0) open_.back().children.emplace_back(next_node(type)).text = std::move(text);
        return done();
    }

    bool open(Node::Type type) {
        document_.require_nesting(open_.size() + dropping_, read_ - 1);
        if (dropping_ > 0 || key_ == "autoLayerTiles") {
            key_.clear();
            ++dropping_;
        } else {
            packing_ = type == Node::Type::list && (key_ == "data" || key_ == "intGridCsv");
            open_.push_back(next_node(type));
        }
        return done();
    }

    bool close() {
        packing_ = false;
        if (dropping_ > 0) {
            --dropping_;
            return done();
        }
        Node node = std::move(open_.back());
        open_.pop_back();
        Node& parent = open_.back();
        if (parent.name == "gridTiles" && node.items("px").size() == 2) {
            for (const Node& coordinate : node.items("px")) parent.packed.push_back(coordinate.integer());
            // LDtk's two flip bits are moved to the top bits, where Tiled keeps its own.
            const auto flips =
                static_cast<std::uint32_t>(node.find("f") != nullptr ? node.at("f").integer(0) : 0);
            parent.packed.push_back(node.at("t").integer(0) | (flips & 1) << 31 | (flips & 2) << 29);
        } else {
            parent.children.push_back(std::move(node));
        }
        return done();
    }

    const Document& document_;
    std::vector<Node> open_;  // The stack of unfinished values. The bottom entry only holds the root.
    std::string key_;
    std::size_t read_ = 0;
    std::size_t read_before_ = 0;  // The bytes that had been read when the last event ended.
    std::size_t dropping_ = 0;     // The nesting depth inside a value that is being dropped.
    bool packing_ = false;
};

}  // namespace

Node parse_json(const Document& document) { return TreeBuilder(document).build(); }

/// `std::to_chars` would add 100 KB of tables to the WebAssembly module.
std::string spell_number(double number) {
    if (number == std::floor(number) && std::abs(number) < 1e18) return concat(std::llround(number));
    return std::isfinite(number) ? nlohmann::json(number).dump() : std::to_string(number);
}

}  // namespace keymaze::editor
