#include "editors/documents/tile_data.hpp"

#include <array>
#include <charconv>
#include <memory>

#include "base/strings.hpp"
#include "editors/documents/inflate.hpp"

namespace keymaze::editor {
namespace {

using Take = std::function<void(std::int32_t, std::int32_t, std::uint32_t)>;

constexpr bool is_space(char byte) { return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t'; }

/// Assigns a stream of tile numbers, or of their bytes, to the cells of a rectangle in reading order.
class Rows {
public:
    Rows(const Node& data, std::int64_t width, std::int64_t height, const Take& take)
        : data_(data), width_(width), height_(height), take_(take) {}

    void add(std::uint32_t number) {
        if (y_ == height_ || width_ == 0) throw data_.error("the tile data holds more than " + expected());
        if (number != 0) take_(x_, y_, number);
        if (++x_ == width_) {
            x_ = 0;
            ++y_;
        }
    }

    /// Each number is four bytes, little-endian.
    void add_bytes(std::string_view bytes) {
        for (const unsigned char byte : bytes) {
            word_ = word_ >> 8 | std::uint32_t{byte} << 24;
            if (++bytes_ % 4 == 0) add(word_);
        }
    }

    void finish() const {
        if (bytes_ % 4 != 0) throw data_.error("the tile data ends in the middle of a tile");
        const std::int64_t count = y_ * width_ + x_;
        if (count != width_ * height_) {
            throw data_.error(concat("the tile data holds ", counted(count, "tile"), ", not ", expected()));
        }
    }

private:
    std::string expected() const {
        return concat("the ", width_ * height_, " of ", width_, " x ", height_, " tiles");
    }

    const Node& data_;
    std::int64_t width_;
    std::int64_t height_;
    const Take& take_;
    std::int32_t x_ = 0;
    std::int32_t y_ = 0;
    std::uint32_t word_ = 0;
    std::uint64_t bytes_ = 0;
};

void read_csv(const Node& data, Rows& rows) {
    const char* at = data.text.data();
    const char* const end = at + data.text.size();
    const auto more = [&] {
        while (at != end && is_space(*at)) ++at;
        return at != end;
    };
    while (more()) {
        std::uint32_t number = 0;
        const auto [stop, failure] = std::from_chars(at, end, number);
        const std::string_view rest(at, end);
        at = stop;
        if (failure != std::errc() || (more() && *at++ != ',')) {
            const std::string_view entry = rest.substr(0, std::min<std::size_t>(rest.find(','), 20));
            throw data.error(concat("bad CSV in the tile data: '", entry, "' is not a tile number"));
        }
        rows.add(number);
    }
}

/// This decoder is strict. The small base64 libraries skip unknown characters, which would turn a damaged map
/// into a different one.
std::string decode_base64(const Node& data) {
    static constexpr auto values = [] {
        constexpr std::string_view digits =
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<int, 256> table{};
        table.fill(-1);
        for (int value = 0; const unsigned char digit : digits) table[digit] = value++;
        return table;
    }();
    std::string bytes;
    std::uint32_t bits = 0;
    int held = 0;
    int padding = 0;
    for (const char digit : data.text) {
        const int value = values[static_cast<unsigned char>(digit)];
        if (is_space(digit) || (digit == '=' && ++padding <= held / 2)) continue;
        if (value < 0 || padding > 0)
            throw data.error(concat("bad base64 in the tile data: a stray '", digit, '\''));
        bits = bits << 6 | value;
        held += 6;
        if (held >= 8) bytes += static_cast<char>(bits >> (held -= 8));
    }
    if (held == 6) throw data.error("bad base64 in the tile data: it is cut off");
    return bytes;
}

void read_base64(const Node& data, std::string_view compression, Rows& rows) {
    const std::string bytes = decode_base64(data);
    if (compression.empty()) {
        rows.add_bytes(bytes);
    } else if (compression == "zlib" || compression == "gzip" || compression == "zstd") {
        const auto fault = (compression == "zstd" ? inflate_zstd : inflate_zlib)(
            bytes, [&](std::string_view some) { rows.add_bytes(some); });
        if (fault) throw data.error("cannot inflate the tile data: " + *fault);
    } else {
        throw data.error(concat("unknown compression '", compression, "'; choose zlib, gzip or zstd"));
    }
}

}  // namespace

void read_tile_data(const Node& data, const Node& format, std::int64_t width, std::int64_t height,
                    const Take& take) {
    Rows rows(data, width, height, take);
    const std::string_view encoding = format.string("encoding");
    if (data.type == Node::Type::list && !data.children.empty()) {
        throw data.children.front().error("this is not a tile number");
    }
    if (data.type == Node::Type::list || encoding.empty()) {
        for (const std::uint32_t number : data.packed) rows.add(number);
    } else if (encoding == "csv") {
        read_csv(data, rows);
    } else if (encoding == "base64") {
        read_base64(data, format.string("compression"), rows);
    } else {
        throw data.error(concat("unknown encoding '", encoding, "'; choose csv or base64"));
    }
    rows.finish();
}

}  // namespace keymaze::editor
