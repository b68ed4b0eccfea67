#pragma once

#include <functional>
#include <optional>
#include <string>

namespace keymaze::editor {

/// It may throw, to stop a stream that is too long.
using TakeBytes = std::function<void(std::string_view)>;

/// Both hand on the bytes a piece at a time, and return what is wrong, if anything. The first takes gzip too.
std::optional<std::string> inflate_zlib(std::string_view bytes, const TakeBytes& take);
std::optional<std::string> inflate_zstd(std::string_view bytes, const TakeBytes& take);

}  // namespace keymaze::editor
