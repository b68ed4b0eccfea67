#include <algorithm>
#include "commands.hpp"
#include "judge.hpp"
#include "options.hpp"
#include "terminal.hpp"

namespace keymaze::cli {
namespace {

struct Verdict {
    ExitStatus status = ExitStatus::done;
    std::string message{};
};

Verdict verdict_of(const Verification& result) {
    const std::string mazes = counted(result.mazes, "maze");
    std::string faults;
    for (const Error& fault : result.faults) faults += concat(fault.what(), '\n');
    if (!faults.empty())
        return {ExitStatus::fault_found,
                concat(faults, "wrong answer: ", counted(result.fault_count, "fault"), " in ", mazes)};
    if (result.undecided > 0)
        return {ExitStatus::limit, "undecided: a limit was reached on " + counted(result.undecided, "maze")};
    return {ExitStatus::done, concat("ok: ", mazes, " answered rightly")};
}

std::vector<Verdict> judge_outputs(const Arguments& arguments, const std::vector<std::string>& files) {
    std::vector<Source> outputs(files.size());
    std::ranges::transform(files, outputs.begin(), open_argument);
    const ReadOptions reading = read_options(arguments);
    const Limits limits = limits_for_one_maze(arguments, "verify");
    std::vector<Verdict> verdicts(files.size());
    std::ranges::transform(
        verify(MazeReader(open_argument(arguments.operands().front()), reading), outputs, limits),
        verdicts.begin(), verdict_of);
    return verdicts;
}

/// Checks the judge's own answer as well as the output. A wrong one is the setter's fault, and must not count
/// against the entrant.
Verdict judge_beside_jury(const Arguments& arguments, const std::string& output, const std::string& answer) {
    const std::vector<Verdict> verdicts = judge_outputs(arguments, {output, answer});
    if (verdicts[1].status != ExitStatus::fault_found) return verdicts[0];
    return {ExitStatus::bad_input, "the judge's own answer is wrong:\n" + verdicts[1].message};
}

struct TestlibVerdict {
    ExitStatus status;
    std::string_view outcome;
    std::string message;
};

TestlibVerdict testlib_verdict(const Arguments& arguments) try {
    const std::vector<std::string>& files = arguments.operands();
    arguments.require_good_usage();
    if (files.size() < 3 || files.size() > 4)
        throw Error("a testlib checker takes INPUT OUTPUT ANSWER [REPORT]");
    if (std::error_code reason; files[1] != "-" && !exists(path_of(files[1]), reason))
        return {testlib_presentation_error, "presentation-error",
                printable(files[1]) + ": there is no such output"};
    const auto [status, message] = judge_beside_jury(arguments, files[1], files[2]);
    if (status == ExitStatus::done) return {status, "accepted", message};
    if (status == ExitStatus::fault_found) return {testlib_wrong_answer, "wrong-answer", message};
    return {testlib_failure, "fail", message};
} catch (const std::exception& error) {
    return {testlib_failure, "fail", printable(error.what())};
}

ExitStatus as_testlib(const Arguments& arguments) {
    const std::vector<std::string>& files = arguments.operands();
    const auto [status, outcome, message] = testlib_verdict(arguments);
    // The fourth operand is the report. After bad usage it may really be the judge's answer, which must not
    // be overwritten.
    std::error_code is_absent;
    const bool has_report = files.size() >= 4 && ((!arguments.operands_are_doubtful() && files.size() == 4) ||
                                                  file_size(path_of(files[3]), is_absent) == 0 || is_absent);
    if (!has_report || status == testlib_failure) print_error(message);
    try {
        const bool is_xml = arguments.has("appes") || arguments.has("APPES");
        if (has_report)
            write_in_place(path_of(files[3]), is_xml ? testlib_report(outcome, message) : message + '\n');
    } catch (const Error& error) {
        print_error(error.what());
        return testlib_failure;
    }
    return status;
}

ExitStatus as_kattis(const Arguments& arguments) {
    const std::vector<std::string>& files = arguments.operands();
    if (files.size() < 3)
        throw Error(
            "a Kattis output validator takes INPUT ANSWER FEEDBACK_DIR, and the output on standard input");
    const Verdict verdict = judge_beside_jury(arguments, "-", files[1]);
    write_file(path_of(files[2]) / "judgemessage.txt", verdict.message + '\n');
    if (verdict.status == ExitStatus::done) return kattis_accepted;
    return verdict.status == ExitStatus::fault_found ? kattis_rejected : verdict.status;
}

ExitStatus run_verify(const Arguments& arguments) {
    if (const auto judge = arguments.choice<Judge>("judge"))
        return judge == Judge::testlib ? as_testlib(arguments) : as_kattis(arguments);
    const std::vector<std::string>& files = arguments.operands();
    if (files.size() != 2) throw Error("verify takes two files: INPUT OUTPUT");
    if (files[0] == "-" && files[1] == "-") throw Error("only one of the two files can be standard input");
    const Verdict verdict = judge_outputs(arguments, {files[1]}).front();
    print_error(verdict.message);
    return verdict.status;
}

}  // namespace

Command verify_command() {
    return {.name = "verify",
            .operands = "INPUT OUTPUT",
            .summary = "check someone's answers and routes",
            .description =
                "Exits 1 and names the maze, and the step of its route, that is wrong. Any shortest route is "
                "accepted. With --judge testlib it takes INPUT OUTPUT ANSWER [REPORT]; with --judge kattis, "
                "INPUT ANSWER FEEDBACK_DIR and the output on standard input.",
            .options =
                with_maze_options({judge_option,
                                   {"appes", "", "write testlib's REPORT as XML; judges pass it as -appes"},
                                   {"APPES", "", "the same"},
                                   passed_by_testlib("testset"),
                                   passed_by_testlib("group")}),
            .examples = {{"./a.out < input.txt | keymaze verify input.txt -",
                          "is my program right on this file?"}},
            .run = run_verify,
            .takes_one_dash = true,
            .serves_judges = true};
}

}  // namespace keymaze::cli
