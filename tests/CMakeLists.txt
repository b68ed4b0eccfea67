find_package(GTest REQUIRED)

# The release build drops assertions, so the tests link a core of their own that keeps them, before the other.
if(CMAKE_BUILD_TYPE MATCHES Rel)
  add_library(asserting_core STATIC ${KEYMAZE_CORE_SOURCES})
  keymaze_configure_inside(asserting_core)
  target_include_directories(asserting_core PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_compile_options(asserting_core PRIVATE -O1 PUBLIC -UNDEBUG)
  set(asserting_core asserting_core)
endif()

add_library(test_support STATIC
  support/crates.cpp support/drawn_levels.cpp support/mazes.cpp support/mechanics.cpp support/naive.cpp
  support/naive_crates.cpp support/naive_formulas.cpp support/naive_own_rules.cpp support/naive_rules.cpp
  support/own_rules.cpp)
keymaze_configure_inside(test_support)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC ${asserting_core} keymaze GTest::gtest_main)

# One test program from the given sources. Public data is looked for in ../shared, beside the checkout.
function(keymaze_test name)
  add_executable(${name} ${ARGN})
  keymaze_configure_inside(${name})
  target_link_libraries(${name} PRIVATE test_support)
  target_compile_definitions(${name} PRIVATE
    KEYMAZE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" KEYMAZE_SHARED_DIR="${PROJECT_SOURCE_DIR}/../shared")
  # Optimising the test macros takes longer than it saves.
  target_compile_options(${name} PRIVATE -O0)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

# A libFuzzer target. Outside the fuzz preset it is only compiled, so that it cannot rot.
function(keymaze_fuzzer name)
  if(KEYMAZE_FUZZ)
    add_executable(${name} ${ARGN})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT ${ARGN})
    target_compile_options(${name} PRIVATE -O0)
  endif()
  keymaze_configure_inside(${name})
  target_link_libraries(${name} PRIVATE keymaze)
endfunction()

add_subdirectory(core)
add_subdirectory(editor)

# Other tests build these as programs of their own. Here they only get a compile command, for the linter.
add_library(consumers OBJECT EXCLUDE_FROM_ALL
  command/contestant.cpp installs/add_subdirectory/main.cpp installs/find_package/main.cpp)
target_link_libraries(consumers PRIVATE keymaze)
set_target_properties(consumers PROPERTIES UNITY_BUILD OFF)

# tests/released/test_released.py runs these. They see the public headers alone.
foreach(release 1.0.0 1.0.0-88617d3)
  add_executable(released_${release} released/${release}/program.cpp)
  target_link_libraries(released_${release} PRIVATE keymaze)
  target_compile_options(released_${release} PRIVATE -O0)
endforeach()
