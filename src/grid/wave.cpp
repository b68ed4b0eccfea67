#include "grid/wave.hpp"

namespace keymaze {

std::optional<Cell> Wave::nearest(const std::vector<Cell>& cells) const {
    std::optional<Cell> best;
    for (const Cell cell : cells) {
        if (reaches(cell) && (!best || (*this)[cell] < (*this)[*best])) best = cell;
    }
    return best;
}

std::string Wave::walk_back(Cell& cell) const {
    const int height = static_cast<int>(steps_.size() / width_);
    std::string path;
    while ((*this)[cell] > 0) {
        const auto is_one_nearer = [&](Direction direction) {
            const Cell next = neighbour(cell, direction);
            const bool inside = next.x >= 0 && next.x < width_ && next.y >= 0 && next.y < height;
            return inside && (*this)[next] == (*this)[cell] - 1;
        };
        const auto back = std::ranges::find_if(directions, is_one_nearer);
        // This is a source that started late, as a key does in the method `marking`.
        if (back == directions.end()) break;
        path += letter_of(*back);
        cell = neighbour(cell, *back);
    }
    return path;
}

std::string Wave::path_to(Cell cell) const { return reversed(walk_back(cell)); }

}  // namespace keymaze
