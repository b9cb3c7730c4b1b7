// Hands a query's rows to a table's format.
#include "Exec/Runtime/Evaluator.h"
#include "Exec/StagingSink.h"
#include "Warehouse/Formats/TableFormat.h"
#include "Warehouse/Formats/TableWrite.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::exec {
namespace {

class FormatOutput final : public StagingSink {
public:
  FormatOutput(Run &TheRun, const Destination &To, std::unique_ptr<TableWrite> Write,
               bool KeepsOrder)
      : TheRun(TheRun), To(To), Write(std::move(Write)), KeepsOrder(KeepsOrder) {}

  Consumer &open(Lane &TheLane) override {
    return TheLane.inOrder(
        TheLane.consume([this, &TheLane](const Batch &Rows) { write(TheLane.Thread, Rows); }),
        &OrderWaived);
  }

  void finish() override {
    Write->finish([&](size_t Count, function_ref<void(size_t)> Task) {
      TheRun.forEach(Count, TheRun.threadsFor(RowsTaken), Task);
    });
  }

  StagedOutput staged() const override { return {.To = &To, .Write = Write, .Rows = RowsTaken}; }

private:
  void write(unsigned Thread, const Batch &Rows) {
    const unsigned Lane = OrderWaived ? Thread : 0;
    if (To.RowChange.empty()) {
      Write->add(Rows, Lane);
    } else {
      const size_t Stored = To.Target->Storage.Columns.size();
      Write->remove(*Rows[Stored], *Rows[Stored + 1], Rows.Rows);
      Selection Kept = rowRange(0, Rows.Rows);
      llvm::erase_if(Kept, [&](uint32_t Row) { return !isTrue(*Rows.Columns.back().get(), Row); });
      Write->add(Rows.select(share(std::move(Kept))), Lane);
    }
    if ((RowsTaken += Rows.Rows) > 2 * ParallelRows && !KeepsOrder)
      OrderWaived = true;
  }

  Run &TheRun;
  const Destination &To;
  const std::shared_ptr<TableWrite> Write;
  const bool KeepsOrder;
  std::atomic<size_t> RowsTaken = 0;
  std::atomic<bool> OrderWaived = false;
};

} // namespace

std::unique_ptr<StagingSink> makeFormatOutput(Run &TheRun, ExecContext &Execution,
                                              const Destination &To, bool KeepsOrder) {
  if (!To.Target)
    return nullptr;
  const bool Overwrites = To.Overwrite && To.K == Destination::ExistingTable;
  WriteRequest Request{Overwrites ? WriteMode::Overwrite : WriteMode::Append, To.RowChange,
                       TheRun.Memory.workingSet()};
  std::unique_ptr<TableWrite> Write =
      Execution.Txn.formatOf(*To.Target).beginWrite(*To.Target, Request);
  return Write ? std::make_unique<FormatOutput>(TheRun, To, std::move(Write), KeepsOrder) : nullptr;
}

} // namespace hivec::exec
