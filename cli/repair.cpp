#include <algorithm>
#include "batch.hpp"
#include "commands.hpp"
#include "options.hpp"

namespace keymaze::cli {
namespace {

/// A copy of a text file in which each maze is replaced by its first repair. All else stays as it was typed.
class MendedFile {
public:
    explicit MendedFile(const std::string& file)
        : original_(file == "-" ? "" : read_all(open_argument(file))) {}

    void add(const Case& which, const Repairs& repairs) {
        ++mazes_;
        if (repairs.repairs.empty() && repairs.status != RepairStatus::sound) return;
        last_ = repairs.repairs.empty() ? repairs.rows : repairs.repairs[0].rows;
        if (last_.empty())
            fault_ = which.line == 0 && repairs.rows.empty()
                         ? "-o is for text; an editor's map is never rewritten"
                         : "the maze's symbols cannot express the repair";
        has_result_ = true;
        for (; line_ < which.line && original_.find('\n', at_) != std::string::npos; ++line_)
            copy_up_to(original_.find('\n', at_) + 1);
        for (std::size_t y = 0; y < last_.size() && is_in_place_; ++y) replace(repairs.rows[y], last_[y]);
    }

    /// If the rows were not found as they are, as when they have run lengths, a lone maze is written as bare
    /// rows.
    void write(const std::string& input, const std::string& output) {
        if (!fault_.empty()) throw Error({input}, fault_);
        if (!has_result_) return;
        if (std::error_code is_absent;
            !is_in_place_ && (mazes_ > 1 || equivalent(path_of(input), path_of(output), is_absent)))
            throw Error(
                {input},
                "its rows cannot be replaced where they stand; give -o another file, and one maze at a time");
        copy_up_to(original_.size());
        if (!is_in_place_) mended_.clear();
        for (std::size_t y = 0; y < last_.size() && !is_in_place_; ++y) (mended_ += last_[y]) += '\n';
        write_file(path_of(output), mended_);
    }

private:
    void copy_up_to(std::size_t end) {
        mended_.append(original_, at_, end - at_);
        at_ = end;
    }

    /// A row is a whole line, or a string of a JSON array, and is on the line at hand or soon after it.
    void replace(const std::string& row, const std::string& with) {
        constexpr std::string_view ends = "\r\n\"\xbf";
        const auto is_an_end = [&](std::size_t at) {
            return at >= original_.size() || ends.find(original_[at]) != std::string_view::npos;
        };
        std::size_t found = original_.find(row, at_);
        while (found != std::string::npos && (!is_an_end(found - 1) || !is_an_end(found + row.size())))
            found = original_.find(row, found + 1);
        const std::int64_t lines =
            found == std::string::npos ? 0 : std::count(&original_[at_], &original_[found], '\n');
        is_in_place_ = found != std::string::npos && lines <= 3;
        if (!is_in_place_) return;
        line_ += lines;
        copy_up_to(found);
        mended_ += with;
        at_ += row.size();
    }

    std::string original_, mended_, fault_;
    std::vector<std::string> last_;
    std::size_t at_ = 0;
    std::int64_t line_ = 1, mazes_ = 0;
    bool is_in_place_ = true, has_result_ = false;
};

std::string repairs_text(const Case& which, const Repairs& repairs) {
    std::string text = concat(title_of(which), ": ", summary_line(repairs), '\n');
    for (const Repair& one : repairs.repairs)
        text += concat(title_of(which), &one == repairs.repairs.data() ? ": " : ": or ",
                       printable(one.advice), '\n');
    return text;
}

ExitStatus run_repair(const Arguments& arguments) {
    const RepairOptions wishes{choices<EditSort>(arguments, "edits", "edit"),
                               arguments.integer("most", 0, max_cells), step_range(arguments)};
    const std::optional<std::string> output = arguments.text("output");
    Answers answers(arguments);
    answers.batch.reading.keeps_symbols = true;
    if (output && answers.batch.files.size() != 1) throw Error("-o takes the repair of one file");
    std::optional<MendedFile> mended;
    if (output) mended.emplace(answers.batch.files[0]);
    answers.batch.repair(wishes, [&](const Case& which, const Repairs& repairs) {
        if (mended) mended->add(which, repairs);
        answers.add(repairs.status == RepairStatus::none    ? ExitStatus::fault_found
                    : repairs.status == RepairStatus::limit ? ExitStatus::limit
                                                            : ExitStatus::done,
                    arguments.has("json") ? to_json(which, repairs) + '\n' : repairs_text(which, repairs));
    });
    const ExitStatus status = answers.finish();
    if (mended && status != ExitStatus::bad_input) mended->write(answers.batch.files[0], *output);
    return status;
}

}  // namespace

Command repair_command() {
    return {.name = "repair",
            .operands = "[FILE...]",
            .summary = "find the fewest edits that mend each level",
            .description =
                "Shows up to three repairs, after each of which the level can be finished and no player can "
                "get stuck. "
                "Exits 1 if there is none within the bound. It never changes an editor's map.",
            .options = with_maze_options({
                {"edits", "LIST", "the edits to use, of move, add, remove, open and wall (default: all)"},
                {"most", "N", "edits in a repair (default: 3, and no bound for open alone)"},
                {"steps", "A..B", "also bring the least steps into this range"},
                {"output", "FILE", "write the text with its first repair made", {}, 'o'},
                {"json", "", "print a line of JSON a level"},
                threads_option,
            }),
            .examples = {{"keymaze repair --legend examples/mechanics.toml examples/tower.txt",
                          "how can its trap be mended?"},
                         {"keymaze repair --edits open -o mended.txt cave.txt", "dig the shortest tunnel"}},
            .run = run_repair};
}

}  // namespace keymaze::cli
