#pragma once

#include <cstring>

#include "minigrid/world.hpp"
#include "search/state_table.hpp"

namespace keymaze::minigrid {

/// Gives each distinct configuration an id, and stores a note with it.
template <class Note>
class ConfigTable {
public:
    ConfigTable(const Config& like, Watchdog& watchdog)
        : words_(like.slots().size() / 4), table_(words_.size(), watchdog, /*first_capacity=*/32) {}

    /// Returns the configuration's id, and whether it is new. The note of a new configuration is not yet set.
    std::pair<StateId, bool> insert(const Config& config) {
        std::memcpy(words_.data(), config.slots().data(), config.slots().size_bytes());
        return table_.insert(words_);
    }
    void load(StateId id, Config& config) const {
        std::memcpy(config.slots().data(), table_.state(id).data(), config.slots().size_bytes());
    }
    Note& note(StateId id) const { return table_.note(id); }

private:
    std::vector<std::uint64_t> words_;
    StateTable<Note> table_;
};

}  // namespace keymaze::minigrid
