#include "Sema/DDL/PrintDDL.h"

#include "Basic/Error.h"
#include "Basic/Quoting.h"
#include "Basic/Settings.h"
#include "Metastore/IcebergRecord.h"
#include "Parse/Parser.h"
#include "Storage/Format.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {

using Lines = std::vector<std::string>;

static bool isStatistic(StringRef Key) {
  static constexpr llvm::StringLiteral Keys[] = {"COLUMN_STATS_ACCURATE", "numFiles", "numRows",
                                                 "rawDataSize", "totalSize"};
  return llvm::is_contained(Keys, Key);
}

bool isBookkeepingProperty(StringRef Key) {
  return isStatistic(Key) || Key == "transient_lastDdlTime" || Key == "last_modified_by" ||
         Key == "last_modified_time";
}

/// In back quotes only when it needs them, as Hive prints bucket columns.
static std::string printName(StringRef Name, const PrintOptions &Options) {
  // A script may be run under another version than the one that printed it.
  ArrayRef<Dialect> Readers = Options.AsShown ? ArrayRef(*Options.Version) : Dialect::all();
  bool Bare = isPlainName(Name) && llvm::isAlpha(Name.front()) && !isReservedWord(Name, Readers) &&
              !Options.showsWith(Feature::QuotedShowCreate);
  return Bare ? Name.str() : quoteName(Name);
}

template <typename Range, typename Print>
static std::string joinPrinted(const Range &Items, StringRef Separator, Print PrintItem) {
  Lines Printed;
  for (const auto &Item : Items)
    Printed.push_back(PrintItem(Item));
  return llvm::join(Printed, Separator);
}

/// What Hive puts between the items of a list, each of which has a line.
static constexpr llvm::StringLiteral NextItem = ", \n  ";

static std::string printNames(ArrayRef<std::string> Names, const PrintOptions &Options,
                              StringRef Separator = ", ") {
  return joinPrinted(Names, Separator, [&](StringRef Name) { return printName(Name, Options); });
}

/// With back quotes on the fields that need them, reserved words included.
static std::string printType(const Type *Ty, const PrintOptions &Options) {
  if (Ty->isPrimitive())
    return Ty->name();
  auto PrintPart = [&](const Field &Part) {
    return (Ty->is(TypeKind::Struct) ? printName(Part.Name, Options) + ":" : "") +
           printType(Part.Ty, Options);
  };
  bool Spaced = !Ty->is(TypeKind::Map) && Options.showsWith(Feature::QuotedShowCreate);
  return fmt::format("{}<{}>", StringRef(Ty->name()).split('<').first,
                     joinPrinted(Ty->fields(), Spaced ? ", " : ",", PrintPart));
}

static std::string printProperties(const Parameters &Params) {
  return joinPrinted(Params, NextItem, [](const auto &Entry) {
    return quoteString(Entry.first) + "=" + quoteString(Entry.second);
  });
}

std::string printTableName(const Table &T, const PrintOptions &Options) {
  if (!Options.Name.empty())
    return quoteName(Options.Name);
  return (Options.Qualified ? quoteName(T.Database) + "." : "") + quoteName(T.Name);
}

static std::string printComment(const std::optional<std::string> &Comment) {
  return Comment ? " COMMENT " + quoteString(*Comment) : "";
}

static std::string printColumn(const Column &C, const PrintOptions &Options) {
  return quoteName(C.Name) + " " + printType(C.Ty, Options) + printComment(C.Comment);
}

std::string printColumn(const Column &C) { return printColumn(C, {}); }

std::string printPartitionSpec(const Table &T, ArrayRef<std::string> Values) {
  return "PARTITION (" +
         joinPrinted(llvm::zip(T.PartitionKeys, Values), ", ",
                     [](auto Pair) {
                       return quoteName(std::get<0>(Pair).Name) + "=" +
                              quoteString(std::get<1>(Pair));
                     }) +
         ")";
}

bool belongsToColumn(const Constraint &C) {
  return C.Kind == ConstraintKind::NotNull || C.Kind == ConstraintKind::Default ||
         (C.Kind == ConstraintKind::Check && !C.Columns.empty());
}

