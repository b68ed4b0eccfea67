#include "editors/geometry/section.hpp"

#include "base/strings.hpp"
#include "level/maze_data.hpp"

namespace keymaze::editor {

void Section::doubt(const Item& item, const Block& cell, std::string_view words) {
    const Subject& subject = item.subject;
    // Digits are dropped from the topic, so that "door1" and "door2" raise one doubt between them.
    std::string topic = concat(join(subject.classes(), ","), ' ', words);
    std::erase_if(topic, [](char byte) { return byte >= '0' && byte <= '9'; });
    doubt(topic, {concat(describe(item, cell), ' ', words), cell,
                  subject.object != nullptr ? subject.object->line : subject.layer.line});
}

bool Section::holds(Role role) const {
    bool is_found = std::ranges::count(markers, role, &Marker::role) > 0;
    for_each_item([&](const Item& item) { is_found |= item.match.is(role); });
    return is_found;
}

std::string Section::describe(const Block& cell) const {
    return keymaze::describe(Place{cell.left, cell.top, level.name});
}

std::string Section::describe(const Item& item, const Block& cell) const {
    const Object* object = item.subject.object;
    const std::string_view noun = item.match.is_placed() ? name_of(item.match.meaning.role)
                                  : object != nullptr    ? "object"
                                                         : "tile";
    return concat("the ", noun,
                  object == nullptr || object->called().empty() || lower_case(object->called()) == noun
                      ? ""
                      : concat(" \"", object->called(), '"'),
                  " at ", describe(cell));
}

}  // namespace keymaze::editor
