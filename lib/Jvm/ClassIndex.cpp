// A JAR is a zip archive, which ends with a directory of its entries and then a record of that
// directory's place.
#include "Jvm/ClassIndex.h"

#include "IO/Compression/Algorithms.h"
#include "IO/LocalFileSystem.h"
#include "IO/Mounts.h"
#include "IO/Path.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

#include <algorithm>
#include <mutex>

namespace hivec::jvm {
namespace {

struct JarIndex {
  llvm::StringSet<> Classes;
  std::vector<std::string> Dependencies;
};

std::string readRange(const InputFile &File, uint64_t Offset, size_t Length) {
  std::string Bytes(Length, '\0');
  Bytes.resize(File.read(Offset, Bytes.data(), Length));
  return Bytes;
}

struct ZipDirectory {
  std::string Bytes;
  /// What the archive's offsets lack, when a script stands in front of it.
  uint64_t Shift;
};

/// An archive with over 65,535 entries has two more records between its directory and the last.
ZipDirectory readDirectory(const InputFile &File) {
  constexpr size_t LongestEnd = 66 << 10, SizeField = 12, WideRecords = 76;
  uint64_t TailStart = File.size() - std::min<uint64_t>(File.size(), LongestEnd);
  std::string Tail = readRange(File, TailStart, LongestEnd);
  size_t End = Tail.rfind("PK\5\6");
  if (End == std::string::npos)
    damaged("it has no zip directory");
  ByteCursor Fields(StringRef(Tail).substr(End + SizeField));
  uint32_t Size = Fields.littleEndian<uint32_t>(), Offset = Fields.littleEndian<uint32_t>();
  if (End >= WideRecords && StringRef(Tail).substr(End - WideRecords).starts_with("PK\6\6"))
    End -= WideRecords;
  if (Size > TailStart + End)
    damaged("it is cut short");
  uint64_t Start = TailStart + End - Size;
  return {readRange(File, Start, Size), Start - Offset};
}

/// The fields of the directory's record for one file.
struct ZipEntry {
  explicit ZipEntry(ByteCursor &In) {
    if (In.take(4) != "PK\1\2")
      damaged("its zip directory is damaged");
    In.take(6); // Versions and flags.
    IsDeflated = In.littleEndian<uint16_t>() != 0;
    In.take(8); // A time and a checksum.
    PackedSize = In.littleEndian<uint32_t>();
    In.take(4); // The plain size.
    size_t NameLength = In.littleEndian<uint16_t>(), ExtraLength = In.littleEndian<uint16_t>();
    ExtraLength += In.littleEndian<uint16_t>();
    In.take(8); // A disk and attributes.
    Offset = In.littleEndian<uint32_t>();
    Name = In.take(NameLength);
    In.take(ExtraLength);
  }

  /// Its content follows a header, which ends with the lengths of two more fields.
  std::string read(const InputFile &File, uint64_t Shift) const {
    constexpr size_t Header = 30, Lengths = 4, Longest = 16 << 20;
    std::string Head = readRange(File, Shift + Offset + Header - Lengths, Lengths);
    ByteCursor In(Head);
    uint64_t Start = Shift + Offset + Header + In.littleEndian<uint16_t>();
    Start += In.littleEndian<uint16_t>();
    std::string Packed = readRange(File, Start, std::min<size_t>(PackedSize, Longest));
    return IsDeflated
               ? compression::openDeflate<compression::Wrapper::None>(openMemorySource(Packed))
                     ->readUpTo(Longest)
               : Packed;
  }

  StringRef Name;
  bool IsDeflated;
  uint32_t PackedSize, Offset;
};

/// A manifest's long lines go on in the next, after a space. Class-Path has URLs between spaces.
std::vector<std::string> classPathIn(std::string Manifest, StringRef Directory) {
  std::erase(Manifest, '\r');
  Manifest = llvm::join(llvm::split(Manifest, "\n "), "");
  SmallVector<StringRef> Urls;
  for (StringRef Line : llvm::split(Manifest, '\n'))
    if (Line.consume_front_insensitive("Class-Path:"))
      llvm::SplitString(Line, Urls);
  std::vector<std::string> Paths;
  for (StringRef Url : Urls)
    if (Location Place = Location::parse(Url); Place.isLocal())
      Paths.push_back(path::absolute(
          Place.Path.starts_with("/") ? Place.Path.str() : path::join(Directory, Place.Path)));
  return Paths;
}

JarIndex readIndex(StringRef Path) try {
  JarIndex Index;
  std::unique_ptr<InputFile> File = localDisk().open(Path);
  ZipDirectory Directory = readDirectory(*File);
  for (ByteCursor In(Directory.Bytes); !In.atEnd();) {
    ZipEntry Entry(In);
    if (StringRef Stem = Entry.Name; Stem.consume_back(".class")) {
      std::string Name = Stem.str();
      std::ranges::replace(Name, '/', '.');
      Index.Classes.insert(Name);
    } else if (Entry.Name == "META-INF/MANIFEST.MF") {
      Index.Dependencies = classPathIn(Entry.read(*File, Directory.Shift), path::parentOf(Path));
    }
  }
  return Index;
} catch (const Damage &Found) {
  fail(ErrorMsg::FILE_ERROR, "'{}' is no JAR: {}", Path, Found.Message);
}

/// That of a folder is empty.
std::shared_ptr<const JarIndex> indexOf(StringRef Path) {
  static std::mutex Mutex;
  static llvm::StringMap<std::pair<std::string, std::shared_ptr<const JarIndex>>> Known;
  if (localDisk().isDirectory(Path))
    return std::make_shared<JarIndex>();
  std::string Stamp = stampOf(Path);
  std::lock_guard Lock(Mutex);
  auto &Entry = Known[Path];
  if (Entry.first != Stamp)
    Entry = {Stamp, std::make_shared<JarIndex>(readIndex(Path))};
  return Entry.second;
}

} // namespace

bool holdsClass(StringRef Path, StringRef Class) {
  if (!localDisk().isDirectory(Path))
    return indexOf(Path)->Classes.contains(Class);
  std::string Entry = Class.str();
  std::ranges::replace(Entry, '.', '/');
  return localDisk().exists(path::join(Path, Entry + ".class"));
}

std::vector<std::string> classesIn(StringRef Path) {
  std::shared_ptr<const JarIndex> Index = indexOf(Path);
  return {Index->Classes.keys().begin(), Index->Classes.keys().end()};
}

std::vector<std::string> dependenciesOf(StringRef Path) { return indexOf(Path)->Dependencies; }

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
