#pragma once

#include <map>
#include <optional>
#include <vector>

#include "graph/cell_components.hpp"

namespace keymaze {

/// A task without its distances. A *place* is a set of cells between which a walker can go back and forth in
/// every state, such as a room with its ice and its mud. Only the places that may be reached are listed.
///
/// Two things are left out, and neither changes a verdict:
///
/// - The cell of a node, or of ice, if a walker can do nothing there that it could not do after moving off.
///   An arc into that cell leads to each of the places around it instead, and the cell wins just if one of
///   those does.
/// - An *idle* node, which only ever leads from a place back to the same place, and whose variables nothing
///   else mentions. A crumbling cell in the middle of a room is one.
class PlaceGraph {
public:
    using PlaceId = std::uint32_t;
    static constexpr PlaceId won = ~0U;

    struct Arc {
        PlaceId from, to;
        /// The node that the move runs into, or null if the move is the same in every state.
        const Node* node = nullptr;
        /// The edge that the walker takes into that node, or null if the node must refuse it and end its
        /// slide.
        const Edge* edge = nullptr;

        friend auto operator<=>(const Arc&, const Arc&) = default;
    };

    /// Linear in the cells. Both must outlive this. Throws `LimitReached`.
    PlaceGraph(const MoveTable& moves, const CellComponents& components, Watchdog& watchdog);

    std::vector<Arc> arcs;
    /// By place: the guarded node whose cell is all of that place, if there is one.
    std::vector<const Node*> nodes;
    /// Whether some place is the middle of a slide, between two nodes.
    bool splits_slides = false;
    std::vector<bool> is_idle;  ///< By node.

    PlaceId count() const { return nodes.size(); }
    /// The place of a cell that may be reached, or the places around it if it was left out.
    std::span<const PlaceId> places_at(Index cell) const { return places_.at(components_.of[cell]); }

private:
    /// A walker is about to enter a node. If the node refuses it, the move is illegal unless it has begun
    /// already.
    struct Approach {
        const Node* node;
        int way;  ///< -1 if that makes no difference.
        /// Where a move that has begun would end: a component, or `won`. 0 if it has not begun.
        std::uint32_t rest = 0;

        friend auto operator<=>(const Approach&, const Approach&) = default;
    };

    /// The moves out of one component.
    struct Ways {
        std::vector<std::uint32_t> fixed;  ///< The components that they lead to.
        std::vector<Approach> guarded;
        bool has_more_than_a_node =
            false;  ///< Its first cell is a guarded node, and a portal leads back there.
    };

    bool is_guarded(std::uint32_t component) const {
        return component < task_.open().end() && moves_.guarded.test(component);
    }
    void list_ways();
    Approach approach(const Node& node, Direction way, std::uint32_t rest) const;
    /// The components that stand in for one that is left out, or else that one alone.
    const std::vector<std::uint32_t>& stand_ins(std::uint32_t component, int depth = 0);
    std::vector<PlaceId> places_of(std::uint32_t component);
    PlaceId add_place(std::uint32_t component, Ways ways);
    void drop_idle_nodes();
    void add_arcs(PlaceId from, const Approach& approach);
    std::vector<PlaceId> places_after(const Approach& approach, const Edge& edge);
    PlaceId place_before(const Approach& approach);

    const MoveTable& moves_;
    const Task& task_ = moves_.task;
    const CellComponents& components_;
    Watchdog& watchdog_;
    MemoryAllowance allowance_{watchdog_};
    std::map<std::uint32_t, Ways> ways_;                             ///< By component.
    std::map<std::uint32_t, std::vector<std::uint32_t>> stand_ins_;  ///< By component.
    std::map<std::uint32_t, std::vector<PlaceId>> places_;           ///< By component.
    std::map<Approach, PlaceId> in_slides_;
    std::vector<std::pair<PlaceId, Ways>> unlinked_;
};

}  // namespace keymaze
