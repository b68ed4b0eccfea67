add_executable(keymaze_wasm board.cpp bridge.cpp)
keymaze_configure(keymaze_wasm)
target_include_directories(keymaze_wasm SYSTEM PRIVATE ${KEYMAZE_SOURCES})
target_link_libraries(keymaze_wasm PRIVATE keymaze)
set_target_properties(keymaze_wasm PROPERTIES OUTPUT_NAME keymaze SUFFIX .mjs RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_options(keymaze_wasm PRIVATE --no-entry
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker,node -sDYNAMIC_EXECUTION=0 -sFORCE_FILESYSTEM
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=4MB
  -sEXPORTED_FUNCTIONS=_keymaze_call,_malloc,_free -sEXPORTED_RUNTIME_METHODS=FS,UTF8ToString,stringToNewUTF8)

# A page must download the module, so it is built for size. The preset links at -O1, since at a higher level Emscripten
# gives wasm-opt options that conda-forge's version lacks. Large functions are not inlined, since they then compress worse.
find_program(KEYMAZE_WASM_OPT wasm-opt HINTS ${EMSCRIPTEN_ROOT_PATH}/../bin REQUIRED)
add_custom_command(TARGET keymaze_wasm POST_BUILD
  COMMAND ${KEYMAZE_WASM_OPT} --one-caller-inline-max-function-size 20 -Oz -Oz --strip-target-features keymaze.wasm -o keymaze.wasm
  WORKING_DIRECTORY ${PROJECT_BINARY_DIR})

# Emscripten links its own runtime and system libraries in. build.js adds the notices of the npm packages.
set(system ${EMSCRIPTEN_ROOT_PATH}/system/lib)
keymaze_write_notices(${PROJECT_BINARY_DIR}/THIRD-PARTY-NOTICES.txt
  ${KEYMAZE_HEADER_NOTICES}
  ${KEYMAZE_PUGIXML_NOTICE}
  Emscripten=${EMSCRIPTEN_ROOT_PATH}/LICENSE
  musl=${system}/libc/musl/COPYRIGHT
  libc++=${system}/libcxx/LICENSE.TXT
  libc++abi=${system}/libcxxabi/LICENSE.TXT
  libunwind=${system}/libunwind/LICENSE.TXT
  compiler-rt=${system}/compiler-rt/LICENSE.TXT)
