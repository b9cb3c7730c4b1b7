// The kinds of statement, and what each needs: its privileges, and whether a transaction allows it.
#pragma once

#include "Basic/LLVM.h"

#include <llvm/ADT/BitmaskEnum.h>

namespace hivec {

LLVM_ENABLE_BITMASK_ENUMS_IN_NAMESPACE();

enum class Operation : uint8_t {
  /// A statement that was given no row of Operations.def. It is always refused.
  Unlisted,
#define HIVEC_OPERATION(Id, ...) Id,
#include "Basic/Operations.def"
};

/// A set of the things that a user may need on one object.
enum class Privileges : uint16_t {
  None = 0,
  Select = 1 << 0,
  Insert = 1 << 1,
  Alter = 1 << 2,
  Update = 1 << 3,
  Delete = 1 << 4,
  Create = 1 << 5,
  Drop = 1 << 6,
  Index = 1 << 7,
  Lock = 1 << 8,
  GrantOption = 1 << 9, ///< The others in the set must be held WITH GRANT OPTION.
  Owner = 1 << 10,      ///< The user owns the object.
  Admin = 1 << 11,      ///< The role admin is in force.
  LLVM_MARK_AS_BITMASK_ENUM(Admin)
};

inline bool includes(Privileges Set, Privileges Wanted) { return (Set & Wanted) == Wanted; }
/// The members of Set that GRANT can give, as it spells them.
SmallVector<StringRef, 2> grantableNames(Privileges Set);

struct OperationInfo {
  enum Placement : uint8_t { OutsideTransaction, Anywhere };
  struct Needs {
    Privileges OnInputs, OnOutputs;
  };

  StringRef Name; ///< Hive's, such as ALTERTABLE_ADDPARTS. Hooks and EXPLAIN show it.
  Placement Allowed;
  Needs Standard, Legacy;
};

/// Fails with ACCESS_DENIED for Operation::Unlisted.
const OperationInfo &operationInfo(Operation Kind);

} // namespace hivec
