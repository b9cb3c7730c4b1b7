#include "IO/Mounts.h"

#include "Basic/Error.h"
#include "IO/FileSystem.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {

/// Path as if it began at the root, so that no ".." leads above that.
static std::string fromRoot(StringRef Path) { return fs::absolute("/" + Path.ltrim('/').str()); }

/// One spelling for each place, to compare with mounts.
static std::string normalize(const Location &Place) {
  if (Place.isLocal())
    return fs::absolute(Place.Path);
  return fmt::format("{}://{}{}", Place.Scheme.lower(), Place.Authority, fromRoot(Place.Path));
}

Location Location::parse(StringRef Text) {
  StringRef Scheme =
      Text.take_while([](char C) { return llvm::isAlnum(C) || C == '+' || C == '-' || C == '.'; });
  StringRef Rest = Text.drop_front(Scheme.size());
  bool HasScheme = Rest.starts_with(":/") || (Scheme == "file" && Rest.starts_with(":"));
  if (Scheme.empty() || !HasScheme)
    return {"", "", Text};
  Rest = Rest.drop_front();
  if (!Rest.consume_front("//"))
    return {Scheme, "", Rest};
  StringRef Authority = Rest.substr(0, Rest.find('/'));
  return {Scheme, Authority, Rest.drop_front(Authority.size())};
}

void Mounts::add(StringRef Prefix, StringRef Directory) {
  Location Place = Location::parse(Prefix);
  if (Place.Scheme.empty() && !Prefix.starts_with("/"))
    fail(ErrorMsg::INVALID_SETTING, "the mount prefix '{}' is neither a URI nor an absolute path",
         Prefix);
  Mount Entry{normalize(Place), fs::absolute(Directory)};
  auto Shorter =
      llvm::find_if(Table, [&](const Mount &M) { return M.Prefix.size() <= Entry.Prefix.size(); });
  Table.insert(Shorter, std::move(Entry));
}

void Mounts::enableSandbox(StringRef Directory) { Home = fs::absolute(Directory); }

void Mounts::confine(StringRef Directory) {
  enableSandbox(Directory);
  Confined = true;
}

bool Mounts::hasStandIn(StringRef Text) const {
  if (!isSandbox())
    return false;
  std::string Full = normalize(Location::parse(Text));
  return !fs::isWithin(Full, Home) &&
         llvm::none_of(Table, [&](const Mount &M) { return fs::isWithin(Full, M.Prefix); });
}

std::optional<std::string> Mounts::tryResolve(StringRef Text) const {
  Location Place = Location::parse(Text);
  std::string Full = normalize(Place);
  if (isSandbox() && fs::isWithin(Full, Home))
    return Full;
  for (const Mount &M : Table)
    if (fs::isWithin(Full, M.Prefix))
      return fs::absolute(
          fs::join(M.Directory, StringRef(Full).drop_front(StringRef(M.Prefix).rtrim('/').size())));
  if (!isSandbox())
    return Place.isLocal() ? std::optional(Full) : std::nullopt;
  // On a cluster a bare path is one on HDFS, so the two share a tree. Buckets get their own.
  bool IsDefault = Place.isLocal() || Place.Scheme.equals_insensitive("hdfs");
  std::string Root = fs::join(Home, "sandbox");
  if (!IsDefault)
    Root = fs::join(fs::join(Root, "_" + Place.Scheme.lower()), fromRoot(Place.Authority));
  return fs::absolute(fs::join(Root, fromRoot(Place.Path)));
}

std::string Mounts::resolve(StringRef Text, Access Mode) const {
  std::optional<std::string> Path = tryResolve(Text);
  if (!Path)
    throw Error(ErrorMsg::UNMAPPED_LOCATION, {},
                fmt::format("'{}' is not on this machine: map it with --mount PREFIX=DIR, or keep "
                            "every location under the home with --sandbox",
                            Text));
  if (Mode == Write)
    checkWritable(*Path);
  return *Path;
}

std::string Mounts::resolveLocal(StringRef Text, Access Mode) const {
  Location Place = Location::parse(Text);
  if (!Place.isLocal())
    fail(ErrorMsg::ILLEGAL_PATH, "'{}' is marked LOCAL, but is not a local path", Text);
  std::string Path = fs::absolute(Place.Path);
  auto Holds = [&](const Mount &M) { return fs::isWithin(Path, M.Directory); };
  if (Confined && !fs::isWithin(Path, Home) && llvm::none_of(Table, Holds))
    fail(ErrorMsg::SANDBOX_VIOLATION, "'{}' is outside the server's home and its mounts", Text);
  if (Mode == Write)
    checkWritable(Path);
  return Path;
}

void Mounts::checkWritable(StringRef Path) const {
  if (isSandbox() && !fs::isWithin(fs::realPath(Path), fs::realPath(Home)))
    fail(ErrorMsg::SANDBOX_VIOLATION, "--sandbox forbids changing '{}', which is outside '{}'",
         Path, Home);
  if (Confined && fs::isWithin(Path, fs::join(Home, "metastore")))
    fail(ErrorMsg::SANDBOX_VIOLATION, "'{}' belongs to the metastore", Path);
}

} // namespace hivec
