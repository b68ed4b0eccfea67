# `cmake --install`, the package for find_package(keymaze), and the .deb.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/keymaze)
install(DIRECTORY include/keymaze TYPE INCLUDE)
set_target_properties(keymaze_core PROPERTIES EXPORT_NAME core)
install(TARGETS keymaze_core EXPORT keymaze-core)
install(EXPORT keymaze-core NAMESPACE keymaze:: DESTINATION ${package_folder})

configure_file(cmake/keymaze-config.cmake.in keymaze-config.cmake @ONLY)
write_basic_package_version_file(keymaze-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/keymaze-config.cmake ${PROJECT_BINARY_DIR}/keymaze-config-version.cmake
  DESTINATION ${package_folder})
if(NOT KEYMAZE_FULL)
  return()
endif()

install(TARGETS keymaze EXPORT keymaze-full)
install(EXPORT keymaze-full NAMESPACE keymaze:: DESTINATION ${package_folder})
install(TARGETS keymaze_cli)

# The command writes both from the table that --help reads, so they cannot drift from it.
add_custom_command(OUTPUT keymaze.1 keymaze.bash
  COMMAND keymaze_cli --man-page > keymaze.1
  COMMAND keymaze_cli --bash-completion > keymaze.bash
  DEPENDS keymaze_cli)
add_custom_target(keymaze_manual ALL DEPENDS keymaze.1 keymaze.bash)
install(FILES ${PROJECT_BINARY_DIR}/keymaze.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/keymaze.bash
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME keymaze)
install(DIRECTORY docs examples TYPE DOC)
set(notices ${KEYMAZE_HEADER_NOTICES})
if(KEYMAZE_QUICK_START)
  list(APPEND notices ${KEYMAZE_LINKED_NOTICES})
endif()
if(KEYMAZE_LINKS_LIBC)
  list(APPEND notices glibc=/usr/share/doc/libc6-dev/copyright)
endif()
keymaze_write_notices(${PROJECT_BINARY_DIR}/THIRD-PARTY-NOTICES.txt ${notices})
install(FILES README.md ${PROJECT_BINARY_DIR}/THIRD-PARTY-NOTICES.txt TYPE DOC)

# Debian wants manual pages compressed, and a changelog. The changes themselves are in git.
set(maintainer "The keymaze project <keymaze@keymaze.invalid>")
string(TIMESTAMP today "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${PROJECT_BINARY_DIR}/changelog
  "keymaze (${PROJECT_VERSION}) unstable; urgency=medium\n\n  * Release ${PROJECT_VERSION}.\n\n -- ${maintainer}  ${today}\n")
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/Debian.cmake)
set(CPACK_CHANGELOG ${PROJECT_BINARY_DIR}/changelog)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT ${maintainer})
set(CPACK_PACKAGE_DESCRIPTION "A command and a C++ library that solve, check, draw and generate such mazes.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libgif-dev, libpng-dev, libpugixml-dev, libzstd-dev, zlib1g-dev")
include(CPack)
