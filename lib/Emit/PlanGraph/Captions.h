// What the box of an operator says in a drawn plan.
#pragma once

#include "Emit/PlanGraph/ColumnNames.h"

namespace hivec {

struct Caption {
  struct Fact {
    std::string Label, Text;
  };
  std::string Title;
  std::vector<Fact> Facts = {};
};

struct CaptionContext {
  const ResolvedStatement &Statement;
  const QueryBlocks &Blocks;
  const ColumnNames &Names;
  /// The tables and subqueries from which an operator's rows come.
  function_ref<std::string(const Operator &)> SourcesOf;
};

/// Nothing for an operator that only passes rows on, or moves them between tasks.
std::optional<Caption> captionOf(const Operator &Op, const CaptionContext &Context);
/// A table's name with any alias, such as "orders o".
std::string scannedName(const TableScanOp &Scan);
/// "left", "right" or "input 3".
std::string joinInputName(const JoinOp &Join, size_t Index);

} // namespace hivec
