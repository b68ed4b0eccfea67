#pragma once

#include "level/overlays.hpp"
#include "mechanics/rules.hpp"

namespace keymaze {

Rounds find_rounds(const Rules& rules);

}  // namespace keymaze
