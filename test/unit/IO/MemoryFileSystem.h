// A file system for tests, which holds its files in memory.
#pragma once

#include "IO/FileError.h"
#include "IO/FileSystem.h"
#include "IO/Path.h"

#include <llvm/ADT/STLExtras.h>

#include <map>
#include <set>

namespace hivec {

/// Like an object store: a file appears when it is closed, a directory is a prefix of files, and
/// nothing can be renamed.
class MemoryFileSystem final : public FileSystem {
public:
  std::optional<FileStatus> status(StringRef Path) override {
    if (auto Found = Objects.find(Path.str()); Found != Objects.end())
      return FileStatus{at(Path), Found->second.size()};
    if (namesUnder(Path).empty())
      return std::nullopt;
    return FileStatus{at(Path), 0, 0, /*IsDirectory=*/true};
  }
  std::vector<FileStatus> list(StringRef Directory) override {
    std::vector<FileStatus> Entries;
    for (const std::string &Name : namesUnder(Directory))
      Entries.push_back(*status(path::join(Directory, Name)));
    return Entries;
  }
  std::unique_ptr<InputFile> open(StringRef Path) override {
    auto Found = Objects.find(Path.str());
    if (Found == Objects.end())
      failOn("open", Path, ENOENT);
    return std::make_unique<Download>(*this, Path, Found->second);
  }
  std::unique_ptr<OutputFile> create(StringRef Path) override {
    return std::make_unique<Upload>(*this, Path);
  }
  std::string createDirectories(StringRef) override { return ""; }
  void remove(StringRef Path) override {
    std::erase_if(Objects, [&](auto &Object) { return path::isWithin(Object.first, Path); });
  }

  bool IsReachable = true;

private:
  struct Download final : InputFile {
    Download(MemoryFileSystem &Store, StringRef Path, std::string Bytes)
        : InputFile(Path.str(), Bytes.size()), Store(Store), Bytes(std::move(Bytes)) {}
    size_t read(uint64_t Offset, char *Out, size_t Length) const override {
      if (!Store.IsReachable)
        failOn("read", path(), EIO);
      return Offset < size() ? Bytes.copy(Out, Length, Offset) : 0;
    }
    MemoryFileSystem &Store;
    std::string Bytes;
  };

  struct Upload final : OutputFile {
    Upload(MemoryFileSystem &Store, StringRef Path) : OutputFile(Path.str()), Store(Store) {}
    void append(StringRef More) override { Bytes += More; }
    void complete() override { Store.Objects[path()] = std::move(Bytes); }
    MemoryFileSystem &Store;
    std::string Bytes;
  };

  std::set<std::string> namesUnder(StringRef Directory) const {
    std::set<std::string> Names;
    for (StringRef Path : llvm::make_first_range(Objects))
      if (Path.consume_front(Directory.rtrim('/')) && Path.consume_front("/"))
        Names.insert(Path.split('/').first.str());
    return Names;
  }

  std::map<std::string, std::string> Objects;
};

} // namespace hivec
