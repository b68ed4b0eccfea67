#pragma once

#include <functional>

#include "keymaze/generate.hpp"

namespace keymaze::contest {

/// `keymaze::generate`, a maze at a time. It throws `Error` before it writes anything.
void generate(const GenerateOptions& options, const std::function<void(std::string_view)>& write);

}  // namespace keymaze::contest
