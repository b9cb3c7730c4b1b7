// Finds whose data is in a directory without reading every table.
//
// A table or partition in its usual place is found from the directory's name. Each of the others
// has a small file in metastore/.locations, a tree that mirrors the locations. These files are
// only hints: the catalog is asked before any is believed.
#pragma once

#include "Metastore/Transaction.h"

namespace hivec {

class LocationIndex {
public:
  LocationIndex(Transaction &Txn, Transaction::State &S) : Txn(Txn), S(S) {}

  /// Notes the location of T, or of its partition P.
  void add(const Table &T, const Partition *P = nullptr);
  void remove(const Table &T, const Partition *P = nullptr);

  /// A table with data in Directory, which is real and local. Place is a location that leads there.
  std::optional<std::string> findOwner(StringRef Directory, StringRef Place);

  struct Entry {
    std::string Database, Table, Partition;

    auto operator<=>(const Entry &) const = default;
  };

private:
  std::string root() const;
  std::vector<std::string> nodesOf(StringRef Place) const;
  std::vector<std::string> filesOf(const Table &T, const Partition *P) const;
  void collect(StringRef Node, bool Recursive, std::vector<Entry> &Found);
  void collectUsual(StringRef Directory, std::vector<Entry> &Found);
  bool hasDataIn(const Entry &Candidate, StringRef Directory);

  Transaction &Txn;
  Transaction::State &S;
};

/// Where a database or table is when nothing says otherwise.
std::string usualLocation(StringRef Warehouse, StringRef Database, StringRef Table = {});

} // namespace hivec
