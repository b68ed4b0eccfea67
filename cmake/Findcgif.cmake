# cgif comes with no CMake package. This defines cgif::cgif.
find_path(cgif_INCLUDE_DIR cgif.h)
find_library(cgif_LIBRARY cgif)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(cgif REQUIRED_VARS cgif_LIBRARY cgif_INCLUDE_DIR
  REASON_FAILURE_MESSAGE "On Debian and Ubuntu, install libcgif-dev.")

if(cgif_FOUND AND NOT TARGET cgif::cgif)
  add_library(cgif::cgif UNKNOWN IMPORTED GLOBAL)
  set_target_properties(cgif::cgif PROPERTIES
    IMPORTED_LOCATION ${cgif_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${cgif_INCLUDE_DIR})
endif()
