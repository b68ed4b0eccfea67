#pragma once

#include <pybind11/pybind11.h>

#include <string>

namespace keymaze::python {

/// Decodes a name without losing any byte. Names in a user's files need not be valid UTF-8.
inline pybind11::str text_of(const std::string& bytes) {
    return pybind11::bytes(bytes).attr("decode")("utf-8", "surrogateescape");
}

}  // namespace keymaze::python
