// The private half of the Python package. It deals in plain values and the buffer protocol, so that one build
// works with any NumPy; the Python half checks types and shapes, and makes the objects that users see.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <cstring>

#include "keymaze/batch.hpp"
#include "keymaze/generate.hpp"
#include "keymaze/parts.hpp"
#include "keymaze/replay.hpp"
#include "keymaze/words.hpp"
#include "limits.hpp"
#include "minigrid.hpp"
#include "pickling.hpp"
#include "routes.hpp"
#include "text.hpp"

namespace keymaze::python {
namespace {

using Name = std::optional<std::string>;

template <class Enum>
std::optional<Enum> named(const Name& name, std::string_view what) {
    return name ? std::optional(from_name<Enum>(*name, what)) : std::nullopt;
}

template <class Enum>
std::vector<Enum> all_named(const std::vector<std::string>& words, std::string_view what) {
    std::vector<Enum> all(words.size());
    std::ranges::transform(words, all.begin(),
                           [&](const std::string& word) { return from_name<Enum>(word, what); });
    return all;
}

using Range = std::optional<std::pair<std::int64_t, std::int64_t>>;

std::optional<StepRange> range_of(const Range& range) {
    return range ? std::optional(StepRange{range->first, range->second}) : std::nullopt;
}

/// A built-in problem's legend is parsed once.
ReadOptions options_for(const Name& format, const Name& legend = {}) {
    static const auto built_in = [] {
        std::map<std::string, ReadOptions, std::less<>> all;
        for (const std::string_view name : format_names()) all.emplace(name, with_format(name));
        return all;
    }();
    if (!legend && format && built_in.contains(*format)) return built_in.at(*format);
    const ReadOptions options{.legend = legend ? std::optional(Legend::load(*legend)) : std::nullopt};
    return format ? with_format(*format, options) : options;
}

/// Runs `work` with this thread's spare solver. The solver is taken out while it is in use, because a Python
/// signal handler may start another search on the same thread.
auto with_solver(const Maze& maze, const auto& work) {
    constexpr std::int64_t most_cells_kept = 1 << 22;
    thread_local std::unique_ptr<Solver> spare;
    std::unique_ptr<Solver> solver = spare ? std::move(spare) : std::make_unique<Solver>();
    auto result = work(*solver);
    if (std::int64_t{maze.width()} * maze.height() <= most_cells_kept) spare = std::move(solver);
    return result;
}

/// Holds the buffer of an integer array with two or three axes, so that the memory stays valid while its
/// mazes are read.
class ArrayView {
public:
    explicit ArrayView(const py::handle& array) {
        if (PyObject_GetBuffer(array.ptr(), &buffer_, PyBUF_RECORDS_RO) != 0) throw py::error_already_set();
    }
    ArrayView(const ArrayView&) = delete;
    ArrayView& operator=(const ArrayView&) = delete;
    ~ArrayView() { PyBuffer_Release(&buffer_); }

