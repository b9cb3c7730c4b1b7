#include "Warehouse/Locks/LockSet.h"

#include "Basic/Error.h"
#include "Basic/Settings.h"
#include "Warehouse/Locks/Lease.h"
#include "Warehouse/MetastoreSession.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>

#include <chrono>
#include <random>
#include <thread>
#include <unistd.h>

namespace hivec {
namespace {

using namespace std::chrono_literals;
using Seconds = std::chrono::duration<double>;
using Claim = LockSet::Claim;

/// The kernel searches a file's locks one by one, so beyond this many the whole table is locked.
constexpr size_t MaxPartitionLocks = 64;
/// How long a new reader lets waiting writers go first.
constexpr Seconds YieldTime = 200ms;
/// How often a waiter looks at who holds its lock.
constexpr Seconds InspectionInterval = 250ms;
constexpr Seconds MaxPause = 10ms;

constexpr StringRef LockTag = "lock", WaitTag = "wait", GoTag = "go";

uint64_t byteOf(const Claim &C) {
  return LockFile::byteOf(C.Name) + (C.How <= LockSet::Exclusive ? 0 : C.How - 1);
}
/// Held shared by those who wait to write.
uint64_t queueByte(const Claim &C) { return LockFile::byteOf(C.Name) + 3; }

bool isWrite(LockSet::Kind How) { return How == LockSet::Exclusive || How == LockSet::Modify; }

bool conflict(const Claim &A, const Claim &B) {
  auto [Low, High] = std::minmax(A.How, B.How);
  return A.Name == B.Name &&
         (High == LockSet::Exclusive || (Low == LockSet::Scan && High == LockSet::Modify));
}

/// What another lease has published.
struct Peer {
  std::string Name;
  std::vector<std::pair<Claim, HeldLock>> Locks;
  std::optional<Claim> WaitsFor;

