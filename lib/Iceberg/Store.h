// Where a table's files are. The metadata names them by their locations, which only a transaction
// can turn into paths.
#pragma once

#include "IO/FileSystem.h"

namespace hivec::iceberg {

/// One thread at a time may use it.
class Store {
public:
  virtual ~Store() = default;

  /// Where the file can be opened now.
  virtual FileRef locate(StringRef Location) = 0;
  /// Makes a new file.
  virtual void write(StringRef Location, StringRef Bytes) = 0;
};

} // namespace hivec::iceberg
