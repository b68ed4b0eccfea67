#pragma once

#include "draw/legend.hpp"
#include "draw/maze_painting.hpp"

namespace keymaze::drawing {

/// The layout of a picture: the caption, the panels side by side under their titles, and the legend.
class Page {
public:
    /// The scene must outlive the page.
    Page(const Scene& scene, int scale);

    std::int64_t width() const { return static_cast<std::int64_t>(width_); }
    std::int64_t height() const { return static_cast<std::int64_t>(height_); }
    const std::string& caption() const { return scene_.caption; }
    double duration() const { return maze_.duration(); }

    void paint(Painter& painter, double time = MazePainting::still) const;

private:
    struct Words {
        Point middle;
        std::string text;
        double height;
    };

    /// Each of these adds the height of what it places to `height_`.
    void place_caption();
    void place_panels(int scale);
    void place_legend();
    double symbol_width(const LegendEntry& entry) const;
    void paint_symbol(Painter& painter, const LegendEntry& entry, Point left) const;

    const Scene& scene_;
    /// The height of a capital in the legend. It grows with the picture, since a large picture is usually
    /// shown scaled down.
    double unit_;
    double margin_, width_, height_;
    MazePainting maze_;
    std::vector<Words> words_;
    std::vector<Point> corners_;
    std::vector<std::pair<LegendEntry, Point>> legend_;
};

}  // namespace keymaze::drawing
