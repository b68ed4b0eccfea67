#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "mechanics/rules.hpp"
#include "task/task.hpp"

namespace keymaze {

/// Something that can change in a level, by a name that a user knows. Distance fields have a layer for each
/// set of these.
struct Fact {
    /// Facts are listed in this order, so a key comes before the locks that use it up.
    enum Sort : std::uint8_t { kind, circuit, key, lock, floor, digit } sort;
    std::string name;
    /// Makes the fact true. Its first effect, or else its flag, is the fact itself. A `digit` is one binary
    /// digit of a number, which its effect adds.
    Edge edge;
};

inline constexpr std::size_t most_facts = 12;

/// The task of a maze, sealed and not reduced. The maze must outlive it. Linear in the features, and in the
/// cells if the ground is not all plain.
///
/// If `facts` is given, it gets the first `most_facts` + 1 that are found, and every variable is one of them
/// or follows from them.
Task compile(const Rules& rules, std::vector<Fact>* facts = nullptr);

}  // namespace keymaze
