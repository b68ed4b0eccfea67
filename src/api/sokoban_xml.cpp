#include "api/sokoban_xml.hpp"

#include "editors/documents/document.hpp"
#include "text/sokoban.hpp"

namespace keymaze {

EditorFile read_sokoban_xml(const std::string& file, std::string_view text, const TextRules& rules) {
    const editor::Document document(file, text);
    EditorFile levels;
    for (const editor::Node* collection : document.root().each("", "LevelCollection")) {
        for (const editor::Node* level : collection->each("", "Level")) {
            const std::vector<const editor::Node*> rows = level->each("", "L");
            std::vector<std::string> lines(rows.size());
            std::ranges::transform(rows, lines.begin(), &editor::Node::text);
            const std::string title(level->string("Id"));
            try {
                levels.emplace_back(parse_sokoban(lines, rules, title));
            } catch (const Error& error) {
                const editor::Node* culprit = error.where().line > 0 ? rows[error.where().line - 1] : level;
                levels.emplace_back(culprit->error(in_level(std::ssize(levels) + 1, title, error.cause())));
            }
        }
    }
    if (levels.empty()) throw Error({file, 1, 1}, "the collection has no level");
    return levels;
}

}  // namespace keymaze
