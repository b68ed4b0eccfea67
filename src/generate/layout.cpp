#include "generate/layout.hpp"

#include "text/text_reader.hpp"

namespace keymaze::contest {
namespace {

std::string json_cells(std::string_view row) {
    std::string list;
    for (; !row.empty(); row.remove_prefix(first_character(row).size()))
        list += (list.empty() ? '[' : ',') + json_string(first_character(row));
    return list + ']';
}

}  // namespace

FileLayout::FileLayout(const Problem& problem, std::int64_t mazes)
    : problem_(problem), layout_(problem.layout), mazes_(mazes) {
    if (mazes == 1 || layout_.cases != Layout::Cases::one) return;
    if (!problem.dialect && (problem.legend.layout || !problem.legend.header))
        throw Error("a file holds one maze in this layout");
    layout_ = {.cases = Layout::Cases::count};
}

std::string FileLayout::opening() const {
    return std::string(problem_.legend.skip, '\n') +
           (layout_.cases == Layout::Cases::count ? concat(mazes_, '\n') : "");
}

std::string FileLayout::text_of(const Instance& instance) {
    Numbers numbers;
    if (layout_.has(Slot::deadline) || layout_.has(Slot::kinds)) {
        const Case which = problem_.case_of(instance, written_ + 1);
        numbers[Slot::deadline] = which.deadline;
        numbers[Slot::kinds] = kinds_of_key(which.maze);
    }
    return text_of(problem_.spelt(instance.rows), std::ssize(instance.rows.front()), numbers);
}

std::string FileLayout::text_of(const Rows& rows, std::int64_t columns, Numbers numbers) {
    using Blanks = Layout::Blanks;
    std::string text;
    if (layout_.is_json) {
        for (const std::string& row : rows)
            text +=
                (text.empty() ? '[' : ',') + (layout_.has_json_cells ? json_cells(row) : json_string(row));
        return text + "]\n";
    }
    numbers[Slot::rows] = numbers[Slot::side] = std::ssize(rows);
    numbers[Slot::columns] = columns;
    numbers[Slot::skipped] = 1;
    if (layout_.blanks == Blanks::before || (layout_.blanks == Blanks::between && written_ > 0)) text += '\n';
    ++written_;
    for (const Pattern& line : layout_.size_lines) (text += line.filled(numbers)) += '\n';
    for (const std::string& row : rows) (text += row) += '\n';
    if (layout_.blanks == Blanks::after) text += '\n';
    return text;
}

std::string FileLayout::closing() const {
    return layout_.cases == Layout::Cases::until_zeros ? layout_.size_lines.front().filled({}) + '\n' : "";
}

std::string file_of(const Problem& problem, const Input& input) {
    FileLayout layout(problem, std::ssize(input));
    std::string text = layout.opening();
    for (const Instance& instance : input) text += layout.text_of(instance);
    return text + layout.closing();
}

std::string answers_to(const Problem& problem, const Input& input) {
    std::string answers;
    Solver solver;
    for (std::int64_t number = 0; const Instance& instance : input) {
        const Case which = problem.case_of(instance, ++number);
        answers += answer_line(which, solver.solve(which.maze)) + '\n';
    }
    return answers;
}

}  // namespace keymaze::contest