static std::string printConstraint(const Constraint &C, const PrintOptions &Options) {
  bool Tight = Options.showsWith(Feature::QuotedShowCreate);
  std::string Text = fmt::format("CONSTRAINT {} {}", quoteName(C.Name), constraintKindName(C.Kind));
  if (C.Kind == ConstraintKind::Default)
    Text += " " + C.Expression;
  else if (C.Kind == ConstraintKind::Check)
    Text += " (" + C.Expression + ")";
  else if (C.Kind == ConstraintKind::ForeignKey)
    Text += fmt::format(" ({}) REFERENCES {}.{}{}({})", printNames(C.Columns, Options),
                        quoteName(C.ParentDatabase), quoteName(C.ParentTable), Tight ? "" : " ",
                        printNames(C.ParentColumns, Options));
  else if (!belongsToColumn(C))
    Text += " (" + printNames(C.Columns, Options, Tight ? "," : ", ") + ")";
  return Text + (C.Enable ? " ENABLE" : " DISABLE") + " NOVALIDATE" +
         (C.Rely ? " RELY" : " NORELY");
}

std::string printConstraint(const Constraint &C) { return printConstraint(C, {}); }

/// Those that CREATE TABLE has among its columns.
static ArrayRef<Constraint> inlineConstraints(const Table &T, const PrintOptions &Options) {
  return Options.showsWith(Feature::BareShowCreate) ? ArrayRef<Constraint>()
                                                    : ArrayRef(T.Constraints);
}

static void addConstraintStatements(Lines &Out, const Table &T, PrintOptions Options) {
  using enum ConstraintKind;
  Options.Qualified = true;
  std::vector<Column> Columns = T.allColumns();
  for (ConstraintKind Kind : {PrimaryKey, ForeignKey, Unique, Default, Check, NotNull})
    for (const Constraint &C : constraintsOf(T, Kind)) {
      std::string Action = "ADD";
      if (Kind == Default || Kind == NotNull) {
        std::optional<size_t> Index = findColumn(Columns, C.Columns.front());
        if (!Index)
          continue;
        Action = fmt::format("CHANGE COLUMN {0} {0} {1}", quoteName(Columns[*Index].Name),
                             Columns[*Index].Ty->quotedName());
      }
      Out.push_back(fmt::format("ALTER TABLE {} {} {};", printTableName(T, Options), Action,
                                printConstraint(C, Options)));
    }
}

static std::string printColumns(const Table &T, ArrayRef<Column> Columns,
                                const PrintOptions &Options) {
  return joinPrinted(Columns, NextItem, [&](const Column &C) {
    std::string Text = printColumn({C.Name, C.Ty, std::nullopt}, Options);
    for (const Constraint &Rule : inlineConstraints(T, Options))
      if (belongsToColumn(Rule) && Rule.Columns.front() == C.Name)
        Text += " " + printConstraint(Rule, Options);
    return Text + printComment(C.Comment);
  });
}

static std::string printColumnList(const Table &T, ArrayRef<Column> Columns,
                                   const PrintOptions &Options) {
  if (Columns.empty())
    return "";
  std::string Text = "(\n  " + printColumns(T, Columns, Options);
  for (const Constraint &Rule : inlineConstraints(T, Options))
    if (!belongsToColumn(Rule))
      Text += NextItem.str() + printConstraint(Rule, Options);
  return Text + ")";
}

static std::string printKeyNames(const Table &T, const PrintOptions &Options) {
  return joinPrinted(T.PartitionKeys, ", ",
                     [&](const Column &C) { return printName(C.Name, Options); });
}

static void addComment(Lines &Out, const Table &T) {
  if (T.Params.contains("comment"))
    Out.push_back("COMMENT " + quoteString(T.param("comment")));
}

static void addLayout(Lines &Out, const StorageDescriptor &Storage, const PrintOptions &Options) {
  if (!Storage.BucketColumns.empty()) {
    Out.push_back("CLUSTERED BY ( \n  " + printNames(Storage.BucketColumns, Options, NextItem) +
                  ") ");
    auto PrintKey = [&](const SortColumn &Key) {
      return printName(Key.Name, Options) + (Key.Ascending ? " ASC" : " DESC");
    };
    if (!Storage.SortColumns.empty())
      Out.push_back("SORTED BY ( \n  " + joinPrinted(Storage.SortColumns, NextItem, PrintKey) +
                    ") ");
    Out.push_back(fmt::format("INTO {} BUCKETS", Storage.NumBuckets));
  }
  if (Storage.Skew.Columns.empty())
    return;
  Out.push_back("SKEWED BY (" + printNames(Storage.Skew.Columns, Options, ",") + ")");
  Out.push_back("  ON (" +
                joinPrinted(Storage.Skew.Values, ",",
                            [](const Lines &Value) {
                              return "(" + joinPrinted(Value, ",", quoteString) + ")";
                            }) +
                ")");
  if (Storage.StoredAsSubDirectories)
    Out.push_back("  STORED AS DIRECTORIES");
}

