#include <gif_lib.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

#include "draw/page.hpp"
#include "raster/canvas.hpp"
#include "raster/writers.hpp"

namespace keymaze::drawing {
namespace {

// Times are in hundredths of a second.
constexpr int longest_frame = 50, whole_animation = 500, final_pause = 250;

int frames_for(const Page& page) {
    constexpr std::int64_t pixels_in_all = 20'000'000;
    const std::int64_t affordable =
        std::clamp<std::int64_t>(pixels_in_all / (page.width() * page.height()), 4, 60);
    return static_cast<int>(std::min<double>(affordable, page.duration()));
}

/// An animation that loops. After the first frame it stores only the pixels that have changed.
class Animation {
public:
    /// The palette has three bytes for each of up to 256 colours.
    Animation(int width, int height, std::span<const std::uint8_t> palette)
        : width_(width),
          height_(height),
          unchanged_(palette.size() / 3 < 256 ? static_cast<int>(palette.size() / 3) : NO_TRANSPARENT_COLOR) {
        std::vector<GifColorType> colours(std::min<std::size_t>(256, std::bit_ceil(palette.size() / 3 + 1)));
        for (std::size_t i = 0; i < palette.size(); i += 3)
            colours[i / 3] = {palette[i], palette[i + 1], palette[i + 2]};
        const ColorMapObject map{static_cast<int>(colours.size()), std::countr_zero(colours.size()), false,
                                 colours.data()};
        if (!file_) throw std::bad_alloc();
        EGifSetGifVersion(file_.get(), /*gif89=*/true);
        require(EGifPutScreenDesc(file_.get(), width, height, 8, 0, &map));
        require(EGifPutExtensionLeader(file_.get(), APPLICATION_EXT_FUNC_CODE));
        require(EGifPutExtensionBlock(file_.get(), 11, "NETSCAPE2.0"));
        require(EGifPutExtensionBlock(file_.get(), 3, "\1\0\0"));
        require(EGifPutExtensionTrailer(file_.get()));
    }

    void add_frame(std::span<const std::uint8_t> pixels, int delay) {
        const bool is_first = shown_.empty();
        int top = 0, bottom = height_;
        const auto is_as_shown = [&](int y) {
            return !is_first && std::ranges::equal(row(pixels, y), row(shown_, y));
        };
        while (bottom > 1 && is_as_shown(bottom - 1)) --bottom;
        while (top + 1 < bottom && is_as_shown(top)) ++top;

        const GraphicsControlBlock control{DISPOSE_DO_NOT, false, delay,
                                           is_first ? NO_TRANSPARENT_COLOR : unchanged_};
        std::array<GifByteType, 4> packed{};
        EGifGCBToExtension(&control, packed.data());
        require(EGifPutExtension(file_.get(), GRAPHICS_EXT_FUNC_CODE, packed.size(), packed.data()));
        require(EGifPutImageDesc(file_.get(), 0, top, width_, bottom - top, false, nullptr));
        std::vector<GifPixelType> line(width_);
        for (int y = top; y < bottom; ++y) {
            std::ranges::copy(row(pixels, y), line.begin());
            if (control.TransparentColor != NO_TRANSPARENT_COLOR)
                std::ranges::transform(
                    line, row(shown_, y), line.begin(),
                    [&](GifPixelType now, GifPixelType before) { return now == before ? unchanged_ : now; });
            require(EGifPutLine(file_.get(), line.data(), width_));
        }
        shown_.assign(pixels.begin(), pixels.end());
    }

    std::string finish() && {
        require(EGifCloseFile(file_.release(), nullptr));
        return std::move(bytes_);
    }

private:
    struct Closer {
        void operator()(GifFileType* file) const { EGifCloseFile(file, nullptr); }
    };

    static int append(GifFileType* file, const GifByteType* bytes, int count) noexcept {
        try {
            static_cast<std::string*>(file->UserData)->append(reinterpret_cast<const char*>(bytes), count);
            return count;
        } catch (const std::bad_alloc&) {
            return 0;
        }
    }
    static void require(int status) {
        if (status != GIF_OK) throw Error("the GIF could not be made");
    }
    std::span<const std::uint8_t> row(std::span<const std::uint8_t> pixels, std::size_t y) const {
        return pixels.subspan(y * width_, width_);
    }

    int width_, height_;
    int unchanged_;  ///< The transparent colour, if the palette has room for one.
    std::vector<std::uint8_t> shown_;
    std::string bytes_;
    int failure_ = 0;
    std::unique_ptr<GifFileType, Closer> file_{EGifOpen(&bytes_, append, &failure_)};
};

}  // namespace

std::string to_gif(const Page& page) {
    // All frames share one palette, and the still picture has every colour that they need.
    Canvas canvas(static_cast<int>(page.width()), static_cast<int>(page.height()));
    for (const Colour colour : {floor_colour, never_colour}) canvas.box({}, {1, 1}, colour);
    page.paint(canvas);
    canvas.freeze_palette();

    Animation animation(canvas.width(), canvas.height(), canvas.palette());
    const int frames = frames_for(page);
    for (int number = 0; number <= frames; ++number) {
        const bool is_last = number == frames;
        canvas.clear();
        page.paint(canvas, is_last ? page.duration() : std::floor(page.duration() * number / frames));
        animation.add_frame(canvas.pixels(),
                            is_last ? final_pause : std::min(longest_frame, whole_animation / frames));
    }
    return std::move(animation).finish();
}

}  // namespace keymaze::drawing
