#include <iostream>
#include <keymaze/draw.hpp>
#include <keymaze/read.hpp>

int main(int, char** arguments) {
    for (const keymaze::Maze& maze : keymaze::load(arguments[1])) {
        std::cout << keymaze::solve(maze).steps.value_or(-1) << " steps, "
                  << keymaze::draw(maze, keymaze::Medium::svg);
    }
}