/// The SerDe's properties, but for the one that every table starts with.
static Parameters chosenSerDeProperties(const StorageDescriptor &Storage) {
  Parameters Params = Storage.SerDe.Params;
  if (auto Found = Params.find("serialization.format");
      Found != Params.end() && Found->second == "1")
    Params.erase(Found);
  return Params;
}

static void addFormat(Lines &Out, const Table &T) {
  const StorageDescriptor &Storage = T.Storage;
  Out.push_back("ROW FORMAT SERDE \n  " + quoteString(Storage.SerDe.Library) + " ");
  if (T.isNonNative())
    Out.push_back(
        "STORED BY \n  " +
        quoteString(T.isIceberg() ? StringRef(IcebergHandler) : T.param("storage_handler")) + " ");
  if (Parameters Params = T.isNonNative() ? Storage.SerDe.Params : chosenSerDeProperties(Storage);
      !Params.empty())
    Out.push_back("WITH SERDEPROPERTIES ( \n  " + printProperties(Params) +
                  (T.isNonNative() ? ")" : ") "));
  if (!T.isNonNative())
    Out.push_back(fmt::format("STORED AS INPUTFORMAT \n  {} \nOUTPUTFORMAT \n  {}",
                              quoteString(Storage.InputFormat), quoteString(Storage.OutputFormat)));
}

static void addLocation(Lines &Out, StringRef Location, const PrintOptions &Options) {
  if (Options.Location && !Location.empty())
    Out.push_back("LOCATION\n  " + quoteString(Location));
}

static void addProperties(Lines &Out, const Table &T, const PrintOptions &Options) {
  Parameters Params = Options.AsShown ? T.Params : declaredProperties(T);
  // Without it, the statement would begin a second table among the files of this one.
  if (T.isIceberg() && Options.Location && !T.param(MetadataLocationKey).empty())
    Params[MetadataLocationKey.str()] = T.param(MetadataLocationKey);
  std::erase_if(Params, [&](const auto &Entry) {
    StringRef Key = Entry.first;
    bool HasClause = Key == "comment" || Key == "storage_handler" ||
                     Key == "SORTBUCKETCOLSPREFIX" || (Key == "EXTERNAL" && T.isExternal());
    return HasClause || isStatistic(Key);
  });
  if (!Params.empty())
    Out.push_back("TBLPROPERTIES (\n  " + printProperties(Params) + ")");
}

static std::string printView(const Table &T, PrintOptions Options) {
  Lines Out = {fmt::format("CREATE {}VIEW {}", T.isView() ? "" : "MATERIALIZED ",
                           printTableName(T, Options))};
  if (T.isView() && Options.showsWith(Feature::BareShowCreate)) {
    if (T.isPartitioned() && Options.showsWith(Feature::QuotedShowCreate))
      Out.push_back("PARTITIONED ON (" + printKeyNames(T, Options) + ")");
    return llvm::join(Out, " ") + " AS " + T.ViewExpandedText;
  }
  std::vector<Column> Columns = T.allColumns();
  if (T.isView() && llvm::any_of(Columns, [](const Column &C) { return C.Comment.has_value(); }))
    Out.push_back(
        "(" +
        joinPrinted(Columns, ", ",
                    [](const Column &C) { return quoteName(C.Name) + printComment(C.Comment); }) +
        ")");
  if (T.RewriteEnabled)
    Out.push_back("ENABLE REWRITE");
  addComment(Out, T);
  if (T.isPartitioned())
    Out.push_back("PARTITIONED ON (" + printKeyNames(T, Options) + ")");
  if (T.isMaterializedView()) {
    addFormat(Out, T);
    addLocation(Out, T.Storage.Location, Options);
  }
  Options.AsShown = false;
  addProperties(Out, T, Options);
  Out.push_back("AS " + T.ViewExpandedText);
  return llvm::join(Out, Out.size() == 2 ? " " : "\n");
}

