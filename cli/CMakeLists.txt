add_executable(keymaze_cli
  annotations.cpp
  batch.cpp
  check.cpp
  command.cpp
  draw.cpp
  formats.cpp
  generate.cpp
  help.cpp
  html_report.cpp
  legend.cpp
  main.cpp
  measure.cpp
  options.cpp
  repair.cpp
  solve.cpp
  stress.cpp
  terminal.cpp
  validate.cpp
  verify.cpp)
keymaze_configure(keymaze_cli)
keymaze_optimise_lightly(keymaze_cli)
set_target_properties(keymaze_cli PROPERTIES OUTPUT_NAME keymaze)
# The command is run from the top of the build folder. It is copied there, as an install would copy it: a file
# that the linker has written piecemeal is cached in small pages, and takes a fifth longer to start.
set(copy cp -f)
if(CMAKE_HOST_WIN32)
  set(copy ${CMAKE_COMMAND} -E copy)
endif()
add_custom_command(TARGET keymaze_cli POST_BUILD
  COMMAND ${copy} $<TARGET_FILE:keymaze_cli> ${PROJECT_BINARY_DIR}
  BYPRODUCTS ${PROJECT_BINARY_DIR}/keymaze${CMAKE_EXECUTABLE_SUFFIX})
target_compile_definitions(keymaze_cli PRIVATE KEYMAZE_VERSION="${PROJECT_VERSION}")

# Loading shared libraries takes longer than solving a 500x500 maze.
set(libraries keymaze)
if(KEYMAZE_QUICK_START AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_link_options(keymaze_cli PRIVATE
    -static-libstdc++ -static-libgcc LINKER:--as-needed LINKER:--gc-sections)
  # With no relocations to apply, and segments that line up with the 64 KB that the kernel maps at a fault, it
  # starts with a seventh fewer faults. The .deb is built without these, and keeps a random address.
  target_link_options(keymaze_cli PRIVATE -no-pie LINKER:-z,noseparate-code LINKER:-z,max-page-size=65536)
  set(archives)
  foreach(name pugixml gif png16 z zstd)
    find_library(KEYMAZE_${name}_ARCHIVE lib${name}.a)
    list(APPEND archives ${KEYMAZE_${name}_ARCHIVE})
  endforeach()
  find_library(KEYMAZE_c_ARCHIVE libc.a)
  # A wheel keeps to the system's C library, and a sanitizer needs it.
  if(KEYMAZE_c_ARCHIVE AND NOT archives MATCHES NOTFOUND AND NOT SKBUILD AND NOT CMAKE_CXX_FLAGS MATCHES sanitize)
    # The library is named by its file, since its target would bring the shared libraries along.
    add_dependencies(keymaze_cli keymaze)
    set(libraries -static $<TARGET_FILE:keymaze> keymaze_core ${archives})
    set(KEYMAZE_LINKS_LIBC ON PARENT_SCOPE)
  else()
    # The archives come before the shared libraries on the link line, which leaves those unneeded.
    list(FILTER archives EXCLUDE REGEX NOTFOUND)
    list(APPEND libraries ${archives})
  endif()
endif()
target_link_libraries(keymaze_cli PRIVATE ${libraries})
