// Solutions and reports as JSON.
#pragma once

#include <string>

#include "keymaze/check.hpp"
#include "keymaze/solve.hpp"

namespace keymaze {

/// Which maze an answer belongs to.
struct Case {
    std::string file;
    std::int64_t number = 1;
};

/// Each is one line, without its end.
std::string solution_json(const Case& which, const Solution& solution, bool with_route);
std::string report_json(const Case& which, const Maze& maze, const Report& report);

}  // namespace keymaze
