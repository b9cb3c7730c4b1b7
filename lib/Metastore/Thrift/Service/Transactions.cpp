#include "Metastore/Thrift/Service/Transactions.h"

#include "Basic/Error.h"
#include "Metastore/Thrift/Service/Connection.h"

#include <llvm/ADT/STLExtras.h>

#include <fmt/ranges.h>

namespace hivec::service {

/// As Hive's clients write a snapshot: the highest id, the lowest open one, and two lists.
static std::string snapshotText(const CommittedIds &Ids) {
  return fmt::format("{}:{}:{}:{}", Ids.Highest, Ids.Open.empty() ? INT64_MAX : *Ids.Open.begin(),
                     fmt::join(Ids.Open, ","), fmt::join(Ids.Aborted, ","));
}

std::shared_ptr<const ValidWrites> askValidWrites(Connection &Link, const Table &T) {
  // The shorter get_open_txns has a set in Hive 2 and a list in Hive 3.
  hms::Transactions Unfinished;
  if (!Link.isOffered([&] { Link.Client->get_open_txns_info(Unfinished); }))
    return nullptr;
  constexpr int Committed = 1, Aborted = 2;
  auto Valid = std::make_shared<ValidWrites>();
  Valid->Transactions.Highest = Unfinished.highest;
  for (const hms::Transaction &Each : Unfinished.transactions)
    if (Each.state != Committed)
      (Each.state == Aborted ? Valid->Transactions.Aborted : Valid->Transactions.Open)
          .insert(Each.id);

  hms::WriteIdsRequest Request;
  Request.tables = {T.qualifiedName()};
  Request.transactions = snapshotText(Valid->Transactions);
  hms::WriteIdsResult Answer;
  Valid->IsOfHive2 = !Link.isOffered([&] { Link.Client->get_valid_write_ids(Answer, Request); });
  if (Valid->IsOfHive2) {
    Valid->Writes = Valid->Transactions;
    return Valid;
  }
  if (Answer.value.size() != 1)
    fail(ErrorMsg::METASTORE_COMMUNICATION_FAILED,
         "the metastore does not say which writes to {} are valid", T.qualifiedName());
  const hms::TableWriteIds &Ids = Answer.value.front();
  Valid->Writes.Highest = Ids.highest;
  for (auto [Index, Id] : llvm::enumerate(Ids.invalid)) {
    bool IsAborted =
        Index / 8 < Ids.abortedBits.size() && (Ids.abortedBits[Index / 8] >> Index % 8 & 1);
    (IsAborted ? Valid->Writes.Aborted : Valid->Writes.Open).insert(Id);
  }
  return Valid;
}

} // namespace hivec::service
