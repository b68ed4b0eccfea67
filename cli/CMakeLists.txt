add_executable(keymaze_cli
  check.cpp command.cpp help.cpp legend.cpp main.cpp options.cpp ordered_output.cpp pipeline.cpp solve.cpp
  terminal.cpp)
keymaze_configure(keymaze_cli)
set_target_properties(keymaze_cli PROPERTIES OUTPUT_NAME keymaze RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(keymaze_cli PRIVATE KEYMAZE_VERSION="${PROJECT_VERSION}")
target_link_libraries(keymaze_cli PRIVATE keymaze)
target_link_options(keymaze_cli PRIVATE -static LINKER:--gc-sections)
