// The help, the man page and the bash completion, all generated from the table of commands.
#pragma once

#include <string>

#include "command.hpp"

namespace keymaze::cli {

inline constexpr Option help_option{"help", "", "show this help", {}, 'h'};

std::string overview();
std::string help(const Command& command);
std::string man_page();
std::string bash_completion();

}  // namespace keymaze::cli
