#include <algorithm>
#include <map>

#include "analysis/findings.hpp"

namespace keymaze {
namespace {

constexpr std::uint32_t none = EasiestWays::none;

/// Why keys and exits are out of reach, and which of those reasons make the level fail.
class Explainer {
public:
    Explainer(const Regions& regions, const Reach& reach, std::vector<Finding>& findings)
        : regions_(regions),
          maze_(regions.maze),
          reach_(reach),
          findings_(findings),
          ways_(regions, regions.starts, [&](PartId part) { return lacks_key(part); }) {}

    void explain() {
        if (!reach_.can_finish()) find_causes();
        for_each_kind(regions_.census.locks & ~regions_.census.keys,
                      [&](Kind kind) { report_missing(kind); });
        find_pockets();
        for (const Feature& feature : maze_.features) {
            if (regions_.rules.effect(feature).gives == 0) continue;
            const auto part = regions_.part_of(feature);
            if (!part || !reach_.contains(*part))
                lost_keys_[{*feature.kind, pocket_of(feature)}].push_back(&feature);
        }
        for_each_kind(regions_.census.keys & ~reach_.collected(),
                      [&](Kind kind) { report_cycle_through(kind); });
        for (const auto& [group, keys] : lost_keys_) report_lost(keys, group.second);
    }

private:
    static constexpr std::uint32_t in_wall = none - 1;

    static void for_each_kind(KindSet kinds, const auto& visit) {
        for_each_bit(kinds, [&](int kind) { visit(static_cast<Kind>(kind)); });
    }

    bool lacks_key(PartId part) const {
        const Feature* gate = regions_.parts[part].gate;
        return gate != nullptr && (bit_of(gate->kind) & ~reach_.collected());
    }

    Severity severity(KindSet kinds) const { return kinds & causes_ ? Severity::error : Severity::warning; }

    /// The one with the easiest way to it, or null if there is no way to any.
    const Feature* easiest(const Features& features) const {
        const auto cost = [&](const Feature* feature) {
            const auto part = regions_.part_of(*feature);
            return part ? ways_.cost[*part] : none;
        };
        const auto best = std::ranges::min_element(features, {}, cost);
        return best != features.end() && cost(*best) != none ? *best : nullptr;
    }

    /// The kinds that are lacking on the easiest way to a feature are causes, and so on for their keys.
    void blame_way_to(const Feature* feature) {
        if (feature == nullptr) return;
        for (PartId part = *regions_.part_of(*feature); part != none; part = ways_.previous[part]) {
            if (lacks_key(part)) blame(*regions_.parts[part].gate->kind);
        }
    }

    void blame(Kind kind) {
        if (causes_ & bit_of(kind)) return;
        causes_ |= bit_of(kind);
        blame_way_to(easiest(features_of(regions_.rules, kind, /*keys=*/true)));
    }

    void find_causes() {
        const auto report_walled_off = [&](const Features& features) {
            findings_.push_back(
                {"walled-off", Severity::error,
                 concat("no way leads to ", describe(maze_, features, "or"), ", even with every door open"),
                 cells_of(features)});
        };
        if (regions_.rules.ends_at_exit) {
            Features exits;
            for (const Regions::Part& part : regions_.parts) {
                if (part.is_exit) exits.push_back(part.gate);
            }
            if (exits.empty()) {
                findings_.push_back({"walled-off", Severity::error, "the level has no exit"});
            } else if (easiest(exits) == nullptr) {
                report_walled_off(exits);
            }
            blame_way_to(easiest(exits));
        }
        for_each_kind(regions_.rules.wanted & ~reach_.collected(), [&](Kind kind) {
            const Features keys = features_of(regions_.rules, kind, /*keys=*/true);
            if (easiest(keys) == nullptr) report_walled_off(keys);
            blame(kind);
        });
        // So is any kind that would put things right on its own, though it be by a harder way.
        Reach trial(regions_);
        for_each_kind(regions_.census.locks & ~reach_.collected() & ~causes_, [&](Kind kind) {
            trial.explore_keeping_keys(bit_of(kind));
            if (trial.can_finish()) blame(kind);
        });
    }

    void report_missing(Kind kind) {
        const Features locks = features_of(regions_.rules, kind, /*keys=*/false);
        findings_.push_back(
            {"missing-key", severity(bit_of(kind)),
             concat("the level has no ", key_noun(maze_, kind), " to open ", describe(maze_, locks, "or")),
             cells_of(locks)});
    }

