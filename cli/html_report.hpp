#pragma once

#include <vector>

#include "command.hpp"
#include "keymaze/answer.hpp"

namespace keymaze::cli {

/// A self-contained HTML page that reports on all the levels of a `check`.
class HtmlReport {
public:
    /// A level that passes is drawn with its route if `route_limits` are given.
    explicit HtmlReport(std::optional<Limits> route_limits) : route_limits_(std::move(route_limits)) {}

    void add(const Case& which, const Report& report, ExitStatus status, std::string_view verdict);
    void add(const Error& error);
    /// The whole page, with the failures first.
    std::string page() const;

private:
    struct Entry {
        ExitStatus status;
        std::string title, verdict, body;  ///< As HTML.
    };

    std::string picture(const Maze& maze, const Report& report) const;

    std::optional<Limits> route_limits_;
    std::vector<Entry> entries_;
};

}  // namespace keymaze::cli
