#include "Server/Query/JdbcMetadata.h"

#include "Server/Patterns.h"
#include "Vector/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec::jdbc {
namespace {

class ResultBuilder {
public:
  /// Header is names with spaces between, each with :type unless it is a string.
  explicit ResultBuilder(StringRef Header) {
    for (StringRef Item : llvm::split(Header, ' ')) {
      auto [Name, TypeName] = Item.split(':');
      Result.Columns.push_back(
          {Name.str(), TypeName.empty() ? Type::string() : Type::parse(TypeName)});
      Result.Values.push_back(Vector::create(Result.Columns.back().Ty));
    }
  }

  /// The columns that Cells leaves out are NULL.
  void add(const std::map<StringRef, std::string> &Cells) {
    for (auto [F, Values] : llvm::zip(Result.Columns, Result.Values))
      if (auto It = Cells.find(F.Name); It != Cells.end())
        appendParsed(*Values, It->second, Conventions());
      else
        Values->appendNull();
  }

  Listing Result;
};

/// As in java.sql.Types.
enum TypeCode : int16_t {
  Null = 0,
  Char = 1,
  Decimal = 3,
  Integer = 4,
  SmallInt = 5,
  Float = 6,
  Double = 8,
  Varchar = 12,
  Boolean = 16,
  Date = 91,
  Timestamp = 93,
  Other = 1111,
  JavaObject = 2000,
  Struct = 2002,
  Array = 2003,
  Binary = -2,
  BigInt = -5,
  TinyInt = -6
};

struct SqlType {
  TypeCode Code;
  unsigned Size = 0; ///< The most digits or characters that a value has.
};

SqlType sqlTypeOf(const Type *Ty) {
  constexpr unsigned Unbounded = INT32_MAX;
  switch (Ty->kind()) {
  case TypeKind::Void:
    return {Null};
  case TypeKind::Boolean:
    return {Boolean, 1};
  case TypeKind::TinyInt:
    return {TinyInt, 3};
  case TypeKind::SmallInt:
    return {SmallInt, 5};
  case TypeKind::Int:
    return {Integer, 10};
  case TypeKind::BigInt:
    return {BigInt, 19};
  case TypeKind::Float:
    return {Float, 7};
  case TypeKind::Double:
    return {Double, 15};
  case TypeKind::Decimal:
    return {Decimal, Ty->precision()};
  case TypeKind::String:
    return {Varchar, Unbounded};
  case TypeKind::Varchar:
    return {Varchar, Ty->length()};
  case TypeKind::Char:
    return {Char, Ty->length()};
  case TypeKind::Binary:
    return {Binary, Unbounded};
  case TypeKind::Date:
    return {Date, 10};
  case TypeKind::Timestamp:
    return {Timestamp, 29};
  case TypeKind::TimestampTZ:
    return {Other, 31};
  case TypeKind::IntervalYearMonth:
    return {Other, 11};
  case TypeKind::IntervalDayTime:
    return {Other, 29};
  case TypeKind::Array:
    return {Array};
  case TypeKind::Map:
    return {JavaObject};
  case TypeKind::Struct:
    return {Struct};
  case TypeKind::Union:
  case TypeKind::Unknown:
    return {Other};
  }
  llvm_unreachable("a type of no kind");
}

std::string jdbcTableType(const Table &T) {
  return T.isView()                   ? "VIEW"
         : T.isMaterializedView()     ? "MATERIALIZED_VIEW"
         : T.Kind == TableKind::Index ? "INDEX_TABLE"
                                      : "TABLE";
}

const Constraint *constraintOn(const Table &T, StringRef Column, ConstraintKind Kind) {
  auto Found = llvm::find_if(T.Constraints, [&](const Constraint &Each) {
    return Each.Kind == Kind && llvm::is_contained(Each.Columns, Column);
  });
  return Found == T.Constraints.end() ? nullptr : &*Found;
}

/// A primary key is never enforced, but Hive's users declare one for tools to rely on.
bool isNullable(const Table &T, StringRef Column) {
  const Constraint *NotNull = constraintOn(T, Column, ConstraintKind::NotNull);
  return !(NotNull && (NotNull->Enable || NotNull->Rely)) &&
         !constraintOn(T, Column, ConstraintKind::PrimaryKey);
}

bool showsKey(const SeenCatalog &Seen, const Table &T, const Constraint &Key) {
  return llvm::all_of(Key.Columns, [&](StringRef Column) { return Seen.shows(T, Column); });
}

bool isNamed(StringRef Name, StringRef Wanted) {
  return Wanted.empty() || Name.equals_insensitive(Wanted);
}

} // namespace

