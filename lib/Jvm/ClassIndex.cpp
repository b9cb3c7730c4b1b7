// A JAR is a zip archive, which ends with a directory of its entries and then a record of that
// directory's place.
#include "Jvm/ClassIndex.h"

#include "IO/Bytes.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

#include <algorithm>
#include <mutex>

namespace hivec::jvm {
namespace {

using ClassNames = std::shared_ptr<const llvm::StringSet<>>;

std::string readRange(const InputFile &File, uint64_t Offset, size_t Length) {
  std::string Bytes(Length, '\0');
  Bytes.resize(File.read(Offset, Bytes.data(), Length));
  return Bytes;
}

/// The size of the directory comes from the last record, since its offset is wrong in an archive
/// that has a script in front. One with over 65,535 entries has two more records between them.
std::string readDirectory(StringRef Path) {
  constexpr size_t LongestEnd = 66 << 10, SizeField = 12, WideRecords = 76;
  std::unique_ptr<InputFile> File = localDisk().open(Path);
  uint64_t TailStart = File->size() - std::min<uint64_t>(File->size(), LongestEnd);
  std::string Tail = readRange(*File, TailStart, LongestEnd);
  size_t End = Tail.rfind("PK\5\6");
  if (End == std::string::npos)
    damaged("it has no zip directory");
  uint32_t Size = ByteCursor(StringRef(Tail).substr(End + SizeField)).littleEndian<uint32_t>();
  if (End >= WideRecords && StringRef(Tail).substr(End - WideRecords).starts_with("PK\6\6"))
    End -= WideRecords;
  if (Size > TailStart + End)
    damaged("it is cut short");
  return readRange(*File, TailStart + End - Size, Size);
}

ClassNames readClassNames(StringRef Path) try {
  constexpr size_t BeforeLengths = 24, AfterLengths = 12;
  auto Names = std::make_shared<llvm::StringSet<>>();
  std::string Directory = readDirectory(Path);
  for (ByteCursor In(Directory); !In.atEnd();) {
    if (In.take(4) != "PK\1\2")
      damaged("its zip directory is damaged");
    In.take(BeforeLengths);
    size_t NameLength = In.littleEndian<uint16_t>(), ExtraLength = In.littleEndian<uint16_t>();
    ExtraLength += In.littleEndian<uint16_t>();
    In.take(AfterLengths);
    if (StringRef Entry = In.take(NameLength); Entry.consume_back(".class")) {
      std::string Name = Entry.str();
      std::ranges::replace(Name, '/', '.');
      Names->insert(Name);
    }
    In.take(ExtraLength);
  }
  return Names;
} catch (const Damage &Found) {
  fail(ErrorMsg::FILE_ERROR, "'{}' is no JAR: {}", Path, Found.Message);
}

ClassNames classNamesOf(StringRef Path) {
  static std::mutex Mutex;
  static llvm::StringMap<std::pair<std::string, ClassNames>> Known;
  std::string Stamp = stampOf(Path);
  std::lock_guard Lock(Mutex);
  auto &Entry = Known[Path];
  if (Entry.first != Stamp)
    Entry = {Stamp, readClassNames(Path)};
  return Entry.second;
}

} // namespace

bool holdsClass(StringRef Path, StringRef Class) {
  if (!localDisk().isDirectory(Path))
    return classNamesOf(Path)->contains(Class);
  std::string Entry = Class.str();
  std::ranges::replace(Entry, '.', '/');
  return localDisk().exists(path::join(Path, Entry + ".class"));
}

std::vector<std::string> classesIn(StringRef Path) {
  if (localDisk().isDirectory(Path))
    return {};
  ClassNames Names = classNamesOf(Path);
  return {Names->keys().begin(), Names->keys().end()};
}

std::vector<std::string> jarsIn(StringRef Directory) {
  std::vector<std::string> Jars;
  for (FileStatus &Entry : localDisk().list(Directory))
    if (!Entry.IsDirectory && StringRef(Entry.Path).ends_with_insensitive(".jar"))
      Jars.push_back(std::move(Entry.Path));
  return Jars;
}

std::string stampOf(StringRef Path) {
  uint64_t Size = 0;
  int64_t Modified = 0;
  for (const FileStatus &File : localDisk().listDataFiles(Path, /*Recursive=*/true)) {
    Size += File.Size;
    Modified = std::max(Modified, File.ModifiedNanos);
  }
  return fmt::format("{} {} {}\n", Path, Size, Modified);
}

} // namespace hivec::jvm
