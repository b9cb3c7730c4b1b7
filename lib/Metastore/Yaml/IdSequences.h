// catalog.yaml: the format version, and the sequences from which objects get their ids.
#pragma once

#include "Basic/LLVM.h"

#include <array>
#include <atomic>
#include <deque>
#include <mutex>
#include <string>

namespace hivec {

constexpr int MetastoreFormatVersion = 1;
/// The default database has no file until it is altered.
constexpr int64_t DefaultDatabaseId = 1;

/// Ids are taken from the file in blocks, and a process forgets those that it did not use.
class IdSequences {
public:
  enum Sequence : uint8_t { Databases, Tables, Partitions, StorageDescriptors, NumSequences };
  using Counts = std::array<int64_t, NumSequences>;
  using Ids = std::array<std::deque<int64_t>, NumSequences>;

  IdSequences(std::string Path, bool Durable) : Path(std::move(Path)), Durable(Durable) {}

  /// Fails with NEWER_FORMAT_VERSION when this program cannot read the home.
  void checkVersion();
  /// The first id of each sequence that no process has taken.
  Counts nextValues() const;
  /// The caller holds the commit lock. Makes the file if it is missing.
  Ids take(const Counts &Wanted);

private:
  const std::string Path;
  const bool Durable;
  std::atomic<bool> VersionChecked = false;
  std::mutex Mutex;
  Ids Unused;
  Counts Used{};
};

} // namespace hivec
