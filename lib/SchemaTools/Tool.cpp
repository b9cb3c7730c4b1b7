#include "SchemaTools/Tool.h"

#include "Basic/Encoding.h"
#include "Basic/Error.h"
#include "Basic/ProgressBar.h"
#include "Basic/Version.h"
#include "Driver/CatalogSession.h"
#include "IO/FileError.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Java/Regex.h"
#include "Metastore/LiveCatalog.h"
#include "Project/Project.h"
#include "SchemaTools/Options.h"
#include "SchemaTools/RowCount.h"
#include "SchemaTools/Script.h"
#include "SchemaTools/Shadows.h"
#include "SchemaTools/Sources.h"
#include "SchemaTools/Sync.h"
#include "Warehouse/Home.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Places.h"
#include "Warehouse/Remote/CatalogSource.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/raw_ostream.h>

namespace hivec {
namespace {

enum ExitStatus : uint8_t { Success, Failed, BadUsage, UnreadableList };

/// Adds the lines of the -f files to the operands.
void readLists(Options &O) {
  for (const std::string &Path : O.Lists) {
    std::string Content = localDisk().readFile(Path);
    StringRef Text = Content;
    Text.consume_front(ByteOrderMark);
    for (StringRef Line : llvm::split(Text, '\n'))
      if (StringRef Entry = Line.trim(); !Entry.empty() && !Entry.starts_with("#"))
        O.Operands.push_back(Entry.str());
  }
}

std::vector<TablePtr> chooseTables(const Options &O, Catalog &Source) {
  bool MayAsk = O.Lists.empty() && llvm::sys::Process::StandardInIsUserInput() &&
                llvm::sys::Process::StandardErrIsDisplayed();
  std::vector<TablePtr> Tables;
  for (const std::string &Pattern : O.Operands) {
    std::vector<TablePtr> Found = findTables(Source, Pattern, O.Database);
    llvm::append_range(Tables, MayAsk && Found.size() > 1 ? askForChoice(Found) : Found);
  }
  return Tables;
}

Regex compileOperand(StringRef Pattern) try {
  return Regex(Pattern, {.IgnoresCase = true});
} catch (const Error &Failure) {
  throw Error(ErrorMsg::GENERIC_ERROR, {}, fmt::format("'{}' is not a regular expression", Pattern))
      .note(Failure.Message);
}

void printPlaces(const Options &O, Catalog &Source) {
  Regex Wanted = compileOperand(O.Operands[0]);
  bool Any = false;
  for (const Catalog::Place &P : Source.listPlaces()) {
    auto [Database, BareName] = StringRef(P.Table).split('.');
    std::string Name = path::join(P.Table, P.Partition);
    if ((O.Database.empty() || Database.equals_insensitive(O.Database)) &&
        llvm::any_of(std::array{Name, path::join(BareName, P.Partition), P.Location},
                     [&](const std::string &Text) { return Wanted.occursIn(Text); })) {
      llvm::outs() << Name << '\t' << P.Location << '\n';
      Any = true;
    }
  }
  if (!Any)
    fail(ErrorMsg::INVALID_TABLE, "no table, partition or location matches '{}'", O.Operands[0]);
}

/// Name is a location, or else a table, whose partitions may be anywhere.
uint64_t countRows(const Options &O, StringRef Name, Catalog &Source, Transaction &Txn,
                   Progress &Status) {
  if (Name.contains('/') || !localDisk().glob(Name).empty())
    return countRowsUnder(Txn.mounts().fileAt(Txn.places().pathOf(Name)), Status);
  uint64_t Rows = 0;
  auto Add = [&](const StorageDescriptor &Storage) {
    std::string Path = Storage.Location.empty() ? "" : Txn.places().pathOf(Storage.Location);
    if (FileRef Place = Txn.mounts().fileAt(Path); Place.System->exists(Path))
      Rows += countRowsUnder(Place, Status);
  };
  for (const TablePtr &T : findTables(Source, Name, O.Database)) {
    if (T->isView())
      fail(ErrorMsg::GENERIC_ERROR, "{} is a view, which has no files", T->qualifiedName());
    if (!T->isPartitioned())
      Add(T->Storage);
    std::vector<std::string> Names = Source.listPartitionNames(*T);
    for (const PartitionPtr &P :
         getListedPartitions(Source, *T, O.Window.isDefault() ? Names : O.Window.select(Names)))
      Add(P->Storage);
  }
  return Rows;
}

bool isAboutShadows(const Options &O) {
  return O.Do == Options::Verb::Unshadow || (O.Do == Options::Verb::Diff && O.From.empty());
}

/// Of hivec.yaml it takes only the way to production, and only for the verbs that are about that.
SessionOptions sessionOptionsOf(const Options &O) {
  SessionOptions Result{.TheHome = Home::open(O.Home), .Places = O.Places, .Conf = O.Conf};
  RemoteAccess Remote = O.Remote;
  bool Looks = isAboutShadows(O) || O.Do == Options::Verb::Hdfswc;
  if (std::string File = O.ProjectFile.value_or(Looks ? findProjectFile(".") : ""); !File.empty()) {
    SessionOptions OfProject;
    SettingSources Given;
    Project Config = O.ProjectFile
                         ? readProjectFile(File, OfProject, Given)
                         : readFoundProjectFile(File, ProjectUse::Compile, OfProject, Given);
    if (Config.Remote.Catalog || !Config.Remote.Read.empty() || O.ProjectFile) {
      Remote.addBeneath(Config.Remote);
      Given.applyTo(OfProject.Conf);
      Result.Conf = OfProject.Conf;
      for (const auto &[Name, Value] : O.Conf.values())
        Result.Conf.set(Name, Value);
      Result.Places.addBeneath(OfProject.Places);
    }
  }
  Remote.applyTo(Result);
  return Result;
}

void runOnShadows(const Options &O, CatalogSession &Session) {
  Session.Metastore.Live = nullptr;
  bool Drops = O.Do == Options::Verb::Unshadow;
  Transaction Txn(Session.Metastore, Drops ? Transaction::ReadWrite : Transaction::DryRun);
  if (!Drops) {
    llvm::outs() << listShadows(Txn, Session.Options.Live.get());
    return;
  }
  dropShadows(Txn, Session.Options.Live.get(), O.Operands, O.Database);
  Txn.commit();
}

uint64_t countAllRows(const Options &O, Catalog &Source, Transaction &Txn,
                      CatalogSession &Session) {
  std::optional<ProgressBar> Bar;
  if (llvm::errs().is_displayed())
    Bar.emplace(Session.Status);
  Txn.refresh();
  uint64_t Rows = 0;
  for (const std::string &Name : O.Operands)
    Rows += countRows(O, Name, Source, Txn, Session.Status);
  if (Session.Remotes)
    Session.Remotes->confirmReads();
  return Rows;
}

void runVerb(const Options &O) {
  using Verb = Options::Verb;
  if (O.Do == Verb::Help || O.Do == Verb::Version) {
    llvm::outs() << (O.Do == Verb::Help ? usageText() : versionText());
    return;
  }
  CatalogSession Session(sessionOptionsOf(O));
  Session.Metastore.OnNotice = [](StringRef Message) {
    llvm::errs() << "hivesql: " << Message << '\n';
  };
  Session.Metastore.setStatement(O.Do == Verb::Unshadow ? "hivesql unshadow" : "hivesql synctab");
  if (isAboutShadows(O))
    return runOnShadows(O, Session);
  Transaction Txn(Session.Metastore,
                  O.Do == Verb::Synctab ? Transaction::ReadWrite : Transaction::DryRun);
  std::shared_ptr<Catalog> Named =
      O.From.empty() ? nullptr : openCatalog(O.From, Session.Options.Conf);
  Catalog &Source = Named ? *Named : Txn.catalog();
  // A script is printed whole or not at all: half of one may drop a table and not create it again.
  std::string Statements;
  llvm::raw_string_ostream ScriptStream(Statements);
  ScriptWriter Writer(ScriptStream, O.Conf, O.Window);

  if (O.Do == Verb::Sql) {
    Writer.create(Source, chooseTables(O, Source));
  } else if (O.Do == Verb::Diff) {
    Writer.diff(Txn.catalog(), Source, O.Database);
  } else if (O.Do == Verb::Synctab) {
    std::string Report = syncTables(Txn, Source, chooseTables(O, Source), O.Window);
    Txn.commit();
    llvm::outs() << Report;
  } else if (O.Do == Verb::Loc) {
    printPlaces(O, Source);
  } else {
    llvm::outs() << countAllRows(O, Source, Txn, Session) << '\n';
  }
  llvm::outs() << Statements;
}

int run(ArrayRef<const char *> Arguments) {
  ExitStatus OnError = BadUsage;
  try {
    Options O = parseOptions(Arguments);
    OnError = UnreadableList;
    readLists(O);
    OnError = Failed;
    runVerb(O);
    llvm::outs().flush();
    if (std::error_code Problem = llvm::outs().error()) {
      llvm::outs().clear_error();
      failOn("write", "standard output", Problem.value());
    }
    return Success;
  } catch (const Error &Failure) {
    llvm::outs().flush();
    llvm::errs() << "hivesql: error: " << Failure.Message;
    if (Failure.Code != ErrorMsg::GENERIC_ERROR)
      llvm::errs() << " [Error " << int(Failure.Code) << ']';
    for (const std::string &Note : Failure.Notes)
      llvm::errs() << "\nnote: " << Note;
    llvm::errs() << (OnError == BadUsage ? "\nTry 'hivesql --help'.\n" : "\n");
    return OnError;
  }
}

} // namespace

int runHivesql(int Argc, char **Argv) {
  return run(std::vector<const char *>(Argv + 1, Argv + Argc));
}

} // namespace hivec
