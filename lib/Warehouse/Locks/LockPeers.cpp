#include "Warehouse/Locks/LockPeers.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

namespace hivec {

namespace {

using Claim = LockSet::Claim;

constexpr StringRef LockTag = "lock", WaitTag = "wait", GoTag = "go";

/// The fields of a record, in order. One that starts a wait ends after KindField.
enum LockRecordField : uint8_t {
  TagField,
  NameField,
  KindField,
  DatabaseField,
  TableField,
  PartitionField,
  ExplicitField,
  ProcessField,
  UserField,
  QueryIdField,
  StatementField,
  TimeField,
  NumLockFields
};

bool conflict(const Claim &Left, const Claim &Right) {
  auto [Low, High] = std::minmax(Left.How, Right.How);
  return Left.Name == Right.Name &&
         (High == LockSet::Exclusive || (Low == LockSet::Scan && High == LockSet::Modify));
}

int64_t toInteger(StringRef Text) {
  int64_t Value = 0;
  return Text.getAsInteger(10, Value) ? 0 : Value;
}

Lease::Record claimRecord(StringRef Tag, const Claim &Claimed) {
  return {Tag.str(), Claimed.Name, std::to_string(Claimed.How)};
}

void readRecord(const Lease::Record &Fields, LockPeer &Peer) {
  StringRef Tag = Fields[TagField];
  if (Tag == GoTag)
    Peer.WaitsFor.reset();
  if (Fields.size() <= KindField)
    return;
  Claim Claimed{Fields[NameField], LockSet::Kind(toInteger(Fields[KindField]))};
  if (Tag == WaitTag)
    Peer.WaitsFor = Claimed;
  if (Tag != LockTag || Fields.size() != NumLockFields)
    return;
  LockMode Mode = Claimed.How == LockSet::Exclusive ? LockMode::Exclusive : LockMode::Shared;
  HeldLock Lock{.Object = {Fields[DatabaseField], Fields[TableField], Fields[PartitionField], Mode},
                .Explicit = Fields[ExplicitField] == "1",
                .Process = toInteger(Fields[ProcessField]),
                .User = Fields[UserField],
                .QueryId = Fields[QueryIdField],
                .Statement = Fields[StatementField],
                .TimeMillis = toInteger(Fields[TimeField])};
  Peer.Locks.emplace_back(std::move(Claimed), std::move(Lock));
}

} // namespace

Lease::Record lockRecord(const Claim &Taken, const HeldLock &Lock) {
  Lease::Record Fields = claimRecord(LockTag, Taken);
  llvm::append_values(Fields, Lock.Object.Database, Lock.Object.Table, Lock.Object.Partition,
                      std::to_string(int(Lock.Explicit)), std::to_string(Lock.Process), Lock.User,
                      Lock.QueryId, Lock.Statement, std::to_string(Lock.TimeMillis));
  return Fields;
}

Lease::Record waitRecord(const Claim &Wanted) { return claimRecord(WaitTag, Wanted); }

Lease::Record endOfWaitRecord() { return {GoTag.str()}; }

const HeldLock *LockPeer::blocks(const Claim &Wanted) const {
  for (const auto &[Held, Lock] : Locks)
    if (conflict(Held, Wanted))
      return &Lock;
  return nullptr;
}

std::vector<LockPeer> listLockPeers(const Home &TheHome) {
  std::vector<LockPeer> Peers;
  for (const Lease::Published &Live : Lease::listLive(TheHome)) {
    Peers.push_back({Live.Name});
    for (const Lease::Record &Fields : Live.Records)
      readRecord(Fields, Peers.back());
  }
  return Peers;
}

bool waitsForItself(ArrayRef<LockPeer> Peers, StringRef Self, const Claim &Wanted) {
  std::vector<std::pair<StringRef, const Claim *>> Waits = {{Self, &Wanted}};
  std::set<StringRef> Seen;
  while (!Waits.empty()) {
    auto [Waiter, Next] = Waits.back();
    Waits.pop_back();
    for (const LockPeer &P : Peers) {
      if (P.Name == Waiter || !P.blocks(*Next))
        continue;
      if (P.Name == Self)
        return true;
      if (P.Name < Self && P.WaitsFor && Seen.insert(P.Name).second)
        Waits.emplace_back(P.Name, &*P.WaitsFor);
    }
  }
  return false;
}

} // namespace hivec
