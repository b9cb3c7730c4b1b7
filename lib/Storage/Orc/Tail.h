// What ORC's library does not offer, by way of the Protocol Buffers messages in a file's tail.
#pragma once

#include "Basic/LLVM.h"

#include <optional>
#include <string>

namespace hivec {

/// Tail is what Reader::getSerializedFileTail gives. Nothing when the file names no calendar.
std::optional<bool> saysProleptic(StringRef Tail);

/// A file ends with its postscript, and a byte for the length of that.
constexpr size_t LongestOrcEnding = 256;
/// Ending is the last bytes of a file. Gives what replaces them so that its footer names the
/// calendar, which the library cannot write.
std::string nameCalendar(StringRef Ending, bool IsProleptic);

} // namespace hivec
