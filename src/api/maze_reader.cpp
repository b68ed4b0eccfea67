#include "keymaze/read.hpp"

#include <algorithm>
#include <iterator>
#include <memory>

#include "api/level_files.hpp"
#include "api/sokoban_xml.hpp"
#include "base/strings.hpp"
#include "editors/documents/json_rows.hpp"
#include "editors/editor.hpp"
#include "text/posts.hpp"
#include "text/sokoban.hpp"
#include "text/text_reader.hpp"

namespace keymaze {
namespace {

enum class Syntax : std::uint8_t { text, json_rows, editor, sokoban_xml };

/// A legend may give `<`, `{` or `[` a meaning in a text maze, so it takes more than one of them to tell.
Syntax syntax_of(LineInput& input, bool has_words) {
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
    if (!has_words && find_json_rows([&](std::size_t at) {
            return at < input.buffered(at + 1).size() ? input.buffered()[at] : '\0';
        }))
        return Syntax::json_rows;
    if (has_at(first, "{") && has_at(next_visible(first + 1), "\"")) return Syntax::editor;
    constexpr std::size_t most_bytes_of_prologue = 1000;
    if ((has_at(first, "<?xml") || has_at(first, "<Sokoban")) &&
        input.buffered(most_bytes_of_prologue).substr(0, most_bytes_of_prologue).find("<SokobanLevels") !=
            std::string_view::npos)
        return Syntax::sokoban_xml;
    if (has_at(first, "<?xml") || has_at(first, "<map")) return Syntax::editor;
    const auto has_ending = [&](std::string_view ending) {
        return lower_case(input.name()).ends_with(ending);
    };
    if (has_words) return Syntax::text;
    return std::ranges::any_of(words(".tmx", ".tmj", ".ldtk", ".json", ".world"), has_ending) ? Syntax::editor
                                                                                              : Syntax::text;
}

std::vector<Maze> read_every_maze(MazeReader reader) {
    std::vector<Maze> mazes;
    while (auto read = reader.next()) mazes.push_back(std::move(read->maze));
    return mazes;
}

}  // namespace

struct MazeReader::State {
    State(LineInput input, ReadOptions its_options);
    void read_json_rows(std::string_view contents, TextRules rules);
    std::optional<Maze> next_of_text();

    std::string name;
    ReadOptions options;                 ///< The text reader points into its legend.
    std::optional<TextLegend> detected;  ///< For a file that turns out to be of posts, or Sokoban's.
    std::shared_ptr<const Wording> wording;
    std::optional<TextReader> text;
    EditorFile whole;  ///< The mazes of a format that is read all at once.
    std::optional<Format> format;
    std::int64_t taken = 0;
};

MazeReader::State::State(LineInput input, ReadOptions its_options)
    : name(input.name()), options(std::move(its_options)) {
    const TextLegend* legend = options.legend ? &text_legend(*options.legend) : nullptr;
    if (legend != nullptr) wording = legend->wording;
    const Syntax syntax =
        syntax_of(input, legend != nullptr && legend->cells.sort == CellSyntax::Sort::words);
    if (syntax == Syntax::editor) {
        whole = read_editor_file(name, input.buffered(std::string_view::npos), options);
        return;
    }
    if (options.level)
        throw Error({name},
                    "a level can be chosen only in an LDtk project or a Tiled world, and this file is text");
    const bool may_detect =
        syntax == Syntax::text && !options.format && (legend == nullptr || !legend->symbols);
    if (may_detect && looks_like_posts(input)) {
        static const Legend built_in = Legend::built_in("posts");
        legend = &detected.emplace(legend != nullptr ? *legend : TextLegend());
        detected->symbols = text_legend(built_in).symbols;
        detected->cells = text_legend(built_in).cells;
    } else if (syntax == Syntax::sokoban_xml ? legend == nullptr || !legend->symbols
                                             : may_detect && looks_like_sokoban(input)) {
        legend = &detected.emplace(with_sokoban_symbols(legend != nullptr ? *legend : TextLegend()));
        wording = legend->wording;
    }
    const TextRules rules =
        text_rules(options.format ? &dialect_of(*options.format) : nullptr, legend, options);
    if (syntax == Syntax::json_rows) {
        read_json_rows(input.buffered(std::string_view::npos), rules);
    } else if (syntax == Syntax::sokoban_xml) {
        whole = read_sokoban_xml(name, input.buffered(std::string_view::npos), rules);
    } else {
        text.emplace(std::move(input), rules);
    }
}

void MazeReader::State::read_json_rows(std::string_view contents, TextRules rules) {
    const JsonRows json(name, std::string(contents));
    try {
        whole.emplace_back(parse_rows(json.rows(), rules));
    } catch (const Error& error) {
        throw Error(json.locate(error.where().line, error.where().column), error.cause());
    }
    format = rules.answer_format();
}

std::optional<Maze> MazeReader::State::next_of_text() try {
    return text->next();
} catch (const Error& error) {
    // Any name will do for a file that reads as text. Only one that does not is judged by its ending.
    if (taken > 0) throw;
    throw as_foreign_format(name, error);
}

MazeReader::MazeReader(Source source, const ReadOptions& options)
    : state_(std::make_unique<State>(
          LineInput(std::move(source.name), std::move(source.read), std::move(source.rewind)), options)) {}
MazeReader::MazeReader(MazeReader&&) noexcept = default;
MazeReader& MazeReader::operator=(MazeReader&&) noexcept = default;
MazeReader::~MazeReader() = default;

std::optional<Case> MazeReader::next() {
    auto& [name, options, detected, wording, text, whole, format, taken] = *state_;
    std::optional<Case> read;
    if (text) {
        if (std::optional<Maze> maze = state_->next_of_text())
            read = {std::move(*maze), name, ++taken, text->line(), text->format(), text->deadline()};
    } else if (taken < std::ssize(whole)) {
        if (const Error* fault = std::get_if<Error>(&whole[taken])) throw Error(*fault);
        read = {std::get<Maze>(std::move(whole[taken])), name, ++taken, 0, format};
    }
    if (read) read->wording = wording;
    if (!read || !options.warn) return read;
    for (const Finding& doubt : reading_of(read->maze).doubts)
        options.warn(printable(concat(name, ": ", doubt.message)));
    return read;
}

bool MazeReader::skip_bad_maze() {
    ++state_->taken;
    return !state_->text || state_->text->skip_bad_maze();
}

bool MazeReader::has_more_at_hand() {
    return state_->text ? state_->text->has_more_buffered() : state_->taken < std::ssize(state_->whole);
}

std::vector<Maze> load(const std::filesystem::path& file, const ReadOptions& options) {
    if (std::error_code ignored; !std::filesystem::is_directory(file, ignored))
        return read_every_maze(MazeReader(open_file(file), options));
    std::vector<Maze> mazes;
    for (const std::filesystem::path& level : levels_in(file, options))
        std::ranges::move(load(level, options), std::back_inserter(mazes));
    return mazes;
}

std::vector<Maze> parse(std::string_view contents, const ReadOptions& options) {
    return read_every_maze(MazeReader(open_text(contents), options));
}

std::string starter_legend(const Source& source) { return starter_legend({&source, 1}); }

std::string starter_legend(std::span<const Source> sources) { return starter_legend(sources, {}); }

std::string starter_legend(std::span<const Source> sources, const ReadOptions& options) {
    std::vector<std::pair<std::string, std::string>> files;
    for (const Source& source : sources) files.emplace_back(source.name, read_all(source));
    return starter_legend_for(files, options);
}

}  // namespace keymaze
