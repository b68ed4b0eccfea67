find_package(pugixml REQUIRED GLOBAL)
find_package(ZLIB REQUIRED GLOBAL)
find_package(zstd REQUIRED GLOBAL)
find_package(nlohmann_json REQUIRED GLOBAL)
# Debian's CMake package for toml++ offers only a shared library; the headers alone cost nothing at start-up.
find_path(TOMLPLUSPLUS_INCLUDE_DIR toml++/toml.h REQUIRED)

target_sources(keymaze PRIVATE
  document.cpp
  drawing.cpp
  editor.cpp
  json.cpp
  ldtk.cpp
  legend.cpp
  placement.cpp
  raster.cpp
  rules.cpp
  starter.cpp
  tile_data.cpp
  tiled.cpp
  tiled_objects.cpp
  tileset.cpp
  xml.cpp)
target_include_directories(keymaze SYSTEM PRIVATE ${TOMLPLUSPLUS_INCLUDE_DIR})
target_link_libraries(keymaze PRIVATE
  pugixml::pugixml ZLIB::ZLIB zstd::libzstd_shared $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
