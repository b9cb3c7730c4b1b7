// The base of the descriptors that say what a checked DDL statement is to do. Descriptors.h has the
// descriptors themselves. They live in the statement's QueryContext.
#pragma once

#include <cstdint>

namespace hivec {

enum class DDLKind : uint8_t;

struct DDLDesc {
  const DDLKind K;

protected:
  explicit DDLDesc(DDLKind K) : K(K) {}
};

} // namespace hivec
