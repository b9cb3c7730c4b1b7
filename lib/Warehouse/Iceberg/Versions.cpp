#include "Warehouse/Iceberg/Versions.h"

#include "Basic/Settings.h"
#include "IO/Bytes.h"
#include "IO/Compression/Codec.h"
#include "IO/Path.h"
#include "Iceberg/Metadata/MetadataJson.h"
#include "Java/Uuid.h"
#include "Metastore/IcebergRecord.h"
#include "Warehouse/Commit/Overlay.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/Places.h"
#include "Warehouse/Remote/RemoteChanges.h"
#include "Warehouse/Transaction.h"

namespace hivec {

bool isKnownByDirectory(const Settings &Conf, const Table &T) {
  StringRef Catalog = T.param(IcebergCatalogKey);
  if (Catalog.empty())
    return T.param(MetadataLocationKey).empty() && !recordsIcebergSchema(T);
  if (Catalog == LocationBasedCatalog)
    return true;
  auto Option = [&](StringRef Name) {
    return Conf.find(fmt::format("{}.{}.{}", IcebergCatalogKey, Catalog, Name));
  };
  std::string Kind = Option("catalog-impl").value_or(Option("type").value_or("hive")).lower();
  if (Kind != "hive" && Kind != "hadoop")
    notImplemented(fmt::format("Iceberg's catalog '{}', of the kind {},", Catalog, Kind));
  return Kind == "hadoop";
}

static bool isCompressedVersion(StringRef Name) {
  return Name.ends_with(".gz.metadata.json") || Name.ends_with(".metadata.json.gz");
}

std::optional<VersionName> VersionName::of(StringRef Location) {
  StringRef Name = path::baseName(Location);
  VersionName Parsed{.IsOfDirectory = Name.consume_front("v")};
  uint32_t Number = 0;
  if ((!Name.ends_with(".metadata.json") && !isCompressedVersion(Name)) ||
      Name.consumeInteger(10, Number) || !Name.starts_with(Parsed.IsOfDirectory ? "." : "-"))
    return std::nullopt;
  Parsed.Number = Number;
  return Parsed;
}

static bool wantsCompressedVersions(const iceberg::Metadata &Version) {
  std::string Codec = Version.property("write.metadata.compression-codec", "none").lower();
  if (Codec != "none" && Codec != "gzip")
    fail(ErrorMsg::INVALID_SETTING,
         "the table's write.metadata.compression-codec is '{}', not none or gzip", Codec);
  return Codec == "gzip";
}

std::string VersionName::fileFor(const iceberg::Metadata &Version) const {
  return (IsOfDirectory ? fmt::format("v{}", Number)
                        : fmt::format("{:05}-{}", Number, randomUuid())) +
         (wantsCompressedVersions(Version) ? ".gz" : "") + ".metadata.json";
}

iceberg::Metadata readVersion(const FileRef &File, StringRef Location) {
  std::string Bytes = File.System->readFile(File.Path);
  try {
    return namingFile(File.Path, [&] {
      return iceberg::parseMetadata(
          isCompressedVersion(Location) ? codecOfFile(".gz")->decompress(Bytes) : Bytes);
    });
  } catch (Error &Failure) {
    if (Failure.Code == ErrorMsg::NOT_IMPLEMENTED)
      Failure.note(fmt::format("the table's metadata is in '{}'", File.Path));
    throw;
  }
}

std::string bytesOfVersion(const iceberg::Metadata &Version) {
  std::string Text = iceberg::printMetadata(Version);
  return wantsCompressedVersions(Version) ? codecOfFile(".gz")->compress(Text) : Text;
}

/// The highest number is the current one, whatever a hint says, since that is written afterwards.
/// But a shadow's versions have parted from those that production has made since.
std::string findCurrentVersion(Transaction &Txn, StringRef Directory) {
  const std::string Folder = path::join(Directory, "metadata");
  const std::string Path = realTarget(Txn.places().pathOf(Folder));
  auto IsShadowed = [&](StringRef Name) {
    return isRemote(Path) && Txn.remote().files().locate(path::join(Path, Name)).isShadowed();
  };
  const bool HasParted = IsShadowed(VersionHintName);
  std::multimap<std::pair<bool, int64_t>, std::string> Versions;
  for (std::string &Name : Txn.files().listNames(Path))
    if (std::optional<VersionName> Parsed = VersionName::of(Name);
        Parsed && (!HasParted || IsShadowed(Name)))
      Versions.emplace(std::pair(Parsed->IsOfDirectory, Parsed->Number), std::move(Name));
  if (Versions.empty())
    return "";
  const auto &[Rank, Name] = *Versions.rbegin();
  // A catalog's writers leave the files of commits that failed, and tables may share a directory.
  if (Versions.count(Rank) > 1 || (!Rank.first && Versions.count({false, 0}) > 1))
    throw Error(ErrorMsg::INVALID_METADATA, {},
                fmt::format("the files in '{}' do not tell which version is current", Folder))
        .note("name it with TBLPROPERTIES ('metadata_location' = '...')");
  return path::join(Folder, Name);
}

} // namespace hivec
