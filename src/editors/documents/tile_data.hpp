#pragma once

#include <cstdint>
#include <functional>

#include "editors/documents/document.hpp"

namespace keymaze::editor {

/// Calls `take(x, y, number)` for each number but 0 in a rectangle of tile data. `format` is the node that
/// has Tiled's `encoding` and `compression`. The data is streamed, so a size that it does not live up to
/// takes no memory, and decoding stops at the first tile too many. Throws `Error`.
void read_tile_data(const Node& data, const Node& format, std::int64_t width, std::int64_t height,
                    const std::function<void(std::int32_t, std::int32_t, std::uint32_t)>& take);

}  // namespace keymaze::editor
