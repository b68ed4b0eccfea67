// Any bytes are either a legend or an `Error`.
#include "keymaze/read.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        keymaze::Legend::parse({reinterpret_cast<const char*>(data), size}).unmatched_rules();
    } catch (const keymaze::Error&) {
        return 0;
    }
    return 0;
}
