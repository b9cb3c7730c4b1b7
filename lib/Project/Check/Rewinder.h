// In a check, the overlay holds every job's definitions. When a job reaches one of its own, this
// takes that definition back, so that the statement meets what it would meet in a real run.
#pragma once

#include "Project/Check/Schema.h"
#include "Warehouse/Transaction.h"

#include <set>

namespace hivec {

class Rewinder : public Hook {
public:
  Rewinder(Session &TheSession, const LearnedSchema &Learned)
      : TheSession(TheSession), Learned(Learned),
        OnDisk(TheSession.metastore(), Transaction::DryRun) {}

  void beginJob() {
    Touched.clear();
    Used.clear();
  }
  /// The table as the home has it, without any job's definitions.
  TableState onDisk(const TableKey &Key);
  /// Databases and functions are not taken back; their CREATE is skipped instead.
  bool admits(const ast::Stmt &Statement);
  void run(HookEvent Event, const HookContext &Context) override;

private:
  bool hasFunction(Catalog &Metadata, const ast::TableName &Name);
  void rewindBeforeCreation(const ast::TableName &Name, bool KeepsStored = false);
  void rewind(const TableState &To);

  Session &TheSession;
  const LearnedSchema &Learned;
  Transaction OnDisk;
  std::set<TableKey> Touched; ///< The tables whose state is the job's own doing.
  std::set<TableKey> Used;    ///< The job counts on these to exist, so it cannot create them.
};

} // namespace hivec
