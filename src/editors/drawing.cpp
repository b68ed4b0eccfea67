#include "editors/drawing.hpp"

#include "base/strings.hpp"

namespace keymaze::editor {

Property& Properties::declare(const std::string& name) {
    return all_.try_emplace(lower_case(name), Property{name}).first->second;
}

void Properties::add(const std::string& name, const Node& value) {
    std::vector<std::string>& values = (*this)[name];
    if (value.is_scalar()) values.push_back(value.text);
    // A record has no text, but it is not null: a wildcard should match it.
    if (value.type == Node::Type::record) values.emplace_back(value.string("entityIid"));
    if (value.find("entityIid") != nullptr) declare(name).is_reference = true;
    for (const std::uint32_t number : value.packed) values.push_back(concat(number));
    for (const Node& part : value.children)
        add(part.name.empty() ? name : concat(name, '.', part.name), part);
}

void Thing::inherit(Properties more) {
    if (!more.all().empty()) properties.push_back(std::make_shared<const Properties>(std::move(more)));
}

void Thing::supply(const std::string& name, std::string_view text) {
    Properties more;
    if (!text.empty()) more[name].emplace_back(text);
    inherit(std::move(more));
}

std::map<std::string, const Property*> Thing::all_properties() const {
    std::map<std::string, const Property*> all;
    for (const auto& source : properties) {
        for (const auto& [name, property] : source->all()) {
            if (find(name) == &property) all.emplace(name, &property);
        }
    }
    return all;
}

const Property* Thing::find(const std::string& name) const {
    for (const auto& source : properties) {
        if (const auto found = source->all().find(name); found != source->all().end()) return &found->second;
        if (const auto whole = source->all().find(name.substr(0, name.find('.')));
            whole != source->all().end() && whole->second.has_members)
            return nullptr;
    }
    return nullptr;
}

std::span<const std::string> Thing::property(const std::string& name) const {
    const Property* found = find(name);
    return found == nullptr ? std::span<const std::string>() : found->values;
}

bool Level::answers_to(const std::string& wanted) const {
    return wanted.empty() || name.empty() || lower_case(wanted) == lower_case(name) ||
           (is_tiled && (text_of(path_of(file).filename()) == wanted ||
                         lower_case(text_of(path_of(file).stem())) == lower_case(wanted)));
}

void TilePainter::paint(std::int32_t x, std::int32_t y, std::uint32_t number) {
    const auto [entry, is_new] = tile_of_number_.try_emplace(number, layer_.tiles.size());
    if (is_new) layer_.tiles.push_back(describe_(number));
    const std::uint32_t tile = entry->second;
    if (!layer_.runs.empty()) {
        Run& last = layer_.runs.back();
        if (last.tile == tile && last.y == y && std::int64_t{last.x} + last.length == x) {
            ++last.length;
            return;
        }
    }
    layer_.runs.push_back({x, y, 1, tile});
}

}  // namespace keymaze::editor
