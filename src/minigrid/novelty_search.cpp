#include "minigrid/novelty_search.hpp"

#include <queue>

#include "minigrid/config_table.hpp"

namespace keymaze::minigrid {
namespace {

class NoveltySearch {
public:
    NoveltySearch(const World& world, const GoalHeuristic& heuristic, int radius, Watchdog& watchdog)
        : world_(world),
          heuristic_(heuristic),
          radius_(radius),
          now_(world.first_config),
          next_(now_),
          configs_(now_, watchdog),
          views_(1, watchdog),
          allowance_(watchdog) {
        for (int place = 0; place < std::ssize(world.tiles); ++place) cells_.push_back(world.cell_of(place));
    }

    std::vector<Action> run(std::int64_t steps_left) {
        using enum Action;
        add_if_novel({.pose = world_.first_pose}, /*is_changed=*/true);
        while (!open_.empty()) {
            const StateId id = open_.top().second;
            open_.pop();
            const Node from = views_.note(id);
            if (from.cost >= steps_left) continue;
            configs_.load(from.config, now_);
            next_ = now_;
            allowance_.watchdog().spend(300 + 10 * world_.items.size());
            for (const Action action : {forward, left, right, toggle, pickup, drop}) {
                Node node{from.config, from.pose, from.cost + 1, id, action};
                const Outcome outcome = world_.act(next_, node.pose, action);
                if (outcome == Outcome::won) return actions_to(node);
                const bool is_changed = next_ != now_;
                if (outcome == Outcome::goes_on && (is_changed || node.pose != from.pose))
                    add_if_novel(node, is_changed);
                if (is_changed) next_ = now_;
            }
        }
        return {};
    }

private:
    /// The first state that was found with a given view.
    struct Node {
        StateId config{};
        Pose pose = 0;
        int cost = 0;
        StateId parent{};
        Action action{};  ///< The action that led here from the parent.
    };
    struct NoNote {};
    using Entry = std::pair<std::int64_t, StateId>;  ///< The lowest rank is expanded first.

    static std::uint64_t scrambled(std::uint64_t value) {
        value *= 0x9e3779b97f4a7c15;
        return (value ^ value >> 32) * 0x9e3779b97f4a7c15;
    }

    /// What a view records of a thing. Keys of one colour look alike, and so do all objects that are only
    /// obstacles.
    std::uint64_t look_of(Id thing) const {
        if (thing == Config::nothing) return 0;
        const World::Item& item = world_.items[thing];
        if (item.is_door()) return 1 + (next_[thing] == Config::open);
        return item.type == Thing::Type::key ? 4 + static_cast<std::uint16_t>(item.colour) : 3;
    }

    /// Queues the state in `next_`, unless its view has been seen. Views are stored as hashes. A collision
    /// can only hide a plan, which is safe because this search proves nothing when it fails.
    void add_if_novel(Node node, bool is_changed) {
        const Place here = node.pose / 4;
        std::uint64_t view = scrambled(look_of(next_.hand()) << 32 | node.pose);
        int guess = heuristic_.at(here, next_.hand());
        for (Id thing = 0; thing < world_.item_count(); ++thing) {
            const Place place = world_.place_of(next_, thing);
            const int distance =
                std::abs(cells_[place].x - cells_[here].x) + std::abs(cells_[place].y - cells_[here].y);
            if (distance > radius_ + 1 || place == 0) continue;
            // A key that was put down to free the hand stays in view one step longer, and the heuristic still
            // counts it as held. That lets the agent fetch the key again once the way is clear.
            const bool is_moved_key =
                world_.items[thing].type == Thing::Type::key && place != world_.items[thing].home;
            if (distance > radius_ && !is_moved_key) continue;
            view += scrambled(std::uint64_t{1} << 63 | look_of(thing) << 16 | place);
            if (is_moved_key) guess = std::min(guess, heuristic_.at(here, thing) + distance);
        }
        const auto [id, is_new] = views_.insert({&view, 1});
        if (!is_new) return;
        if (is_changed) node.config = configs_.insert(next_).first;
        views_.note(id) = node;
        allowance_.raise_to((open_.size() + 1) * sizeof(Entry));
        open_.emplace(node.cost + weight * guess, id);
    }

    std::vector<Action> actions_to(Node node) const {
        std::vector<Action> actions(node.cost);
        for (; node.cost > 0; node = views_.note(node.parent)) actions[node.cost - 1] = node.action;
        return actions;
    }

    /// The weight of the heuristic against the actions so far, as in weighted A*. It keeps plans fairly
    /// short.
    static constexpr std::int64_t weight = 3;

    const World& world_;
    const GoalHeuristic& heuristic_;
    int radius_;
    /// The cell of each place, cached to avoid a division for each thing in each view.
    std::vector<Cell> cells_;
    Config now_, next_;
    ConfigTable<NoNote> configs_;
    StateTable<Node> views_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
    MemoryAllowance allowance_;
};

}  // namespace

std::vector<Action> novelty_search(const World& world, const GoalHeuristic& heuristic,
                                   std::int64_t steps_left, int radius, Watchdog& watchdog) {
    return NoveltySearch(world, heuristic, radius, watchdog).run(steps_left);
}

}  // namespace keymaze::minigrid
