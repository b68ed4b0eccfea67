# Settings for the project's own targets. None of them reaches a target that links to keymaze.
function(keymaze_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8 /bigobj /permissive-)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -ffunction-sections -fdata-sections)
    # A fused multiply-add rounds otherwise, and a route must not depend on the processor.
    target_compile_options(${target} PRIVATE -ffp-contract=off)
    # A new role must stop the build at each switch that has yet to hear of it.
    target_compile_options(${target} PRIVATE -Werror=switch)
    # GCC 12 reports overlapping copies inside std::string that cannot happen (GCC bug 105329).
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
  endif()
  if(MINGW)
    # GCC does not align the stack for AVX on Windows (GCC bug 54412).
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
  endif()
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF CXX_STANDARD 20 POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()

# The same, for the library and its tests, which see its private headers.
function(keymaze_configure_inside target)
  keymaze_configure(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
endfunction()

# For a target that holds no search. With GCC it then builds a third sooner, and runs about a tenth slower.
function(keymaze_optimise_lightly target)
  target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-O1>)
endfunction()
