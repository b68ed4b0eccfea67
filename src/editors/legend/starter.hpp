#pragma once

#include "editors/drawing.hpp"

namespace keymaze::editor {

/// Writes a legend that lists what the drawing holds. Apart from the rules that are marked as guessed, the
/// legend reads the maps as the built-in classes do.
std::string write_starter_legend(const std::string& title, const Drawing& drawing);

}  // namespace keymaze::editor
