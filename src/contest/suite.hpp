#pragma once

#include <filesystem>

#include "keymaze/text.hpp"

namespace keymaze::contest {

/// Writes a judge's test set, as the `data` folder of a Kattis problem package, and returns the number of
/// tests. Throws `Error`: before writing anything, if one of its files is already there.
std::size_t write_suite(Format format, std::uint64_t seed, const std::filesystem::path& folder);

}  // namespace keymaze::contest
