// The folders in a bin. Each holds one entry's items on that file system, and a record of where
// they were.
#pragma once

#include "Warehouse/Trash/Trash.h"

namespace hivec::trash {

/// An entry's part in one bin. Its name is MICROSECONDS-BYTES-ID, so expiry need read no file.
struct Folder {
  std::string Path, Id;
  std::chrono::sys_time<std::chrono::microseconds> Time;
  uint64_t Bytes = 0;
};

/// A folder's entry.yaml. Its Nth item is the file named N beside it.
struct Record {
  std::string Home;
  bool Throwaway = false;
  int Folders = 1;
  std::vector<std::string> Items, Written;
};

/// Oldest first.
std::vector<Folder> foldersIn(StringRef Bin);
/// Gives the file's path.
std::string writeRecord(StringRef FolderPath, const Record &Contents);
/// Adds to Entry what the folder holds. False while the commit that made it may yet be undone.
bool readFolder(const Folder &Part, TrashEntry &Entry);

} // namespace hivec::trash
