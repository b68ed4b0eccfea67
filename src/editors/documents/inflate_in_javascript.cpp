// Emscripten builds have neither zlib nor zstd, so the JavaScript function `inflate` in web/src/inflate.ts
// does the work.
#include <emscripten.h>

#include <memory>

#include "editors/documents/inflate.hpp"

// clang-format off
EM_JS(void, keymaze_begin_inflating, (bool is_zstd, const char* bytes, int size), {
    Module.pieces = Module.inflate(is_zstd, HEAPU8.slice(bytes, bytes + size));
})
// Decompresses the next piece and returns its size: 0 at the end, and -1 for bad data.
EM_JS(int, keymaze_inflate_more, (), {
    try {
        Module.piece = Module.pieces.next().value;
        return Module.piece ? Module.piece.length : 0;
    } catch {
        return -1;
    }
})
EM_JS(void, keymaze_copy_piece, (char* into), { HEAPU8.set(Module.piece, into); })
// clang-format on

namespace keymaze::editor {
namespace {

std::optional<std::string> inflate(bool is_zstd, std::string_view bytes, const TakeBytes& take) {
    keymaze_begin_inflating(is_zstd, bytes.data(), static_cast<int>(bytes.size()));
    for (std::string piece; const int size = keymaze_inflate_more(); take(piece)) {
        if (size < 0) return "it is damaged or cut off";
        piece.resize(size);
        keymaze_copy_piece(piece.data());
    }
    return {};
}

}  // namespace

std::optional<std::string> inflate_zlib(std::string_view bytes, const TakeBytes& take) {
    return inflate(false, bytes, take);
}
std::optional<std::string> inflate_zstd(std::string_view bytes, const TakeBytes& take) {
    return inflate(true, bytes, take);
}

}  // namespace keymaze::editor
