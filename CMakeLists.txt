cmake_minimum_required(VERSION 3.25)
project(keymaze VERSION 1.0.0 LANGUAGES CXX
  DESCRIPTION "Exact shortest routes through grid mazes with keys and doors")

option(KEYMAZE_FULL "Build the readers, pictures and command too, which need third-party packages"
  ${PROJECT_IS_TOP_LEVEL})
option(KEYMAZE_QUICK_START "Link the command to static archives where there are any" ON)
option(KEYMAZE_PYTHON "Build the Python package" OFF)
option(KEYMAZE_TESTS "Build the tests" OFF)
option(KEYMAZE_BENCH "Build the benchmarks" OFF)
option(KEYMAZE_FUZZ "Build the libFuzzer targets (Clang only)" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

# Most of the time to compile a small file goes on the standard headers, so each target's files are joined.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
endif()

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(GNUInstallDirs)
include(cmake/Targets.cmake)
find_package(Threads REQUIRED)

add_subdirectory(src)
if(KEYMAZE_FULL)
  add_subdirectory(cli)
endif()
if(KEYMAZE_PYTHON)
  add_subdirectory(python)
endif()
if(KEYMAZE_BENCH)
  add_subdirectory(bench)
endif()
if(PROJECT_IS_TOP_LEVEL AND NOT SKBUILD)
  include(cmake/Install.cmake)
endif()
if(KEYMAZE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
