#include "Project/RemoteAccess.h"

#include "Basic/OptionReader.h"
#include "Driver/Session.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Jvm/Installation.h"
#include "Project/SiteFile.h"
#include "Warehouse/Remote/CatalogSource.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

bool RemoteAccess::readFlag(OptionReader &Option, bool MayWrite) {
  if (Option.is({"--catalog"}))
    Catalog = Option.nonEmptyValue();
  else if (Option.is({"--no-catalog"}))
    Catalog = "";
  else if (Option.is({"--remote"}))
    Read.emplace_back(Option.nonEmptyValue());
  else if (MayWrite && Option.is({"--remote-write"}))
    Written.emplace_back(Option.nonEmptyValue());
  else
    return false;
  return true;
}

void RemoteAccess::addBeneath(const RemoteAccess &OfProject) {
  if (!Catalog)
    Catalog = OfProject.Catalog;
  llvm::append_range(Read, OfProject.Read);
}

/// Hadoop reads its own files, but S3 is not read by Hadoop.
static void adoptSettingsOfS3(Settings &Conf) {
  std::string Directory = jvm::hadoopConfigurationDirectory();
  std::string File = path::join(Directory, "core-site.xml");
  if (Directory.empty() || !localDisk().exists(File))
    return;
  forEachSiteProperty(File, [&](StringRef Name, StringRef Value, StringRef) {
    if (Name.starts_with("fs.s3") && !Conf.find(Name))
      Conf.set(Name, Value);
  });
}

void RemoteAccess::applyTo(SessionOptions &Options) const {
  for (auto [Prefixes, Mode] : {std::pair(&Read, Mounts::Read), {&Written, Mounts::Write}})
    for (const std::string &Prefix : *Prefixes) {
      Options.Places.addRemote(Prefix, Mode);
      Options.Jars.Places.addRemote(Prefix, Mode);
      if (Location::parse(Prefix).isS3())
        adoptSettingsOfS3(Options.Conf);
    }
  if (Catalog.value_or("").empty())
    return;
  if (Location Place = Location::parse(*Catalog);
      Place.isLocal() && localDisk().realPath(Place.Path) == Options.TheHome->directory())
    fail(ErrorMsg::INVALID_SETTING, "a home cannot be laid over itself: give another --home");
  Options.Live = openLiveCatalog(*Catalog, Options.Conf);
  Options.Places.keepWritesIn(Options.TheHome->directory());
}

} // namespace hivec
