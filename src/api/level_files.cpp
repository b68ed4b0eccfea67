#include "api/level_files.hpp"

#include <algorithm>
#include <set>

#include "base/strings.hpp"
#include "editors/editor.hpp"

namespace keymaze {
namespace {

namespace fs = std::filesystem;

std::string ending_of(const fs::path& file) { return lower_case(text_of(file.extension())); }

/// Games keep all sorts of data in JSON, so such a file counts only if it has the marks of a Tiled map.
bool is_json_map(const fs::path& file) {
    const std::string text = read_all(open_file(file));
    return std::ranges::all_of(words("\"orientation\"", "\"layers\"", "\"tilewidth\""),
                               [&](std::string_view mark) { return text.find(mark) != std::string::npos; });
}

/// Hidden folders, the copies that LDtk keeps in `backups` and npm's packages hold no levels of the game.
std::set<fs::path> files_below(const fs::path& folder) try {
    std::set<fs::path> files;
    for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
        const std::string name = text_of(entry->path().filename());
        if (name.starts_with('.') || name == "backups" || name == "node_modules") {
            entry.disable_recursion_pending();
        } else if (!entry->is_directory()) {
            files.insert(entry->path());
        }
    }
    return files;
} catch (const fs::filesystem_error& failure) {
    throw Error({text_of(folder)}, "cannot read the folder: " + failure.code().message());
}

/// Worlds go first, so that their maps are not opened on their own.
void drop_parts_of_others(std::vector<fs::path>& files, const ReadOptions& options) {
    std::error_code ignored;
    std::set<fs::path> parts;
    const auto is_part = [&](const fs::path& file) {
        return parts.contains(fs::weakly_canonical(file, ignored));
    };
    for (const bool wants_worlds : {true, false}) {
        for (const fs::path& file : files) {
            const std::string ending = ending_of(file);
            if ((ending == ".world") != wants_worlds || ending == ".ldtk" || is_part(file)) continue;
            if (!wants_worlds && !options.legend) continue;  // Only a legend ties one map to another.
            try {
                for (const std::string& map :
                     maps_read_with(text_of(file), read_all(open_file(file)), options))
                    parts.insert(fs::weakly_canonical(path_of(map), ignored));
            } catch (const Error&) {
                continue;  // The fault is reported when the file is read in its turn.
            }
        }
    }
    std::erase_if(files, is_part);
}

}  // namespace

std::vector<fs::path> levels_in(const fs::path& folder, const ReadOptions& options) {
    std::vector<fs::path> maps, texts;
    for (const fs::path& file : files_below(folder)) {
        const std::string ending = ending_of(file);
        if (lists(" .tmx .tmj .world .ldtk ", ending) || (ending == ".json" && is_json_map(file)))
            maps.push_back(file);
        if (lists(" .txt .in .xsb .sok .slc ", ending)) texts.push_back(file);
    }
    if (maps.empty() && texts.empty())
        throw Error(
            {text_of(folder)},
            "the folder holds no level: no .tmx, .tmj, .world, .ldtk, .xsb, .sok, .slc, .txt or .in file");
    drop_parts_of_others(maps, options);
    return maps.empty() ? texts : maps;
}

Error as_foreign_format(const std::string& file, const Error& text_error) {
    constexpr std::pair<std::string_view, std::string_view> formats[] = {
        {" .lua ", "Lua"},
        {" .tscn .escn .scn .tres .res .gd ", "Godot's"},
        {" .unity .prefab .asset ", "Unity's"},
        {" .yy .yyp .gmx ", "GameMaker's"},
        {" .oel .ogmo ", "Ogmo's"},
        {" .p8 ", "PICO-8's"},
        {" .rvdata .rvdata2 .rxdata .lmu ", "RPG Maker's"},
        {" .js .ts .py .c .cpp .h .cs .java .rs ", "source code"},
        {" .png .bmp .gif .jpg .jpeg .svg .ase .aseprite ", "picture"},
        {" .zip .gz .tbin .xlsx .pdf ", "binary"},
        {" .yaml .yml .toml ", "settings"}};
    const std::string ending = ending_of(path_of(file));
    const auto format =
        std::ranges::find_if(formats, [&](const auto& one) { return lists(one.first, ending); });
    if (format == std::end(formats)) return text_error;
    return {{file},
            concat("keymaze does not read ", format->second, " files (", ending,
                   "); it reads Tiled's maps and worlds (.tmx, .tmj, .world), LDtk's projects (.ldtk) and "
                   "mazes in plain text")};
}

}  // namespace keymaze
