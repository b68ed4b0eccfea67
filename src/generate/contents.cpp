#include "generate/contents.hpp"

#include <map>
#include <set>

#include "level/fields.hpp"

namespace keymaze::contest {
namespace {

/// A fact is one bit of a search's state. Each may double the states, for the program under test as well.
constexpr std::size_t most_facts = 12;
/// A crate multiplies the states by the number of cells.
constexpr int most_crates = 2;

bool holds(std::string_view codes, char code) { return codes.find(code) != std::string_view::npos; }

class ContentSampler {
public:
    ContentSampler(const Problem& problem, std::int64_t room, std::optional<int> keys, Random& random)
        : problem_(problem), quotas_(problem.constraints.quotas), room_(room), random_(random) {
        for (const Symbol& symbol : problem.symbols.all()) {
            const char code = problem.symbols.code(symbol);
            if (code != problem.floor && code != problem.wall) by_role_[symbol.role] += code;
        }
        // Quotas on walls and floor are checked later, once the terrain exists.
        std::erase_if(quotas_, [&](const auto& quota) {
            return holds(quota.symbols, problem.floor) || holds(quota.symbols, problem.wall);
        });
        if (keys) quotas_.push_back({by_role_[Role::key], {*keys, *keys}});
        std::ranges::stable_sort(quotas_, {}, [](const auto& quota) { return quota.symbols.size(); });
        totals_.resize(quotas_.size());
    }

    std::optional<std::string> draw(Density density) {
        for (std::size_t i = 0; i < quotas_.size(); ++i) {
            while (totals_[i] < quotas_[i].allowed.least) {
                if (!add_any(quotas_[i].symbols)) return {};
            }
        }
        if (!problem_.legend.start && !has_any(Role::start) && !add_any(by_role_[Role::start])) return {};
        if (!problem_.legend.exit && !has_any(Role::exit)) add_any(by_role_[Role::exit]);
        for (const Role role : {Role::crate, Role::target}) {
            if (by_role_.contains(role) && !has_any(role)) add_any(by_role_[role]);
        }
        is_optional_ = true;
        if (density == Density::most) fill_quotas();
        add_extras(density);
        return things_;
    }

private:
    const Symbol& symbol(char code) const { return problem_.symbols.decoded(code); }
    std::int64_t& count(char code) { return counts_[static_cast<unsigned char>(code)]; }
    bool has_any(Role role) {
        return std::ranges::any_of(by_role_[role], [&](char code) { return count(code) > 0; });
    }

    /// Names the fact that a search must track for this symbol, or "" if there is none. A spent key is a fact
    /// of its own, while all kept keys of one kind share a fact.
    std::string fact_of(const Symbol& one) const {
        const Goal goal = problem_.legend.goal.value_or(Goal::exit);
        const bool counts_keys =
            goal == Goal::all_keys || goal == Goal::all_keys_then_exit ||
            std::ranges::any_of(by_role_.at(Role::door), [&](char door) {
                return symbol(door).kind == one.kind && symbol(door).behaviour.needs != 1;
            });
        if ((one.role == Role::key && (one.spent || counts_keys)) || Tread().with(one.ground).crumbles())
            return concat(things_.size());
        if (one.role == Role::key && std::ranges::count(problem_.legend.settings.order, *one.kind) == 0)
            return "key " + *one.kind;
        return one.role == Role::switch_ ? "switch " + one.behaviour.link : "";
    }

    /// The partner that must be added with a portal, so that the portal leads somewhere.
    std::string other_end(char code) {
        const Symbol& portal = symbol(code);
        if (portal.role != Role::portal || count(code) > 0) return {};
        for (const Role role : {Role::landing, Role::portal}) {
            for (const char other : by_role_[role]) {
                if (other != code && symbol(other).behaviour.link == portal.behaviour.link)
                    return count(other) > 0 ? "" : std::string(1, other);
            }
        }
        return {code};
    }

    /// The symbols to add so that the limits still hold when `code` is asked for. A partner may come with it,
    /// or an earlier letter may replace it.
    std::string unit_for(char code) {
        const Constraints& constraints = problem_.constraints;
        for (const auto& [first, second] : constraints.twins) code = code == second ? first : code;
        for (const std::string& run : constraints.runs) {
            if (holds(run, code))
                code = *std::ranges::find_if(run, [&](char one) { return one == code || count(one) == 0; });
        }
        const Symbol& one = symbol(code);
        const bool is_pair = holds(constraints.pairs, code);
        if (count(code) > 0 && (is_pair || (has_link(one.role) && one.behaviour.forced))) return {};
        std::string unit(is_pair ? 2 : 1, code);
        for (const auto& [first, second] : constraints.twins)
            unit.append(first == code ? (is_pair ? 2 : 1) : 0, second);
        return unit.size() > 1 ? unit : unit + other_end(code);
    }

