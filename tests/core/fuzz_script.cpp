// Any bytes are refused as a condition and as effects, or else they parse, and the formula can be worked on.
#include <cstdlib>

#include "keymaze/error.hpp"
#include "script/parser.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes,
                                      std::size_t size) {  // NOLINT(readability-identifier-naming)
    using namespace keymaze;
    const std::string_view text(reinterpret_cast<const char*>(bytes), size);
    const ScriptNames names{{"coat", "phase"}};
    const auto exercise = [](const Formula& formula) {
        if (formula.magnitude([](const Formula&) { return 3.0; }) > 0x1p60) return;
        const std::int64_t value =
            formula.substituted(std::identity()).evaluate([](const Formula&) { return 2; });
        const Range range = formula.range([](const Formula&) { return Range{0, 3}; });
        if (value < range.least || value > range.most) std::abort();
    };
    try {
        if (size % 2 == 0) exercise(parse_condition(text, names));
        for (const Assignment& effect : parse_effects(text, names)) exercise(effect.value);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer.
    }
    return 0;
}
