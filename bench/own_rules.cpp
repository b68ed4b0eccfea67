// Keys, doors and switches that are written as conditions and effects, beside the built-in ones.
#include "bench.hpp"
#include "keymaze/generate.hpp"
#include "keymaze/read.hpp"

namespace keymaze::bench {
namespace {

/// The rules for the small letter of one kind, and for its capital. `{}` stands for the kind.
struct Spelling {
    std::string_view small, capital;
};

Legend legend_of(Spelling spelling, int kinds, int most) {
    std::string variables, rules;
    for (const char kind : std::string_view("abcdefgh").substr(0, kinds)) {
        variables += concat(kind == 'a' ? "" : ", ", "v", kind, " = { max = ", most, " }");
        rules += concat("{ symbols = '", kind, "', ", spelling.small, " }, { symbols = '",
                        static_cast<char>(kind - 'a' + 'A'), "', ", spelling.capital, " },");
        for (std::size_t at = 0; (at = rules.find("{}", at)) != std::string::npos;)
            rules.replace(at, 2, concat('v', kind));
    }
    return Legend::parse(concat(most > 0 ? concat("variables = { ", variables, " }\n") : "", R"(
        rule = [{ symbols = "#", is = "wall" }, { symbols = ".", is = "floor" }, { symbols = "@", is = "start" },
                { symbols = ">", is = "exit" }, )",
                                rules, "]"));
}

void compare_spellings(std::string_view name, const char* family, int side, int kinds, Spelling built_in,
                       Spelling scripted, int most) {
    const ReadOptions usual{.legend = legend_of(built_in, kinds, 0)},
        own{.legend = legend_of(scripted, kinds, most)};
    std::vector<std::string> texts;
    for (std::uint64_t seed = 1; seed <= 10; ++seed)
        texts.push_back(generate({.family = family,
                                  .rows = side,
                                  .columns = side,
                                  .keys = built_in.small.starts_with("is = 'key'") ? kinds * 2 : 0,
                                  .seed = seed,
                                  .solvable = true,
                                  .legend = usual.legend}));
    Answers answers;
    Solver solver;
    const auto time_under = [&](const ReadOptions& options) {
        return time_answers(texts, answers, [&](const std::string& text) {
            return solver.solve(parse(text, options)[0]).steps.value_or(-1);
        });
    };
    const double theirs = time_under(usual), ours = time_under(own);
    print_row(name, figure(ours / 10), figure(theirs / 10), figure(ours / theirs));
}

}  // namespace

void own_rules() {
    print_head("Milliseconds to read and solve a maze, on average over 10:", "maze", "as scripts", "built in",
               "ratio");
    const Spelling kept{"is = 'key', kind = '{}'", "is = 'door', kind = '{}'"},
        kept_script{"is = 'floor', do = '{} = 1', becomes = 'floor'", "is = 'floor', if = '{}'"};
    compare_spellings("500x500 `dense`, one kept kind", "dense", 500, 1, kept, kept_script, 1);
    compare_spellings("500x500 `maze`, 8 kept kinds", "maze", 500, 8, kept, kept_script, 1);
    compare_spellings("100x100 `dungeon`, 8 kept kinds", "dungeon", 100, 8, kept, kept_script, 1);
    compare_spellings("200x200 `dungeon`, 3 spent kinds", "dungeon", 200, 3,
                      {"is = 'key', kind = '{}', spent = true", kept.capital},
                      {"is = 'floor', do = '{} += 1', becomes = 'floor'",
                       "is = 'floor', if = '{} > 0', do = '{} -= 1', becomes = 'floor'"},
                      20);
    const Spelling toggle{"is = 'switch', kind = '{}'", "is = 'gate', kind = '{}'"},
        toggle_script{"is = 'floor', do = '{} = 1 - {}'", kept_script.capital};
    compare_spellings("200x200 `maze`, 4 toggles", "maze", 200, 4, toggle, toggle_script, 1);
}

}  // namespace keymaze::bench