    /// A pocket is a connected piece of what is out of reach. Its mouths are the gates at the edge of the
    /// reach.
    void find_pockets() {
        pockets_.assign(regions_.parts.size(), none);
        std::vector<bool> is_mouth(regions_.parts.size());
        for (const auto* gates : {&reach_.shut_gates(), &reach_.open_exits()}) {
            for (const PartId gate : *gates) is_mouth[gate] = true;
        }
        const auto is_new = [&](PartId part) {
            return pockets_[part] == none && !is_mouth[part] && !reach_.contains(part);
        };
        for (PartId first = 0; first < regions_.parts.size(); ++first) {
            if (!is_new(first)) continue;
            Features& mouths = mouths_.emplace_back();
            pockets_[first] = mouths_.size() - 1;
            for (std::vector<PartId> stack{first}; !stack.empty();) {
                const PartId part = stack.back();
                stack.pop_back();
                for (const PartId next : regions_.neighbours(part)) {
                    if (is_mouth[next]) mouths.push_back(regions_.parts[next].gate);
                    if (!is_new(next)) continue;
                    pockets_[next] = pockets_[first];
                    stack.push_back(next);
                }
            }
            std::ranges::sort(mouths);
            mouths.erase(std::unique(mouths.begin(), mouths.end()), mouths.end());
        }
    }

    std::uint32_t pocket_of(const Feature& key) const {
        const auto part = regions_.part_of(key);
        if (!part) return in_wall;
        return mouths_[pockets_[*part]].empty() ? none : pockets_[*part];
    }

    /// Follows each key to the door that it lies behind, and that door to its key. A key with several doors
    /// around
    /// it is behind no one of them, so it ends the search for a cycle.
    void report_cycle_through(Kind first) {
        Features cycle;  // Keys and doors in turn.
        Kind kind = first;
        do {
            const Feature* key = easiest(features_of(regions_.rules, kind, /*keys=*/true));
            if (key == nullptr || kind < first || std::ssize(cycle) > 2 * max_kinds) return;
            const std::uint32_t pocket = pocket_of(*key);
            if (pocket >= in_wall || count_objects(mouths_[pocket]) != 1) return;
            const Feature* door = mouths_[pocket][0];
            if (!lacks_key(*regions_.part_of(*door))) return;
            cycle.insert(cycle.end(), {key, door});
            kind = *door->kind;
        } while (kind != first);
        if (cycle.size() == 2) return;  // A key behind its own door reads better as a lost key.

        std::string message = "keys lie behind each other's doors: ";
        KindSet kinds = 0;
        for (std::size_t i = 0; i < cycle.size(); i += 2) {
            message += concat(i == 0 ? "" : ", which needs ", describe(maze_, *cycle[i]),
                              i == 0 ? "" : ", which", " is behind ", describe(maze_, *cycle[i + 1]));
            kinds |= bit_of(cycle[i]->kind);
            std::erase(lost_keys_[{*cycle[i]->kind, pocket_of(*cycle[i])}], cycle[i]);
        }
        findings_.push_back(
            {"unreachable-key", severity(kinds), message + ", which needs the first key", cells_of(cycle)});
    }

    void report_lost(const Features& keys, std::uint32_t pocket) {
        if (keys.empty()) return;
        Finding finding{"unreachable-key", severity(bit_of(keys[0]->kind)), describe(maze_, keys, "and"),
                        cells_of(keys)};
        if (pocket == in_wall) {
            finding.message += keys.size() == 1 ? " lies in a wall" : " lie in walls";
        } else if (pocket == none) {
            finding.message += keys.size() == 1 ? " is walled off" : " are walled off";
        } else {
            finding.message += " can only be reached through " + describe(maze_, mouths_[pocket], "or");
            for (const Feature* mouth : mouths_[pocket]) finding.cells.push_back(mouth->cell);
        }
        findings_.push_back(std::move(finding));
    }

    const Regions& regions_;
    const MazeData& maze_;
    const Reach& reach_;
    std::vector<Finding>& findings_;
    EasiestWays ways_;
    KindSet causes_ = 0;
    std::vector<std::uint32_t> pockets_;                            ///< By part.
    std::vector<Features> mouths_;                                  ///< By pocket.
    std::map<std::pair<Kind, std::uint32_t>, Features> lost_keys_;  ///< By kind and pocket.
};

}  // namespace

void explain_reach(const Regions& regions, const Reach& reach, std::vector<Finding>& findings) {
    Explainer(regions, reach, findings).explain();
}

}  // namespace keymaze
