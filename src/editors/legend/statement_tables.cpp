#include "editors/legend/statement_tables.hpp"

#include <ranges>
#include <utility>

namespace keymaze::editor {
namespace {

/// Splits a text into lines, and escapes control characters because the text will be printed.
std::vector<std::string> printable_lines(const Field& field) {
    std::vector<std::string> lines;
    const std::string text = field.text();
    for (const auto line : std::views::split(text, '\n')) {
        std::string& shown = lines.emplace_back();
        for (const auto part : std::views::split(line, '\t'))
            shown += printable({part.begin(), part.end()}) + '\t';
        if (!shown.empty()) shown.pop_back();
    }
    return lines;
}

Pattern read_pattern(const Field& field, std::string_view text, std::span<const Slot> allowed) {
    try {
        return {text, allowed};
    } catch (const Error& error) {
        throw error_at(field.node.source(), error.cause());
    }
}

std::vector<Pattern> read_size_lines(const Field& field) {
    std::vector<Pattern> lines;
    std::map<Slot, int> uses;
    for (const std::string& line : printable_lines(field)) {
        const auto& pieces = lines.emplace_back(read_pattern(field, line, Layout::slots)).pieces();
        if (line.find_first_not_of(" \t") == std::string::npos || line.back() <= ' ')
            throw field.error("must have no blank line, and no space at the end of one");
        for (std::size_t i = 0; i + 1 < pieces.size(); ++i) {
            const std::string& next = pieces[i + 1].text;
            if (next.empty() ? pieces[i + 1].slot.has_value() : next[0] >= '0' && next[0] <= '9')
                throw field.error("needs something between two numbers");
            if (const Slot slot = *pieces[i].slot; ++uses[slot] > 1 && slot != Slot::skipped)
                throw field.error(concat("has {", name_of(slot), "} twice"));
        }
    }
    if (uses[Slot::side] > 0 && uses[Slot::rows] + uses[Slot::columns] > 0)
        throw field.error("has {side}, which leaves no place for {rows} or {columns}");
    return lines;
}

Layout read_layout(const Field& field, bool has_header) {
    const Table table(field.table("[layout]"), words("cases", "size_line", "blank_lines", "rows"));
    Layout layout;
    if (const auto rows = table.find("rows")) {
        layout.has_json_cells = lower_case(rows->text()) == "json-cells";
        layout.is_json = layout.has_json_cells || rows->is_second_of("lines", "json");
    }
    if (layout.is_json || !has_header) layout.size_lines.clear();
    if (const auto line = table.find("size_line")) layout.size_lines = read_size_lines(*line);
    if (const auto cases = table.find("cases")) layout.cases = cases->choice<Layout::Cases>();

    const bool has_several = layout.cases != Layout::Cases::one;
    const bool needs_blanks = has_several && !layout.has(Slot::rows) && !layout.has(Slot::side);
    if (needs_blanks)
        layout.blanks =
            layout.cases == Layout::Cases::until_zeros ? Layout::Blanks::after : Layout::Blanks::between;
    if (const auto blanks = table.find("blank_lines")) {
        const Layout::Blanks needed = std::exchange(layout.blanks, blanks->choice<Layout::Blanks>());
        if (needs_blanks && (layout.blanks == Layout::Blanks::none ||
                             (needed == Layout::Blanks::after && layout.blanks != needed)))
            throw blanks->error(
                concat("must be \"", name_of(needed), "\", since no size says where a maze ends"));
    }
    if (layout.is_json &&
        (has_several || !layout.size_lines.empty() || layout.blanks != Layout::Blanks::none))
        throw table.at("rows").error("is \"json\", which is one maze with no size line");
    if (layout.cases == Layout::Cases::until_zeros && layout.size_lines.empty())
        throw table.at("cases").error("is \"until-zeros\", which needs a size line");
    return layout;
}

Wording read_wording(const Field& field, bool has_deadline) {
    const Table table(field.table("[answer]"), words("solved", "unsolved", "deadline"));
    const auto read = [&](std::string_view name, std::vector<Slot> allowed, Pattern& pattern) {
        const auto given = table.find(name);
        if (!given) return;
        if (has_deadline) allowed.push_back(Slot::deadline);
        std::string text;
        for (const std::string& line : printable_lines(*given)) text += line + '\n';
        pattern = read_pattern(*given, std::string_view(text).substr(0, text.size() - 1), allowed);
    };
    Wording wording;
    read("solved", {Slot::case_, Slot::steps}, wording.solved);
    read("unsolved", {Slot::case_}, wording.unsolved);
    if (const auto deadline = table.find("deadline")) {
        wording.must_beat_deadline = deadline->is_second_of("<=", "<");
        if (!has_deadline) throw deadline->error("needs {deadline} in the layout's size_line");
    }
    return wording;
}

Interval read_allowance(const Field& field, std::int32_t least) {
    const std::vector<Field> ends = field.alternatives();
    if (field.node.is_array() && ends.size() != 2)
        throw field.error("must be a number, or a range such as [1, 20]");
    const Interval allowed{ends.front().integer(least), ends.back().integer(least)};
    if (allowed.least > allowed.most) throw field.error("cannot be met: its least is above its most");
    return allowed;
}

class ConstraintReader {
public:
    ConstraintReader(const Field& field, TextLegend& legend)
        : table_(field.table("[limits]"),
                 words("cases", "side", "rows", "columns", "deadline", "counts", "each", "first", "matched",
                       "pairs", "walled", "in_wall", "solvable")),
          legend_(legend),
          symbols_(*legend.symbols),
          constraints_(legend.constraints) {
        constraints_.where = error_at(field.node.source(), "").where();
    }

