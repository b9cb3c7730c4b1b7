#include "Warehouse/Trash/Folders.h"

#include "Basic/Error.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Metastore/Yaml/Yaml.h"
#include "Warehouse/Commit/Journal.h"
#include "Warehouse/Home.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec::trash {

static constexpr StringRef RecordName = "entry.yaml";

static void mapFields(yaml::Mapper &Fields, Record &Details) {
  Fields.required("home", Details.Home);
  Fields.optional("throwaway", Details.Throwaway);
  Fields.optional("folders", Details.Folders, 1);
  Fields.required("items", Details.Items);
  Fields.optional("written", Details.Written);
}

std::vector<Folder> foldersIn(StringRef Bin) {
  std::vector<Folder> Folders;
  for (const std::string &Name : localDisk().listNames(Bin)) {
    StringRef Rest = Name;
    int64_t Micros = 0;
    uint64_t Bytes = 0;
    if (!Rest.consumeInteger(10, Micros) && Rest.consume_front("-") &&
        !Rest.consumeInteger(10, Bytes) && Rest.consume_front("-"))
      Folders.push_back({path::join(Bin, Name), Rest.str(),
                         decltype(Folder::Time)(std::chrono::microseconds(Micros)), Bytes});
  }
  return Folders;
}

std::string writeRecord(StringRef FolderPath, const Record &Contents) {
  std::string File = path::join(FolderPath, RecordName);
  localDisk().writeFile(File, yaml::print(yaml::encode(Contents)));
  return File;
}

static std::optional<Record> readRecord(const Folder &Part) {
  std::string File = path::join(Part.Path, RecordName);
  Record Details;
  try {
    yaml::parse(localDisk().readFileIfExists(File).value_or(""), File,
                [&](const yaml::Node &Root) { yaml::decode(Root, Details); });
  } catch (const Error &Failure) {
    if (Failure.Code != ErrorMsg::CORRUPT_METADATA)
      throw;
    return std::nullopt;
  }
  return Details;
}

bool readFolder(const Folder &Part, TrashEntry &Entry) {
  Entry.Folders.push_back(Part.Path);
  std::optional<Record> Details = readRecord(Part);
  if (!Details) {
    Entry.IsDamaged = true;
    for (const std::string &Name : localDisk().listNames(Part.Path))
      if (std::string Kept = path::join(Part.Path, Name); llvm::all_of(Name, llvm::isDigit))
        Entry.Items.push_back({Kept, Kept});
    return true;
  }
  // A home's own bin moves with it, and so knows best where it is.
  bool IsHomes = Details->Home == ".";
  Home Source(IsHomes ? path::parentOf(path::parentOf(Part.Path)).str() : Details->Home,
              /*Throwaway=*/false);
  if (Journal(Source).mentions(path::baseName(Part.Path)))
    return false;
  if (!Details->Throwaway && (IsHomes || Entry.HomeDirectory.empty()))
    Entry.HomeDirectory = Source.directory();
  Entry.IsPartial = std::ssize(Entry.Folders) < Details->Folders;
  for (auto [Index, Path] : llvm::enumerate(Details->Items))
    if (std::string Kept = path::join(Part.Path, std::to_string(Index)); entryExists(Kept))
      Entry.Items.push_back({Source.fromPortablePath(Path), std::move(Kept)});
  for (const std::string &Path : Details->Written)
    Entry.Written.push_back(Source.fromPortablePath(Path));
  return true;
}

} // namespace hivec::trash
