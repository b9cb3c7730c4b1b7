#include "Emit/Lineage/Trace.h"

#include "AST/DDL.h"
#include "AST/Stmt.h"
#include "Emit/Lineage/Queries.h"
#include "Iceberg/Read/MetadataTables.h"
#include "Sema/Assumptions.h"
#include "Sema/DDL/Descriptors.h"
#include "Sema/Statement.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

#include <llvm/ADT/StringExtras.h>

namespace hivec::lineage {

Dataset datasetOf(const Table &T) {
  std::string Name = T.qualifiedName();
  if (T.View && T.View->Shown)
    Name += "." + iceberg::nameOf(*T.View->Shown).str();
  return {std::move(Name), T.isView() ? Dataset::View : Dataset::Table,
          T.Temporary || isWhollyUnknown(T.Name)};
}

/// The length of the "user:password@" with which Rest, a URI after its "://", starts.
static size_t loginLength(StringRef Rest, bool MayHavePort) {
  Rest = Rest.take_front(Rest.find_first_of("'\" \t\r\n"));
  StringRef Authority = Rest.split('/').first;
  if (size_t End = Authority.rfind('@'); End != StringRef::npos)
    return Authority.find(':') < End ? End + 1 : 0;
  // A password may have slashes, and then only a port tells it from a path with an @.
  StringRef AfterColon = Authority.rsplit(':').second;
  bool IsPort = llvm::all_of(AfterColon, llvm::isDigit) || AfterColon.ends_with("}") ||
                AfterColon.ends_with("]");
  if (!Authority.contains(':') || (MayHavePort && IsPort) || !Rest.contains('@'))
    return 0;
  return Rest.find('@') + 1;
}

std::string withoutCredentials(StringRef Text) {
  std::string Result;
  for (size_t At; (At = Text.find("://")) != StringRef::npos;) {
    StringRef Before = Text.take_front(At);
    bool IsS3 = Before.ends_with_insensitive("s3") || Before.ends_with_insensitive("s3a") ||
                Before.ends_with_insensitive("s3n");
    Result += Text.take_front(At + 3);
    Text = Text.drop_front(At + 3);
    Text = Text.drop_front(loginLength(Text, /*MayHavePort=*/!IsS3));
  }
  return Result + Text.str();
}

Dataset datasetAt(StringRef Path) {
  return {withoutCredentials(Path.size() > 1 ? Path.rtrim('/') : Path), Dataset::Path,
          isWhollyUnknown(Path)};
}

Flow wholeFlow(FlowKind Kind, const Place &At, const Dataset &Source, const Dataset &Target,
               const Table *Columns) {
  Flow Result{.Kind = Kind, .At = At, .Target = Target};
  Result.Uses.push_back({.From = {Source}, .How = Role::Read, .At = At});
  bool ByName = Source.K != Dataset::Path;
  std::vector<Column> All = Columns ? Columns->allColumns() : std::vector<Column>();
  if (!Columns || isOpen(*Columns))
    All.push_back({AllColumns.str(), Type::unknown()});
  for (const Column &Each : All) {
    Link Moved{
        .From = {Source, ByName ? Each.Name : AllColumns.str()}, .KeepsParts = ByName, .At = At};
    Result.Columns.push_back({Each.Name, Each.Ty, {Moved}});
  }
  return Result;
}

namespace {

class StatementTracer {
public:
  StatementTracer(const ResolvedStatement &Statement, const QueryContext &Ctx,
                  StatementPlaces Places)
      : Statement(Statement), Ctx(Ctx), Places(Places) {}

  TracedStatement trace();

private:
  FlowKind kindOf(const Destination &To) const;
  void traceDestination(const Destination &To, FlowKind Kind);
  void traceDefinition(const DDLDesc &Desc);
  void traceImport(const ast::ImportStmt &Import);
  void traceMove(const ast::AlterTableStmt &Alter);
  void noteLocations(const ast::AlterTableStmt &Alter);
  void addUnused();
  Dataset named(const ast::TableName &Name) const;
  Dataset note(const Table &T) { return Result.Tables.try_emplace(datasetOf(T), &T).first->first; }
  Flow &addWhole(FlowKind Kind, const Dataset &Source, const Dataset &Target,
                 const Table *Columns) {
    return Result.Flows.emplace_back(wholeFlow(Kind, Places.of(), Source, Target, Columns));
  }

