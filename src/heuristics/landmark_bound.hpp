#pragma once

#include "heuristics/landmarks.hpp"
#include "search/watchdog.hpp"

namespace keymaze {

/// A lower bound on the steps that are left: the shortest walk, with every door open, that achieves as many
/// landmarks as are left.
///
/// To know which landmarks a walk has achieved would take a table over all their sets. So the walk remembers
/// only the few landmarks that are nearest to where it is, and may visit a farther one again. These are the
/// ng-routes of Baldacci, Mingozzi and Roberti (2011). Each visit pays a penalty, which is paid back once for
/// each landmark that is left. That changes the length of no true route, and makes repeats expensive. One
/// table serves the k-TSP (any k of the spent keys), the generalised TSP (one key of each kind) and several
/// walkers.
class LandmarkBound {
public:
    static constexpr std::size_t most_stops = 400;

    /// It holds for every route under `cutoff`. `to_exit` is by vertex, and empty unless the one walker must
    /// go there. Each call throws `LimitReached`.
    LandmarkBound(const GraphTask& task, std::span<const Steps> to_exit, Steps cutoff, Flood& flood,
                  Watchdog& watchdog);

    /// What the next `improve` would cost; nothing if there is no more to gain.
    std::optional<std::uint64_t> next_work() const;
    /// Fits the penalties further, and remembers more landmarks. The fitting aims for a bound near `cutoff`.
    void improve(Steps cutoff, Flood& flood);
    /// To be called only after `improve`.
    Steps at(State state);

private:
    /// A length in fractions of a step. Each is cut down to `longest`, which keeps the bound true and its
    /// sums in range.
    using Length = std::int32_t;
    static constexpr Length longest = 1 << 29;
    /// A bit for each of the nearest landmarks of a stop.
    using Memory = std::uint32_t;
    static constexpr int most_remembered = 12;

    /// From one stop to another.
    struct Leg {
        Length length;
        Memory kept;     ///< The bit of the second stop's memory that has the first stop's landmark.
        Memory barring;  ///< The bit of the first stop's memory that has the second stop's landmark.
        std::array<std::uint16_t, most_remembered> moved;  ///< Where each bit of the first's memory goes.
    };

    void measure(Steps cutoff, Flood& flood);
    void remember(int count);
    void tabulate();
    Length* rest(int left, std::size_t stop) {
        return rest_.data() + ((left * stops_.size() + stop) << remembered_);
    }
    Memory memory_at(std::size_t stop) const;
    /// The shortest walk that achieves `left` landmarks from any terminal, and the first stop of that walk.
    std::pair<Length, std::size_t> first_leg(VertexId vertex, int left);
    /// The bound, in fractions, for a state whose landmarks are in `is_achieved_`. `shares` gets the number
    /// that each walker achieves.
    std::int64_t penalised(State state, int left, std::vector<int>* shares);
    void count_visits(VertexId start, int left, std::vector<int>& visits);
    void fit_penalties(int rounds, Steps cutoff);

    const GraphTask& task_;
    Watchdog& watchdog_;
    MemoryAllowance allowance_{watchdog_};
    std::span<const Steps> to_exit_;
    const Landmarks landmarks_;
    const std::vector<Landmarks::Stop>& stops_ = landmarks_.stops;
    const PackedState first_ = task_.first_state();
    const int most_left_;
    Length fractions_ = 1;
    int stage_ = 0, remembered_ = 0;

    std::vector<Length> to_stop_;                      ///< By terminal, then by stop.
    std::vector<std::uint32_t> stop_at_;               ///< By terminal.
    std::vector<std::vector<std::uint32_t>> nearest_;  ///< By stop: other landmarks.
    std::vector<Leg> legs_;
    std::vector<Length> penalties_;  ///< By landmark.
    std::vector<Length>
        rest_;  ///< By the landmarks that are left, then by the stop just visited, then by its memory.
    std::vector<std::uint8_t> is_achieved_;  ///< By landmark, in the state at hand.
    std::vector<Length> from_start_;         ///< By walker, then by the landmarks that it achieves.
};

}  // namespace keymaze
