#include "Sema/Lookup.h"

#include "AST/Expr.h"
#include "AST/Node.h"
#include "Basic/Settings.h"
#include "Metastore/Catalog.h"
#include "Sema/Assumptions.h"
#include "Sema/Queries.h"
#include "Vector/Cast.h"
#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSet.h>

namespace hivec {

void checkType(const Dialect &Version, const Type *Ty, SourceRange Range) {
  if (Ty->is(TypeKind::Map) && !Ty->key()->isPrimitive())
    fail(ErrorMsg::GENERIC_ERROR, Range, "a map's key cannot be {}", Ty->key()->name());
  llvm::StringSet<> Seen;
  for (const Field &Part : Ty->fields()) {
    if (Ty->is(TypeKind::Struct) && !Seen.insert(StringRef(Part.Name).lower()).second)
      fail(Version.has(Feature::QueryErrorsOfHive4) ? ErrorMsg::AMBIGUOUS_STRUCT_ATTRIBUTE
                                                    : ErrorMsg::DUPLICATE_COLUMN_NAMES,
           Range, "the struct has two fields named '{}'", Part.Name);
    checkType(Version, Part.Ty, Range);
  }
}

static bool holdsUnknownType(const Type *Ty) {
  return Ty->is(TypeKind::Unknown) || llvm::any_of(Ty->fields(), [](const Field &Part) {
           return holdsVariable(Part.Name) || holdsUnknownType(Part.Ty);
         });
}

const Type *resolveType(SemaContext &Sema, const ast::TypeName &Name) {
  if (Sema.Assumed && holdsUnknownType(Name.Ty))
    return Type::unknown();
  checkType(Sema.Conf.dialect(), Name.Ty, Name.Range);
  return Name.Ty;
}

std::string databaseOf(SemaContext &Sema, const ast::TableName &Name) {
  return Name.Database ? Name.Database.lower() : Sema.Ctx.Functions.Database;
}

const Table *findTable(SemaContext &Sema, const ast::TableName &Name) {
  std::string Database = databaseOf(Sema, Name);
  TablePtr Found = Sema.Metadata.getTable(Database, Name.Table.Text);
  if (!Found && Sema.Assumed)
    Found = assumeTable(Sema, Database, Name.Table.Text);
  // Its SerDe or its storage handler has the columns, in a place that a check cannot read.
  if (Found && Sema.Assumed && Found->Storage.Columns.empty() && !isOpen(*Found)) {
    auto Opened = std::make_shared<Table>(*Found);
    markOpen(*Opened);
    Found = std::move(Opened);
  }
  return Sema.Ctx.make<TablePtr>(std::move(Found))->get();
}

bool isNamedExactly(SemaContext &Sema, const Table &T, const ast::TableName &Name) {
  return !isStandIn(T) && T.Database == databaseOf(Sema, Name) && T.Name == Name.Table.lower();
}

const Table &standInFor(SemaContext &Sema, const ast::TableName &Name) {
  return *Sema.Ctx.make<Table>(standInTable(databaseOf(Sema, Name), Name.Table.Text));
}

Error missingTable(SemaContext &Sema, const ast::TableName &Name, std::vector<std::string> Others) {
  std::string Database = databaseOf(Sema, Name);
  MissingName Missing{MissingName::Table, Database, Name.Table.lower()};
  if (!Sema.Metadata.getDatabase(Database))
    return Error(ErrorMsg::INVALID_TABLE, Name.Range,
                 fmt::format("no table named '{}', since there is no database '{}'",
                             Name.Table.Text, Database))
        .missing(Missing)
        .suggest(Database, Sema.Metadata.listDatabases(), Name.Database.Range);
  llvm::append_range(Others, Sema.Metadata.listTables(Database));
  return Error(ErrorMsg::INVALID_TABLE, Name.Range,
               fmt::format("no table named '{}' in database {}", Name.Table.Text, Database))
      .missing(Missing)
      .suggest(Name.Table.Text, Others, Name.Table.Range);
}

const Table &getTable(SemaContext &Sema, const ast::TableName &Name) {
  if (const Table *Found = findTable(Sema, Name))
    return *Found;
  throw missingTable(Sema, Name);
}

static std::string partitionValue(SemaContext &Sema, const Column &Key, const ast::Expr &Written) {
  if (const auto *Literal = dyn_cast<ast::Literal>(&Written);
      Sema.Assumed && Literal && holdsVariable(Literal->Text))
    return Literal->Text.str();
  VectorPtr Value = evaluateConstant(Sema, Written);
  StringRef Default = Sema.Conf.get(setting::ExecDefaultPartitionName);
  if (Value->isNull(0))
    return Default.str();
  bool IsNumber = Value->type()->isNumeric();
  std::string Text = cellToString(*Value, 0, Sema.Conf);
  if (!Sema.Conf.get(setting::TypecheckOnInsert))
    return IsNumber ? Sema.Source.slice(Written.Range).str() : Text;
  if (Text == Default || Key.Ty->is(TypeKind::String) || Key.Ty->is(TypeKind::Unknown))
    return Text;

  // From the text, so that a number which is too large is refused rather than wrapped.
  VectorPtr Typed = Vector::create(Key.Ty);
  if (IsNumber || Value->type()->isText())
    appendParsed(*Typed, Text, Sema.Conf);
  if (Typed->size() == 0 || (Typed->isNull(0) && !Key.Ty->isNumeric()))
    Typed = castVector(Value, 1, Key.Ty, Sema.Conf);
  bool IsCut = Key.Ty->isIntegral() && !IsNumber && StringRef(Text).contains('.');
  if (Typed->isNull(0) || IsCut)
    fail(ErrorMsg::PARTITION_SPEC_TYPE_MISMATCH, Written.Range,
         "'{}' is not a value of the partition column {}, which is {}", Text, Key.Name,
         Key.Ty->name());
  Text = partitionText(*Typed, 0, Sema.Conf);
  // As java.sql.Timestamp prints it.
  bool NeedsFraction = Key.Ty->is(TypeKind::Timestamp) && !StringRef(Text).contains('.') &&
                       !Sema.Conf.dialect().has(Feature::ZonelessTimestamps);
  return NeedsFraction ? Text + ".0" : Text;
}

std::vector<PartitionKeyValue> resolvePartitionSpec(SemaContext &Sema, const Table &T,
                                                    const ast::PartitionSpec &Spec,
                                                    ErrorMsg UnknownKey) {
  if (Spec && !T.isPartitioned())
    fail(UnknownKey, Spec.Range, "{} is not partitioned", T.Name);
  std::vector<PartitionKeyValue> Entries;
  for (const ast::PartitionValue &Item : Spec.Values) {
    const ast::Name &Name = Item.Column;
    std::optional<size_t> Key = findColumn(T.PartitionKeys, Name.Text);
    if (!Key) {
      std::vector<std::string> Keys;
      for (const Column &Known : T.PartitionKeys)
        Keys.push_back(Known.Name);
      throw Error(Error(UnknownKey, Name.Range,
                        fmt::format("'{}' is not a partition column of {}", Name.Text, T.Name))
                      .suggest(Name.Text, Keys));
    }
    if (llvm::any_of(Entries, [&](const PartitionKeyValue &Entry) { return Entry.Key == *Key; }))
      fail(ErrorMsg::GENERIC_ERROR, Name.Range, "the partition column {} is named twice",
           Name.Text);
    PartitionKeyValue &Entry = Entries.emplace_back(unsigned(*Key), std::nullopt, Name.Range);
    if (Item.Value) {
      Entry.Value = partitionValue(Sema, T.PartitionKeys[*Key], *Item.Value);
      Entry.Range.End = Item.Value->Range.End;
    }
  }
  return Entries;
}

Entity entityOf(const Table &T, StringRef PartitionName) {
  return {PartitionName.empty() ? Entity::Table : Entity::Partition, T.Database, T.Name,
          PartitionName.str()};
}

} // namespace hivec
