#pragma once

#include <algorithm>
#include <string>

#include "keymaze/solve.hpp"

namespace keymaze {

/// The same cells, walked the other way.
inline std::string reversed(std::string path) {
    std::ranges::reverse(path);
    for (char& step : path) step ^= step == 'L' || step == 'R' ? 'L' ^ 'R' : 'U' ^ 'D';
    return path;
}

/// Writes the route of one or several walkers.
class RouteWriter {
public:
    explicit RouteWriter(bool several_walkers) : several_walkers_(several_walkers) {}

    void add(int walker, std::string_view path) {
        if (path.empty()) return;
        if (several_walkers_ && walker != last_walker_) route_ += static_cast<char>('1' + walker);
        last_walker_ = walker;
        route_ += path;
    }

    const std::string& route() const { return route_; }

private:
    bool several_walkers_;
    int last_walker_ = -1;
    std::string route_;
};

inline void set_solved(Solution& solution, std::int64_t steps) {
    solution.status = Status::solved;
    solution.steps = steps;
}

}  // namespace keymaze
