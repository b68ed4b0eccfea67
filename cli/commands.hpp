#pragma once

#include <array>

#include "command.hpp"

namespace keymaze::cli {

Command solve_command();
Command check_command();
Command repair_command();
Command measure_command();
Command legend_command();
Command draw_command();
Command generate_command();
Command validate_command();
Command verify_command();
Command stress_command();
Command formats_command();

/// In the order of `--help`.
inline constexpr std::array commands{solve_command,  check_command,  repair_command,   measure_command,
                                     legend_command, draw_command,   generate_command, validate_command,
                                     verify_command, stress_command, formats_command};

}  // namespace keymaze::cli
