#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "symbolic/diagrams.hpp"

namespace keymaze {

/// What an event does to one variable: each value in which it is possible, with the value after it.
using Updates = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

/// A transition that treats each variable apart from the others. It is possible if each of the levels that it
/// lists has an update for its value, and it leaves the other levels alone.
using Event = std::map<Level, Updates>;

}  // namespace keymaze
