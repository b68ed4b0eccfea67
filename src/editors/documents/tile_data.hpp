#pragma once

#include <cstdint>
#include <functional>

#include "editors/documents/document.hpp"

namespace keymaze::editor {

/// Calls `take(x, y, number)` for each nonzero tile number in a rectangle of tile data. `format` is the node
/// that has Tiled's `encoding` and `compression`. The data is streamed, so a file that claims a huge size
/// takes no memory for it, and decoding stops at the first surplus tile. Throws `Error`.
void read_tile_data(const Node& data, const Node& format, std::int64_t width, std::int64_t height,
                    const std::function<void(std::int32_t, std::int32_t, std::uint32_t)>& take);

}  // namespace keymaze::editor
