#include "keymaze/judge.hpp"

#include <algorithm>

#include "generate/layout.hpp"
#include "generate/problem_sampler.hpp"
#include "generate/sampler.hpp"
#include "keymaze/system.hpp"

namespace keymaze::contest {
namespace {

struct Test {
    std::string name;
    Input mazes;
};

class TestList {
public:
    explicit TestList(const Problem& problem)
        : cases_{problem.constraints.cases.least, problem.most_cases()} {}

    std::vector<Test> tests;

    void add(std::string name, std::int64_t mazes, const auto& make) {
        Test& test = tests.emplace_back(Test{std::move(name), {}});
        while (std::ssize(test.mazes) < cases_.nearest(mazes)) test.mazes.push_back({make()});
    }

    /// Adds a numbered secret test. Judges run tests in the order of their names, and the small ones should
    /// come first.
    void secret(const std::string& name, std::int64_t mazes, const auto& make) {
        ++secrets_;
        add(concat("secret/", secrets_ < 10 ? "0" : "", secrets_, '-', name), mazes, make);
    }

private:
    Interval cases_;
    int secrets_ = 0;
};

/// Plans the tests of a dialect, from the dialect's own families.
class Planner : TestList {
public:
    Planner(const Problem& problem, Format format, std::uint64_t seed)
        : TestList(problem),
          format_(format),
          limits_(limits_of(format)),
          random_(seed),
          ring_(limits_.walled ? 2 : 0) {}

    std::vector<Test> plan() {
        add("sample/1", 2, [&] { return maze(Family::braid, 5, 9, /*solvable=*/true); });
        add("sample/2", 1, [&] { return maze(Family::double_back, 3, 7); });
        add("sample/3", 1, [&] { return maze(Family::locked_key, 3, 7); });
        add_edge_cases();
        for (int i = 0; i < 12; ++i)
            secret("small", 50, [&] { return any_maze(format_, 4 + i, /*loose=*/false, random_); });
        for (std::size_t number = 0; number < families_of_formats; ++number) {
            const auto family = static_cast<Family>(number);
            secret(concat(name_of(family), "-wide"), 5, [&] { return maze(family, 9, 31); });
            secret(concat(name_of(family), "-tall"), 5,
                   [&] { return maze(family, 31, 9, /*solvable=*/true); });
            secret(concat(name_of(family), "-largest"), 2,
                   [&] { return largest_maze(format_, family, random_); });
        }
        if (limits_.most_mazes > 1)
            secret("most-and-largest", 50, [&] { return largest_maze(format_, Family::random, random_); });
        return std::move(tests);
    }

private:
    /// `rows` and `columns` do not count the outer wall, if the problem has one.
    Rows maze(Family family, int rows, int columns, bool solvable = false) {
        return make_maze({format_, family, rows + ring_, columns + ring_, std::nullopt, solvable}, random_);
    }

    void add_edge_cases() {
        const int side = limits_.longest_side - ring_;
        secret("smallest", 10, [&] { return maze(Family::open, 2, 2); });
        secret("one-row", 3, [&] { return maze(Family::longest, 1, side); });
        secret("one-column", 3, [&] { return maze(Family::longest, side, 1); });
        if (limits_.keys.least == 0)
            secret("no-key", 3, [&] { return make_maze({format_, Family::open, 4, 5, 0}, random_); });
        if (limits_.starts.most == 1) return;
        const Recipe crowd{
            format_, Family::maze, 21, 21, 8, /*solvable=*/true, static_cast<int>(limits_.starts.most)};
        secret("most-walkers", 1, [&] { return make_maze(crowd, random_); });
    }

    Format format_;
    const DialectLimits& limits_;
    Random random_;
    int ring_;
};

std::vector<Test> plan_by_limits(const Problem& problem, std::uint64_t seed) {
    Random random(seed);
    ProblemSampler sampler(problem, random);
    TestList list(problem);
    list.add("sample/1", 2, [&] { return sampler.sized(Family::braid, 5, 9); });
    list.add("sample/2", 1, [&] { return sampler.any(30, &sampler.mutants.front()); });
    list.add("sample/3", 1, [&] { return sampler.any(30, &sampler.mutants.back()); });
    list.secret("smallest", 10, [&] { return sampler.sized(Family::open, 1, 1); });
    list.secret("one-row", 3, [&] { return sampler.sized(Family::open, 1, max_cells); });
    list.secret("one-column", 3, [&] { return sampler.sized(Family::open, max_cells, 1); });
    for (const Mutant& mutant : sampler.mutants) {
        for (const int cells : {20, 30, 40, 80})
            list.secret(mutant.name, 20, [&] { return sampler.any(cells, &mutant); });
    }
    for (int slack = -1; slack <= 1 && problem.layout.has(Slot::deadline); ++slack)
        list.secret("deadline", 5, [&] { return Instance{sampler.sized(Family::braid, 7, 7).rows, slack}; });
    for (int i = 0; i < 12; ++i) list.secret("small", 50, [&] { return sampler.any(20 + 15 * i); });
    for (const Family family :
         {Family::open, Family::random, Family::rooms, Family::maze, Family::braid, Family::longest}) {
        list.secret(concat(name_of(family), "-wide"), 5,
                    [&] { return sampler.sized(family, 9, 31, Density::most, /*solvable=*/false); });
        list.secret(concat(name_of(family), "-tall"), 5,
                    [&] { return sampler.sized(family, 31, 9, Density::most); });
        list.secret(concat(name_of(family), "-largest"), 2,
                    [&] { return sampler.largest(family, Density::most); });
    }
    list.secret("crowded", 2, [&] { return sampler.largest(Family::sparse, Density::crowd); });
    if (problem.most_cases() > 1)
        list.secret("most-and-largest", problem.most_cases() <= 1000 ? 1000 : 50,
                    [&] { return sampler.largest(Family::random, Density::most); });
    return std::move(list.tests);
}

std::size_t write_tests(const Problem& problem, const std::vector<Test>& tests,
                        const std::filesystem::path& folder) {
    std::vector<std::pair<std::filesystem::path, std::string>> files;
    for (const Test& test : tests) {
        files.emplace_back(folder / (test.name + ".in"), file_of(problem, test.mazes));
        files.emplace_back(folder / (test.name + ".ans"), answers_to(problem, test.mazes));
    }
    for (const auto& [path, contents] : files) {
        if (exists(symlink_status(path)))
            throw Error({text_of(path)}, "the file is already there, so nothing was written");
    }
    for (const auto& [path, contents] : files) {
        create_directories(path.parent_path());
        write_file(path, contents);
    }
    return tests.size();
}

}  // namespace
}  // namespace keymaze::contest

std::size_t keymaze::write_suite(Format format, std::uint64_t seed, const std::filesystem::path& folder) {
    const contest::Problem problem(format);
    return write_tests(problem, contest::Planner(problem, format, seed).plan(), folder);
}

std::size_t keymaze::write_suite(const Legend& problem, std::uint64_t seed,
                                 const std::filesystem::path& folder) {
    using namespace contest;
    const Problem tools(problem);
    return write_tests(tools, plan_by_limits(tools.with_usual_cells(), seed), folder);
}
