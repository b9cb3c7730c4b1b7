// Gathers the lineage of a repository's jobs while they are checked.
#pragma once

#include "Emit/Lineage/Repository.h"
#include "Project/Check/Checker.h"

namespace hivec::lineage {

struct TracedRepository {
  RepositoryLineage Lineage;
  CheckReport Report;
};

enum class TablesToKeep : uint8_t { Used, All };

TracedRepository traceRepository(SessionOptions Options, const CheckInputs &Inputs,
                                 TablesToKeep Keep);

} // namespace hivec::lineage
