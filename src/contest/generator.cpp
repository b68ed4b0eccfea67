#include "contest/generator.hpp"

#include <utility>

#include "contest/families.hpp"
#include "contest/layout.hpp"

namespace keymaze {

void contest::for_each_maze(const GenerateOptions& options, const std::function<void(const Rows&)>& visit) {
    const Recipe recipe{options.format, from_name<Family>(options.family, "family"),
                        options.rows,   options.columns,
                        options.keys,   options.solvable};
    if (options.cases < 1) throw Error("the number of cases must be at least 1");
    if (options.keys.value_or(0) < 0) throw Error("the number of keys cannot be negative");
    Random random(options.seed);
    for (int i = 0; i < options.cases; ++i) visit(make_maze(recipe, random));
}

void contest::generate(const GenerateOptions& options, const std::function<void(std::string_view)>& write) {
    const FileLayout layout(dialect_of(options.format), options.cases);
    std::string opening = layout.opening();
    for_each_maze(options,
                  [&](const Rows& maze) { write(std::exchange(opening, {}) + layout.text_of(maze)); });
    write(layout.closing());
}

std::string generate(const GenerateOptions& options) {
    std::string text;
    contest::generate(options, [&](std::string_view piece) { text += piece; });
    return text;
}

}  // namespace keymaze
