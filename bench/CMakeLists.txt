find_package(Boost REQUIRED)
find_path(TCOD_INCLUDE_DIR libtcod/libtcod.h REQUIRED)
find_library(TCOD_LIBRARY tcod REQUIRED)

add_executable(keymaze_bench crates.cpp drawn.cpp main.cpp many_keys.cpp mechanic_peers.cpp mechanics.cpp one_key.cpp
  own_rules.cpp peers.cpp repair.cpp ../tests/support/naive_crates.cpp
  ../tests/support/drawn_levels.cpp ../tests/support/naive.cpp ../tests/support/naive_formulas.cpp
  ../tests/support/naive_own_rules.cpp ../tests/support/naive_rules.cpp)
target_include_directories(keymaze_bench PRIVATE ../tests)
keymaze_configure_inside(keymaze_bench)
target_compile_definitions(keymaze_bench PRIVATE KEYMAZE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_include_directories(keymaze_bench SYSTEM PRIVATE ${TCOD_INCLUDE_DIR})
target_link_libraries(keymaze_bench PRIVATE keymaze Boost::headers ${TCOD_LIBRARY})

add_executable(student ../tests/command/student.cpp)
keymaze_configure(student)
