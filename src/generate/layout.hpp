#pragma once

#include "generate/problem.hpp"

namespace keymaze::contest {

/// Writes the parts of an input file in a problem's layout.
class FileLayout {
public:
    /// If the layout holds only one maze and several are asked for, a dialect or a legend with no [layout]
    /// gets a first line with the count. Any other problem throws `Error`.
    FileLayout(const Problem& problem, std::int64_t mazes);

    std::string opening() const;
    /// Call this for each maze, in order.
    std::string text_of(const Instance& instance);
    /// As above, for rows that already hold the symbols' own text. The layout may ask for nothing but their
    /// size.
    std::string text_of(const Rows& rows, std::int64_t columns, Numbers numbers = {});
    std::string closing() const;

private:
    const Problem& problem_;
    Layout layout_;
    std::int64_t mazes_, written_ = 0;
};

std::string file_of(const Problem& problem, const Input& input);
/// The output that the judge expects for an input.
std::string answers_to(const Problem& problem, const Input& input);

}  // namespace keymaze::contest
