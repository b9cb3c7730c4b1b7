// The limits on a statement. Beyond them it is refused with LIMIT_EXCEEDED.
#pragma once

#include <cstddef>

namespace hivec {

constexpr unsigned MaxNestingDepth = 1000;
constexpr size_t MaxStatementSize = size_t(64) << 20;

/// The stack of each thread that compiles or runs a statement. Trees are walked by recursion, and
/// chains such as a + b + ... are as deep as they are long. Untouched pages cost nothing.
constexpr unsigned ThreadStackSize = 1u << 30;

} // namespace hivec
