#pragma once

#include "editors/geometry/section.hpp"
#include "editors/legend/field_guesses.hpp"
#include "editors/legend/vocabulary.hpp"
#include "level/maze_data.hpp"

namespace keymaze::editor {

/// Doubts a thing that was read, if it says more of itself than its rule takes in.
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
    std::optional<std::pair<std::string, std::string>> first_colour_;  ///< With whose it is.
};

}  // namespace keymaze::editor
