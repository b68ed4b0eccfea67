#pragma once

#include <algorithm>
#include <cassert>
#include <cstring>

#include "keymaze/minigrid.hpp"

namespace keymaze::minigrid {

/// The index of a cell, in a grid that has an extra ring of cells around it. No real cell has an index below
/// 4.
using Place = std::uint16_t;
/// The agent's place and direction, as `4 * place + direction`.
using Pose = std::uint32_t;
/// The number of a thing.
using Id = std::uint16_t;

/// The configuration: everything that can change, except the agent's pose.
///
/// A mission may leave a choice: "pick up a ball" is met by any ball, and a lock is opened by any key of its
/// colour. A *witness* is the one thing that is chosen for a clause or a lock. In a real environment every
/// witness is `any`. A search fixes the witnesses first, so that it knows which things matter.
class Config {
public:
    // The positions of an object that is not on the grid. `lifted` is a flag on a place: the object was
    // picked up, but MiniGrid still records that place for it.
    static constexpr std::uint16_t nowhere = 0, boxed = 1, loose = 2, lifted = 0x8000;
    // The states of a door.
    static constexpr std::uint16_t open = 0, closed = 1, locked = 2;
    // Special values for the hand or a witness. A witness is `settled` once it is no longer needed.
    static constexpr Id nothing = 0xffff, any = 0xfffe, settled = 0xfffd;

    static bool is_on_grid(std::uint16_t where) { return where > loose && where < lifted; }
    static bool is_thing(Id id) { return id < settled; }

    static constexpr std::size_t most_things = std::size_t{2} * max_things,
                                 most_witnesses = 8 + max_locked_doors;

    Config(std::size_t things, std::size_t witnesses) : things_(things), witnesses_(witnesses) {
        std::ranges::fill(slots(), 0);
    }
    // A search copies configurations very often, so they use no heap, and only the slots in use are copied.
    Config(const Config& other) { *this = other; }
    Config& operator=(const Config& other) {  // NOLINT(bugprone-unhandled-self-assignment): it does no harm.
        things_ = other.things_;
        witnesses_ = other.witnesses_;
        std::memmove(slots_.data(), other.slots_.data(), slots().size_bytes());
        return *this;
    }

    /// Bit i is set if clause i is met. Bit 4 + i is set until clause i has seen what the agent holds.
    std::uint16_t& progress() { return slots_[0]; }
    bool is_met(int clause) const { return slots_[0] >> clause & 1; }
    Id& hand() { return slots_[1]; }
    Id hand() const { return slots_[1]; }
    std::uint16_t& operator[](Id thing) { return slots_[2 + thing]; }
    std::uint16_t operator[](Id thing) const { return slots_[2 + thing]; }
    std::span<std::uint16_t> things() { return {&slots_[2], things_}; }
    std::span<const std::uint16_t> things() const { return {&slots_[2], things_}; }
    /// Each clause has two witnesses, a member and an anchor, as in "put the member next to the anchor". Then
    /// each lock has one, its key. An index into this list is called a *role*.
    std::span<Id> witnesses() { return {&slots_[2 + things_], witnesses_}; }
    std::span<const Id> witnesses() const { return {&slots_[2 + things_], witnesses_}; }

    /// All the slots in use, padded to whole 64-bit words.
    std::span<std::uint16_t> slots() { return {slots_.data(), (2 + things_ + witnesses_ + 3) / 4 * 4}; }
    std::span<const std::uint16_t> slots() const {
        return {slots_.data(), (2 + things_ + witnesses_ + 3) / 4 * 4};
    }
    friend bool operator==(const Config& a, const Config& b) {
        return std::ranges::equal(a.slots(), b.slots());
    }

private:
    std::size_t things_ = 0, witnesses_ = 0;
    std::array<std::uint16_t, 4 + most_things + most_witnesses> slots_;
};

/// A compiled snapshot. This is the only code that defines what an action does.
class World {
public:
    static constexpr Tile outside{5};

    struct Item {
        Thing::Type type;
        int colour;
        Place home = 0;  ///< The thing's first place or, if it is in a box, the box's first place.
        Id contents = Config::nothing, box = Config::nothing;
        int lock = -1;  ///< The thing's index in `locks`, or -1.

        bool is_door() const { return type == Thing::Type::door; }
    };

    struct Task {
        Verb verb;
        bool is_later, is_strict;
        std::array<std::vector<Id>, 2> candidates;  ///< The possible members, and the possible anchors.
        std::vector<Place> places;
    };

    /// Throws `Error`.
    explicit World(const Snapshot& snapshot);

    int stride;
    std::array<int, 4> offsets;  ///< By direction.
    std::vector<Tile> tiles;     ///< By place.
    /// The snapshot's things, followed by a placeholder for each stale record: a cell that the mission still
    /// associates with an object that has left it.
    std::vector<Item> items;
    std::vector<Id> locks;  ///< The doors that are locked at first.
    std::vector<Task> tasks;
    Config first_config{0, 0};
    Pose first_pose;

    Id item_count() const { return static_cast<Id>(items.size()); }
    Place place_of(Cell cell) const { return (cell.y + 1) * stride + cell.x + 1; }
    Cell cell_of(Place place) const { return {place % stride - 1, place / stride - 1}; }
    int steps_between(Place a, Place b) const {
        return std::abs(a % stride - b % stride) + std::abs(a / stride - b / stride);
    }
    Place front_of(Pose pose) const { return pose / 4 + offsets[pose % 4]; }
    Id door_at(Place place) const { return doors_[place]; }
    /// The door or the object in a place, or `nothing`.
    Id thing_at(const Config& config, Place place) const;
    /// The place of a thing, or 0 if the thing is not on the grid.
    Place place_of(const Config& config, Id thing) const {
        return items[thing].is_door()              ? items[thing].home
               : Config::is_on_grid(config[thing]) ? config[thing]
                                                   : 0;
    }
    std::size_t role_of_lock(int lock) const { return 2 * tasks.size() + lock; }
    bool is_running(const Config& config, int task) const;

    Outcome act(Config& config, Pose& pose, Action action) const;

private:
    /// What the mission's clauses get to see of an action.
    struct Transition {
        Action action;
        Pose pose;
        Id held_before;
        bool member_was_open = false, anchor_was_open = false;
    };

    void add_things(const Snapshot& snapshot, std::vector<std::uint16_t>& slots);
    void add_task(const Snapshot& snapshot, const Clause& clause, std::vector<std::uint16_t>& slots);

    Outcome move(Config& config, Pose& pose, Action action) const;
    void toggle(Config& config, Id thing, Place place) const;
    /// Whether the witness of a role passes a test. If the witness is `any`, one candidate must pass.
    bool has_witness(const Config& config, int role, const auto& holds) const;
    Outcome verify(const Config& config, int task, const Transition& transition) const;
    Outcome verify_all(Config& config, Transition transition) const;
    Outcome judge_family(const Config& config, const Transition& transition) const;

    std::vector<Id> doors_;  ///< By place.
};

}  // namespace keymaze::minigrid