  const HeldLock *blocks(const Claim &Wanted) const {
    for (const auto &[C, Lock] : Locks)
      if (conflict(C, Wanted))
        return &Lock;
    return nullptr;
  }
};

int64_t toInteger(StringRef Text) {
  int64_t Value = 0;
  return Text.getAsInteger(10, Value) ? 0 : Value;
}

Lease::Record toRecord(StringRef Tag, const Claim &C) {
  return {Tag.str(), C.Name, std::to_string(C.How)};
}

Lease::Record toRecord(const Claim &C, const HeldLock &Lock) {
  Lease::Record Fields = toRecord(LockTag, C);
  llvm::append_values(Fields, Lock.Object.Database, Lock.Object.Table, Lock.Object.Partition,
                      std::to_string(int(Lock.Explicit)), std::to_string(Lock.Process), Lock.User,
                      Lock.QueryId, Lock.Statement, std::to_string(Lock.TimeMillis));
  return Fields;
}

void readRecord(const Lease::Record &F, Peer &P) {
  if (F[0] == GoTag)
    P.WaitsFor.reset();
  if (F.size() < 3)
    return;
  Claim C{F[1], LockSet::Kind(toInteger(F[2]))};
  LockMode Mode = C.How == LockSet::Exclusive ? LockMode::Exclusive : LockMode::Shared;
  if (F[0] == WaitTag)
    P.WaitsFor = C;
  else if (F[0] == LockTag && F.size() == 12)
    P.Locks.emplace_back(C, HeldLock{{F[3], F[4], F[5], Mode},
                                     F[6] == "1",
                                     toInteger(F[7]),
                                     F[8],
                                     F[9],
                                     F[10],
                                     toInteger(F[11])});
}

std::vector<Peer> listPeers(const Home &TheHome) {
  std::vector<Peer> Peers;
  for (const Lease::Published &Live : Lease::listLive(TheHome)) {
    Peers.push_back({Live.Name});
    for (const Lease::Record &Fields : Live.Records)
      readRecord(Fields, Peers.back());
  }
  return Peers;
}

/// Whether waiting for Wanted leads back to Self. Only the lease with the greatest name in a cycle
/// sees it, so that only one of them gives up.
bool waitsForItself(ArrayRef<Peer> Peers, StringRef Self, const Claim &Wanted) {
  std::vector<std::pair<StringRef, const Claim *>> Waits = {{Self, &Wanted}};
  std::set<StringRef> Seen;
  while (!Waits.empty()) {
    auto [Waiter, Next] = Waits.back();
    Waits.pop_back();
    for (const Peer &P : Peers) {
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

std::string describeHolder(const HeldLock &Lock) {
  std::string Text = fmt::format("process {}", Lock.Process);
  if (!Lock.User.empty())
    Text += " of " + Lock.User;
  if (!Lock.Statement.empty())
    Text += fmt::format(" ({})", StringRef(Lock.Statement).trim().split('\n').first);
  return Text;
}

/// Fails when waiting can never end. Else says who holds the lock.
std::string inspectWait(const MetastoreSession &Session, StringRef Self, const Claim &Wanted) {
  std::vector<Peer> Peers = listPeers(Session.home());
  std::vector<std::string> Holders;
  for (const Peer &P : Peers) {
    const HeldLock *Lock = P.Name == Self ? nullptr : P.blocks(Wanted);
    if (Lock && Session.ownsLease(P.Name))
      fail(ErrorMsg::LOCK_CANNOT_BE_ACQUIRED,
           "cannot lock {}: this session has locked it with LOCK; UNLOCK it first", Wanted.Name);
    if (Lock)
      Holders.push_back(describeHolder(*Lock));
  }
  std::string Text = Holders.empty() ? "another session" : llvm::join(Holders, " and ");
  if (waitsForItself(Peers, Self, Wanted))
    fail(ErrorMsg::LOCK_CANNOT_BE_ACQUIRED,
         "cannot lock {}: it is held by {}, which waits for this transaction (a deadlock)",
         Wanted.Name, Text);
  return Text;
}

Seconds patience(const Settings &Conf) {
  return Conf.get(setting::LockSleepBetweenRetries) * double(Conf.get(setting::LockNumretries));
}

} // namespace

std::string LockRequest::name() const {
  std::string Name = Database;
  for (const std::string &Part : {Table, Partition})
    if (!Part.empty())
      Name += "@" + Part;
  return Name;
}

LockSet::Claims LockSet::expand(ArrayRef<LockRequest> Requests) {
  std::vector<LockRequest> Objects;
  std::set<std::string> ReadByPartition;
  std::map<std::string, size_t> Counts;
  for (LockRequest R : Requests) {
    R.Database = StringRef(R.Database).lower();
    R.Table = StringRef(R.Table).lower();
    std::string TableName = LockRequest{R.Database, R.Table}.name();
    if (holds(TableName, Exclusive) || holds(R.name(), Exclusive))
      continue;
    if (!R.Partition.empty()) {
      ++Counts[TableName];
      if (R.Mode == LockMode::Shared)
        ReadByPartition.insert(TableName);
    }
    Objects.push_back(std::move(R));
  }
  for (auto &[TableName, Count] : Counts)
    Count = PartitionsLocked[TableName] += Count;

  Claims Wanted;
  auto Add = [&](const LockRequest &Object, Kind How) {
    if (!holds(Object.name(), How) && !holds(Object.name(), Exclusive))
      Wanted.try_emplace({Object.name(), How}, Object);
  };
  for (LockRequest &R : Objects) {
    const LockRequest WholeTable{R.Database, R.Table};
    bool IsExclusive = R.Mode == LockMode::Exclusive;
    bool TooMany = Counts[WholeTable.name()] > MaxPartitionLocks;
    if (TooMany)
      R.Partition.clear();
    Add(R, IsExclusive ? Exclusive : Shared);
    if (R.Table.empty())
      continue;
    Add({R.Database}, Shared);
    if (R.Partition.empty()) {
      if (!IsExclusive && !Explicit && (TooMany || !ReadByPartition.contains(WholeTable.name())))
        Add(WholeTable, Scan);
      continue;
    }
    Add(WholeTable, Shared);
    if (IsExclusive)
      Add(WholeTable, Modify);
    for (StringRef Part = R.Partition; Part.contains('/');) {
      Part = Part.rsplit('/').first;
      Add({R.Database, R.Table, Part.str()}, Shared);
    }
  }
  // The two share a byte, on which the later lock replaces the earlier.
  std::erase_if(Wanted, [&](const auto &Entry) {
    return Entry.first.How == Shared && Wanted.contains({Entry.first.Name, Exclusive});
  });
  return Wanted;
}

bool LockSet::tryTake(const Claim &C) {
  LockFile &File = Holder.locks();
  if (!File.tryLock(byteOf(C), C.How == Exclusive ? LockFile::Exclusive : LockFile::Shared))
    return false;
  // Each side announces itself and then looks for the other, so they cannot both go on.
  if (C.How >= Scan && File.isLockedByOther(byteOf({C.Name, C.How == Scan ? Modify : Scan}))) {
    release(C);
    return false;
  }
  return true;
}

void LockSet::release(const Claim &C) {
  if (C.How == Exclusive && holds(C.Name, Shared))
    Holder.locks().lock(byteOf(C), LockFile::Shared);
  else
    Holder.locks().unlock(byteOf(C));
}

const Claim *LockSet::tryTakeAll(const Claims &Wanted, bool YieldToWriters) {
  for (auto Next = Wanted.begin(); Next != Wanted.end(); ++Next) {
    const Claim &C = Next->first;
    if (!(YieldToWriters && Holder.locks().isLockedByOther(queueByte(C))) && tryTake(C))
      continue;
    for (auto Taken = Wanted.begin(); Taken != Next; ++Taken)
      release(Taken->first);
    return &C;
  }
  return nullptr;
}

void LockSet::wait(const Claims &Wanted) {
  bool MayYield = Held.empty() &&
                  llvm::none_of(Wanted, [](const auto &Entry) { return isWrite(Entry.first.How); });
  const Claim *Blocked = tryTakeAll(Wanted, MayYield);
  if (!Blocked)
    return;

  const Claim *Announced = nullptr;
  auto Withdraw = [&] {
    if (Announced)
      Holder.locks().unlock(queueByte(*Announced));
  };
  llvm::scope_exit Done([&] {
    Withdraw();
    Holder.publish(Lease::Record{GoTag.str()});
  });

  const auto Start = std::chrono::steady_clock::now();
  const Seconds Patience = patience(Session.settings());
  std::minstd_rand Random(LockFile::byteOf(Holder.name()));
  Seconds NextInspection = 0s, Pause = 500us;
  std::string Reported;
  while (Blocked) {
    if (Blocked != Announced) {
      Withdraw();
      Announced = Blocked;
      if (isWrite(Blocked->How))
        Holder.locks().lock(queueByte(*Blocked), LockFile::Shared);
      Holder.publish(toRecord(WaitTag, *Blocked));
    }
    Seconds Waited = std::chrono::steady_clock::now() - Start;
    bool IsOver = Waited >= Patience && !MayYield;
    if (Waited >= NextInspection || IsOver) {
      std::string Holders = inspectWait(Session, Holder.name(), *Blocked);
      if (IsOver)
        throw Error(ErrorMsg::LOCK_CANNOT_BE_ACQUIRED, {},
                    fmt::format("cannot lock {}: it is held by {}", Blocked->Name, Holders))
            .note("the wait is hive.lock.numretries times hive.lock.sleep.between.retries");
      if (NextInspection > 0s && Reported.empty() && Session.OnNotice) {
        Reported = fmt::format("waiting for a lock on {}, held by {}", Blocked->Name, Holders);
        Session.OnNotice(Reported);
      }
      NextInspection = Waited + InspectionInterval;
    }
    if (Session.IsCancelled && Session.IsCancelled())
      fail(ErrorMsg::LOCK_ACQUIRE_CANCELLED, "cancelled while waiting for a lock on {}",
           Blocked->Name);
    std::this_thread::sleep_for(Pause * std::uniform_real_distribution(0.5, 1.0)(Random));
    Pause = std::min(Pause * 2, MaxPause);
    MayYield = MayYield && Waited < std::min(YieldTime, Patience);
    Blocked = tryTakeAll(Wanted, MayYield);
  }
}

void LockSet::publish(const Claims &Taken) {
  const Settings &Conf = Session.settings();
  auto Now = std::chrono::system_clock::now().time_since_epoch();
  HeldLock Lock{{},
                Explicit,
                ::getpid(),
                Conf.get(setting::UserName).str(),
                Conf.get(setting::QueryId).str(),
                Session.statement(),
                Now / 1ms};
  std::vector<Lease::Record> Records;
  for (const auto &[C, Object] : Taken) {
    Lock.Object = Object;
    Records.push_back(toRecord(C, Lock));
  }
  Holder.publish(Records);
}

void LockSet::acquire(ArrayRef<LockRequest> Requests) {
  Claims Wanted = expand(Requests);
  if (Wanted.empty())
    return;
  wait(Wanted);
  for (const Claim &C : llvm::make_first_range(Wanted))
    Held.insert(C);
  publish(Wanted);
}

std::vector<HeldLock> LockSet::list(const Home &TheHome) {
  std::vector<HeldLock> Locks;
  for (const Peer &P : listPeers(TheHome)) {
    // An upgrade comes later in the list, and replaces the shared lock.
    std::map<std::string, HeldLock> ByName;
    for (const auto &[C, Lock] : P.Locks)
      if (C.How <= Exclusive)
        ByName[C.Name] = Lock;
    llvm::append_range(Locks, llvm::make_second_range(ByName));
  }
  llvm::stable_sort(Locks, [](const HeldLock &A, const HeldLock &B) {
    return std::tuple(A.Object.name(), A.Object.Mode, A.TimeMillis) <
           std::tuple(B.Object.name(), B.Object.Mode, B.TimeMillis);
  });
  return Locks;
}

} // namespace hivec
