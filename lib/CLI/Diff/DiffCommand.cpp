#include "CLI/Diff/DiffCommand.h"

#include "CLI/Diff/Comparison.h"
#include "CLI/Diff/Side.h"
#include "IO/LocalFileSystem.h"
#include "Metastore/LiveCatalog.h"
#include "Warehouse/Home.h"
#include "Warehouse/HomeCatalog.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Places.h"
#include "Warehouse/Remote/RemoteChanges.h"
#include "Warehouse/Staging.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec::diff {
namespace {

constexpr size_t UsualSampleRows = 10;

TablePtr findLocalTable(Session &TheSession, StringRef Written) {
  auto [Database, Name] = splitTableName(Written, TheSession.state().Database);
  Catalog &Tables = TheSession.transaction().catalog();
  TablePtr T = Tables.getTable(Database.trim('`'), Name.trim('`'));
  if (!T)
    throw Error(ErrorMsg::INVALID_TABLE, {},
                fmt::format("there is no table named {}.{}", Database, Name))
        .suggest(Name, Tables.listTables(Database));
  return T;
}

/// The live catalog's table under no home, or else the home's own definition under no shadows.
SessionOptions optionsOfRemoteSide(Side &Local) {
  SessionOptions Options = Local.TheSession.options();
  const Table &T = *Local.T;
  Options.Conf = Local.TheSession.settings();
  Options.Remotes.IgnoresShadows = true;
  if (Options.Live && Options.Live->getTable(T.Database, T.Name))
    Options.TheHome = Home::throwaway();
  else if (Options.Live && T.Shadow)
    fail(ErrorMsg::INVALID_TABLE, "the live catalog has no table {} to compare with",
         T.qualifiedName());
  else if (!Options.Places.hasRemotes() ||
           !(T.isView() || isRemote(Options.Places.resolve(T.Storage.Location, Mounts::Read))))
    throw Error(ErrorMsg::UNMAPPED_LOCATION, {},
                fmt::format("{} has no remote side to compare with", T.qualifiedName()))
        .note("give the --catalog and --remote of the run that changed it");
  return Options;
}

/// ds=1/hr=2, as SHOW PARTITIONS has it, or ds='1', hr=2, as SQL does.
PartitionChoice parsePartition(const Table &T, StringRef Text) {
  PartitionChoice Chosen;
  for (Text = Text.trim("() "); !Text.empty(); Text = Text.ltrim("/, ")) {
    auto [Key, Rest] = Text.split('=');
    if (!findColumn(T.PartitionKeys, Key.trim("` ")) || !Text.contains('='))
      fail(ErrorMsg::INVALID_PARTITION_SPEC,
           "'{}' does not start with a partition column of {} and its value", Text,
           T.qualifiedName());
    Rest = Rest.ltrim();
    bool IsQuoted = Rest.starts_with("'") || Rest.starts_with("\"");
    StringRef Value;
    if (IsQuoted)
      std::tie(Value, Text) = Rest.drop_front().split(Rest.front());
    else
      Text = Rest.drop_front((Value = Rest.take_front(Rest.find_first_of("/,"))).size());
    Chosen[Key.trim("` ").lower()] = IsQuoted ? Value.str() : unescapePathName(Value.trim());
  }
  return Chosen;
}

/// Whether two definitions of a table get the same values from the same partition. A renamed column
/// may not, and a partition takes the properties that it lacks from its table.
bool readAlike(const Table &Ours, const Table &Theirs) {
  auto Effective = [](Parameters Params) {
    for (const char *Key :
         {"comment", "last_modified_by", "last_modified_time", "transient_lastDdlTime"})
      Params.erase(Key);
    return Params;
  };
  return ArrayRef(Ours.Storage.Columns).take_front(Theirs.Storage.Columns.size()) ==
             ArrayRef(Theirs.Storage.Columns) &&
         Ours.Storage.SerDe == Theirs.Storage.SerDe &&
         Effective(Ours.Params) == Effective(Theirs.Params);
}

class Differ {
public:
  explicit Differ(const Invocation &Call) : Line(Call.Line), Local(Call.Options) {
    for (const Script &File : Call.initScripts())
      Local.run(File);
    Local.T = findLocalTable(Local.TheSession, Line.Inputs[0].Text);
    Remote.emplace(optionsOfRemoteSide(Local));
    Remote->T = Remote->TheSession.transaction().catalog().getPermanentTable(Local.T->Database,
                                                                             Local.T->Name);
    if (!Remote->T)
      fail(ErrorMsg::INVALID_TABLE, "{} is temporary", Local.T->qualifiedName());
    if (Line.Inputs.size() > 1)
      Chosen = parsePartition(*Local.T, Line.Inputs[1].Text);
  }