Listing catalogs() { return ResultBuilder("TABLE_CAT").Result; }

Listing tableTypes() {
  ResultBuilder Out("TABLE_TYPE");
  for (const char *Name : {"INDEX_TABLE", "MATERIALIZED_VIEW", "TABLE", "VIEW"})
    Out.add({{"TABLE_TYPE", Name}});
  return Out.Result;
}

Listing typeInfo() {
  ResultBuilder Out(
      "TYPE_NAME DATA_TYPE:int PRECISION:int LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS "
      "NULLABLE:smallint CASE_SENSITIVE:boolean SEARCHABLE:smallint UNSIGNED_ATTRIBUTE:boolean "
      "FIXED_PREC_SCALE:boolean AUTO_INCREMENT:boolean LOCAL_TYPE_NAME MINIMUM_SCALE:smallint "
      "MAXIMUM_SCALE:smallint SQL_DATA_TYPE:int SQL_DATETIME_SUB:int NUM_PREC_RADIX:int");
  std::vector<const Type *> Types;
  for (auto Kind = uint8_t(TypeKind::Boolean); Kind < uint8_t(TypeKind::Array); ++Kind)
    Types.push_back(Type::get(TypeKind(Kind)));
  const Type *Any = Type::int32();
  llvm::append_values(Types, Type::array(Any), Type::map(Any, Any), Type::structOf({}),
                      Type::unionOf(Any));
  for (const Type *Ty : Types)
    Out.add({{"TYPE_NAME", StringRef(Ty->name()).substr(0, Ty->name().find_first_of("(<")).upper()},
             {"DATA_TYPE", std::to_string(sqlTypeOf(Ty).Code)},
             {"PRECISION", std::to_string(sqlTypeOf(Ty).Size)},
             {"NULLABLE", "1"},
             {"CASE_SENSITIVE", Ty->isText() ? "true" : "false"},
             {"SEARCHABLE", Ty->isPrimitive() ? "3" : "0"},
             {"UNSIGNED_ATTRIBUTE", Ty->isNumeric() ? "false" : "true"},
             {"FIXED_PREC_SCALE", "false"},
             {"AUTO_INCREMENT", "false"},
             {"NUM_PREC_RADIX", Ty->isNumeric() ? "10" : ""}});
  return Out.Result;
}

Listing functions(SeenCatalog &Seen, StringRef Schemas, StringRef Pattern) {
  ResultBuilder Out(
      "FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS FUNCTION_TYPE:int SPECIFIC_NAME");
  auto Wanted = ClientPattern::ofJdbc(Pattern);
  for (const Function *F : allFunctions())
    if (!(F->Flags & Hidden) && Wanted.matches(F->Name))
      Out.add({{"FUNCTION_NAME", F->Name.str()},
               {"REMARKS", F->Summary.str()},
               {"FUNCTION_TYPE", F->BindTable ? "2" : "1"},
               {"SPECIFIC_NAME", F->Name.str()}});
  // Whether a class gives a table is not known without loading it.
  for (const DatabasePtr &Holder : Seen.databases(Schemas))
    for (const PermanentFunction &F : Holder->Functions)
      if (std::string Name = Holder->Name + "." + F.Name;
          Wanted.matches(Name) || Wanted.matches(F.Name))
        Out.add({{"FUNCTION_SCHEM", Holder->Name},
                 {"FUNCTION_NAME", Name},
                 {"FUNCTION_TYPE", "0"},
                 {"SPECIFIC_NAME", F.ClassName}});
  return Out.Result;
}

Listing schemas(SeenCatalog &Seen, StringRef Pattern) {
  ResultBuilder Out("TABLE_SCHEM TABLE_CATALOG");
  for (const DatabasePtr &Each : Seen.databases(Pattern))
    Out.add({{"TABLE_SCHEM", Each->Name}, {"TABLE_CATALOG", ""}});
  return Out.Result;
}

Listing tables(SeenCatalog &Seen, StringRef Schemas, StringRef Tables,
               ArrayRef<std::string> Types) {
  ResultBuilder Out(
      "TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME "
      "SELF_REFERENCING_COL_NAME REF_GENERATION");
  Seen.forEachTable(Schemas, Tables, [&](const Table &T) {
    if (Types.empty() || llvm::is_contained(Types, jdbcTableType(T)) ||
        llvm::is_contained(Types, tableKindName(T.Kind)))
      Out.add({{"TABLE_CAT", ""},
               {"TABLE_SCHEM", T.Database},
               {"TABLE_NAME", T.Name},
               {"TABLE_TYPE", jdbcTableType(T)},
               {"REMARKS", T.param("comment").str()}});
  });
  return Out.Result;
}

