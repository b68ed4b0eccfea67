// What the names of files say about them.
#pragma once

#include <string>

#include "keymaze/error.hpp"

namespace keymaze {

/// The error to give for a file whose first maze could not be read as text. If the file is named as one of
/// another program's, the error says so, and lists the formats that are read.
Error as_foreign_format(const std::string& file, const Error& text_error);

}  // namespace keymaze