    void read() {
        read_sizes();
        for (const std::string_view name : words("counts", "each")) {
            for_each_entry(name, "{ S = 1, abc = [0, 5] }",
                           [&](const std::string& symbols, const Field& count) {
                               const std::size_t length = name == "each" ? 1 : symbols.size();
                               for (std::size_t i = 0; i < symbols.size(); i += length)
                                   add({symbols.substr(i, length), read_allowance(count, 0)}, count);
                           });
        }
        if (const auto first = table_.find("first")) {
            for (const Field& run : first->alternatives())
                constraints_.runs.push_back(codes(run, run.word()));
        }
        for_each_entry("matched", "{ abc = \"ABC\" }", [&](const std::string& symbols, const Field& field) {
            const std::string others = codes(field, field.word());
            if (others.size() != symbols.size()) throw field.error("must have as many symbols on each side");
            for (std::size_t i = 0; i < others.size(); ++i)
                constraints_.twins.emplace_back(symbols[i], others[i]);
        });
        if (const auto pairs = table_.find("pairs")) constraints_.pairs = codes(*pairs, pairs->word());
        if (const auto solvable = table_.find("solvable")) constraints_.solvable = solvable->boolean();
        read_wall();
        require_agreement();
    }

private:
    std::string codes(const Field& field, std::string_view text) const {
        std::string coded;
        for (; !text.empty(); text.remove_prefix(first_character(text).size())) {
            const Symbol* symbol = symbols_.find(first_character(text));
            if (symbol == nullptr)
                throw field.error(
                    concat("has the symbol '", first_character(text), "', which no rule lists"));
            at(field, [&] { coded += symbols_.code(*symbol); });
            if (coded.find(coded.back()) + 1 < coded.size())
                throw field.error(concat("has '", symbol->text, "' twice"));
        }
        if (coded.empty()) throw field.error("needs a symbol");
        return coded;
    }

    void for_each_entry(std::string_view name, std::string_view example, const auto& visit) const {
        const auto field = table_.find(name);
        if (!field) return;
        for (const auto& [key, node] : field->table(example))
            visit(codes({name, node}, key.str()), Field{name, node});
    }

    void add(Constraints::Quota quota, const Field& field) {
        constraints_.quotas.push_back(std::move(quota));
        quota_fields_.push_back(field);
    }

    void read_sizes() {
        const Layout layout = legend_.layout.value_or(Layout());
        const auto narrow = [&](std::string_view name, Interval& allowed) {
            const auto field = table_.find(name);
            if (!field) return;
            const Interval given = read_allowance(*field, name == "deadline" ? 0 : 1);
            allowed = {std::max(allowed.least, given.least), std::min(allowed.most, given.most)};
            if (allowed.least > allowed.most)
                throw field->error("cannot be met beside the layout and the other limits");
        };
        if (layout.cases == Layout::Cases::one) constraints_.cases.most = 1;
        narrow("cases", constraints_.cases);
        narrow("deadline", constraints_.deadline);
        for (const std::string_view name : words("side", "rows", "columns")) {
            if (name != "columns" || layout.has(Slot::side)) narrow(name, constraints_.rows);
            if (name != "rows" || layout.has(Slot::side)) narrow(name, constraints_.columns);
        }
        if (constraints_.rows.least * constraints_.columns.least > max_cells)
            throw Error(constraints_.where, "the limits cannot be met: a maze has at most 2^30 cells");
        if (table_.find("deadline") && !layout.has(Slot::deadline))
            throw table_.at("deadline").error("needs {deadline} in the layout's size_line");
    }

