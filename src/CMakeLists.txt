# The core: no third-party code and no I/O, so that a game can link it alone.
add_library(keymaze_core STATIC
  maze/builder.cpp
  maze/maze.cpp
  maze/playthrough.cpp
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

add_library(keymaze STATIC support/files.cpp)
add_library(keymaze::keymaze ALIAS keymaze)
keymaze_configure(keymaze)
target_link_libraries(keymaze PUBLIC keymaze_core)

add_subdirectory(formats/editor)
