#pragma once

#include <pybind11/pybind11.h>

#include "keymaze/solve.hpp"
#include "keymaze/system.hpp"

namespace keymaze::python {

namespace py = pybind11;

/// The limits on time, in seconds, and on memory, in megabytes.
using Allowed = std::pair<std::optional<double>, std::optional<double>>;
using WithoutGil = py::call_guard<py::gil_scoped_release>;

inline void raise_signals() {
    const py::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

inline Limits limits_of(const Allowed& allowed) {
    const auto& [seconds, megabytes] = allowed;
    const bool are_positive = seconds.value_or(1) > 0 && megabytes.value_or(1) > 0;  // False for NaN too.
    if (!are_positive) throw Error("a limit must be above 0");
    return {.time = seconds ? std::optional(std::chrono::duration<double>(*seconds)) : std::nullopt,
            .memory_bytes = megabytes ? static_cast<std::uint64_t>(std::min(*megabytes * (1 << 20), 0x1p62))
                                      : default_memory_limit(),
            .progress = [](const Progress&) { raise_signals(); }};
}

}  // namespace keymaze::python