    void read_wall() {
        if (const auto walled = table_.find("walled"); walled && walled->boolean()) {
            constraints_.walled = true;
            if (std::ranges::count(symbols_.all(), Role::wall, &Symbol::role) == 0)
                throw walled->error("needs a symbol for a wall");
            if (std::min(constraints_.rows.most, constraints_.columns.most) < 3)
                throw walled->error("cannot be met: it takes sides of at least 3");
        }
        if (const auto in_wall = table_.find("in_wall")) {
            if (!constraints_.walled) throw in_wall->error("needs walled = true");
            constraints_.in_wall = codes(*in_wall, in_wall->word());
        }
    }

    /// Refuses counts that obviously cannot be met. Subtler conflicts are reported by the generator.
    void require_agreement() const {
        const auto& quotas = constraints_.quotas;
        const auto all_are = [&](const std::string& symbols, const auto& test) {
            return std::ranges::all_of(symbols, test);
        };
        const int ring = constraints_.walled ? 2 : 0;
        std::int64_t room = (constraints_.rows.most - ring) * (constraints_.columns.most - ring);
        std::string counted_symbols;
        for (std::size_t i = 0; i < quotas.size(); ++i) {
            const std::string& symbols = quotas[i].symbols;
            const Interval allowed = quotas[i].allowed;
            const auto fail = [&](std::string_view reason) {
                throw quota_fields_[i].error(concat("cannot be met: ", reason));
            };
            const auto is_start = [&](char code) { return symbols_.decoded(code).role == Role::start; };
            if (allowed.most == 0 && !legend_.start &&
                std::ranges::count_if(symbols, is_start) ==
                    std::ranges::count(symbols_.all(), Role::start, &Symbol::role))
                fail("a maze needs a start");
            if (allowed.least > max_walkers && all_are(symbols, is_start))
                fail(concat("the limit is ", max_walkers, " walkers"));
            if (all_are(symbols,
                        [&](char code) { return constraints_.pairs.find(code) != std::string::npos; }) &&
                (allowed.least + allowed.least % 2 >
                 std::min<std::int64_t>(allowed.most, 2 * std::ssize(symbols))))
                fail("its symbols come in pairs");

            std::int64_t least_alone = 0, most_alone = 0;
            for (const char code : symbols) {
                Interval alone;
                for (const auto& other : quotas) {
                    if (other.symbols.find(code) != std::string::npos)
                        alone.most = std::min(alone.most, other.allowed.most);
                    if (other.symbols == std::string_view(&code, 1))
                        alone.least = std::max(alone.least, other.allowed.least);
                }
                least_alone += alone.least;
                most_alone += alone.most;
            }
            if (least_alone > allowed.most || most_alone < allowed.least)
                fail("it disagrees with another count");

            const auto is_inside = [&](char code) {
                return counted_symbols.find(code) == std::string::npos &&
                       constraints_.in_wall.find(code) == std::string::npos &&
                       (!constraints_.walled || symbols_.decoded(code).role != Role::wall);
            };
            if (allowed.least == 0 || !all_are(symbols, is_inside)) continue;
            counted_symbols += symbols;
            room -= allowed.least;
            if (room < 0) fail("the largest maze has no room for so many");
        }
    }

    Table table_;
    const TextLegend& legend_;
    const Symbols& symbols_;
    Constraints& constraints_;
    std::vector<Field> quota_fields_;  ///< The source of each quota, for messages.
};

}  // namespace

void read_statement(const Table& root, TextLegend& legend) {
    for (const std::string_view name : words("layout", "limits")) {
        if (root.find(name) && (!legend.symbols || legend.symbols->all().empty()))
            throw root.at(name).error("needs rules with 'symbols'");
    }
    if (const auto layout = root.find("layout")) legend.layout = read_layout(*layout, legend.header);
    if (const auto answer = root.find("answer"))
        legend.wording = std::make_shared<Wording>(
            read_wording(*answer, legend.layout && legend.layout->has(Slot::deadline)));
    if (const auto limits = root.find("limits")) ConstraintReader(*limits, legend).read();
}

}  // namespace keymaze::editor
