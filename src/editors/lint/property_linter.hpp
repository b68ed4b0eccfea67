#pragma once

#include "editors/geometry/section.hpp"
#include "editors/legend/field_guesses.hpp"
#include "editors/legend/vocabulary.hpp"
#include "level/maze_data.hpp"

namespace keymaze::editor {

/// Raises doubts about a matched thing whose properties, name or flips say something that its rule does not
/// read.
class PropertyLinter {
public:
    PropertyLinter(const MazeData& maze, const LegendData& legend, const Sections& sections);

    void review(Section& section, const Item& item, const Block& where);

private:
    void review_heading(Section& section, const Item& item, const Block& where) const;
    void review_size(Section& section, const Item& item, const Block& where) const;
    std::string advice_on(const Item& item, const Property& property) const;
    void review_colour(Section& section, const Item& item, const Block& where);
    void review_properties(Section& section, const Item& item, const Block& where) const;
    bool is_read(const std::string& name, const Thing& thing) const;
    bool agrees(const Property& property, Hint hint, const Meaning& meaning) const;

    const MazeData& maze_;
    const LegendData& legend_;
    std::set<std::string> properties_read_;
    KindEvidence evidence_;
    /// The first colour met in a name, and a description of the thing that has it.
    std::optional<std::pair<std::string, std::string>> first_colour_;
};

}  // namespace keymaze::editor
