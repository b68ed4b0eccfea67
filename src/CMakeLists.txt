function(sources_in result)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${ARGN})
  set(${result} ${found} PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE layered CONFIGURE_DEPENDS *.?pp ../include/*.hpp ../cli/*.?pp ../python/*.?pp)
add_custom_command(OUTPUT layers.checked
  COMMAND ${CMAKE_COMMAND} -P ${PROJECT_SOURCE_DIR}/cmake/Layers.cmake
  COMMAND ${CMAKE_COMMAND} -E touch layers.checked
  DEPENDS ${layered} ${PROJECT_SOURCE_DIR}/cmake/Layers.cmake
  COMMENT "Checking the layers")

# The core: no third-party code and no I/O, so that a game can link it alone.
sources_in(search_sources base grid level search task graph heuristics tour sokoban doors symbolic solve verify engine
  minigrid text arrays measure)
sources_in(other_core_sources script mechanics replay reduce explain overlays repair)
set(core_sources ${search_sources} ${other_core_sources})
# The searches take longest to compile, so they are a target of their own, and the first.
add_library(keymaze_searches OBJECT ${search_sources} layers.checked)
add_library(keymaze_core_rest OBJECT ${other_core_sources})
foreach(part keymaze_searches keymaze_core_rest)
  keymaze_configure_inside(${part})
  target_include_directories(${part} PRIVATE ${PROJECT_SOURCE_DIR}/include)
endforeach()
keymaze_optimise_lightly(keymaze_core_rest)
add_library(keymaze_core STATIC)
add_library(keymaze::core ALIAS keymaze_core)
keymaze_configure_inside(keymaze_core)
target_include_directories(keymaze_core PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(keymaze_core PUBLIC Threads::Threads)
target_link_libraries(keymaze_core PRIVATE $<BUILD_INTERFACE:keymaze_searches> $<BUILD_INTERFACE:keymaze_core_rest>)
set(KEYMAZE_CORE_SOURCES ${core_sources} PARENT_SCOPE)

if(NOT KEYMAZE_FULL)
  add_library(keymaze::keymaze ALIAS keymaze_core)
  return()
endif()

# The files in problems/ become a table of names and texts.
file(GLOB problems CONFIGURE_DEPENDS ../problems/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${problems})
foreach(file ${problems})
  get_filename_component(name ${file} NAME_WLE)
  file(READ ${file} text)
  string(APPEND problem_table "BuiltIn{\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
file(CONFIGURE OUTPUT problems.inc CONTENT "@problem_table@" @ONLY)

sources_in(full_sources draw generate host judge api)
sources_in(editor_sources editors)
if(EMSCRIPTEN)
  list(FILTER editor_sources EXCLUDE REGEX "/inflate.cpp$")
else()
  list(FILTER editor_sources EXCLUDE REGEX "/inflate_in_javascript.cpp$")
endif()
if(KEYMAZE_RASTER)
  sources_in(raster_sources raster)
  list(APPEND full_sources ${raster_sources})
endif()
if(WIN32)
  set(windows_sources os/windows.cpp)  # Its headers' macros must reach no other file.
else()
  list(APPEND full_sources os/control_groups.cpp os/posix.cpp os/posix_program.cpp)
endif()

add_library(keymaze STATIC ${full_sources} ${editor_sources} ${windows_sources})
add_library(keymaze::keymaze ALIAS keymaze)
keymaze_configure_inside(keymaze)
keymaze_optimise_lightly(keymaze)
# Two halves, so that two cores can share the work.
set_target_properties(keymaze PROPERTIES UNITY_BUILD_MODE GROUP)
set_source_files_properties(${full_sources} PROPERTIES UNITY_GROUP full)
set_source_files_properties(${editor_sources} PROPERTIES UNITY_GROUP editors)
target_include_directories(keymaze PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(keymaze PUBLIC keymaze_core)
include(${PROJECT_SOURCE_DIR}/cmake/Dependencies.cmake)
