// A call of a Java function, from which each thread makes an instance of its own.
#pragma once

#include "Functions/Function.h"
#include "Jvm/Link.h"

namespace hivec::jvm {

/// Thread-safe.
class BoundCall {
public:
  using Arguments = SmallVector<VectorPtr, 4>;

  /// Opening is the verb that opens an instance, and Details what follows its arguments.
  BoundCall(Link Of, const CallSite &Call, Verb Opening, ArrayRef<bool> Details = {});

  /// Has the class check the call. Read gets the types with which it answers.
  void check(const CallSite &Call, function_ref<void(Reply &)> Read) const;
  /// An instance for rows.
  std::unique_ptr<Instance> open() const;

  /// Those of Args that cross with each row: the class got the constant ones when it was opened.
  Arguments varying(ArrayRef<VectorPtr> Args, size_t Rows) const;
  static void writeRow(WireBytes &Out, const Arguments &Varying, size_t Row) {
    for (const VectorPtr &Values : Varying)
      writeValue(Out, *Values, Row);
  }
  /// Adds the number of rows, and each.
  void writeRows(Request &Message, ArrayRef<VectorPtr> Args, size_t Rows) const;
  VectorPtr readResults(Reply Answer, const Type *Ty, size_t Rows) const;

  const Link &link() const { return *Class; }

private:
  Request opening(bool ForRows) const;

  std::shared_ptr<const Link> Class;
  Request Opening;
  std::vector<bool> IsConstant;
  mutable std::atomic<uint32_t> Tasks = 0; ///< Each instance for rows has a number of its own.
};

} // namespace hivec::jvm
