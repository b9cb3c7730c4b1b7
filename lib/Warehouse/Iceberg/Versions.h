// The files that hold the versions of a table's metadata, and which of them is current.
//
// A catalog names the current one, and they are called 00007-<uuid>.metadata.json. A table that is
// known by its directory calls them v7.metadata.json. Its commit makes the next, and fails if that
// exists; version-hint.text then says where to begin looking.
#pragma once

#include "IO/FileSystem.h"
#include "Iceberg/Metadata/Metadata.h"
#include "Metastore/Model.h"

namespace hivec {

class Settings;
class Transaction;

constexpr StringRef VersionHintName = "version-hint.text";

/// Whether T's directory, and not its record, says which version is current. Fails with
/// NOT_IMPLEMENTED for a table of a catalog that hivec cannot ask.
bool isKnownByDirectory(const Settings &Conf, const Table &T);
/// The location of the current version of the table in Directory; empty when there is none.
std::string findCurrentVersion(Transaction &Txn, StringRef Directory);

/// Location is the one that File stands for. Fails with CORRUPT_DATA, and names the file.
iceberg::Metadata readVersion(const FileRef &File, StringRef Location);
/// As the table's properties say: compressed or not.
std::string bytesOfVersion(const iceberg::Metadata &Version);

struct VersionName {
  int64_t Number = -1;
  bool IsOfDirectory = false;

  /// Nothing for a file that is named in neither way.
  static std::optional<VersionName> of(StringRef Location);
  std::string fileFor(const iceberg::Metadata &Version) const;
};

} // namespace hivec
