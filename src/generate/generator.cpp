#include "keymaze/generate.hpp"

#include <utility>

#include "generate/by_legend.hpp"
#include "generate/by_limits.hpp"
#include "generate/layout.hpp"

namespace keymaze {
namespace contest {
namespace {

class Generator {
public:
    explicit Generator(const GenerateOptions& options)
        : problem(options.legend ? Problem(*options.legend) : Problem(options.format)),
          recipe_{options.format, from_name<Family>(options.family, "family"),
                  options.rows,   options.columns,
                  options.keys,   options.solvable},
          random_(options.seed) {
        recipe_.limits = options.limits;
        if (options.cases < 1) throw Error("the number of cases must be at least 1");
        if (options.keys.value_or(0) < 0) throw Error("the number of keys cannot be negative");
        if (options.legend && recipe_.rows == 0 && recipe_.columns == 0) {
            recipe_.rows = static_cast<int>(problem.constraints.rows.nearest(10));
            recipe_.columns = static_cast<int>(
                problem.constraints.columns.nearest(problem.layout.has(Slot::side) ? 10 : 20));
        }
        if (follows_limits()) require_within_limits();
    }

    const Problem problem;

    bool follows_limits() const {
        return !problem.dialect && (problem.legend.layout || problem.constraints.are_given());
    }
    int columns() const { return recipe_.columns; }

    /// The rows hold `Symbols::code` bytes if `follows_limits()`, and the symbols' own text otherwise.
    Instance next() {
        if (!follows_limits())
            return {problem.dialect ? make_maze(recipe_, random_)
                                    : make_maze(recipe_, problem.legend, random_)};
        Rows rows = make_maze(problem, recipe_, Density::few, random_);
        const std::int64_t slack = any_slack(random_);
        return {std::move(rows), recipe_.solvable ? std::abs(slack) + 1 : slack};
    }

private:
    void require_within_limits() const {
        const Constraints& constraints = problem.constraints;
        const Interval rows{problem.usable(constraints.rows).least, constraints.rows.most},
            columns{problem.usable(constraints.columns).least, constraints.columns.most};
        if (!rows.allows(recipe_.rows)) throw Error("the problem's rows number " + rows.described());
        if (!columns.allows(recipe_.columns))
            throw Error("the problem's columns number " + columns.described());
        require_size(recipe_.columns, recipe_.rows);
        if (problem.layout.has(Slot::side) && recipe_.rows != recipe_.columns)
            throw Error("the problem's mazes are square");
        if (is_trap(recipe_.family) && recipe_.family != Family::longest)
            throw Error(concat("the family '", name_of(recipe_.family), "' is for the four dialects alone"));
    }

    Recipe recipe_;
    Random random_;
};

}  // namespace
}  // namespace contest

void generate_rows(const GenerateOptions& options, const std::function<void(const contest::Rows&)>& visit) {
    contest::Generator generator(options);
    for (int i = 0; i < options.cases; ++i) {
        contest::Rows rows = generator.next().rows;
        visit(generator.follows_limits() ? generator.problem.spelt(std::move(rows)) : std::move(rows));
    }
}

void generate_text(const GenerateOptions& options, const std::function<void(std::string_view)>& write) {
    contest::Generator generator(options);
    contest::FileLayout layout(generator.problem, options.cases);
    if (const Interval allowed = generator.problem.constraints.cases;
        generator.follows_limits() && !allowed.allows(options.cases))
        throw Error("the problem's cases number " + allowed.described());
    std::string opening = layout.opening();
    for (int i = 0; i < options.cases; ++i) {
        const contest::Instance instance = generator.next();
        write(std::exchange(opening, {}) + (generator.follows_limits()
                                                ? layout.text_of(instance)
                                                : layout.text_of(instance.rows, generator.columns())));
    }
    write(layout.closing());
}

std::string generate(const GenerateOptions& options) {
    std::string text;
    generate_text(options, [&](std::string_view piece) { text += piece; });
    return text;
}

std::span<const std::string_view> family_names() { return names<contest::Family>; }

}  // namespace keymaze
