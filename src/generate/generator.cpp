#include "keymaze/generate.hpp"

#include <utility>

#include "generate/by_legend.hpp"
#include "generate/by_limits.hpp"
#include "generate/by_steps.hpp"
#include "generate/layout.hpp"
#include "text/text_reader.hpp"

namespace keymaze {
namespace contest {
namespace {

class Generator {
public:
    explicit Generator(const GenerateOptions& options)
        : problem(options.legend ? Problem(*options.legend) : Problem(options.format)),
          recipe_{options.format, from_name<Family>(options.family, "family"),
                  options.rows,   options.columns,
                  options.keys,   options.solvable || options.steps},
          random_(options.seed),
          steps_(options.steps) {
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
        Rows rows =
            steps_ ? maze_with_steps({[&] { return draw(); }, [&](const Rows& some) { return read(some); },
                                      [&](const std::string& row) { return split(row); },
                                      follows_limits() ? "" : problem.legend.cells.separator()},
                                     *steps_, recipe_.limits, random_)
                   : draw();
        if (!follows_limits()) return {std::move(rows)};
        const std::int64_t slack = any_slack(random_);
        return {std::move(rows), recipe_.solvable ? std::abs(slack) + 1 : slack};
    }

private:
    Rows draw() {
        if (follows_limits()) return make_maze(problem, recipe_, Density::few, random_);
        return problem.dialect ? make_maze(recipe_, random_) : make_maze(recipe_, problem.legend, random_);
    }

    std::optional<Maze> read(const Rows& rows) const try {
        if (follows_limits() && !problem.allows(rows)) return {};
        if (follows_limits() || problem.dialect) return problem.maze_of(rows);
        TextRules rules{.legend = &problem.legend};
        return parse_rows(rows, rules);
    } catch (const Error&) {
        return {};
    }

    /// A maze of posts has no symbol for each cell, so nothing in it is moved.
    std::vector<std::pair<std::string, Role>> split(std::string_view row) const {
        const CellSyntax cells = problem.legend.cells;
        std::vector<std::pair<std::string, Role>> symbols;
        while (!row.empty() && cells.sort != CellSyntax::Sort::posts) {
            std::size_t length = follows_limits()                        ? 1
                                 : cells.sort == CellSyntax::Sort::words ? std::min(row.find(' '), row.size())
                                                                         : 0;
            for (int left_over = length == 0 ? cells.characters : 0; left_over > 0; --left_over)
                length += first_character(row.substr(length)).size();
            const Symbol* symbol = follows_limits() ? &problem.symbols.decoded(row[0])
                                                    : problem.symbols.find(row.substr(0, length));
            symbols.emplace_back(row.substr(0, length), symbol != nullptr ? symbol->role : Role::wall);
            row.remove_prefix(
                std::min(row.size(), length + (follows_limits() ? 0 : cells.separator().size())));
        }
        return symbols;
    }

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
    std::optional<StepRange> steps_;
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
