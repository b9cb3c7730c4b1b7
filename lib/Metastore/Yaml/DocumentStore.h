// The files of a metastore, as one transaction sees them.
#pragma once

#include "Metastore/Lock.h"
#include "Metastore/Model.h"

namespace hivec {

/// A metastore file.
struct Document {
  enum class NewObject : uint8_t { None, Database, Table, Partition };

  std::string Text;
  /// The kind of object whose ids are to be put before Text at commit.
  NewObject Needs = NewObject::None;
  /// What Text was parsed into; for a partition, with the table that filled in its gaps.
  mutable std::shared_ptr<const void> Parsed;
  mutable TablePtr Parent;
};

using DocumentPtr = std::shared_ptr<const Document>;

class DocumentStore {
public:
  /// While one lives, no commit is under way or half done, so what is read fits together.
  class ReadGuard {
  public:
    explicit ReadGuard(DocumentStore &Store) : Store(Store) { Store.beginReading(); }
    ReadGuard(const ReadGuard &) = delete;
    ~ReadGuard() { Store.endReading(); }

  private:
    DocumentStore &Store;
  };

  virtual ~DocumentStore() = default;

  /// Null when there is no such file.
  virtual DocumentPtr read(StringRef Path) = 0;
  /// Makes the next read() of this file go to the disk again.
  virtual void forget(StringRef Path) = 0;
  virtual bool exists(StringRef Path) = 0;
  virtual std::vector<std::string> list(StringRef Directory) = 0;

  /// Locks Object exclusively, and fails if the file at Path is no longer as it was read.
  virtual void prepareChange(const LockRequest &Object, StringRef Path) = 0;
  virtual void write(StringRef Path, Document Content) = 0;

protected:
  /// These calls nest.
  virtual void beginReading() = 0;
  virtual void endReading() = 0;
};

} // namespace hivec
