// The conventions by which judges call a validator or a checker.
#pragma once

#include "command.hpp"
#include "keymaze/judge.hpp"

namespace keymaze::cli {

enum class Judge : std::uint8_t { testlib, kattis };

inline constexpr ExitStatus testlib_wrong_answer{1}, testlib_presentation_error{2}, testlib_failure{3};
inline constexpr ExitStatus kattis_accepted{42}, kattis_rejected{43};

}  // namespace keymaze::cli

template <>
inline constexpr auto keymaze::names<keymaze::cli::Judge> =
    std::array<std::string_view, 2>{"testlib", "kattis"};

namespace keymaze::cli {

inline constexpr Option judge_option{"judge", "NAME", "take arguments and exit as this judge expects",
                                     names<Judge>};

// A judge may pass a file that it has already opened, or created with its own permissions, so such a file
// must be written in place and not replaced.
using detail::write_in_place;

constexpr Option passed_by_testlib(std::string_view name) {
    return {name, "TEXT", "ignored; testlib's judges pass it"};
}

}  // namespace keymaze::cli
