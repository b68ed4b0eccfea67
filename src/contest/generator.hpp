#pragma once

#include <functional>

#include "contest/plot.hpp"
#include "keymaze/generate.hpp"

namespace keymaze::contest {

/// The mazes of `keymaze::generate`, one at a time. It throws `Error` before the first, if at all.
void for_each_maze(const GenerateOptions& options, const std::function<void(const Rows&)>& visit);

/// `keymaze::generate`, a maze at a time. It throws `Error` before it writes anything.
void generate(const GenerateOptions& options, const std::function<void(std::string_view)>& write);

}  // namespace keymaze::contest
