cmake_minimum_required(VERSION 3.25)
project(game CXX)

find_package(keymaze 1.0 REQUIRED)
add_executable(game main.cpp)
target_link_libraries(game PRIVATE keymaze::keymaze)