    MazeArray mazes() const {
        const int rows = buffer_.ndim - 2;
        if (rows != 0 && rows != 1) throw py::value_error("an array of mazes has two or three axes");
        return {static_cast<const char*>(buffer_.buf),
                rows == 1 ? buffer_.shape[0] : 1,
                buffer_.shape[rows],
                buffer_.shape[rows + 1],
                buffer_.strides[0],
                buffer_.strides[rows],
                buffer_.strides[rows + 1],
                static_cast<std::size_t>(buffer_.itemsize),
                std::strpbrk(buffer_.format, "bhilq") != nullptr};
    }

private:
    Py_buffer buffer_{};
};

/// A contiguous array that the Python half has made for the results.
template <class Item>
std::span<Item> output(const py::buffer& array, std::int64_t count) {
    const py::buffer_info buffer = array.request(/*writable=*/true);
    if (buffer.size != count || buffer.itemsize != sizeof(Item))
        throw py::value_error("the output has the wrong size");
    return {static_cast<Item*>(buffer.ptr), static_cast<std::size_t>(count)};
}

void bind_maze(py::module_& module) {
    py::class_<Maze>(module, "Maze")
        .def_property_readonly("width", &Maze::width)
        .def_property_readonly("height", &Maze::height)
        .def_property_readonly("goal", [](const Maze& maze) { return name_of(maze.goal()); })
        .def_property_readonly("name", [](const Maze& maze) { return text_of(maze.name()); })
        .def("with_rules",
             [](const Maze& maze, const Name& goal, bool spend_keys, const Name& count) {
                 return with_rules(maze, named<Goal>(goal, "goal"), spend_keys, named<Count>(count, "count"));
             })
        .def_property_readonly("count", [](const Maze& maze) { return name_of(maze.settings().count); })
        .def("reading", reading_json)
        .def("crates", crate_fields)
        .def("cells_of", cells_of)
        .def("pack", pack);
    module.def("unpack", unpack);
    module.def("formats", [] { return std::vector(format_names().begin(), format_names().end()); });
    module.def(
        "answers",
        [](const std::string& text, const Name& format, const Name& legend) {
            std::vector<std::string> lines;
            Solver solver;
            for (MazeReader reader(open_text(text), options_for(format, legend));
                 const auto which = reader.next();)
                lines.push_back(answer_line(*which, solver.solve(which->maze, {.limits = limits_of({})})));
            return lines;
        },
        WithoutGil());
    module.def("from_rows", [](const std::vector<std::string>& rows, const Name& format, const Name& legend,
                               const Name& goal, bool spend_keys, const Name& count, bool keeps_symbols,
                               bool allows_bare_walls) {
        const ReadOptions read = format || legend ? options_for(format, legend) : ReadOptions();
        const TextOptions options{read.format,   named<Goal>(goal, "goal"),
                                  spend_keys,    named<Count>(count, "count"),
                                  keeps_symbols, allows_bare_walls};
        return read.legend ? from_rows(rows, *read.legend, options) : from_rows(rows, options);
    });
    module.def(
        "read",
        [](const std::string& source, bool is_file, const Name& format, const Name& legend, const Name& goal,
           bool spend_keys, const Name& count, const Name& level, const Name& project) {
            std::vector<std::string> warnings;
            const ReadOptions named_options = options_for(format, legend);
            const ReadOptions options{
                named_options.format,
                named_options.legend,
                named<Goal>(goal, "goal"),
                spend_keys,
                level,
                [&](const std::string& warning) { warnings.push_back(printable(warning)); },
                project,
                named<Count>(count, "count"),
                /*keeps_symbols=*/true};
            std::vector<Maze> mazes = is_file ? load(source, options) : parse(source, options);

            return std::pair(std::move(mazes), std::move(warnings));
        },
        WithoutGil());
}

/// The fields of a legend's rule, with their values as text.
using Fields = std::map<std::string, std::string>;

Meaning meaning_of(Fields fields) {
    const auto take = [&](const char* name) {
        auto field = fields.extract(name);
        return field ? Name(std::move(field.mapped())) : std::nullopt;
    };
    const std::string role = take("is").value_or("floor");
    Meaning meaning{role == "decoration" ? Role::floor : from_name<Role>(role, "role"), take("kind"),
                    take("spent") == "true"};
    // The Python half writes the fields of what lies beneath as "on.is" and so on.
    Fields beneath;
    for (const auto& [field, value] : fields)
        field.starts_with("on.") ? void(beneath[field.substr(3)] = value) : meaning.set(field, value);
    if (!beneath.empty()) meaning.on = {meaning_of(beneath)};
    return meaning;
}

/// The Python half has checked the types.
Settings settings_of(const py::dict& given) {
    const auto clamped = [](const py::handle& number) {
        return static_cast<int>(std::clamp<std::int64_t>(number.cast<std::int64_t>(), INT32_MIN, INT32_MAX));
    };
    if (given.empty()) return {};
    Settings settings{.order = given["order"].cast<std::vector<std::string>>(),
                      .empty_goal = given["empty_goal"].cast<bool>(),
                      .ground = meaning_of(given["ground"].cast<Fields>()).ground,
                      .each_move = given["each_move"].cast<std::string>(),
                      .wait = given["wait"].cast<bool>(),
                      .moves = clamped(given["moves"]),
                      .corners = clamped(given["corners"]),
                      .strength = clamped(given["strength"])};
    for (const auto& [kind, count] : given["holds"].cast<py::dict>())
        settings.holds[kind.cast<std::string>()] = clamped(count);
    for (const auto& [name, range] : given["variables"].cast<py::dict>())
        settings.variables[name.cast<std::string>()] = {clamped(range["max"]), clamped(range["start"])};
    for (const auto& [name, fields] : given["named"].cast<std::map<std::string, Fields>>())
        settings.named[name] = meaning_of(fields);
    return settings;
}

ArrayReader make_reader(const Name& format, const Name& legend,
                        const std::optional<std::map<std::int64_t, Fields>>& rules, const Name& goal,
                        bool spend_keys, const Name& count, const py::dict& settings) {
    const ReadOptions read = options_for(format, legend);
    const TextOptions options{read.format, named<Goal>(goal, "goal"), spend_keys,
                              named<Count>(count, "count")};
    if (read.legend) return ArrayReader(*read.legend, options);
    std::optional<Mapping> mapping;
    if (rules) mapping.emplace();
    for (const auto& [value, fields] : rules.value_or(std::map<std::int64_t, Fields>())) {
        try {
            (*mapping)[value] = meaning_of(fields);
        } catch (const Error& error) {
            throw Error("the value " + std::to_string(value) + ": " + error.cause());
        }
    }
    return ArrayReader(options, mapping, settings_of(settings));
}

void bind_arrays(py::module_& module) {
    py::class_<ArrayReader>(module, "ArrayReader")
        .def(py::init(&make_reader))
        .def("read", [](const ArrayReader& reader,
                        const py::handle& array) { return reader.read(ArrayView(array).mazes(), 0); })
        .def("quick_steps",
             [](const ArrayReader& reader, const py::handle& array) {
                 return reader.quick_steps(ArrayView(array).mazes());
             })
        .def("solve_batch",
             [](const ArrayReader& reader, const py::handle& array, const py::buffer& steps,
                const Allowed& allowed, std::optional<int> threads, bool mark_bad_mazes, bool one_start) {
                 const ArrayView view(array);
                 std::optional<std::string> warning;
                 const BatchOptions options{threads, limits_of(allowed), raise_signals, one_start,
                                            [&](const std::string& message) { warning = message; }};
                 const MazeArray mazes = view.mazes();
                 const auto out = output<std::int64_t>(steps, mazes.count);
                 const py::gil_scoped_release no_gil;
                 solve_batch(reader, mazes, out, options, mark_bad_mazes);
                 return warning;
             })
        .def("measure_batch", [](const ArrayReader& reader, const py::handle& array, const py::buffer& values,
                                 const std::vector<std::string>& only, const Allowed& allowed,
                                 std::optional<int> threads, bool mark_bad_mazes) {
            const ArrayView view(array);
            const MazeArray mazes = view.mazes();
            const auto out = output<Measures>(values, mazes.count);
            const BatchOptions options{threads, limits_of(allowed), raise_signals};
            const py::gil_scoped_release no_gil;
            measure_batch(reader, mazes, out, all_named<Measure>(only, "measure"), options, mark_bad_mazes);
        });
    module.def("detect_format", [](const py::handle& array) -> std::optional<std::string_view> {
        const auto format = detect_format(ArrayView(array).mazes());
        return format ? std::optional(name_of(*format)) : std::nullopt;
    });
}

/// The arguments of the Python class `Solution` that follow its maze.
auto fields_of(const Solution& found) {
    return std::tuple(
        name_of(found.status), found.steps, found.route.empty() && found.steps != 0 ? Name() : found.route,
        found.status == Status::limit ? std::optional(found.lower_bound) : std::nullopt, found.best_steps,
        found.pushes ? std::optional(std::pair(*found.pushes, found.lurd)) : std::nullopt);
}

void bind_searches(py::module_& module) {
    // Finding the route makes the one-key solver a third slower, so there the route is computed only when it
    // is asked for.
    module.def(
        "solve",
        [](const Maze& maze, const std::string& method_name, const Allowed& allowed, bool needs_route) {
            const auto method = from_name<Method>(method_name, "method");
            const bool with_route = needs_route || solver_for(maze, method) != "one-key";
            const SolveOptions options{with_route, method, limits_of(allowed)};
            return fields_of(with_solver(maze, [&](Solver& solver) { return solver.solve(maze, options); }));
        },
        WithoutGil());
    module.def(
        "solve_after",
        [](const Maze& maze, const std::string& route, const Allowed& allowed) {
            return fields_of(solve_after(maze, route, limits_of(allowed)));
        },
        WithoutGil());
    module.def("replay", replay_fields);
    module.def(
        "check",
        [](const Maze& maze, const Allowed& allowed, bool with_steps, bool all_traps) {
            const Limits limits = limits_of(allowed);
            const Report report = with_solver(maze, [&](Solver& solver) {
                return with_steps ? check(maze, limits, solver) : verdicts(maze, limits);
            });
            return to_json({maze}, all_traps ? with_all_traps(maze, report, limits) : report);
        },
        WithoutGil());
    module.def(
        "repair",
        [](const Maze& maze, const std::vector<std::string>& edits, std::optional<int> most,
           const Range& steps, const Allowed& allowed) {
            const Repairs found =
                repair(maze, {all_named<EditSort>(edits, "edit"), most, range_of(steps), limits_of(allowed)});
            std::vector<Maze> mazes;
            std::ranges::transform(found.repairs, std::back_inserter(mazes), &Repair::maze);
            return std::pair(to_json({maze}, found), mazes);
        },
        WithoutGil());
    module.def(
        "measure",
        [](const Maze& maze, const std::vector<std::string>& words, const Allowed& allowed) {
            const std::vector<Measure> only = all_named<Measure>(words, "measure");
            return to_json({maze}, measure(maze, {only, limits_of(allowed)}), only);
        },
        WithoutGil());
    module.def("field_facts", [](const Maze& maze) {
        py::list names;
        for (const std::string& name : field_facts(maze)) names.append(text_of(name));
        return names;
    });
    module.def("distance_field", [](const Maze& maze, const py::function& make_array) {
        std::optional<py::gil_scoped_release> no_gil(std::in_place);
        const auto layers = distance_field(maze);
        no_gil.reset();
        py::buffer field = make_array(layers.size());
        int* out = output<int>(field, std::ssize(layers) * maze.width() * maze.height()).data();
        for (const auto& layer : layers) out = std::ranges::copy(layer, out).out;
        return field;
    });
}

void bind_pictures(py::module_& module) {
    module.def("medium_of", [](const std::string& file) { return name_of(medium_of(file)); });
    module.def(
        "write_file", [](const std::string& file, const std::string& bytes) { write_file(file, bytes); },
        WithoutGil());
    module.def("draw", [](const Maze& maze, const std::string& medium, const std::string& show,
                          const std::string& method, std::optional<int> scale, const Allowed& allowed) {
        std::optional<py::gil_scoped_release> no_gil(std::in_place);
        const std::string bytes = draw(
            maze, from_name<Medium>(medium, "medium"),
            {from_name<View>(show, "view"), from_name<Method>(method, "method"), scale, limits_of(allowed)});
        no_gil.reset();
        return py::bytes(bytes);
    });
    module.def(
        "draw_solution",
        [](const Maze& maze, const std::string& before, const std::string& status,
           std::optional<std::int64_t> steps, const Name& route, std::optional<std::int64_t> lower_bound,
           std::optional<std::int64_t> best_steps) {
            // A picture begins at the start, so it includes the moves that were given to `solve_after`.
            const std::int64_t cost_before = maze.settings().count == Count::pushes
                                                 ? replay(maze, before).pushes
                                             : before.empty() ? 0
                                                              : replay(maze, before).cost;
            const auto in_all = [&](std::optional<std::int64_t> cost) {
                return cost ? std::optional(cost_before + *cost) : std::nullopt;
            };
            const Solution solution{from_name<Status>(status, "status"),
                                    in_all(steps),
                                    in_all(lower_bound).value_or(0),
                                    in_all(best_steps),
                                    false,
                                    route ? before + *route : ""};
            return draw(maze, solution, Medium::svg);
        },
        WithoutGil());
}

void bind_generators(py::module_& module) {
    py::class_<GenerateOptions>(module, "Generator")
        .def(py::init([](const Name& format, const std::string& family, int rows, int columns,
                         std::optional<int> keys, int cases, std::uint64_t seed, bool solvable,
                         const Name& legend, const Allowed& allowed, const Range& steps) {
            if (format.has_value() == legend.has_value()) throw Error("give either a format or a legend");
            if (rows < 1 || columns < 1 || rows > max_cells / columns)
                MazeBuilder(columns, rows).build();  // Throws the usual error for a bad size.
            const ReadOptions problem = options_for(format, legend);
            return GenerateOptions{problem.format.value_or(Format::escape),
                                   family,
                                   rows,
                                   columns,
                                   keys,
                                   cases,
                                   seed,
                                   solvable,
                                   problem.legend,
                                   limits_of(allowed),
                                   range_of(steps)};
        }))
        .def("text",
             [](const GenerateOptions& options) {
                 std::string text;
                 generate_text(options, [&](std::string_view piece) {
                     text += piece;
                     raise_signals();
                 });
                 return text;
             })
        .def("fill", [](const GenerateOptions& options, const py::buffer& cells) {
            char* out =
                output<char>(cells, std::int64_t{options.cases} * options.rows * options.columns).data();
            generate_rows(options, [&](const std::vector<std::string>& rows) {
                if (std::ssize(rows) != options.rows || std::ssize(rows[0]) != options.columns)
                    throw Error("an array needs a format with one byte for each cell");
                for (const std::string& row : rows) out = std::ranges::copy(row, out).out;
                raise_signals();
            });
        });
}

}  // namespace
}  // namespace keymaze::python

PYBIND11_MODULE(_native, module) {  // NOLINT
    using namespace keymaze::python;
    module.attr("version") = KEYMAZE_VERSION;
    const py::object error = py::register_exception<keymaze::Error>(module, "Error", PyExc_ValueError);
    error.attr("__module__") = "keymaze";
    error.attr("__doc__") = "Bad input or a bad request. The message is the one that the command gives.";
    bind_maze(module);
    bind_arrays(module);
    bind_searches(module);
    bind_pictures(module);
    bind_generators(module);
    bind_minigrid(module);
}
