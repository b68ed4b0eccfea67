#pragma once

#include <span>
#include <vector>

#include "maze/maze_data.hpp"

namespace keymaze {

using PartId = std::uint32_t;

/// A maze without its distances: areas that can be roamed freely, and the gates between them.
class Regions {
public:
    /// An area, or one cell of a door or an exit.
    struct Part {
        const Feature* gate = nullptr;  ///< Null for an area.
        bool is_exit = false;           ///< Entering it ends the route.
        /// If the gate uses up a key: its number among such doors, which all its cells share.
        std::optional<std::uint32_t> door{};
    };

    /// Linear in the runs of open cells. The maze must outlive this.
    explicit Regions(const MazeData& its_maze);

    const MazeData& maze;
    Census census;
    std::vector<Part> parts;
    std::vector<PartId> starts;
    std::vector<Kind> door_kinds;  ///< By door.

    std::span<const PartId> neighbours(PartId part) const { return neighbours_[part]; }
    std::span<const Feature* const> keys_in(PartId part) const { return keys_[part]; }
    /// Nothing for a key in a wall.
    std::optional<PartId> part_of(const Feature& feature) const;

private:
    /// A list for each part, in one array.
    template <class Item>
    class Lists {
    public:
        void assign(std::size_t count, const std::vector<std::pair<PartId, Item>>& pairs);
        std::span<const Item> operator[](PartId part) const {
            return {items_.data() + first_[part], items_.data() + first_[part + 1]};
        }

    private:
        std::vector<std::uint32_t> first_;
        std::vector<Item> items_;
    };

    void number_doors();

    std::vector<PartId> feature_parts_;
    Lists<PartId> neighbours_;
    Lists<const Feature*> keys_;
};

}  // namespace keymaze
