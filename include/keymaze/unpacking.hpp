// Keeps a structured binding of a result compiling when the result gains a field; see docs/compatibility.md.
// Nothing here is for direct use.
#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

namespace keymaze::detail {

/// A specialisation has `members`: a tuple of pointers to the fields that a structured binding names.
template <class Result>
struct Unpacking;

/// Structured bindings find this by argument-dependent lookup.
template <std::size_t index, class Result, class Pinned = Unpacking<std::remove_cvref_t<Result>>,
          auto member = std::get<index>(Pinned::members)>
constexpr auto&& get(Result&& result) noexcept {
    return std::forward<Result>(result).*member;
}

}  // namespace keymaze::detail

namespace keymaze {
using detail::get;
}

/// Gives a struct the tuple protocol over the listed fields, each written as `&Self::name`. A list never
/// changes once it is released: a field that is added later is left out of it, and is read by its name.
#define KEYMAZE_UNPACKS_INTO(Result, ...)                                                                    \
    template <>                                                                                              \
    struct keymaze::detail::Unpacking<Result> {                                                              \
        using Self = Result;                                                                                 \
        static constexpr std::tuple members{__VA_ARGS__};                                                    \
    };                                                                                                       \
    template <>                                                                                              \
    struct std::tuple_size<Result>                                                                           \
        : std::integral_constant<std::size_t,                                                                \
                                 std::tuple_size_v<decltype(keymaze::detail::Unpacking<Result>::members)>> { \
    };                                                                                                       \
    template <std::size_t index>                                                                             \
    struct std::tuple_element<index, Result> {                                                               \
        using type = std::remove_reference_t<decltype(keymaze::get<index>(std::declval<Result>()))>;         \
    }
