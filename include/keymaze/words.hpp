// The words for each enumeration, as the command, legends, JSON and Python spell them.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "keymaze/check.hpp"
#include "keymaze/draw.hpp"
#include "keymaze/measure.hpp"
#include "keymaze/repair.hpp"
#include "keymaze/text.hpp"

namespace keymaze {

namespace detail {

template <class... Words>
constexpr std::array<std::string_view, sizeof...(Words)> words(const Words&... each) {
    return {each...};
}

std::size_t place_of(std::string_view name, std::span<const std::string_view> known, std::string_view what);

/// For XML's text, once it is `printable`: XML has no way to write most control characters.
std::string xml_text(std::string_view text);

}  // namespace detail

/// In the order of the enumerators. Releases may add more at the end.
template <class Enum>
inline constexpr std::array<std::string_view, 0> names{};

template <>
inline constexpr auto names<Role> = detail::words("wall", "floor", "start", "exit", "key", "door", "switch",
                                                  "gate", "portal", "landing", "crate", "target");
template <>
inline constexpr auto names<CrateFate> = detail::words("stop", "pass", "sink", "fill");
template <>
inline constexpr auto names<Count> = detail::words("moves", "pushes");
template <>
inline constexpr auto names<Action> = detail::words("toggle", "set", "reset", "hold");
template <>
inline constexpr auto names<Goal> = detail::words("exit", "keys", "keys-then-exit", "all-keys",
                                                  "all-keys-then-exit", "crates", "crates-then-exit");
template <>
inline constexpr auto names<Format> = detail::words("door", "escape", "letters", "keytask");
template <>
inline constexpr auto names<Method> = detail::words("auto", "legs", "marking", "two-wave");
template <>
inline constexpr auto names<Status> = detail::words("solved", "unsolvable", "limit");
template <>
inline constexpr auto names<Severity> = detail::words("info", "warning", "error");
template <>
inline constexpr auto names<View> = detail::words("route", "distance", "reach", "softlock", "maze", "repair");
template <>
inline constexpr auto names<EditSort> = detail::words("move", "add", "remove", "open", "wall");
template <>
inline constexpr auto names<RepairStatus> = detail::words("sound", "repaired", "none", "limit");
template <>
inline constexpr auto names<Measure> = detail::words("steps", "open_steps", "rounds", "reachable", "regions",
                                                     "longest", "walls_to_open", "softlock");
template <>
inline constexpr auto names<Medium> = detail::words("text", "svg", "png", "gif");

template <class Enum>
constexpr std::string_view name_of(Enum value) {
    return names<Enum>[static_cast<std::size_t>(value)];
}

/// Throws `Error` with the words that are possible. `what` is the noun for it, such as "goal".
template <class Enum>
Enum from_name(std::string_view name, std::string_view what) {
    return static_cast<Enum>(detail::place_of(name, names<Enum>, what));
}

/// Users' text made safe for a terminal or a picture: control characters, broken UTF-8 and the first
/// character of what a CI runner would take for a command become `\xNN`.
std::string printable(std::string_view text);

}  // namespace keymaze
