#include "level/tread.hpp"

#include "level/fields.hpp"

namespace keymaze {

Tread::Patch::Patch(const Ground& ground) {
    const auto put = [&](std::uint32_t field, std::uint32_t value) {
        mask |= field;
        bits |= value;
    };
    const auto barred = [](std::string_view field, const std::string& letters) {
        std::uint32_t ways = 15;
        for (const char letter : letters) {
            const auto way = direction_of(letter);
            if (!way)
                throw Error(concat('\'', field,
                                   "' must be some of the letters UDLR, or words such as \"left, up\", not '",
                                   letters, '\''));
            ways &= ~(1U << *way);
        }
        return ways;
    };
    if (ground.cost) put(extra_cost, require_amount("cost", *ground.cost, 1) - 1);
    if (ground.enter) put(barred_entries, barred("enter", *ground.enter) << entry_shift);
    if (ground.leave) put(barred_exits, barred("leave", *ground.leave) << exit_shift);
    if (ground.slippery || ground.script.slippery)
        put(slippery, ground.slippery == true && !ground.script.slippery ? slippery : 0);
    if (ground.crumbles) put(crumbling, *ground.crumbles ? crumbling : 0);
}

Ground Tread::unpacked() const {
    Ground ground{static_cast<int>(cost()), "", "", is_slippery(), crumbles()};
    for (const Direction way : {up, down, left, right}) {
        if (may_enter(way)) *ground.enter += letter_of(way);
        if (may_leave(way)) *ground.leave += letter_of(way);
    }
    return ground;
}

}  // namespace keymaze
