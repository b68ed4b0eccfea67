#pragma once

#include <functional>
#include <optional>
#include <string>

namespace keymaze::editor {

/// Receives a piece of decompressed data. It may throw, to stop a stream that is too long.
using TakeBytes = std::function<void(std::string_view)>;

/// Both functions pass the decompressed bytes to `take` a piece at a time, and return an error message if the
/// data is bad. `inflate_zlib` accepts gzip too.
std::optional<std::string> inflate_zlib(std::string_view bytes, const TakeBytes& take);
std::optional<std::string> inflate_zstd(std::string_view bytes, const TakeBytes& take);

}  // namespace keymaze::editor
