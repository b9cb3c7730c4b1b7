// The base of the descriptors that say what a checked DDL statement is to do. Descriptors.h has the
// descriptors themselves. They live in the statement's QueryContext.
#pragma once

#include "Basic/Type.h"

namespace hivec {

enum class DDLKind : uint8_t;
struct FunctionContext;

struct DDLDesc {
  const DDLKind K;
  /// The columns that SHOW and DESCRIBE give. With any, the plan ends in a Fetch stage.
  std::vector<Field> Results;
  /// The user, the current database and the time.
  const FunctionContext *Caller = nullptr;

protected:
  explicit DDLDesc(DDLKind K) : K(K) {}
};

} // namespace hivec
