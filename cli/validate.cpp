#include "commands.hpp"
#include "judge.hpp"
#include "options.hpp"
#include "terminal.hpp"

namespace keymaze::cli {
namespace {

/// The files to validate. Judges pass a setter's own arguments on to a validator, so with --judge an operand
/// counts only if it is an existing file.
std::vector<std::string> inputs(const Arguments& arguments) {
    std::vector<std::string> files = files_or_standard_input(arguments);
    if (!arguments.has("judge")) return files;
    std::erase_if(files, [](const std::string& file) {
        std::error_code is_absent;
        return !exists(path_of(file), is_absent) || is_directory(path_of(file), is_absent);
    });
    return files.empty() ? std::vector<std::string>{"-"} : files;
}

ExitStatus run_validate(const Arguments& arguments) {
    const ReadOptions problem = needed_problem(arguments);
    const std::optional<Judge> judge = arguments.choice<Judge>("judge");
    // testlib's log lists the bounds that a test reaches. keymaze reports none, so the log is empty.
    if (const auto log = arguments.text("testOverviewLogFileName"); log && log != "stdout" && log != "stderr")
        write_in_place(path_of(*log), "");
    bool is_valid = true;
    for (const std::string& operand : inputs(arguments)) {
        const Source input = open_argument(operand);
        for (const Error& fault :
             problem.legend ? validate(input, *problem.legend) : validate(input, *problem.format)) {
            print_error(fault.what());
            is_valid = false;
        }
    }
    if (judge == Judge::kattis) return is_valid ? kattis_accepted : kattis_rejected;
    return is_valid ? ExitStatus::done : judge == Judge::testlib ? testlib_failure : ExitStatus::fault_found;
}

}  // namespace

Command validate_command() {
    return {
        .name = "validate",
        .operands = "[FILE...]",
        .summary = "hold a file to its problem's layout and limits",
        .description =
            "Strict, as a judge's validator is: LF line ends, a final newline, no stray spaces. Exits 1 and "
            "names the line and column of each fault; says nothing if there is none.",
        .options = {needed_format_option,
                    problem_option,
                    judge_option,
                    passed_by_testlib("testset"),
                    passed_by_testlib("group"),
                    passed_by_testlib("testCase"),
                    passed_by_testlib("testCaseFileName"),
                    passed_by_testlib("testMarkupFileName"),
                    {"testOverviewLogFileName", "FILE",
                     "make this file, empty; testlib's judges ask for it"}},
        .examples = {{"keymaze validate --format escape input.txt", "is this a fair test?"},
                     {"keymaze validate --format escape --judge kattis < input.txt", "exit 42 or 43"}},
        .run = run_validate,
        .serves_judges = true};
}

}  // namespace keymaze::cli
