# The core: no third-party code and no I/O, so that a game can link it alone.
add_library(keymaze_core STATIC
  check/checker.cpp
  check/count_spent_keys.cpp
  check/explain_reach.cpp
  check/findings.cpp
  check/trap_route.cpp
  check/useless_doors.cpp
  formats/dialect.cpp
  formats/line_input.cpp
  formats/row_parser.cpp
  formats/text_reader.cpp
  grid/cell_waves.cpp
  grid/corridors.cpp
  grid/rectangle_search.cpp
  grid/simd.cpp
  grid/simd_portable.cpp
  grid/simd_x86.cpp
  grid/texture.cpp
  grid/tile_waves.cpp
  maze/builder.cpp
  maze/maze.cpp
  maze/playthrough.cpp
  solve/classic/board.cpp
  solve/classic/methods.cpp
  solve/doors/door_search.cpp
  solve/doors/reach.cpp
  solve/doors/regions.cpp
  solve/engine.cpp
  solve/fields.cpp
  solve/graph/contraction.cpp
  solve/graph/crossing_bound.cpp
  solve/graph/cuts.cpp
  solve/graph/errand_bound.cpp
  solve/graph/estimator.cpp
  solve/graph/graph_solver.cpp
  solve/graph/mover.cpp
  solve/graph/puzzle.cpp
  solve/graph/search.cpp
  solve/graph/spanning_bound.cpp
  solve/one_key.cpp
  solve/wave.cpp
  support/error.cpp
  support/strings.cpp)
add_library(keymaze::core ALIAS keymaze_core)
keymaze_configure(keymaze_core)
target_include_directories(keymaze_core PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(keymaze_core PUBLIC Threads::Threads)

if(NOT KEYMAZE_FULL)
  add_library(keymaze::keymaze ALIAS keymaze_core)
  return()
endif()

find_package(PNG REQUIRED GLOBAL)
find_package(cgif REQUIRED)

add_library(keymaze STATIC
  contest/families.cpp
  contest/generator.cpp
  contest/layout.cpp
  contest/plot.cpp
  contest/program.cpp
  contest/sampler.cpp
  contest/shrinker.cpp
  contest/stress.cpp
  contest/suite.cpp
  contest/terrain.cpp
  contest/traps.cpp
  contest/validator.cpp
  contest/verifier.cpp
  draw/canvas.cpp
  draw/font.cpp
  draw/gif.cpp
  draw/legend.cpp
  draw/maze_painting.cpp
  draw/page.cpp
  draw/palette.cpp
  draw/png.cpp
  draw/rounds.cpp
  draw/scene.cpp
  draw/svg.cpp
  draw/symbols.cpp
  draw/terminal.cpp
  draw/trail.cpp
  draw/writers.cpp
  formats/answers.cpp
  formats/maze_reader.cpp
  support/files.cpp
  support/machine.cpp)
add_library(keymaze::keymaze ALIAS keymaze)
keymaze_configure(keymaze)
target_link_libraries(keymaze PUBLIC keymaze_core PRIVATE PNG::PNG cgif::cgif)

add_subdirectory(formats/editor)