  const ResolvedStatement &Statement;
  const QueryContext &Ctx;
  StatementPlaces Places;
  TracedStatement Result;
  Links Named;
};

} // namespace

FlowKind StatementTracer::kindOf(const Destination &To) const {
  if (To.K == Destination::Result)
    return FlowKind::Query;
  if (To.K == Destination::NewTable)
    return FlowKind::CreateTable;
  return isa<ast::UpdateStmt>(Statement.Syntax)   ? FlowKind::Update
         : isa<ast::DeleteStmt>(Statement.Syntax) ? FlowKind::Delete
         : isa<ast::MergeStmt>(Statement.Syntax)  ? FlowKind::Merge
                                                  : FlowKind::Insert;
}

/// Static partition keys stand between the stored columns and the dynamic keys, and are constants.
static bool isStaticKey(const Destination &To, size_t Index) {
  return To.Target && Index >= To.Target->Storage.Columns.size() &&
         Index < To.Target->Storage.Columns.size() + To.StaticPartition.size();
}

/// Others are the sources of the columns that the query has beside the known ones. They keep their
/// names only where the query gives the target its columns.
static void addUnlisted(Flow &Traced, const Destination &To, Links Others) {
  if (Others.empty() || changesInPlace(Traced.Kind))
    return;
  if (Traced.Kind == FlowKind::View && !To.Target->Storage.Columns.empty()) {
    for (WrittenColumn &Listed : Traced.Columns)
      append(Listed.Sources, blend(Others, Role::Copy));
  } else if (!To.Target || isOpen(*To.Target)) {
    if (Traced.Kind == FlowKind::Insert)
      Others = blend(std::move(Others), Role::Copy);
    Traced.Columns.push_back({AllColumns.str(), Type::unknown(), std::move(Others)});
  }
}

void StatementTracer::traceDestination(const Destination &To, FlowKind Kind) {
  QueryTracer Tracer(Ctx, Places, Result);
  // These only find the partitions to write again. The last output says which rows stay.
  if (To.HasKeepColumn)
    for (const Relation *Rel = To.Query->Inputs[0]; isa<FilterRelation, WindowRelation>(Rel);
         Rel = Rel->Inputs[0])
      Tracer.overlook(*Rel);
  Tracer.visit(*To.Query);
  ArrayRef<ColumnId> Outputs = To.Query->Outputs;
  if (To.HasKeepColumn)
    append(Tracer.Uses, blend(Tracer.Values.sourcesOf(Outputs.consume_back()), Role::Filter));
  if (To.RowChange == "delete") { // It writes no values, and the rows that stay keep theirs.
    const Relation *Scan = To.Query;
    while (!Scan->Inputs.empty())
      Scan = Scan->Inputs[0];
    Outputs = Scan->Outputs;
  }

  Flow Traced{.Kind = Kind, .At = Places.of(), .Uses = std::move(Tracer.Uses)};
  if (To.Target) {
    Traced.Target = note(*To.Target);
    for (const Column &Each : To.Target->allColumns())
      Traced.Columns.push_back({Each.Name, Each.Ty});
  } else {
    Traced.Target = Kind == FlowKind::Query ? Dataset{Traced.At.describe(), Dataset::Query}
                                            : datasetAt(To.Path);
    for (auto [Name, Id] : llvm::zip(To.ColumnNames, Outputs))
      Traced.Columns.push_back({Name, Ctx.typeOf(Id)});
  }
  for (auto [Index, Written] : llvm::enumerate(Traced.Columns))
    if (!isStaticKey(To, Index) && !Outputs.empty())
      Written.Sources = Tracer.Values.sourcesOf(Outputs.consume_front());
  if (Kind == FlowKind::View && Traced.Columns.empty())
    Traced.Columns = Tracer.namedOutputs(*To.Query);
  addUnlisted(Traced, To, std::move(Tracer.Values.Unlisted));
  append(Named, std::move(Tracer.Values.Named));
  Result.Flows.push_back(std::move(Traced));
}

void StatementTracer::traceDefinition(const DDLDesc &Desc) {
  if (const auto *Create = dyn_cast<CreateTableDesc>(&Desc)) {
    Dataset Created = note(Create->New);
    if (const auto *Syntax = dyn_cast<ast::CreateTableStmt>(Statement.Syntax);
        Syntax && !Syntax->Location.Text.empty())
      Result.Locations.emplace_back(Created, datasetAt(Syntax->Location.Text));
    if (Create->ViewQuery)
      traceDestination({.Query = Create->ViewQuery, .Target = &Create->New}, FlowKind::View);
  } else if (const auto *Load = dyn_cast<LoadDesc>(&Desc)) {
    const Table &T = *Load->Target;
    Flow &Loaded = addWhole(FlowKind::Load, datasetAt(Load->Path), note(T), &T);
    for (WrittenColumn &Key :
         MutableArrayRef(Loaded.Columns).slice(T.Storage.Columns.size(), T.PartitionKeys.size()))
      Key.Sources.clear();
  } else if (const auto *Export = dyn_cast<ExportDesc>(&Desc)) {
    addWhole(FlowKind::Export, note(*Export->Target),
             datasetAt(cast<ast::ExportStmt>(Statement.Syntax)->Path.Text), Export->Target);
  } else if (const auto *Rename = dyn_cast<RenameTableDesc>(&Desc)) {
    Dataset Old = note(*Rename->Target);
    Dataset New{Rename->NewDatabase + "." + Rename->NewName, Old.K,
                Rename->Target->Temporary || isWhollyUnknown(Rename->NewName)};
    Result.Tables.try_emplace(New, Rename->Target);
    addWhole(FlowKind::Rename, Old, New, Rename->Target);
  } else if (const auto *Move = dyn_cast<MovePartitionsDesc>(&Desc);
             Move && Statement.Kind == Operation::ExchangePartition) {
    addWhole(FlowKind::Exchange, note(*Move->Target), note(*Move->Destination), Move->Target);
  }
}

/// A check does not need the export to exist, and then knows only what the statement says.
void StatementTracer::traceImport(const ast::ImportStmt &Import) {
  Dataset Source = datasetAt(Import.Path.Text);
  if (const auto *Desc = dyn_cast_or_null<ImportDesc>(Statement.DDL)) {
    addWhole(FlowKind::Import, Source, note(Desc->Target), &Desc->Target);
  } else if (const ast::TableName &Name = Import.Table) {
    addWhole(FlowKind::Import, Source, named(Name), nullptr);
  }
}

Dataset StatementTracer::named(const ast::TableName &Name) const {
  return datasetOf(standInTable(
      Name.Database ? Name.Database.Text : StringRef(Ctx.Functions.Database), Name.Table.Text));
}

/// For an open table, which has no descriptor that says so.
void StatementTracer::traceMove(const ast::AlterTableStmt &Alter) {
  if (Alter.Action == ast::AlterAction::Rename)
    addWhole(FlowKind::Rename, named(Alter.Table), named(Alter.Other), nullptr);
  else if (Alter.Action == ast::AlterAction::ExchangePartition)
    addWhole(FlowKind::Exchange, named(Alter.Other), named(Alter.Table), nullptr);
}

void StatementTracer::noteLocations(const ast::AlterTableStmt &Alter) {
  const Table *T = nullptr;
  if (const auto *Add = dyn_cast_or_null<AddPartitionsDesc>(Statement.DDL))
    T = Add->Target;
  else if (const auto *Change = dyn_cast_or_null<AlterTableDesc>(Statement.DDL))
    T = Change->Target;
  auto Note = [&](StringRef Location) {
    if (!Location.empty())
      Result.Locations.emplace_back(T ? note(*T) : named(Alter.Table), datasetAt(Location));
  };
  if (Alter.Action == ast::AlterAction::SetLocation)
    Note(Alter.Value.Text);
  for (const ast::PartitionClause &Each : Alter.Partitions)
    Note(Each.Location.Text);
}

void StatementTracer::addUnused() {
  std::map<Part, std::set<Steps>> Used;
  for (const Flow &Each : Result.Flows)
    Each.forEachLink([&](const Link &Use) {
      if (!Use.BehindView)
        Used[{Use.From.Of, Use.From.Column}].insert(Use.From.Inside);
    });
  std::erase_if(Named, [&](const Link &Mention) {
    return Used.contains({Mention.From.Of, AllColumns.str()});
  });
  for (Link &Mention : blend(std::move(Named), Role::Unused))
    if (llvm::none_of(Used[{Mention.From.Of, Mention.From.Column}],
                      [&](const Steps &Inside) { return affectedBy(Mention, Inside).has_value(); }))
      Result.Flows.front().Uses.push_back(std::move(Mention));
}

/// Drops what only tracing needed, so that equal links compare equal.
static void settle(Links &Sources) {
  for (Link &Source : Sources)
    Source.IsPlaced = false;
  normalize(Sources);
}

TracedStatement StatementTracer::trace() {
  for (const Destination &To : Statement.Destinations)
    if (To.RowChange.empty() || changesInPlace(kindOf(To))) // Not TRUNCATE or DROP PARTITION.
      traceDestination(To, kindOf(To));
  if (const auto *Import = dyn_cast<ast::ImportStmt>(Statement.Syntax))
    traceImport(*Import);
  else if (Statement.DDL)
    traceDefinition(*Statement.DDL);
  if (const auto *Alter = dyn_cast<ast::AlterTableStmt>(Statement.Syntax);
      Alter && Result.Flows.empty()) {
    traceMove(*Alter);
    noteLocations(*Alter);
  }
  addUnused();
  for (Flow &Each : Result.Flows) {
    settle(Each.Uses);
    for (WrittenColumn &Written : Each.Columns)
      settle(Written.Sources);
  }
  return std::move(Result);
}

TracedStatement traceStatement(const ResolvedStatement &Statement, const QueryContext &Ctx,
                               StatementPlaces Places) {
  return StatementTracer(Statement, Ctx, Places).trace();
}

} // namespace hivec::lineage
