#pragma once

#include <filesystem>

#include "draw/scene.hpp"

namespace keymaze::drawing {

inline constexpr int largest_scale = 256;

struct Terminal {
    bool colour = false;
    std::optional<int> columns{};  ///< A wider maze is scaled down to fit.
};

class Page;

std::string to_text(const Scene& scene, const Terminal& terminal);
std::string to_svg(const Page& page);
std::string to_png(const Page& page);
std::string to_gif(const Page& page);

/// The medium that a file's extension names. Throws `Error`.
Medium medium_of(const std::filesystem::path& file);
/// Throws `Error` if the picture would be too large. Call it before the search, which may be long.
void require_room(const Maze& maze, Medium medium, const DrawOptions& options);
/// Throws `Error` if the picture is too large.
std::string render(const Scene& scene, Medium medium, std::optional<int> scale);

}  // namespace keymaze::drawing
