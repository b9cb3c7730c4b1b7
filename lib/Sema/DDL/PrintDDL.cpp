#include "Sema/DDL/PrintDDL.h"

#include "Basic/Error.h"
#include "Basic/Quoting.h"
#include "Basic/Settings.h"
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
static std::string printName(StringRef Name) {
  bool Bare = isPlainName(Name) && llvm::isAlpha(Name.front()) && !isReservedWord(Name);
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

static std::string printNames(ArrayRef<std::string> Names) {
  return joinPrinted(Names, ", ", printName);
}

/// With back quotes on the fields that need them, reserved words included.
static std::string printType(const Type *Ty) {
  if (Ty->isPrimitive())
    return Ty->name();
  auto PrintPart = [&](const Field &Part) {
    return (Ty->is(TypeKind::Struct) ? printName(Part.Name) + ":" : "") + printType(Part.Ty);
  };
  return fmt::format("{}<{}>", StringRef(Ty->name()).split('<').first,
                     joinPrinted(Ty->fields(), ",", PrintPart));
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

std::string printColumn(const Column &C) {
  return quoteName(C.Name) + " " + printType(C.Ty) + printComment(C.Comment);
}

std::string printPartitionSpec(const Table &T, ArrayRef<std::string> Values) {
  return "PARTITION (" +
         joinPrinted(llvm::zip(T.PartitionKeys, Values), ", ",
                     [](auto Pair) {
                       return quoteName(std::get<0>(Pair).Name) + "=" +
                              quoteString(std::get<1>(Pair));
                     }) +
         ")";
}

static bool belongsToColumn(const Constraint &C) {
  return C.Kind == ConstraintKind::NotNull || C.Kind == ConstraintKind::Default ||
         (C.Kind == ConstraintKind::Check && !C.Columns.empty());
}

std::string printConstraint(const Constraint &C) {
  std::string Text = fmt::format("CONSTRAINT {} {}", quoteName(C.Name), constraintKindName(C.Kind));
  if (C.Kind == ConstraintKind::Default)
    Text += " " + C.Expression;
  else if (C.Kind == ConstraintKind::Check)
    Text += " (" + C.Expression + ")";
  else if (!belongsToColumn(C))
    Text += " (" + printNames(C.Columns) + ")";
  if (C.Kind == ConstraintKind::ForeignKey)
    Text += fmt::format(" REFERENCES {}.{} ({})", quoteName(C.ParentDatabase),
                        quoteName(C.ParentTable), printNames(C.ParentColumns));
  return Text + (C.Enable ? " ENABLE" : " DISABLE") + " NOVALIDATE" +
         (C.Rely ? " RELY" : " NORELY");
}

static std::string printColumns(const Table &T, ArrayRef<Column> Columns) {
  return joinPrinted(Columns, NextItem, [&](const Column &C) {
    std::string Text = printColumn({C.Name, C.Ty, std::nullopt});
    for (const Constraint &Rule : T.Constraints)
      if (belongsToColumn(Rule) && Rule.Columns.front() == C.Name)
        Text += " " + printConstraint(Rule);
    return Text + printComment(C.Comment);
  });
}

static std::string printColumnList(const Table &T, ArrayRef<Column> Columns) {
  if (Columns.empty())
    return "";
  std::string Text = "(\n  " + printColumns(T, Columns);
  for (const Constraint &Rule : T.Constraints)
    if (!belongsToColumn(Rule))
      Text += NextItem.str() + printConstraint(Rule);
  return Text + ")";
}

static std::string printKeyNames(const Table &T) {
  return joinPrinted(T.PartitionKeys, ", ", [](const Column &C) { return printName(C.Name); });
}

static void addComment(Lines &Out, const Table &T) {
  if (T.Params.contains("comment"))
    Out.push_back("COMMENT " + quoteString(T.param("comment")));
}

static void addLayout(Lines &Out, const StorageDescriptor &Storage) {
  if (!Storage.BucketColumns.empty()) {
    Out.push_back("CLUSTERED BY ( \n  " + joinPrinted(Storage.BucketColumns, NextItem, printName) +
                  ") ");
    auto PrintKey = [](const SortColumn &Key) {
      return printName(Key.Name) + (Key.Ascending ? " ASC" : " DESC");
    };
    if (!Storage.SortColumns.empty())
      Out.push_back("SORTED BY ( \n  " + joinPrinted(Storage.SortColumns, NextItem, PrintKey) +
                    ") ");
    Out.push_back(fmt::format("INTO {} BUCKETS", Storage.NumBuckets));
  }
  if (Storage.Skew.Columns.empty())
    return;
  Out.push_back("SKEWED BY (" + joinPrinted(Storage.Skew.Columns, ",", printName) + ")");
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
    Out.push_back("STORED BY \n  " + quoteString(T.param("storage_handler")) + " ");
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
  Parameters Params = T.Params;
  std::erase_if(Params, [&](const auto &Entry) {
    StringRef Key = Entry.first;
    bool HasClause = Key == "comment" || Key == "storage_handler" ||
                     Key == "SORTBUCKETCOLSPREFIX" || (Key == "EXTERNAL" && T.isExternal());
    return HasClause || isStatistic(Key) || (!Options.Statistics && isBookkeepingProperty(Key));
  });
  if (!Params.empty())
    Out.push_back("TBLPROPERTIES (\n  " + printProperties(Params) + ")");
}

static std::string printView(const Table &T, PrintOptions Options) {
  Lines Out = {fmt::format("CREATE {}VIEW {}", T.isView() ? "" : "MATERIALIZED ",
                           printTableName(T, Options))};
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
    Out.push_back("PARTITIONED ON (" + printKeyNames(T) + ")");
  if (T.isMaterializedView()) {
    addFormat(Out, T);
    addLocation(Out, T.Storage.Location, Options);
  }
  Options.Statistics = false;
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
  bool SayTransactional = T.isTransactional() && T.Storage.BucketColumns.empty();
  std::string Head = fmt::format("CREATE {}{}{}TABLE {}", T.Temporary ? "TEMPORARY " : "",
                                 SayTransactional ? "TRANSACTIONAL " : "",
                                 SayExternal ? "EXTERNAL " : "", printTableName(T, Options));
  Lines Out;
  if (Source) {
    Out.push_back(Head + " " + printColumnList(T, T.allColumns()));
    llvm::append_range(Out, *Source);
    if (T.isPartitioned())
      Out.push_back("PARTITIONED BY (" + printKeyNames(T) + ")");
    addLayout(Out, T.Storage);
    addComment(Out, T);
  } else {
    Out.push_back(Head + printColumnList(T, T.Storage.Columns));
    addComment(Out, T);
    if (T.isPartitioned())
      Out.push_back("PARTITIONED BY ( \n  " + printColumns(T, T.PartitionKeys) + ")");
    addLayout(Out, T.Storage);
    addFormat(Out, T);
  }
  if (!Source || T.isExternal())
    addLocation(Out, T.Storage.Location, Options);
  addProperties(Out, T, Options);
  return llvm::join(Out, "\n");
}

std::string printCreateDatabase(const Database &D, const PrintOptions &Options) {
  Lines Out = {"CREATE DATABASE " + quoteName(D.Name)};
  if (D.Comment)
    Out.push_back("COMMENT\n  " + quoteString(*D.Comment));
  addLocation(Out, D.Location, Options);
  if (!D.Params.empty())
    Out.push_back("WITH DBPROPERTIES (\n  " + printProperties(D.Params) + ")");
  return llvm::join(Out, "\n");
}

void forgetBookkeeping(Parameters &Params) {
  std::erase_if(Params, [](const auto &Entry) { return isBookkeepingProperty(Entry.first); });
}

} // namespace hivec
