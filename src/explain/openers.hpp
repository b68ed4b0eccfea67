#pragma once

#include <array>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "explain/barriers.hpp"
#include "mechanics/what_if.hpp"

namespace keymaze {

/// Tells of the keys and switches that are missing, too few or out of reach. It tells of each kind once.
class OpenerReport {
public:
    /// `on_other_cause` is called for an error whose things are kept away by something other than a lock or a
    /// gate, with those things and the message so far. All must outlive this.
    using OnOtherCause = std::function<void(const Features&, const std::string&)>;
    OpenerReport(const Rules& rules, const Task& task, const RelaxedReach& reach,
                 std::span<const Constraint> constraints, OnOtherCause on_other_cause,
                 std::vector<Finding>& findings);

    static bool has_openers(const Constraint& constraint) {
        return constraint.sort == Constraint::Sort::locks || constraint.sort == Constraint::Sort::gates;
    }
    bool has_told(const Constraint& constraint) const { return told_.contains(&constraint); }
    Features things_of(const Constraint& constraint) const;
    std::string name_barriers(const Constraint& constraint) const;
    bool is_reached(const Feature& thing) const { return reach_.enters(maze_.open.index(thing.cell)); }
    /// Built on the first call.
    const Barriers& barriers() { return barriers_ ? *barriers_ : barriers_.emplace(rules_, task_, reach_); }

    /// Tells of the openers of some locks or gates. False if nothing about them explains why those stay shut.
    bool report(const Constraint& constraint, Severity severity);
    /// Warns of all that has not been told of yet, keys that open nothing included.
    void report_the_rest();
    /// For a kind whose shortage has been told of in other words.
    void note_shortage(Kind kind) { short_kinds_ |= bit_of(kind); }

private:
    void add(const char* type, Severity severity, std::string message, const Features& things);
    Features openers_of(const Constraint& constraint) const;
    Features unreached(Features things) const;
    bool report_shortage(const Features& locks, const Features& keys, Severity severity);
    bool report_cycle(const Constraint& first, Severity severity);
    void report_unreached(const Constraint* constraint, const Features& openers, Severity severity);
    void report_behind(const Constraint* constraint, const Features& openers, Severity severity);

    const Rules& rules_;
    const MazeData& maze_ = rules_.maze;
    const Task& task_;
    const RelaxedReach& reach_;
    std::span<const Constraint> constraints_;
    OnOtherCause on_other_cause_;
    std::vector<Finding>& findings_;
    std::optional<Barriers> barriers_;
    std::set<const Constraint*> told_;
    std::array<std::int64_t, max_kinds> held_{};
    KindSet short_kinds_ = 0;
};

}  // namespace keymaze
