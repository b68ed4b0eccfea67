#include <iostream>
#include <keymaze/solve.hpp>
#include <keymaze/text.hpp>

int main() {
    const keymaze::Solution solution = keymaze::solve(keymaze::from_rows({"K.SDE"}), {.route = true});
    std::cout << solution.steps.value_or(-1) << ' ' << solution.route << '\n';
}
