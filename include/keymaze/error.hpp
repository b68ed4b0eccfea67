#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include "keymaze/unpacking.hpp"

namespace keymaze {

/// Where a fault lies. Lines and columns count from 1; 0 and "" mean unknown.
struct Location {
    std::string file{};
    std::int64_t line = 0;
    std::int64_t column = 0;
};

/// Bad input or a bad request. `what()` is `FILE:LINE:COLUMN: cause`, less the parts that are unknown,
/// with control characters escaped so that it is safe to print.
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& cause) : Error(Location{}, cause) {}
    Error(Location where, std::string cause);

    const Location& where() const { return where_; }
    const std::string& cause() const { return cause_; }

private:
    Location where_;
    std::string cause_;
};

}  // namespace keymaze

KEYMAZE_UNPACKS_INTO(keymaze::Location, &Self::file, &Self::line, &Self::column);
