// A home: the directory that holds a metastore and a warehouse.
#pragma once

#include "Basic/LLVM.h"

#include <memory>
#include <mutex>
#include <string>

namespace hivec {

class IdSequences;
class ThrowawayClaim;

/// Nothing is read or made on disk until a transaction needs it. Threads may share one.
class Home {
public:
  /// The directory need not exist.
  static std::shared_ptr<Home> open(StringRef Directory);
  /// --temp: a new home in the system's temporary directory, never synced, and removed with this
  /// object. With transactions that are never committed, it is an empty home in memory.
  static std::shared_ptr<Home> throwaway();
  /// $HIVEC_HOME, else .hivec in Folder, which by default is the working directory.
  static std::string defaultDirectory(StringRef Folder = {});

  Home(std::string Directory, bool Throwaway);
  ~Home();

  /// These are absolute local paths.
  const std::string &directory() const { return Directory; }
  std::string metastoreDirectory() const { return Directory + "/metastore"; }
  std::string warehouseDirectory() const { return Directory + "/warehouse"; }
  /// Holds what was written to remote places, and stayed here.
  std::string shadowDirectory() const { return Directory + "/shadows"; }
  /// Holds what belongs to running processes: locks, the journal and temporary tables.
  std::string runDirectory() const { return Directory + "/metastore/.run"; }

  /// A path inside the home made relative to it, so that it is still right after the home moves.
  std::string toPortablePath(StringRef Path) const;
  std::string fromPortablePath(StringRef Path) const;

  bool isThrowaway() const { return Throwaway; }
  /// False for what is in a throwaway home, which need be neither synced nor kept.
  bool outlivesRun(StringRef Path) const;
  /// Makes the home's directories, if they are not there.
  void create();
  IdSequences &sequences() { return *Sequences; }

private:
  std::string Directory;
  bool Throwaway;
  std::unique_ptr<IdSequences> Sequences;
  std::mutex CreationMutex;
  std::unique_ptr<ThrowawayClaim> Claim;
};

} // namespace hivec