    bool add(char code) {
        const std::string unit = unit_for(code);
        const auto in_quota = [&](std::size_t i) {
            return std::ranges::count_if(unit, [&](char one) { return holds(quotas_[i].symbols, one); });
        };
        const auto inside =
            std::ranges::count_if(unit, [&](char one) { return !holds(problem_.constraints.in_wall, one); });
        if (unit.empty() || inside > room_) return false;
        for (std::size_t i = 0; i < quotas_.size(); ++i) {
            if (totals_[i] + in_quota(i) > quotas_[i].allowed.most) return false;
        }
        if (symbol(code).crate && is_optional_ && crates_ >= most_crates) return false;
        if (const std::string fact = fact_of(symbol(unit[0])); !fact.empty()) {
            if (is_optional_ && facts_.size() >= most_facts && !facts_.contains(fact)) return false;
            facts_.insert(fact);
        }
        for (std::size_t i = 0; i < quotas_.size(); ++i) totals_[i] += in_quota(i);
        for (const char one : unit) ++count(one);
        crates_ += symbol(code).crate.has_value();
        room_ -= inside;
        things_ += unit;
        return true;
    }

    bool add_any(std::string codes) {
        random_.shuffle(codes);
        return std::ranges::any_of(codes, [&](char code) { return add(code); });
    }

    void fill_quotas() {
        constexpr std::int64_t most_filled = 100;
        for (const auto& quota : quotas_) {
            while (quota.allowed.most <= most_filled && add_any(quota.symbols)) {
            }
        }
        for (const char code : by_role_[Role::key] + problem_.constraints.pairs) add(code);
    }

    /// The symbols to draw from, grouped by role. Only a few kinds and links are used, so that keys meet
    /// their doors and portals meet their partners.
    std::vector<std::string> palette(Density density) {
        const auto family = [&](char code) {
            return symbol(code).kind.value_or(symbol(code).behaviour.link);
        };
        const auto is_limited = [&](char code) {
            return std::ranges::any_of(quotas_, [&](const auto& quota) {
                return holds(quota.symbols, code) && quota.allowed.most <= max_cells / 2;
            });
        };
        std::set<std::string> chosen{""};
        std::vector<std::string> choices;
        for (auto [role, codes] : by_role_) {
            // A second start or exit is added only if a count in the limits allows it.
            if (role == Role::start || role == Role::exit)
                std::erase_if(codes, [&](char code) { return !is_limited(code) || random_.chance(60); });
            random_.shuffle(codes);
            const bool leads = role == Role::key || role == Role::switch_ || role == Role::portal;
            const int kinds =
                density == Density::most ? max_kinds : random_.between(1, random_.chance(70) ? 3 : 8);
            for (const char code : codes.substr(0, leads ? kinds : random_.chance(15)))
                chosen.insert(family(code));
            std::erase_if(codes, [&](char code) { return !chosen.contains(family(code)); });
            if (!codes.empty()) choices.push_back(codes);
        }
        return choices;
    }

    void add_extras(Density density) {
        const std::vector<std::string> choices = palette(density);
        const auto few = [&] {
            const int first = random_.below(std::min<std::int64_t>(room_, 8) + 1);
            return std::max(first, random_.below(std::min<std::int64_t>(room_, 4) + 1));
        };
        std::int64_t extras = density == Density::crowd  ? room_ * random_.between(20, 50) / 100
                              : density == Density::most ? std::min<std::int64_t>(room_ / 16, 60)
                                                         : few();
        constexpr int most_refusals = 200;
        for (int refusals = 0; extras > 0 && refusals < most_refusals && !choices.empty(); --extras) {
            const std::string& codes = choices[random_.below(choices.size())];
            const bool is_added =
                add(random_.pick(codes)) ||
                (density == Density::few &&
                 add_any(by_role_[symbol(codes[0]).role == Role::key ? Role::key : Role::floor]));
            refusals = is_added ? 0 : refusals + 1;
        }
    }

    const Problem& problem_;
    std::vector<Constraints::Quota> quotas_;
    std::vector<std::int64_t> totals_;  ///< How many symbols count towards each quota so far.
    std::map<Role, std::string> by_role_{{Role::door, ""}};
    std::array<std::int64_t, 256> counts_{};
    std::set<std::string> facts_;
    std::string things_;
    std::int64_t room_, crates_ = 0;
    bool is_optional_ = false;  ///< Set once everything that the limits demand has been added.
    Random& random_;
};

}  // namespace

std::optional<std::string> choose_contents(const Problem& problem, std::int64_t room, Density density,
                                           std::optional<int> keys, Random& random) {
    return ContentSampler(problem, room, keys, random).draw(density);
}

}  // namespace keymaze::contest
