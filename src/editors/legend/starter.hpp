#pragma once

#include "editors/drawing.hpp"

namespace keymaze::editor {

/// A legend that lists what the drawings hold. It reads them as the built-in classes do, but for the rules
/// that are marked as guessed.
std::string write_starter_legend(const std::string& title, const Drawing& drawing);

}  // namespace keymaze::editor