/// Spark's USING and OPTIONS for T's storage. Nothing when only Hive's clauses can say it, which
/// Spark reads too.
static std::optional<Lines> sparkDataSource(const Table &T) {
  const StorageDescriptor &Storage = T.Storage;
  if (T.isNonNative() || !Storage.Skew.Columns.empty())
    return std::nullopt;
  auto IsStoredAs = [&](StringRef Name) {
    const NamedFormat *Format = findNamedFormat(Name);
    return Format && Storage.InputFormat == Format->InputFormat &&
           Storage.OutputFormat == recordedOutputFormat(Format->OutputFormat) &&
           Storage.SerDe.Library ==
               (Format->SerDe.empty() ? StringRef(classes::LazySimpleSerDe) : Format->SerDe);
  };
  Parameters Options = chosenSerDeProperties(Storage);
  auto Clauses = [&](StringRef Source) {
    Lines Out = {"USING " + Source.str()};
    if (!Options.empty())
      Out.push_back("OPTIONS (\n  " + printProperties(Options) + ")");
    return Out;
  };
  for (StringRef Source : {"parquet", "orc", "avro", "json"})
    if (IsStoredAs(Source == "json" ? "JSONFILE" : Source) && !Options.contains("path"))
      return Clauses(Source);

  std::string Separator = Options["field.delim"];
  if (!IsStoredAs("TEXTFILE") || Options.size() != 3 ||
      !Options.contains("serialization.null.format") ||
      Options["serialization.format"] != Separator)
    return std::nullopt;
  Options = {{"sep", Separator}, {"nullValue", Options["serialization.null.format"]}};
  return Clauses("csv");
}

std::string printCreateTable(const Table &T, const PrintOptions &Options) {
  if (T.isView() || T.isMaterializedView())
    return printView(T, Options);
  std::optional<Lines> Source =
      Options.Dialect == DDLDialect::Spark ? sparkDataSource(T) : std::nullopt;
  // With USING, the location alone makes a table external.
  bool SayExternal = T.isExternal() && !(Source && Options.Location);
  bool SayTransactional = T.isTransactional() && T.Storage.BucketColumns.empty() &&
                          Options.Version->has(Feature::TransactionsNeedBuckets);
  std::string Head = fmt::format("CREATE {}{}{}TABLE {}", T.Temporary ? "TEMPORARY " : "",
                                 SayTransactional ? "TRANSACTIONAL " : "",
                                 SayExternal ? "EXTERNAL " : "", printTableName(T, Options));
  Lines Out;
  if (Source) {
    Out.push_back(Head + " " + printColumnList(T, T.allColumns(), Options));
    llvm::append_range(Out, *Source);
    if (T.isPartitioned())
      Out.push_back("PARTITIONED BY (" + printKeyNames(T, Options) + ")");
    addLayout(Out, T.Storage, Options);
    addComment(Out, T);
  } else {
    Out.push_back(Head + printColumnList(T, T.Storage.Columns, Options));
    addComment(Out, T);
    if (T.isPartitioned())
      Out.push_back("PARTITIONED BY ( \n  " + printColumns(T, T.PartitionKeys, Options) + ")");
    if (Lines Transforms = declaredTransforms(T); !Transforms.empty())
      Out.push_back("PARTITIONED BY SPEC ( \n" + llvm::join(Transforms, ", \n") + ")");
    addLayout(Out, T.Storage, Options);
    addFormat(Out, T);
  }
  if (!Source || T.isExternal())
    addLocation(Out, T.Storage.Location, Options);
  addProperties(Out, T, Options);
  if (Options.showsWith(Feature::QuotedShowCreate))
    addConstraintStatements(Out, T, Options);
  return llvm::join(Out, "\n");
}

std::string printCreateDatabase(const Database &D, const PrintOptions &Options) {
  Lines Out = {"CREATE DATABASE " + quoteName(D.Name)};
  if (D.Comment)
    Out.push_back("COMMENT\n  " + quoteString(*D.Comment));
  addLocation(Out, D.Location, Options);
  if (Options.Location && !D.ManagedLocation.empty())
    Out.push_back("MANAGEDLOCATION\n  " + quoteString(D.ManagedLocation));
  if (!D.Params.empty())
    Out.push_back("WITH DBPROPERTIES (\n  " + printProperties(D.Params) + ")");
  return llvm::join(Out, "\n");
}

Parameters declaredProperties(const Table &T) {
  Parameters Params = T.Params;
  forgetBookkeeping(Params);
  if (T.isIceberg())
    std::erase_if(Params, [](const auto &Entry) { return isIcebergState(Entry.first); });
  return Params;
}

void forgetBookkeeping(Parameters &Params) {
  std::erase_if(Params, [](const auto &Entry) { return isBookkeepingProperty(Entry.first); });
}

} // namespace hivec
