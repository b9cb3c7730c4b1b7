#include "Sema/DDL/Rules.h"

#include "Basic/Error.h"
#include "Basic/Quoting.h"
#include "Basic/Settings.h"
#include "Functions/Coercion.h"
#include "Metastore/Accuracy.h"
#include "Metastore/Catalog.h"
#include "Sema/DDL/TableKinds.h"
#include "Sema/Expr.h"
#include "Storage/Format.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

namespace hivec::ddl {

static SourceRange placeOf(ArrayRef<SourceRange> Places, size_t Index) {
  return Index < Places.size() ? Places[Index] : SourceRange();
}

/// Whether Name has only letters, digits, underscores and the punctuation that the session allows,
/// which in older versions is that in Older.
static bool isAllowedName(const Settings &Conf, StringRef Name, StringRef Older) {
  StringRef Special = !Conf.get(setting::SupportSpecialCharactersTablename) ? ""
                      : Conf.dialect().has(Feature::SpecialCharactersInNames)
                          ? " !\"#$%&'()*+,-/:;<=>?@[]^`{|}~"
                          : Older;
  return !Name.empty() && Name == Name.trim() && llvm::all_of(Name, [&](char C) {
    return llvm::isAlnum(C) || C == '_' || Special.contains(C);
  });
}

void checkDatabaseName(const Settings &Conf, StringRef Name, SourceRange Range) {
  if (!isAllowedName(Conf, Name, ""))
    fail(ErrorMsg::GENERIC_ERROR, Range,
         "'{}' is not a valid database name: use letters, digits and underscores", Name);
}

void checkDatabaseDroppable(Catalog &Metadata, const Database &Old, bool Cascade,
                            SourceRange Range) {
  if (Old.Name == DefaultDatabaseName)
    fail(ErrorMsg::GENERIC_ERROR, Range, "the database default cannot be dropped");
  if (Cascade)
    return;
  if (size_t Count = Metadata.listTables(Old.Name).size() + Old.Functions.size())
    throw Error(
        ErrorMsg::GENERIC_ERROR, Range,
        fmt::format("the database {} still holds {} table(s) or function(s)", Old.Name, Count))
        .note("add CASCADE to drop them too");
}

void checkTableName(const Settings &Conf, StringRef Name, SourceRange Range) {
  if (!isAllowedName(Conf, Name, "/"))
    fail(ErrorMsg::GENERIC_ERROR, Range,
         "'{}' is not a valid table name: use letters, digits and underscores", Name);
}

void checkColumnNames(ArrayRef<Column> Columns, ArrayRef<SourceRange> Places) {
  static constexpr llvm::StringLiteral Virtual[] = {
      "input__file__name", "block__offset__inside__file", "row__offset__inside__block",
      "raw__data__size", "row__id"};
  llvm::StringSet<> Seen;
  for (auto [Index, C] : llvm::enumerate(Columns)) {
    SourceRange Range = placeOf(Places, Index);
    if (C.Name.empty())
      fail(ErrorMsg::INVALID_COLUMN_NAME, Range, "a column needs a name");
    if (llvm::is_contained(Virtual, C.Name))
      fail(ErrorMsg::INVALID_COLUMN_NAME, Range, "'{}' is the name of a virtual column", C.Name);
    if (!Seen.insert(C.Name).second)
      fail(ErrorMsg::DUPLICATE_COLUMN_NAMES, Range, "there are two columns named '{}'", C.Name);
  }
}

void checkPartitionKeys(const Table &T, ArrayRef<SourceRange> Places) {
  for (auto [Index, Key] : llvm::enumerate(T.PartitionKeys)) {
    if (findColumn(T.Storage.Columns, Key.Name))
      fail(ErrorMsg::COLUMN_REPEATED_IN_PARTITIONING_COLS, placeOf(Places, Index),
           "'{}' is both a column and a partition column", Key.Name);
    // A view's partitions have no directories to be named after their values.
    if (!Key.Ty->isPrimitive() && !Key.Ty->is(TypeKind::Unknown) && !T.isView())
      fail(ErrorMsg::PARTITION_COLUMN_NON_PRIMITIVE, placeOf(Places, Index),
           "partition column '{}' has the type {}, which is not primitive", Key.Name,
           Key.Ty->name());
  }
}

static bool mayBecome(const Type *From, const Type *To, const Dialect &Version) {
  if (!Version.has(Feature::TypeChangesByKind))
    return From == To || isImplicitlyConvertible(From, To);
  if (From->kind() == To->kind() || From->is(TypeKind::Unknown) || To->is(TypeKind::Unknown))
    return true;
  if (To->isText())
    return From->isText() || From->isNumeric() || From->is(TypeKind::Date) ||
           From->is(TypeKind::Timestamp);
  if (From->isText())
    return To->is(TypeKind::Double) && Version.has(Feature::TextMayBecomeDouble);
  constexpr TypeKind Widening[] = {TypeKind::TinyInt, TypeKind::SmallInt, TypeKind::Int,
                                   TypeKind::BigInt,  TypeKind::Decimal,  TypeKind::Float,
                                   TypeKind::Double};
  return From->is(TypeKind::Void) ||
         (To->isNumeric() && llvm::find(Widening, From->kind()) < llvm::find(Widening, To->kind()));
}

void checkTypeChanges(const Settings &Conf, const Table &Old, const Table &New, SourceRange Range) {
  if (!Conf.get(setting::MetastoreDisallowIncompatibleColTypeChanges))
    return;
  for (auto [Before, After] : llvm::zip(Old.Storage.Columns, New.Storage.Columns))
    if (!mayBecome(Before.Ty, After.Ty, Conf.dialect()))
      throw Error(ErrorMsg::GENERIC_ERROR, Range,
                  fmt::format("column '{}' would read data of type {} as {}", After.Name,
                              Before.Ty->name(), After.Ty->name()))
          .note("set hive.metastore.disallow.incompatible.col.type.changes=false to allow it");
}

void checkDefinition(const Settings &Conf, const Database &Holder, Table &New, const Table *Old) {
  checkColumnNames(New.Storage.Columns);
  checkColumnNames(New.PartitionKeys);
  checkPartitionKeys(New);
  if (New.Kind != TableKind::Managed && New.Kind != TableKind::External)
    return;
  // The clients of Hive 3 make transactional tables without buckets.
  checkTransactional(Conf, New, Old, /*NeedsBuckets=*/false);
  if (!Old)
    translateToExternal(Conf, New);
  else if (!New.isIceberg()) // Its files know their columns by ids.
    checkTypeChanges(Conf, *Old, New);
  checkManagement(Conf, Holder, New, Old);
}

void checkRenamable(const Table &T, StringRef NewDatabase, SourceRange Range) {
  if (T.Kind == TableKind::Index ||
      (!T.Indexes.empty() && !NewDatabase.equals_insensitive(T.Database)))
    fail(ErrorMsg::GENERIC_ERROR, Range, "renaming {} would part an index from its table",
         T.qualifiedName());
}

void checkTableDroppable(const Table &T, SourceRange Range) {
  if (T.Kind == TableKind::Index)
    fail(ErrorMsg::GENERIC_ERROR, Range, "{} holds an index, and is dropped with DROP INDEX",
         T.qualifiedName());
}

void checkTruncatable(const Table &T, bool Forces, SourceRange Range) {
  bool IsForced = T.isExternal() && (Forces || T.isTrue("external.table.purge"));
  if (T.Kind != TableKind::Managed && !IsForced)
    fail(ErrorMsg::TRUNCATE_FOR_NON_MANAGED_TABLE, Range,
         "{} is not a managed table, so it cannot be truncated", T.qualifiedName());
  if (T.isNonNative())
    fail(ErrorMsg::TRUNCATE_FOR_NON_NATIVE_TABLE, Range,
         "{} is stored by a handler, so it cannot be truncated", T.qualifiedName());
}

void followRenamedColumn(Table &T, const std::string &From, const std::string &To) {
  for (Constraint &C : T.Constraints)
    std::ranges::replace(C.Columns, From, To);
  for (TableIndex &Index : T.Indexes)
    std::ranges::replace(Index.Columns, From, To);
  for (Grant &G : T.Grants)
    if (G.Column == From)
      G.Column = To;
}

void dropConstraintsOfMissingColumns(Table &T) {
  std::erase_if(T.Constraints, [Columns = T.allColumns()](const Constraint &C) {
    return llvm::any_of(C.Columns, [&](StringRef Name) { return !findColumn(Columns, Name); });
  });
}

void checkExchangeable(const Settings &Conf, const Table &Source, const Table &Target,
                       SourceRange SourcePlace, SourceRange TargetPlace) {
  if ((Target.isTransactional() || Source.isTransactional()) &&
      Conf.dialect().has(Feature::TransactionalKinds))
    fail(ErrorMsg::TRUNCATE_COLUMN_INDEXED_TABLE, TargetPlace, // Hive 3 reuses this code.
         "the partitions of a transactional table cannot be exchanged");
  if (Target.Temporary != Source.Temporary)
    fail(ErrorMsg::GENERIC_ERROR, TargetPlace,
         "partitions cannot be exchanged between a temporary table and a permanent one");
  auto Same = [](const Column &Left, const Column &Right) {
    return Left.Name == Right.Name && Left.Ty == Right.Ty;
  };
  if (Source.isView() || Target.isView() ||
      !llvm::equal(Target.Storage.Columns, Source.Storage.Columns, Same) ||
      !llvm::equal(Target.PartitionKeys, Source.PartitionKeys, Same))
    fail(ErrorMsg::TABLES_INCOMPATIBLE_SCHEMAS, SourcePlace,
         "{} and {} do not have the same columns and partition columns", Target.qualifiedName(),
         Source.qualifiedName());
}

void checkWhitelist(const Settings &Conf, ArrayRef<std::string> Values, SourceRange Range) {
  StringRef Whitelist = Conf.get(setting::MetastorePartitionNameWhitelistPattern);
  if (Whitelist.empty())
    return;
  QueryContext Ctx(FunctionContext{&Conf});
  const Expr *Pattern = Ctx.string(fmt::format("^(?:{})$", Whitelist));
  for (StringRef Value : Values)
    if (!evaluate(Ctx.call("rlike", {Ctx.string(Value), Pattern}), nullptr)->get<bool>(0))
      fail(ErrorMsg::GENERIC_ERROR, Range,
           "the partition value '{}' does not match the whitelist '{}'", Value, Whitelist);
}

void checkFunctionClass(StringRef Class, SourceRange Range) {
  if (Class.empty())
    fail(ErrorMsg::GENERIC_ERROR, Range, "a function needs the name of a class");
  if (Class.starts_with("java."))
    fail(ErrorMsg::GENERIC_ERROR, Range, "'{}' is not the class of a function", Class);
}

void dropStaleStatistics(std::map<std::string, ColumnStatistics> &Statistics, Parameters &Params,
                         ArrayRef<Column> Before, ArrayRef<Column> After) {
  auto IsStale = [&](StringRef Name) {
    std::optional<size_t> Old = findColumn(Before, Name), New = findColumn(After, Name);
    return !Old || !New || Before[*Old].Ty != After[*New].Ty;
  };
  std::erase_if(Statistics, [&](const auto &Entry) { return IsStale(Entry.first); });
  for (const Column &Each : accurateColumns(Params, Before.vec()))
    if (IsStale(Each.Name))
      forgetColumnAccuracy(Params, Each.Name);
}

Partition withColumnsOf(const Table &Owner, Partition P) {
  dropStaleStatistics(P.ColumnStats, P.Params, P.Storage.Columns, Owner.Storage.Columns);
  P.Storage.Columns = Owner.Storage.Columns;
  return P;
}

} // namespace hivec::ddl