  ExitStatus run() {
    Report = Local.T->qualifiedName() + (Chosen.empty() ? "" : " " + Line.Inputs[1].Text) + "\n";
    noteIfUnchanged();
    compareColumns();
    Comparison Rows(Common, keyPositions(), Line.SampleRows.value_or(UsualSampleRows));
    // Not a session's own, which goes with each statement.
    Transaction Holder(Local.TheSession.metastore(), Transaction::DryRun);
    auto SpoolOf = [&](StringRef Name) {
      return RowSpool(localDisk().createUniqueDirectory(Holder.staging().scratchDirectory(), Name),
                      Common.size(), Rows.pairingColumns());
    };
    RowSpool Ours = SpoolOf("local"), Theirs = SpoolOf("remote");
    for (const PartitionChoice &Each : partsToRead()) {
      Local.read(Common, Each, Ours);
      Remote->read(Common, Each, Theirs);
    }
    for (size_t Part = 0; Part < RowSpool::NumParts; ++Part)
      Rows.add(Ours.take(Part), Theirs.take(Part));
    llvm::outs() << Report << Rows.report();
    return Rows.differs() || SchemasDiffer ? StatementFailed : Success;
  }

private:
  /// A mistyped --home would else pass for a job that made no difference.
  void noteIfUnchanged() {
    MetastoreSession &Metastore = Local.TheSession.metastore();
    if (!Local.TheSession.transaction().homeCatalog().permanent().getTable(Local.T->Database,
                                                                           Local.T->Name) &&
        !localDisk().exists(Metastore.home().shadowDirectory()))
      errorStream() << fmt::format("note: the home '{}' has no shadow of {}\n",
                                   Metastore.home().directory(), Local.T->qualifiedName());
  }

  void noteSchema(StringRef Difference) {
    Report += Difference.str() + "\n";
    SchemasDiffer = true;
  }

  void compareColumns() {
    const std::vector<Column> Ours = Local.T->allColumns(), Theirs = Remote->T->allColumns();
    for (const Column &Each : Ours) {
      std::optional<size_t> Other = findColumn(Theirs, Each.Name);
      if (!Other)
        noteSchema(fmt::format("column {} is only local, as {}", Each.Name, Each.Ty->name()));
      else if (Common.push_back({Each.Name, Each.Ty}); Theirs[*Other].Ty != Each.Ty)
        noteSchema(fmt::format("column {} is {} remotely, and {} locally", Each.Name,
                               Theirs[*Other].Ty->name(), Each.Ty->name()));
    }
    for (const Column &Each : Theirs)
      if (!findColumn(Ours, Each.Name))
        noteSchema(fmt::format("column {} is only remote, as {}", Each.Name, Each.Ty->name()));
    if (Common.empty())
      fail(ErrorMsg::INVALID_COLUMN, "the two sides of {} have no column in common",
           Local.T->qualifiedName());
  }

  /// A key is one within a partition.
  std::vector<size_t> keyPositions() const {
    std::vector<std::string> Names;
    std::vector<size_t> Positions;
    for (const auto &[Position, Each] : llvm::enumerate(Common)) {
      Names.push_back(Each.Name);
      if (llvm::is_contained(Line.Keys, Each.Name) ||
          (!Line.Keys.empty() && findColumn(Local.T->PartitionKeys, Each.Name) &&
           !Chosen.contains(Each.Name)))
        Positions.push_back(Position);
    }
    for (const std::string &Key : Line.Keys)
      if (!llvm::is_contained(Names, Key))
        throw Error(ErrorMsg::INVALID_COLUMN, {},
                    fmt::format("--key names '{}', which is not a column of both sides", Key))
            .suggest(Key, Names);
    return Positions;
  }

  bool isUntouched(const Partition &Ours, const Partition &Theirs) {
    Transaction &Txn = Local.TheSession.transaction();
    std::optional<std::string> Path = Txn.places().tryPath(Ours.Storage.Location);
    return Ours.Storage == Theirs.Storage && Path && isRemote(*Path) &&
           !Txn.remote().files().locate(*Path).isShadowed();
  }

  /// A job writes a partition or two of a table that may have thousands, and the others are the
  /// very same files on both sides.
  std::vector<PartitionChoice> partsToRead() {
    const Table &Ours = *Local.T, &Theirs = *Remote->T;
    if (!Ours.isPartitioned() || Ours.isView() || Theirs.isView() ||
        Ours.PartitionKeys != Theirs.PartitionKeys)
      return {Chosen};
    std::map<std::string, PartitionPtr> Own = Local.partitions(Chosen),
                                        Live = Remote->partitions(Chosen), All = Own;
    All.insert(Live.begin(), Live.end());
    if (All.empty() && !Chosen.empty())
      fail(ErrorMsg::INVALID_PARTITION, "neither side of {} has a partition {}",
           Ours.qualifiedName(), Line.Inputs[1].Text);
    if (Chosen.size() == Ours.PartitionKeys.size())
      return {Chosen};
    const bool ReadAlike = readAlike(Ours, Theirs);
    std::vector<PartitionChoice> Parts;
    for (const auto &[Name, P] : All)
      if (!ReadAlike || !Own.contains(Name) || !Live.contains(Name) ||
          !isUntouched(*Own[Name], *Live[Name]))
        for (PartitionChoice &Part = Parts.emplace_back();
             auto [Key, Value] : llvm::zip(Ours.PartitionKeys, P->Values))
          Part[Key.Name] = Value;
    Report += fmt::format("partitions: {} compared, {} untouched\n", Parts.size(),
                          All.size() - Parts.size());
    return Parts;
  }

  const CommandLine &Line;
  Side Local;
  std::optional<Side> Remote;
  PartitionChoice Chosen;
  std::vector<Field> Common;
  std::string Report;
  bool SchemasDiffer = false;
};

} // namespace
} // namespace hivec::diff

hivec::ExitStatus hivec::runDiff(const Invocation &Call) { return diff::Differ(Call).run(); }
