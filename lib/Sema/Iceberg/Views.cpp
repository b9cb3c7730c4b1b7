#include "Sema/Iceberg/Views.h"

#include "AST/Iceberg.h"
#include "Basic/Settings.h"
#include "Iceberg/Read/MetadataTables.h"
#include "Metastore/IcebergRecord.h"
#include "Metastore/TableFiles.h"
#include "Sema/Assumptions.h"
#include "Sema/Lookup.h"
#include "Sema/Queries.h"
#include "Vector/Cast.h"
#include "Vector/Text.h"

namespace hivec {

using iceberg::TableView;

/// Its sizes are those of the snapshot, for the planner.
const Table &withView(QueryContext &Ctx, const Table &T, TableView View) {
  Table &Meant = *Ctx.make<Table>(T);
  Meant.PartitionKeys.clear();
  Meant.Storage.Columns = columnsOfSchema(*View.Shape);
  recordSizes(Meant.Params, View.Rows);
  if (View.Rows != View.Table->head() || View.Shown)
    Meant.ColumnStats.clear();
  if (View.Shown) {
    Meant.Storage.Columns.clear();
    for (iceberg::ShownColumn &Each : iceberg::columnsOf(*View.Shown, *View.Table))
      Meant.Storage.Columns.push_back({Each.Name, Each.Ty, Each.Comment});
    Meant.Constraints.clear();
    recordSizes(Meant.Params, nullptr);
  }
  Meant.View = std::make_shared<TableView>(std::move(View));
  return Meant;
}

const Table &currentVersionOf(SemaContext &Sema, const Table &T) {
  if (!T.isIceberg() || T.View || isOpen(T))
    return T;
  try {
    return withView(Sema.Ctx, T, *Sema.Files.currentVersion(T));
  } catch (Error &Failure) {
    Failure.note(fmt::format("while opening the Iceberg table {}", T.qualifiedName()));
    throw;
  }
}

std::string evaluateText(SemaContext &Sema, const ast::Expr &Written) {
  return cellToString(*evaluateConstant(Sema, Written), 0, Sema.Conf);
}

int64_t evaluateCount(SemaContext &Sema, const ast::Expr &Written, int64_t Most) {
  const std::string Text = evaluateText(Sema, Written);
  int64_t Count = 0;
  if (StringRef(Text).getAsInteger(10, Count) || Count < 1 || Count > Most)
    fail(ErrorMsg::GENERIC_ERROR, Written.Range, "expected a number from 1 to {}, not {}", Most,
         Text);
  return Count;
}

int64_t evaluateMillis(SemaContext &Sema, const ast::Expr &Written) {
  VectorPtr Given = evaluateConstant(Sema, Written);
  const Type *Ty = Given->type();
  VectorPtr Instant = Ty->isText() || Ty->isDateTime()
                          ? castVector(Given, 1, Type::get(TypeKind::TimestampTZ), Sema.Conf)
                          : nullptr;
  if (!Instant || Instant->isNull(0))
    fail(ErrorMsg::GENERIC_ERROR, Written.Range, "'{}' is no time, such as '2024-01-31 12:00:00'",
         cellToString(*Given, 0, Sema.Conf));
  return divideNanos(Instant->get<Int128>(0), NanosPerMilli);
}

iceberg::SnapshotName resolveSnapshotName(SemaContext &Sema, const ast::AsOf &Written) {
  if (Written.K == ast::AsOf::Tag)
    return Written.TagName.Text.str();
  if (Written.K == ast::AsOf::Time)
    return iceberg::AtTime{evaluateMillis(Sema, *Written.Value)};
  std::string Text = evaluateText(Sema, *Written.Value);
  if (int64_t Id = 0; !StringRef(Text).getAsInteger(10, Id))
    return Id;
  return Text;
}

/// A branch goes on with the table's schema. A snapshot or a tag has the one that it had then.
static void chooseSnapshot(SemaContext &Sema, TableView &View, const iceberg::SnapshotName &Name,
                           SourceRange Range) {
  try {
    View.Rows = &iceberg::getSnapshot(*View.Table, Name);
  } catch (Error &Failure) {
    Failure.Range = Range;
    if (Sema.Files.isDryRun())
      return;
    throw;
  }
  if (const auto *Ref = std::get_if<std::string>(&Name); Ref && !View.Table->Refs.at(*Ref).IsTag)
    View.Branch = *Ref;
  else if (const iceberg::Schema *Then = View.Table->findSchema(View.Rows->SchemaId.value_or(-1)))
    View.Shape = Then;
}

[[noreturn]] static void refuseThirdPart(SemaContext &Sema, const Table &T, const ast::Name &Part) {
  fail(Sema.Conf.dialect().has(Feature::RevisedDescribe) ? ErrorMsg::METADATA_TABLE_NOT_SUPPORTED
                                                         : ErrorMsg::SYNTAX_ERROR,
       Part.Range,
       "a third part of a name is a metadata table, a branch or a tag, which only Iceberg tables "
       "have, and {} is none",
       T.qualifiedName());
}

void refuseTimeTravel(const ast::AsOf *Time, StringRef Name) {
  if (Time)
    fail(ErrorMsg::TIME_TRAVEL_NOT_ALLOWED, Time->Range,
         "{} has no earlier versions, since it is no Iceberg table", Name);
}

/// The name in branch_name or tag_name.
static std::optional<StringRef> refNamedBy(StringRef Part) {
  bool IsRef = Part.consume_front_insensitive("branch_") || Part.consume_front_insensitive("tag_");
  return IsRef ? std::optional(Part) : std::nullopt;
}

static iceberg::MetadataTable getMetadataTable(const ast::Name &Part) {
  if (std::optional<iceberg::MetadataTable> Found = iceberg::findMetadataTable(Part.Text))
    return *Found;
  throw Error(
      Error(ErrorMsg::INVALID_METADATA_TABLE_NAME, Part.Range,
            fmt::format("'{}' is no metadata table, nor branch_NAME or tag_NAME", Part.Text))
          .suggest(Part.Text, iceberg::metadataTableNames()));
}

/// Without the metadata, a check knows no earlier schema or partition spec.
static bool hasUnknownColumns(const TableView &View, bool IsEarlier) {
  using enum iceberg::MetadataTable;
  if (!View.MetadataFile.empty())
    return false;
  if (!View.Shown)
    return IsEarlier && View.Table->SchemaId != 0;
  return View.IsAssumed &&
         !llvm::is_contained(
             {History, Snapshots, Refs, MetadataLogEntries, Manifests, AllManifests}, *View.Shown);
}

const Table &resolveForReading(SemaContext &Sema, const Table &T, const ast::TableName &Name,
                               const ast::AsOf *Time) {
  const ast::Name &Part = Name.Part;
  if (isOpen(T))
    return T;
  if (!T.isIceberg()) {
    refuseTimeTravel(Time, T.qualifiedName());
    if (Part)
      refuseThirdPart(Sema, T, Part);
    return T;
  }
  const Table &Current = currentVersionOf(Sema, T);
  TableView View = *Current.View;
  View.IsQualified = true;
  auto IsUnknown = [&](SourceRange Range) {
    return Sema.Assumed && holdsVariable(Sema.Source.slice(Range));
  };
  if (std::optional<StringRef> Ref = Part ? refNamedBy(Part.Text) : std::nullopt) {
    if (Time)
      fail(ErrorMsg::GENERIC_ERROR, Time->Range, "name a branch or a tag, or a version, not both");
    chooseSnapshot(Sema, View, Ref->str(), Part.Range);
  } else if (Part && IsUnknown(Part.Range)) {
    return standInFor(Sema, Name);
  } else if (Part) {
    View.Shown = getMetadataTable(Part);
  }
  if (Time && !IsUnknown(Time->Range))
    chooseSnapshot(Sema, View, resolveSnapshotName(Sema, *Time), Time->Range);
  const bool IsEarlier = Time || Part.Text.starts_with_insensitive("tag_");
  if (Sema.Assumed && hasUnknownColumns(View, IsEarlier))
    return standInFor(Sema, Name);
  return Part || Time ? withView(Sema.Ctx, T, std::move(View)) : Current;
}

const Table &resolveForWriting(SemaContext &Sema, const Table &T, const ast::TableName &Name) {
  const Table &Meant = resolveForReading(Sema, T, Name);
  if (!Meant.View || !Name.Part)
    return Meant;
  std::optional<StringRef> Ref = refNamedBy(Name.Part.Text);
  if (!Ref || Name.Part.Text.starts_with_insensitive("tag_") ||
      (Meant.View->Branch != *Ref && !Sema.Files.isDryRun()))
    fail(ErrorMsg::GENERIC_ERROR, Name.Part.Range, "cannot write to a {}, but only to a branch",
         Ref ? "tag" : "metadata table");
  return Meant;
}

} // namespace hivec
