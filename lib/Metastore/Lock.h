// What a statement asks to lock, and what SHOW LOCKS lists.
#pragma once

#include <cstdint>
#include <string>

namespace hivec {

enum class LockMode : uint8_t { Shared, Exclusive };

/// A lock on a database, on a table, or on a partition. It brings shared locks on the objects that
/// contain it, so an exclusive lock on a table covers all its partitions.
struct LockRequest {
  std::string Database;
  std::string Table;     ///< Empty: the database.
  std::string Partition; ///< A name such as ds=1 or ds=1/hr=2. Empty: the table.
  LockMode Mode = LockMode::Shared;

  auto operator<=>(const LockRequest &) const = default;
  /// As SHOW LOCKS names the object: db@table@ds=1.
  std::string name() const;
};

struct HeldLock {
  LockRequest Object;
  bool Explicit = false; ///< Taken by LOCK, and kept until UNLOCK or the end of the session.
  int64_t Process = 0;
  std::string User, QueryId; ///< The holder's user.name and hive.query.id.
  std::string Statement;     ///< See MetastoreSession::setStatement.
  int64_t TimeMillis = 0;
};

} // namespace hivec
