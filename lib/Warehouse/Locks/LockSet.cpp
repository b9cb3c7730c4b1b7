#include "Warehouse/Locks/LockSet.h"

#include "Basic/Error.h"
#include "Basic/Settings.h"
#include "Warehouse/Locks/Lease.h"
#include "Warehouse/Locks/LockPeers.h"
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

/// What each of the bytes of a name stands for.
enum NameByte : uint8_t {
  ObjectByte, ///< Shared and Exclusive, held in that mode.
  ScanByte,   ///< Held shared.
  ModifyByte, ///< Held shared.
  QueueByte,  ///< Held shared by those who wait to write.
};
static_assert(QueueByte < LockFile::BytesPerName);

uint64_t byteOf(const Claim &C) {
  NameByte Offset = C.How == LockSet::Scan     ? ScanByte
                    : C.How == LockSet::Modify ? ModifyByte
                                               : ObjectByte;
  return LockFile::byteOf(C.Name) + Offset;
}
uint64_t queueByte(const Claim &C) { return LockFile::byteOf(C.Name) + QueueByte; }

/// Whether a user sees locks of this kind.
bool isShown(LockSet::Kind How) { return How == LockSet::Shared || How == LockSet::Exclusive; }
bool isWrite(LockSet::Kind How) { return How == LockSet::Exclusive || How == LockSet::Modify; }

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
  std::vector<LockPeer> Peers = listLockPeers(Session.home());
  std::vector<std::string> Holders;
  for (const LockPeer &P : Peers) {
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

/// The claims that Requests need, less those that are held. Each object brings shared claims on all
/// that contain it, up to its database, and so excludes an exclusive lock on any of them.
///
/// That alone would let one session read a whole table while another writes one of its partitions,
/// since both hold the table shared. So such a reader also claims Scan on the table, and such a
/// writer Modify. A reader that names its partitions needs no Scan, and LOCK takes none. Past
/// MaxPartitionLocks, a lock on the table stands for those on its partitions.
LockSet::Claims LockSet::expand(ArrayRef<LockRequest> Requests) {
  std::vector<LockRequest> Objects;
  std::set<std::string> ReadByPartition;
  std::map<std::string, size_t> Counts;
  for (LockRequest Request : Requests) {
    Request.Database = StringRef(Request.Database).lower();
    Request.Table = StringRef(Request.Table).lower();
    std::string TableName = LockRequest{Request.Database, Request.Table}.name();
    if (holds(TableName, Exclusive) || holds(Request.name(), Exclusive))
      continue;
    if (!Request.Partition.empty()) {
      ++Counts[TableName];
      if (Request.Mode == LockMode::Shared)
        ReadByPartition.insert(TableName);
    }
    Objects.push_back(std::move(Request));
  }
  for (auto &[TableName, Count] : Counts)
    Count = PartitionsLocked[TableName] += Count;

  Claims Wanted;
  auto Add = [&](const LockRequest &Object, Kind How) {
    if (!holds(Object.name(), How) && !holds(Object.name(), Exclusive))
      Wanted.try_emplace({Object.name(), How}, Object);
  };
  for (LockRequest &Request : Objects) {
    const LockRequest WholeTable{Request.Database, Request.Table};
    bool IsExclusive = Request.Mode == LockMode::Exclusive;
    bool TooMany = Counts[WholeTable.name()] > MaxPartitionLocks;
    if (TooMany)
      Request.Partition.clear();
    Add(Request, IsExclusive ? Exclusive : Shared);
    if (Request.Table.empty())
      continue;
    Add({Request.Database}, Shared);
    if (Request.Partition.empty()) {
      if (!IsExclusive && !Explicit && (TooMany || !ReadByPartition.contains(WholeTable.name())))
        Add(WholeTable, Scan);
      continue;
    }
    Add(WholeTable, Shared);
    if (IsExclusive)
      Add(WholeTable, Modify);
    for (StringRef Part = Request.Partition; Part.contains('/');) {
      Part = Part.rsplit('/').first;
      Add({Request.Database, Request.Table, Part.str()}, Shared);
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
  if (!isShown(C.How) && File.isLockedByOther(byteOf({C.Name, C.How == Scan ? Modify : Scan}))) {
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

/// Takes all of Wanted. It tries for them all, gives back what it got if one is refused, and tries
/// again after a random pause that grows. It does not block in the kernel, so that it can time out,
/// be cancelled, and look for a deadlock, which can arise because locks from earlier calls stay
/// held.
///
/// Readers that overlap could keep a writer out for ever. So a writer that waits holds the object's
/// queue byte, and a reader that holds nothing yet stands back from that for up to YieldTime.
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
    Holder.publish(endOfWaitRecord());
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
      Holder.publish(waitRecord(*Blocked));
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
    Records.push_back(lockRecord(C, Lock));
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
  for (const LockPeer &P : listLockPeers(TheHome)) {
    // An upgrade comes later in the list, and replaces the shared lock.
    std::map<std::string, HeldLock> ByName;
    for (const auto &[C, Lock] : P.Locks)
      if (isShown(C.How))
        ByName[C.Name] = Lock;
    llvm::append_range(Locks, llvm::make_second_range(ByName));
  }
  llvm::stable_sort(Locks, [](const HeldLock &Left, const HeldLock &Right) {
    return std::tuple(Left.Object.name(), Left.Object.Mode, Left.TimeMillis) <
           std::tuple(Right.Object.name(), Right.Object.Mode, Right.TimeMillis);
  });
  return Locks;
}

} // namespace hivec
