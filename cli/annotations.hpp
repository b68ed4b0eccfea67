// Workflow commands, which GitHub Actions shows on the lines of a pull request.
#pragma once

#include <string>

#include "keymaze/answer.hpp"

namespace keymaze::cli {

/// Returns one line, including its line end.
std::string annotation(const Location& where, Severity severity, std::string_view title,
                       std::string_view message);
std::string annotation(const Case& which, const Finding& finding, std::string_view message);

}  // namespace keymaze::cli
