// The vector and the portable reader must agree on any bytes, and so must the solvers on what they read.
#include <algorithm>
#include <cstdlib>

#include "engine/engine.hpp"
#include "keymaze/replay.hpp"
#include "reading.hpp"

namespace keymaze::test {
namespace {

void require(bool holds) {
    if (!holds) std::abort();
}

void compare(const Maze& fast, const Maze& plain) {
    static Engine fast_engine(kernels_for(supported_simd())), plain_engine(portable_kernels);
    const auto parts = [](const Feature& feature) {
        return std::tie(feature.cell, feature.role, feature.kind);
    };
    require(fast.data().open == plain.data().open);
    require(std::ranges::equal(fast.features(), plain.features(), {}, parts, parts));

    const SolveOptions options{.route = true, .limits = {.memory_bytes = 200'000}};
    const Solution one = fast_engine.solve(fast, options), other = plain_engine.solve(plain, options);
    require(one.status == other.status && one.steps == other.steps && one.route == other.route);
    require(!one.steps ||
            (replay(fast, one.route).finished && std::ssize(replay(fast, one.route).steps) == one.steps));
}

}  // namespace
}  // namespace keymaze::test

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    using namespace keymaze;
    const test::Reading fast = test::read_in_pieces({bytes, size}, kernels_for(supported_simd()), size + 1);
    const test::Reading plain = test::read_in_pieces({bytes, size}, portable_kernels, size % 7 + 1);
    test::require(fast.error == plain.error && fast.mazes.size() == plain.mazes.size());
    for (std::size_t i = 0; i < fast.mazes.size(); ++i) test::compare(fast.mazes[i], plain.mazes[i]);
    return 0;
}
