#include "editors/legend/vocabulary.hpp"

#include <ranges>

#include "base/strings.hpp"

namespace keymaze::editor {
namespace {

/// If a name has words of several guesses, as "DoorKey" does, the earliest guess in this list wins.
constexpr Guess guesses[] = {
    {" key keycard ", "a key", Role::key},
    {" enemy enemie monster mob foe guard turret zombie ", "an enemy", Role::wall, "", Guess::Caveat::roams},
    {" button lever ", "a switch", Role::switch_, "solid = true"},
    {" switch plate ", "a switch", Role::switch_},
    {" exit goal finish ", "an exit", Role::exit},
    {" portal teleport teleporter warp stair staircase stairway ladder elevator ", "a portal", Role::portal},
    {" gate portcullis ", "a gate", Role::gate},
    {" door lock locked padlock ", "a door", Role::door},
    {" ledge oneway conveyor ", "a one-way cell", Role::floor, "", Guess::Caveat::needs_a_direction},
    {" pit hole trapdoor chasm ", "a pit", Role::floor, "leave = \"\""},
    {" ice slippery ", "ice", Role::floor, "slippery = true"},
    {" crumble crumbling crumbly fragile ", "a crumbling floor", Role::floor, "crumbles = true"},
    {" wall collision collider solid obstacle barrier blocker ", "a wall", Role::wall},
    {" spike spiky lava magma acid poison hazard deadly lethal kill killer killzone death trap laser saw "
     "sawblade fire flame landmine ",
     "something deadly", Role::wall},
    {" crate pushable pushblock ", "a crate", Role::crate},
    {" boulder movable moveable moving ", "something that moves", Role::wall, "", Guess::Caveat::is_pushed},
    {" start player hero playerstart playerspawn ", "a start", Role::start},
};

/// A name with one of these words is decoration, or only resembles a mechanic.
constexpr std::string_view harmless =
    " art background bg decal deco decor decoration detail effect fake foreground frame fx hint illusion "
    "lamp light music overlay particle secret shadow sign sound text top torch ";

/// Everyday words that are one typing error away from the word for a mechanic, and must not be taken for it.
constexpr std::string_view not_typos =
    " dock doom gale game gaze goat gold herb herd here holy home late layer level liver lodge look loot "
    "luck place plane plant played prayer salid slate smart sold star swatch tart walk ward warm wasp well "
    "will witch wrap ";

/// Words for hazards and enemies must match exactly. They are too close to everyday words: "fire" to "fine",
/// and "crate" to "create".
bool is_exact_only(const Guess& guess) {
    return guess.role == Role::crate || (guess.role == Role::wall && guess.noun != "a wall");
}

/// Whether two words differ by one added, dropped or changed letter, or by one swap. In words of three
/// letters only a swap counts, since the other edits usually give a different word.
bool is_one_edit_apart(std::string_view one, std::string_view other) {
    if (one.size() < other.size()) std::swap(one, other);
    const std::size_t at = std::ranges::mismatch(one, other).in1 - one.begin();
    if (at == one.size()) return true;
    if (one.size() != other.size()) return one.size() > 3 && one.substr(at + 1) == other.substr(at);
    if (one.substr(at + 1) == other.substr(at + 1)) return one.size() > 3;
    return one[at] == other[at + 1] && one[at + 1] == other[at] && one.substr(at + 2) == other.substr(at + 2);
}

std::string run_together(std::string_view name) {
    std::string text;
    for (const std::string& word : words_in(name)) text += word;
    return text;
}

}  // namespace

std::vector<std::string> words_in(std::string_view name) {
    const auto is_capital = [](char byte) { return byte >= 'A' && byte <= 'Z'; };
    const auto is_small = [](char byte) { return (byte >= 'a' && byte <= 'z') || (byte & 0x80) != 0; };
    std::vector<std::string> found;
    for (char last = ' '; const char byte : name) {
        const bool is_letter = is_capital(byte) || is_small(byte);
        if (is_letter && !is_capital(last) && (is_capital(byte) || !is_small(last))) found.emplace_back();
        if (is_letter) found.back() += byte;
        last = byte;
    }
    for (std::string& word : found) {
        word = lower_case(word);
        if (word.ends_with("ches")) word.resize(word.size() - 2);
        if (word.size() > 3 && word.ends_with('s') && !word.ends_with("is")) word.pop_back();
    }
    return found;
}

bool is_close(std::string_view one, std::string_view other) {
    const std::string first = run_together(lower_case(one)), second = run_together(lower_case(other));
    return !first.empty() && !second.empty() && is_one_edit_apart(first, second);
}

bool is_harmless(std::string_view name) {
    return std::ranges::any_of(words_in(name), [](const std::string& word) { return lists(harmless, word); });
}

std::string colour_in(std::string_view name) {
    for (const std::string& word : words_in(name)) {
        if (lists(" red green blue yellow purple orange pink white black gold silver bronze iron ", word))
            return word;
    }
    return {};
}

const Guess* guess_from(std::string_view name) {
    if (is_harmless(name)) return nullptr;
    // Enemies and items spawn too, so "spawn" suggests the start only if it is the whole name.
    const std::string whole = run_together(name);
    std::vector<std::string> found = words_in(whole == "spawn" || whole == "spawnpoint" ? "start" : name);
    for (std::size_t next = 1, count = found.size(); next < count; ++next)
        found.push_back(found[next - 1] + found[next]);
    for (const bool allows_typos : {false, true}) {
        for (const Guess& guess : guesses) {
            for (const auto known : std::views::split(guess.words, ' ')) {
                const std::string_view word(known.begin(), known.end());
                const auto suggests_it = [&](const std::string& one) {
                    if (!allows_typos || word.empty() || is_exact_only(guess)) return one == word;
                    const bool is_compound = (word == "door" || word == "wall") && one.ends_with(word) &&
                                             !one.ends_with("indoor") && !one.ends_with("outdoor");
                    return is_compound ||
                           (one[0] == word[0] && word.size() >= 3 + (one.size() != word.size()) &&
                            !lists(not_typos, one) && is_one_edit_apart(one, word));
                };
                if (std::ranges::any_of(found, suggests_it)) return &guess;
            }
        }
    }
    return nullptr;
}

bool has_patrol(const Thing& thing) {
    return std::ranges::any_of(thing.all_properties(), [](const auto& entry) {
        return std::ranges::any_of(words_in(entry.second->name), [](const std::string& word) {
            return lists(" patrol path route waypoint ", word);
        });
    });
}

Hint hint_in(std::string_view property) {
    constexpr std::pair<std::string_view, Hint> hints[] = {
        {" sprite texture image sound sfx text message description animation anim tileset ", Hint::none},
        {" count amount cost price quantity worth num number coin gem star token shard crystal ",
         Hint::count},
        {" spent consume consumed consumable expendable once single reusable use ", Hint::spending},
        {" lock locked key keyid unlock unlocked need needed require required requirement open opened "
         "closed ",
         Hint::lock},
        {" kind color colour type channel item ", Hint::kind},
        {" target link linked destination dest door gate switch trigger ", Hint::destination},
        {" direction dir facing way oneway ", Hint::direction},
        {" solid collide collision collidable blocked blocking block impassable wall obstacle ",
         Hint::solidity},
        {" width height w h length size span extent radius top bottom left right row column col tile cell ",
         Hint::size}};
    const std::vector<std::string> found = words_in(property);
    for (const auto& [list, hint] : hints) {
        if (std::ranges::any_of(found,
                                [&, known = list](const std::string& word) { return lists(known, word); }))
            return hint;
    }
    return Hint::none;
}

Hint hint_in(const Property& property) {
    const bool counts_keys = lower_case(property.name).find("keys") != std::string::npos &&
                             !property.is_reference && !property.values.empty() &&
                             parse_number(property.values[0]);
    return counts_keys ? Hint::count : hint_in(property.name);
}

}  // namespace keymaze::editor