Listing columns(SeenCatalog &Seen, StringRef Schemas, StringRef Tables, StringRef Columns) {
  ResultBuilder Out(
      "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:int TYPE_NAME COLUMN_SIZE:int "
      "BUFFER_LENGTH:tinyint DECIMAL_DIGITS:int NUM_PREC_RADIX:int NULLABLE:int REMARKS COLUMN_DEF "
      "SQL_DATA_TYPE:int SQL_DATETIME_SUB:int CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int "
      "IS_NULLABLE "
      "SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE:smallint IS_AUTO_INCREMENT");
  auto Wanted = ClientPattern::ofJdbc(Columns);
  Seen.forEachTable(Schemas, Tables, [&](const Table &T) {
    std::vector<Column> All = T.allColumns();
    for (auto [Index, C] : llvm::enumerate(All)) {
      if (!Wanted.matches(C.Name) || !Seen.shows(T, C.Name))
        continue;
      std::map<StringRef, std::string> Row = {
          {"TABLE_SCHEM", T.Database},
          {"TABLE_NAME", T.Name},
          {"COLUMN_NAME", C.Name},
          {"DATA_TYPE", std::to_string(sqlTypeOf(C.Ty).Code)},
          {"TYPE_NAME",
           C.Ty->isPrimitive() ? StringRef(C.Ty->name()).split('(').first.upper() : C.Ty->name()},
          {"COLUMN_SIZE", std::to_string(sqlTypeOf(C.Ty).Size)},
          {"DECIMAL_DIGITS", C.Ty->isNumeric() ? std::to_string(C.Ty->scale()) : ""},
          {"NUM_PREC_RADIX", C.Ty->isNumeric() ? "10" : ""},
          {"NULLABLE", isNullable(T, C.Name) ? "1" : "0"},
          {"REMARKS", C.Comment.value_or("")},
          {"ORDINAL_POSITION", std::to_string(Index + 1)},
          {"IS_NULLABLE", isNullable(T, C.Name) ? "YES" : "NO"},
          {"IS_AUTO_INCREMENT", "NO"}};
      if (const Constraint *Default = constraintOn(T, C.Name, ConstraintKind::Default);
          Default && Default->Enable)
        Row["COLUMN_DEF"] = Default->Expression;
      Out.add(Row);
    }
  });
  return Out.Result;
}

Listing primaryKeys(SeenCatalog &Seen, StringRef Schema, StringRef Name) {
  ResultBuilder Out("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ:int PK_NAME");
  Seen.forEachTable(Schema, Name, [&](const Table &T) {
    for (const Constraint &Key : T.Constraints)
      if (Key.Kind == ConstraintKind::PrimaryKey && isNamed(T.Name, Name) && showsKey(Seen, T, Key))
        for (auto [Index, ColumnName] : llvm::enumerate(Key.Columns))
          Out.add({{"TABLE_SCHEM", T.Database},
                   {"TABLE_NAME", T.Name},
                   {"COLUMN_NAME", ColumnName},
                   {"KEY_SEQ", std::to_string(Index + 1)},
                   {"PK_NAME", Key.Name}});
  });
  return Out.Result;
}

Listing crossReference(SeenCatalog &Seen, StringRef ParentSchema, StringRef ParentTable,
                       StringRef ForeignSchema, StringRef ForeignTable) {
  ResultBuilder Out(
      "PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM FKTABLE_NAME "
      "FKCOLUMN_NAME KEY_SEQ:int UPDATE_RULE:int DELETE_RULE:int FK_NAME PK_NAME "
      "DEFERRABILITY:int");
  Seen.forEachTable(ForeignSchema, ForeignTable, [&](const Table &T) {
    for (const Constraint &Key : T.Constraints)
      if (Key.Kind == ConstraintKind::ForeignKey && isNamed(T.Name, ForeignTable) &&
          isNamed(Key.ParentDatabase, ParentSchema) && isNamed(Key.ParentTable, ParentTable) &&
          showsKey(Seen, T, Key))
        for (auto [Index, Child, Parent] : llvm::enumerate(Key.Columns, Key.ParentColumns))
          Out.add({{"PKTABLE_SCHEM", Key.ParentDatabase},
                   {"PKTABLE_NAME", Key.ParentTable},
                   {"PKCOLUMN_NAME", Parent},
                   {"FKTABLE_SCHEM", T.Database},
                   {"FKTABLE_NAME", T.Name},
                   {"FKCOLUMN_NAME", Child},
                   {"KEY_SEQ", std::to_string(Index + 1)},
                   {"FK_NAME", Key.Name}});
  });
  return Out.Result;
}

} // namespace hivec::jdbc
