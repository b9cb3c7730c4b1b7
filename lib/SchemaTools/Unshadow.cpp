// All that is dropped goes to the trash, in one commit.
#include "Basic/Error.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Metastore/Locations.h"
#include "SchemaTools/Shadows.h"
#include "Warehouse/Commit/Overlay.h"
#include "Warehouse/Disposal.h"
#include "Warehouse/Home.h"
#include "Warehouse/HomeCatalog.h"
#include "Warehouse/LocationIndex.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/ObjectDirectories.h"
#include "Warehouse/Remote/ShadowedFiles.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {
namespace {

class ShadowDropper {
public:
  ShadowDropper(Transaction &Txn, Catalog *Live)
      : Txn(Txn), Live(Live), TheHome(Txn.session().home()), Own(Txn.homeCatalog().permanent()) {}

  void dropAll() {
    for (const TablePtr &T : Own.allTables())
      if (T->Shadow)
        dropDefinition(*T);
    for (const std::string &Name : Own.listDatabases())
      if (Own.getDatabase(Name)->IsShadow) {
        Txn.lock(LockRequest{Name, "", "", LockMode::Exclusive});
        Txn.disposal().drop(Own.listTables(Name).empty() ? Own.databaseDirectory(Name)
                                                         : Own.databaseFile(Name));
      }
    Txn.disposal().drop(path::join(TheHome.metastoreDirectory(), DroppedName));
    Txn.disposal().drop(TheHome.shadowDirectory());
  }

  void dropTable(StringRef Database, StringRef Name) {
    const std::string Mark = markOfDropped(TheHome, Database, Name);
    if (Txn.overlay().exists(markOfDropped(TheHome, Database)))
      refusePart(fmt::format("{}.{}", Database, Name), "its database was dropped");
    TablePtr Copy = Own.getTable(Database, Name);
    if (!Live &&
        (Txn.overlay().exists(Mark) || (Copy && Copy->Shadow && !Copy->Shadow->Name.empty())))
      fail(ErrorMsg::GENERIC_ERROR,
           "to know where the files of {}.{} are, unshadow needs --catalog", Database, Name);
    TablePtr Original = Live ? Live->getTable(Database, Name) : nullptr;
    if (!Copy && !Original && !Txn.overlay().exists(Mark))
      fail(ErrorMsg::INVALID_TABLE, "there is no table named {}.{}", Database, Name);
    Txn.lock(LockRequest{Database.lower(), Name.lower(), "", LockMode::Exclusive});
    if (Copy)
      dropFilesOf(Own, *Copy);
    if (Original)
      dropFilesOf(*Live, *Original);
    if (Copy && Copy->Shadow)
      dropDefinition(*Copy);
    Txn.disposal().drop(Mark);
    // A rename is undone at both ends, unless another table has taken the old name.
    if (const TableOrigin Origin = Copy ? Copy->Shadow.value_or(TableOrigin()) : TableOrigin();
        !Origin.Name.empty() && !Own.getTable(Origin.Database, Origin.Name) &&
        !Txn.overlay().exists(markOfDropped(TheHome, Origin.Database)) &&
        Txn.overlay().exists(markOfDropped(TheHome, Origin.Database, Origin.Name)))
      dropTable(Origin.Database, Origin.Name);
  }

  void dropPlace(StringRef Place) {
    std::string Path = Txn.mounts().tryResolve(Place).value_or(Location::parse(Place).identity());
    std::string Mirror = mirrorOf(TheHome.shadowDirectory(), qualifyLocation(Path));
    Dropped.push_back(Mirror);
    Txn.disposal().drop(Mirror);
    Txn.disposal().drop(noteOf(Mirror));
    for (StringRef Above = path::parentOf(Mirror); Above != TheHome.shadowDirectory();
         Above = path::parentOf(Above))
      if (Txn.overlay().exists(noteOf(Above)))
        refusePart(Place, fmt::format("all of '{}' is shadowed",
                                      urlOfMirror(TheHome.shadowDirectory(), Above)));
  }

  void tellOfHalfUndoneMoves() {
    const std::string Root = TheHome.shadowDirectory();
    auto IsDropped = [&](StringRef Mirror) {
      return llvm::any_of(Dropped, [&](StringRef Top) { return path::isWithin(Mirror, Top); });
    };
    localDisk().walk(Root, [&](StringRef Note, LocalFileSystem::EntryKind) {
      StringRef Folder = path::parentOf(Note);
      std::string Text = path::baseName(Folder) == NotesName ? localDisk().readFile(Note) : "";
      if (StringRef(Text).trim().empty())
        return true;
      std::string From = mirrorOf(Root, StringRef(Text).trim()),
                  To = path::join(path::parentOf(Folder), path::baseName(Note));
      if (IsDropped(From) != IsDropped(To))
        Txn.session().notice(fmt::format(
            "'{}' was moved to '{}', and its rows are now in {}: unshadow the other end too",
            urlOfMirror(Root, From), urlOfMirror(Root, To), IsDropped(From) ? "both" : "neither"));
      return true;
    });
  }

private:
  [[noreturn]] static void refusePart(StringRef What, StringRef Cause) {
    throw Error(ErrorMsg::GENERIC_ERROR, {},
                fmt::format("cannot unshadow {} alone: {}", What, Cause))
        .note("with no names, unshadow drops every shadow");
  }

  void dropFilesOf(Catalog &Source, const Table &T) {
    if (T.Storage.Location.empty())
      return;
    dropPlace(T.Storage.Location);
    for (const PartitionPtr &P : Source.listPartitions(T))
      if (!path::isWithin(P->Storage.Location, T.Storage.Location))
        dropPlace(P->Storage.Location);
  }

  /// Not as DROP TABLE would, which takes a location outside the home for the table's own.
  void dropDefinition(const Table &T) {
    Txn.documents().prepareChange({T.Database, T.Name}, Own.tableFile(T));
    for (const PartitionPtr &P : Own.listPartitions(T))
      Txn.locationIndex().remove(T, P.get());
    Txn.locationIndex().remove(T);
    Txn.disposal().drop(Own.tableDirectory(T));
    Txn.disposal().pruneLater(Own.databaseDirectory(T.Database), TheHome.metastoreDirectory());
    if ((!T.isExternal() || T.isTranslated()) &&
        path::isWithin(T.Storage.Location, "file:" + TheHome.warehouseDirectory()))
      deleteData(Txn, T.Storage.Location);
  }

  Transaction &Txn;
  Catalog *Live;
  const Home &TheHome;
  YamlCatalog &Own;
  std::vector<std::string> Dropped; ///< In the tree of shadows.
};

} // namespace

void dropShadows(Transaction &Txn, Catalog *Live, ArrayRef<std::string> Names, StringRef Database) {
  ShadowDropper Dropper(Txn, Live);
  if (Names.empty())
    Dropper.dropAll();
  for (StringRef Name : Names) {
    auto [Holder, Table] =
        splitTableName(Name, Database.empty() ? StringRef(DefaultDatabaseName) : Database);
    if (Name.contains('/'))
      Dropper.dropPlace(Name);
    else
      Dropper.dropTable(Holder, Table);
  }
  Dropper.tellOfHalfUndoneMoves();
}

} // namespace hivec
