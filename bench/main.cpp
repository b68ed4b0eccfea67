// The benchmarks that run in one process, on one thread. bench/run.py calls this.
#include <map>

#include "bench.hpp"

int main(int count, char** names) {
    using namespace keymaze::bench;
    try {
        const std::map<std::string_view, void (*)()> benchmarks{
            {"one-key", one_key},      {"scale", scale},         {"many-keys", many_keys},
            {"curve", key_curve},      {"frontier", frontier},   {"check", checking},
            {"cliffs", cliffs},        {"mechanics", mechanics}, {"drawn", drawn_levels},
            {"own-rules", own_rules},  {"crates", crates},       {"repair", repairs},
            {"mixed", mixed_dungeons}, {"crumbling", crumbling}, {"scattered", scattered_mechanics}};
        for (int i = 1; i < count; ++i) benchmarks.at(names[i])();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "keymaze_bench: %s\n", error.what());
        return 1;
    }
}
