#include <charconv>
#include <pugixml.hpp>

#include "base/strings.hpp"
#include "editors/documents/document.hpp"

namespace keymaze::editor {
namespace {

std::size_t offset_of(pugi::xml_node element) { return element.offset_debug() - 1; }

std::uint32_t tile_number(const Document& document, pugi::xml_node tile) {
    const std::string_view text = tile.attribute("gid").as_string("0");
    std::uint32_t number = 0;
    const auto [stop, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (failure == std::errc() && stop == text.data() + text.size()) return number;
    throw document.error(offset_of(tile), concat('\'', text, "' is not a tile number"));
}

Node convert(const Document& document, pugi::xml_node element, std::size_t depth) {
    Node node{&document, offset_of(element), Node::Type::record, element.name()};
    document.require_nesting(depth, node.offset);
    for (const pugi::xml_attribute attribute : element.attributes()) {
        node.children.push_back(
            {&document, node.offset, Node::Type::string, attribute.name(), attribute.value()});
    }
    const bool holds_tiles = node.name == "data" || node.name == "chunk";
    for (const pugi::xml_node child : element.children()) {
        if (child.type() != pugi::node_element) {
            node.text += child.value();
        } else if (holds_tiles && child.name() == std::string_view("tile")) {
            node.packed.push_back(tile_number(document, child));
        } else {
            node.children.push_back(convert(document, child, depth + 1));
        }
    }
    return node;
}

}  // namespace

Node parse_xml(const Document& document) {
    const std::string_view text = document.text();
    pugi::xml_document xml;
    const pugi::xml_parse_result result = xml.load_buffer(text.data(), text.size());
    if (result.status == pugi::status_no_document_element) {
        throw Error({document.file()}, "this is not a Tiled or LDtk file: it holds neither XML nor JSON");
    }
    if (!result) {
        throw document.error(result.offset, "bad or cut-off XML: " + lower_case(result.description()));
    }
    return convert(document, xml.document_element(), 1);
}

}  // namespace keymaze::editor
