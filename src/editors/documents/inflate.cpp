#include "editors/documents/inflate.hpp"

#if KEYMAZE_ZLIB
#define ZLIB_CONST
#include <zlib.h>
#endif
#if KEYMAZE_ZSTD
#include <zstd.h>
#endif

#include <array>
#include <memory>

#include "base/strings.hpp"

namespace keymaze::editor {

std::optional<std::string> inflate_zlib([[maybe_unused]] std::string_view bytes,
                                        [[maybe_unused]] const TakeBytes& take) {
#if KEYMAZE_ZLIB
    constexpr int zlib_or_gzip = MAX_WBITS + 32;
    z_stream stream{};
    if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> owner(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = bytes.size();
    std::array<char, 1 << 14> buffer;
    for (int status = Z_OK; status != Z_STREAM_END;) {
        stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
        stream.avail_out = buffer.size();
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END) return stream.msg ? stream.msg : "it is cut off";
        take({buffer.data(), buffer.size() - stream.avail_out});
    }
    if (stream.avail_in > 0) return "bytes follow its end";
    return {};
#else
    return "this keymaze was built without zlib; save the layer as CSV";
#endif
}

std::optional<std::string> inflate_zstd([[maybe_unused]] std::string_view bytes,
                                        [[maybe_unused]] const TakeBytes& take) {
#if KEYMAZE_ZSTD
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> stream(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!stream) throw std::bad_alloc();
    ZSTD_inBuffer input{bytes.data(), bytes.size(), 0};
    std::array<char, 1 << 14> buffer;
    for (std::size_t wanted = 1; wanted > 0 || input.pos < input.size;) {
        ZSTD_outBuffer output{buffer.data(), buffer.size(), 0};
        wanted = ZSTD_decompressStream(stream.get(), &output, &input);
        if (ZSTD_isError(wanted)) return lower_case(ZSTD_getErrorName(wanted));
        if (wanted > 0 && input.pos == input.size && output.pos < output.size) return "it is cut off";
        take({buffer.data(), output.pos});
    }
    return {};
#else
    return "this keymaze was built without zstd; save the layer as CSV";
#endif
}

}  // namespace keymaze::editor
