#include "formats/maze_reader.hpp"

#include <algorithm>
#include <memory>

#include "formats/editor/editor.hpp"
#include "support/names.hpp"

namespace keymaze {
namespace {

enum class Syntax : std::uint8_t { text, json_rows, editor };

/// A legend may give `<`, `{` or `[` a meaning in a text maze, so it takes more than one of them to tell.
Syntax syntax_of(LineInput& input) {
    constexpr std::string_view white_space = " \t\r\n";
    const auto next_visible = [&](std::size_t at) {
        while (at < input.buffered(at + 1).size() &&
               white_space.find(input.buffered()[at]) != std::string_view::npos)
            ++at;
        return at;
    };
    const auto has_at = [&](std::size_t at, std::string_view text) {
        return input.buffered().substr(at).starts_with(text[0]) &&
               input.buffered(at + text.size()).substr(at).starts_with(text);
    };
    const std::size_t first = next_visible(0);
    if (has_at(first, "[") &&
        (has_at(next_visible(first + 1), "\"") || has_at(next_visible(first + 1), "["))) {
        return Syntax::json_rows;
    }
    if (has_at(first, "{") && has_at(next_visible(first + 1), "\"")) return Syntax::editor;
    if (has_at(first, "<?xml") || has_at(first, "<map")) return Syntax::editor;
    const auto has_ending = [&](std::string_view ending) {
        return lower_case(input.name()).ends_with(ending);
    };
    return std::ranges::any_of(words(".tmx", ".tmj", ".ldtk", ".json"), has_ending) ? Syntax::editor
                                                                                    : Syntax::text;
}

/// Where a cell of a valid JSON array of strings stands in the file. Escapes in its row are not allowed for.
Location locate_in_json(std::string_view json, Location where) {
    std::size_t at = json.find('"');
    for (std::int64_t row = 1; row < where.line; ++row) {
        for (++at; json[at] != '"'; ++at) at += json[at] == '\\';
        at = json.find('"', at + 1);
    }
    const std::string_view before = json.substr(0, at == std::string_view::npos ? 0 : at);
    where.line = std::ranges::count(before, '\n') + 1;
    where.column += static_cast<std::int64_t>(before.size() - before.rfind('\n'));
    return where;
}

std::vector<Maze> read_every_maze(MazeReader reader) {
    std::vector<Maze> mazes;
    while (auto maze = reader.next()) mazes.push_back(std::move(*maze));
    return mazes;
}

}  // namespace

LineInput lines_of(InputFile file) {
    const auto shared = std::make_shared<InputFile>(std::move(file));
    return {shared->name(), [shared](char* into, std::size_t most) { return shared->read(into, most); },
            shared->can_rewind() ? [shared] { shared->rewind(); } : LineInput::Rewind()};
}

MazeReader::MazeReader(LineInput input, const ReadOptions& options) : name_(input.name()) {
    const Syntax syntax = syntax_of(input);
    if (syntax == Syntax::editor) {
        EditorFile read = read_editor_file(name_, input.buffered(std::string_view::npos), options);
        whole_ = std::move(read.mazes);
        fault_ = std::move(read.fault);
        return;
    }
    if (options.level)
        throw Error({name_}, "a level can be chosen only in an LDtk project, and this file is text");
    const TextRules rules{.dialect = options.format ? &dialect_of(*options.format) : nullptr,
                          .legend = options.legend ? &text_legend(*options.legend) : nullptr,
                          .goal = options.goal,
                          .spend_keys = options.spend_keys};
    if (syntax == Syntax::json_rows) {
        read_json_rows(input.buffered(std::string_view::npos), rules);
    } else {
        text_.emplace(std::move(input), rules);
    }
}

void MazeReader::read_json_rows(std::string_view contents, TextRules rules) {
    const std::vector<std::string> rows = json_rows(name_, contents);
    try {
        whole_.push_back(parse_rows(rows, rules));
    } catch (const Error& error) {
        throw Error(locate_in_json(contents, {name_, error.where().line, error.where().column}),
                    error.cause());
    }
    if (rules.legend == nullptr) wording_ = &rules.dialect->wording;
}

std::optional<Maze> MazeReader::next() {
    if (text_) return text_->next();
    if (taken_ < whole_.size()) return std::move(whole_[taken_++]);
    if (fault_) throw Error(*fault_);
    return {};
}

std::vector<Maze> load(const std::filesystem::path& file, const ReadOptions& options) {
    return read_every_maze({lines_of(InputFile(file)), options});
}

std::vector<Maze> parse(std::string_view contents, const ReadOptions& options) {
    return read_every_maze({LineInput::from_text("<text>", contents), options});
}

}  // namespace keymaze
