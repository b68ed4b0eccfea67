# The notices of the third-party code that a package of keymaze carries. The texts are those of the packages
# that the build used, so they cannot fall behind the code.

# Writes the file `output`. Each further argument is NAME=FILE, where FILE holds the notice of NAME.
function(keymaze_write_notices output)
  set(text "This package includes the third-party code below, each under its own terms.\n")
  string(APPEND text "This file says nothing of the terms of keymaze itself.\n")
  string(REPEAT = 78 rule)
  foreach(entry ${ARGN})
    string(REGEX MATCH "^([^=]+)=(.*)$" entry "${entry}")
    if(NOT EXISTS "${CMAKE_MATCH_2}")
      # A build for one's own use on another system needs no notices, so this does not stop it.
      message(WARNING "Found no notice of ${CMAKE_MATCH_1}. Add it to ${output} before you pass a package on.")
      continue()
    endif()
    file(READ "${CMAKE_MATCH_2}" notice)
    string(APPEND text "\n${rule}\n${CMAKE_MATCH_1}\n${rule}\n\n${notice}")
  endforeach()
  file(WRITE ${output} "${text}")
endfunction()

# The libraries that are all in headers, and so are compiled into every full build.
set(KEYMAZE_HEADER_NOTICES
  nlohmann/json=/usr/share/doc/nlohmann-json3-dev/copyright
  toml++=/usr/share/doc/libtomlplusplus-dev/copyright)
set(KEYMAZE_PUGIXML_NOTICE pugixml=/usr/share/doc/libpugixml-dev/copyright)
# The libraries that the wheel carries, and that KEYMAZE_QUICK_START links into the command.
set(KEYMAZE_LINKED_NOTICES
  ${KEYMAZE_PUGIXML_NOTICE}
  giflib=/usr/share/doc/libgif-dev/copyright
  libpng=/usr/share/doc/libpng-dev/copyright
  zlib=/usr/share/doc/zlib1g-dev/copyright
  zstd=/usr/share/doc/libzstd-dev/copyright)
