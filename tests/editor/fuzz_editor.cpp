// Any bytes are either a Tiled or LDtk file or an `Error`, and a file's starter legend is always valid.
// Run it in tests/editor/data, so that the seeds find their tilesets and templates.
#include <algorithm>
#include <cmath>

#include "editors/drawing.hpp"
#include "editors/editor.hpp"
#include "editors/ldtk/ldtk.hpp"
#include "editors/tiled/tiled.hpp"

namespace keymaze::editor {
namespace {

/// A few bytes can describe a valid maze of 2^30 cells, which would only use up the fuzzer's time.
bool is_small(std::string_view contents) {
    const auto near = [](Point point) { return std::abs(point.x) < 1000 && std::abs(point.y) < 1000; };
    const Document document("input", contents);
    const Node& root = document.root();
    if (root.find("maps") || root.find("patterns")) return false;
    TiledFiles files;
    for (const Level& level :
         root.find("jsonVersion") ? read_ldtk(root, {}).levels : std::deque{read_tiled_map(root, files)}) {
        if (!near(level.position) || !near(level.size.value_or(Point{}))) return false;
        if (level.size) continue;
        for (const Layer& layer : level.layers) {
            const auto near_run = [&](Run run) { return near({1.0 * run.x, 1.0 * run.y}); };
            const auto near_object = [&](const Object& one) {
                return std::ranges::all_of(one.shape.points, near);
            };
            if (!near(layer.offset) || !std::ranges::all_of(layer.runs, near_run) ||
                !std::ranges::all_of(layer.objects, near_object)) {
                return false;
            }
        }
    }
    return true;
}

/// Whether the step ends without an `Error`.
bool succeeds(const auto& step) {
    try {
        step();
        return true;
    } catch (const Error&) {
        return false;
    }
}

void try_file(std::string_view contents) {
    std::string starter;
    if (!succeeds([&] { starter = starter_legend_for({{"input", std::string(contents)}}); })) return;
    const Legend legend = Legend::parse(starter);
    if (!is_small(contents)) return;
    succeeds([&] { read_editor_file("input", contents, {}); });
    succeeds([&] { read_editor_file("input", contents, {.legend = legend}); });
}

}  // namespace
}  // namespace keymaze::editor

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    keymaze::editor::try_file({reinterpret_cast<const char*>(data), size});
    return 0;
}
