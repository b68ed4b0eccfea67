cmake_minimum_required(VERSION 3.25)
project(game CXX)

add_subdirectory(${KEYMAZE_DIR} keymaze)
add_executable(game main.cpp)
target_link_libraries(game PRIVATE keymaze::keymaze)
