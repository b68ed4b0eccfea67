find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 REQUIRED CONFIG)

pybind11_add_module(_native NO_EXTRAS native/minigrid.cpp native/module.cpp native/pickling.cpp native/routes.cpp)
keymaze_configure(_native)
keymaze_optimise_lightly(_native)
target_compile_definitions(_native PRIVATE KEYMAZE_VERSION="${PROJECT_VERSION}")
target_link_libraries(_native PRIVATE keymaze)

if(SKBUILD)
  # The wheel carries its third-party libraries. An old-style RPATH serves their own needs too. The command
  # lies in the environment's bin, from where it looks in each place that pip may put a package.
  set(python python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR})
  set(from_bin lib/${python}/site-packages lib64/${python}/site-packages lib/${python}/dist-packages)
  list(TRANSFORM from_bin REPLACE ".+" "$ORIGIN/../\\0/keymaze/libs")
  set_target_properties(_native PROPERTIES INSTALL_RPATH $ORIGIN/libs)
  set_target_properties(keymaze_cli PROPERTIES INSTALL_RPATH "${from_bin}")
  install(TARGETS _native RUNTIME_DEPENDENCY_SET carried DESTINATION keymaze)
  install(TARGETS keymaze_cli DESTINATION ${SKBUILD_SCRIPTS_DIR})
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    target_link_options(_native PRIVATE LINKER:--disable-new-dtags)
    install(RUNTIME_DEPENDENCY_SET carried DESTINATION keymaze/libs
      PRE_INCLUDE_REGEXES "^lib(gif|png16|pugixml|z|zstd)\\.so" PRE_EXCLUDE_REGEXES ".")
  endif()

  # pybind11 comes from pip, which keeps its licence beside the package, or else from Debian.
  set(metadata ${pybind11_DIR}/../../../../pybind11-*.dist-info)
  file(GLOB pybind11_notices ${metadata}/LICENSE ${metadata}/licenses/LICENSE)
  list(APPEND pybind11_notices /usr/share/doc/pybind11-dev/copyright)
  list(GET pybind11_notices 0 pybind11_notice)
  keymaze_write_notices(${CMAKE_CURRENT_BINARY_DIR}/THIRD-PARTY-NOTICES.txt ${KEYMAZE_HEADER_NOTICES}
    ${KEYMAZE_LINKED_NOTICES} pybind11=${pybind11_notice})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/THIRD-PARTY-NOTICES.txt DESTINATION keymaze)
  return()
endif()

# The whole package, for the tests and benchmarks to import from the build folder.
set(package ${CMAKE_CURRENT_BINARY_DIR}/keymaze)
set_target_properties(_native PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/keymaze keymaze/*.py)
file(MAKE_DIRECTORY ${package}/minigrid)
foreach(name ${sources})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/keymaze/${name} ${package}/${name} SYMBOLIC)
endforeach()
