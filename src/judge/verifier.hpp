#pragma once

#include <optional>
#include <string>

#include "text/dialect.hpp"

namespace keymaze::contest {

/// Judges someone's answers. An answer is one line, or as many lines as the problem's wording has. Blank
/// lines and the amount of space are ignored. Each fault names its line and its maze.
class Verifier {
public:
    /// `output` must outlive the verifier.
    Verifier(std::string file, std::string_view output);

    /// Says what is wrong with the next answer, if anything. A route may follow the answer, and any shortest
    /// route is right. If `truth` met a limit, only an answer that is provably wrong is a fault.
    std::optional<Error> judge(const Case& which, const Solution& truth);
    /// A fault if there are answers left over.
    std::optional<Error> finish();

private:
    /// The next line that is not blank, with single spaces between its words; "" at the end.
    std::string next_line();

    std::string file_;
    std::string_view rest_;
    std::int64_t line_ = 1, mazes_ = 0;
};

}  // namespace keymaze::contest
