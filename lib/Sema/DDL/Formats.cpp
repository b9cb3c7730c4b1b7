// ROW FORMAT, STORED AS, STORED BY and Spark's USING.
#include "Basic/Quoting.h"
#include "Basic/Settings.h"
#include "Basic/TypeParts.h"
#include "Metastore/TableFiles.h"
#include "Sema/Assumptions.h"
#include "Sema/DDL/SemaDDL.h"
#include "Sema/DDL/TableClauses.h"
#include "Storage/Format.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec::ddl {

/// A class that hivec does not know may be in a user's JAR, so a table may name it; but not one
/// without a package, or in the packages of Java and of Hadoop's own formats.
static bool fitsRole(StringRef Class, ClassRole Role) {
  if (ClassRole Known = classRole(Class); Known != ClassRole::Unknown)
    return Known == Role;
  return Class.contains('.') && !Class.starts_with("java.") &&
         !(Role == ClassRole::OutputFormat && Class.starts_with("org.apache.hadoop.mapred."));
}

void checkSerDe(const ast::String &Class) {
  if (!fitsRole(Class.Text, ClassRole::SerDe))
    fail(ErrorMsg::GENERIC_ERROR, Class.Range, "'{}' is not the class of a SerDe", Class.Text);
}

static void applyNamedFormat(const Settings &Conf, StorageDescriptor &Storage, StringRef Name,
                             SourceRange Range) {
  const NamedFormat *Format = findNamedFormat(Name);
  if (!Format) {
    std::vector<std::string> Names;
    for (const NamedFormat &Known : namedFormats())
      Names.push_back(Known.Name.str());
    throw Error(ErrorMsg::GENERIC_ERROR, Range, fmt::format("no file format named '{}'", Name))
        .suggest(Name, Names);
  }
  Storage.InputFormat = Format->InputFormat.str();
  Storage.OutputFormat = recordedOutputFormat(Format->OutputFormat).str();
  auto DefaultSerDe =
      Format->Name == "RCFILE" ? setting::DefaultRcfileSerde : setting::DefaultSerde;
  Storage.SerDe.Library = (Format->SerDe.empty() ? Conf.get(DefaultSerDe) : Format->SerDe).str();
}

void applyFileFormat(SemaContext &Sema, StorageDescriptor &Storage, const ast::FileFormat &File) {
  if (File.Format)
    return applyNamedFormat(Sema.Conf, Storage, File.Format.Text, File.Format.Range);
  if (!File.InputFormat)
    return;
  if (!fitsRole(File.InputFormat.Text, ClassRole::InputFormat))
    fail(ErrorMsg::GENERIC_ERROR, File.InputFormat.Range,
         "'{}' is not the class of an input format", File.InputFormat.Text);
  StringRef Output = recordedOutputFormat(File.OutputFormat.Text);
  if (!fitsRole(Output, ClassRole::OutputFormat))
    fail(ErrorMsg::INVALID_OUTPUT_FORMAT_TYPE, File.OutputFormat.Range,
         "'{}' is not the class of an output format that Hive can write", File.OutputFormat.Text);
  Storage.InputFormat = File.InputFormat.Text.str();
  Storage.OutputFormat = Output.str();
  if (File.SerDe) {
    checkSerDe(File.SerDe);
    Storage.SerDe.Library = File.SerDe.Text.str();
  }
}

static void applyRowFormat(SerDeInfo &SerDe, const ast::RowFormat &Rows, Conventions Rules) {
  if (Rows.SerDe) {
    checkSerDe(Rows.SerDe);
    SerDe.Library = Rows.SerDe.Text.str();
    return addProperties(SerDe.Params, Rows.SerDeProperties);
  }
  if (Rows.Lines && Rows.Lines.Text != "\n" && Rows.Lines.Text != "10")
    fail(ErrorMsg::LINES_TERMINATED_BY_NON_NEWLINE, Rows.Lines.Range,
         "lines can only be terminated by a newline, '\\n'");
  const std::pair<StringRef, ast::String> Delimiters[] = {
      {"field.delim", Rows.Fields},
      {"serialization.format", Rows.Fields},
      {"escape.delim", Rows.Escape},
      {collectionDelimiterKey(Rules), Rows.CollectionItems},
      {"mapkey.delim", Rows.MapKeys},
      {"line.delim", Rows.Lines},
      {"serialization.null.format", Rows.Null}};
  for (const auto &[Key, Value] : Delimiters)
    if (Value)
      SerDe.Params[Key.str()] = Value.Text.str();
}

StringRef defaultFormat(const Settings &Conf, bool External) {
  if (External || Conf.get(setting::DefaultFileformatManaged) == ManagedFormat::None)
    return Conf.text(setting::DefaultFileformat).trim();
  return Conf.text(setting::DefaultFileformatManaged).trim();
}

/// Without quotes, it is no class but one of the names that Hive 4 knows.
static void checkHandlerName(const SemaContext &Sema, const ast::String &Handler) {
  StringRef Written = Sema.Source.slice(Handler.Range);
  if (isPlainName(Written) && !Written.equals_insensitive("iceberg"))
    throw Error(ErrorMsg::GENERIC_ERROR, Handler.Range,
                fmt::format("no storage handler named '{}'", Written))
        .note("a handler's class goes in quotes");
}

void applyFormat(SemaContext &Sema, Table &T, const ast::RowFormat *Rows,
                 const ast::FileFormat *File, StringRef Default) {
  StorageDescriptor &Storage = T.Storage;
  applyNamedFormat(Sema.Conf, Storage, File ? "TEXTFILE" : Default, {});
  Storage.SerDe.Params["serialization.format"] = "1";
  // In a check, a clause with a variable in it is right whatever it says.
  auto Apply = [&](SourceRange Clause, function_ref<void()> Step) {
    try {
      Step();
    } catch (const Error &Failure) {
      if (!Sema.Assumed ||
          !holdsVariable(Sema.Source.slice(Failure.Range.isValid() ? Failure.Range : Clause)))
        throw;
    }
  };
  if (File)
    Apply(File->Range, [&] { applyFileFormat(Sema, Storage, *File); });
  if (Rows)
    Apply(Rows->Range, [&] { applyRowFormat(Storage.SerDe, *Rows, Sema.Conf); });
  if (File && File->Handler) {
    checkHandlerName(Sema, File->Handler);
    T.Params["storage_handler"] = File->Handler.Text.str();
    addProperties(Storage.SerDe.Params, File->HandlerProperties);
    if (!File->Format)
      applyNamedFormat(Sema.Conf, Storage, "SEQUENCEFILE", {});
    if (Rows && Rows->SerDe)
      Storage.SerDe.Library = Rows->SerDe.Text.str();
  }
}

/// Says Spark's options for CSV in the terms of delimited text.
static void applyCsvOptions(Table &T, ArrayRef<ast::Property> Options) {
  Parameters &Params = T.Storage.SerDe.Params;
  StringRef Separator = ",";
  Params["serialization.null.format"] = "";
  for (const ast::Property &Option : Options) {
    std::string Key = Option.Key.lower();
    if (Key == "sep" || Key == "delimiter")
      Separator = Option.Value.Text;
    else if (Key == "nullvalue")
      Params["serialization.null.format"] = Option.Value.Text.str();
    else if (Key == "encoding" || Key == "charset")
      Params["serialization.encoding"] = Option.Value.Text.str();
    else if (Key == "header" && Option.Value.Text.equals_insensitive("true"))
      T.Params["skip.header.line.count"] = "1";
    else if (Key != "header" && Key != "path")
      notImplemented(fmt::format("the option '{}' of USING csv", Key), Option.Key.Range);
  }
  Params["field.delim"] = Params["serialization.format"] = Separator.str();
}

void applyDataSource(DDLAnalyzer &Analyzer, Table &T, const ast::CreateTableStmt &Stmt) {
  std::string Source = Stmt.Using.lower();
  StringRef Format = Source == "csv" || Source == "text" ? "TEXTFILE"
                     : Source == "json"                  ? "JSONFILE"
                                                         : StringRef(Source);
  if (Source == "hive")
    Format = defaultFormat(Analyzer.Sema.Conf, Stmt.External);
  if (!findNamedFormat(Format))
    notImplemented(fmt::format("the data source '{}'", Source), Stmt.Using.Range);
  if (Source != "hive" && (Stmt.Rows || Stmt.File))
    fail(ErrorMsg::GENERIC_ERROR, Stmt.Using.Range,
         "USING cannot be combined with ROW FORMAT or STORED AS");
  applyFormat(Analyzer.Sema, T, Stmt.Rows, Stmt.File, Format);
  for (const ast::Property &Option : Stmt.Options) {
    if (Option.Key.Text.equals_insensitive("path"))
      T.Storage.Location = resolveLocation(Analyzer, Option.Value);
    else if (Source != "csv")
      addProperties(T.Storage.SerDe.Params, Option);
  }
  if (Source == "csv")
    applyCsvOptions(T, Stmt.Options);
}

void consultSerDe(DDLAnalyzer &Analyzer, Table &T, Partition *P) {
  auto IsUnknown = [](const Column &C) { return C.Ty->is(TypeKind::Unknown); };
  if (T.isView() ||
      (Analyzer.Sema.Assumed && (isOpen(T) || llvm::any_of(T.Storage.Columns, IsUnknown))))
    return;
  StorageDescriptor &Storage = storageOf(T, P);
  std::vector<Column> &Columns = Storage.Columns;
  if (StringRef(Storage.SerDe.Library).ends_with(".ParquetHiveSerDe"))
    for (const Column &C : Columns)
      if (holdsKind(C.Ty, TypeKind::Union))
        fail(ErrorMsg::GENERIC_ERROR, "Parquet cannot store column '{}', which is {}", C.Name,
             C.Ty->name());
  std::optional<std::vector<SerDeColumn>> Dictated;
  try {
    FormatSpec Spec = Analyzer.Sema.Files.specOf(T, P);
    Spec.Rules = Analyzer.Sema.Conf;
    Dictated = dictatedColumns(Spec, Analyzer.Sema.Files.mounts());
  } catch (const Error &Failure) {
    // A schema on a cluster cannot be read from here, nor a class be asked without Java; the
    // declared columns stand in. To a check, which has no files, any path may be a cluster's, and a
    // table without columns is open.
    bool IsElsewhere =
        Failure.Code == ErrorMsg::UNMAPPED_LOCATION || Failure.Code == ErrorMsg::JAVA_UNAVAILABLE;
    if (Analyzer.Sema.Assumed ? !IsElsewhere && Failure.Code != ErrorMsg::FILE_ERROR
                              : !IsElsewhere || Columns.empty())
      throw;
  }
  if (!Dictated)
    return;
  std::vector<Column> Declared = std::exchange(Columns, {});
  for (auto [Index, C] : llvm::enumerate(*Dictated))
    Columns.push_back({StringRef(C.Name).lower(), C.Ty,
                       C.Comment ? *C.Comment : Declared[Index].Comment.value_or("")});
  if (StringRef(Storage.SerDe.Library).ends_with(".OpenCSVSerde") &&
      Analyzer.Sema.Conf.dialect().has(Feature::CsvKeepsComments))
    for (auto [Kept, Written] : llvm::zip(Columns, Declared))
      Kept.Comment = Written.Comment;
}

} // namespace hivec::ddl

hivec::RowFormat hivec::resolveRowFormat(SemaContext &Sema, const ast::RowFormat *Rows,
                                         const ast::FileFormat *File) {
  if (File && File->Handler)
    fail(ErrorMsg::GENERIC_ERROR, File->Range, "only a table can be STORED BY a handler");
  Table Holder;
  ddl::applyFormat(Sema, Holder, Rows, File, "TEXTFILE");
  const StorageDescriptor &Storage = Holder.Storage;
  return {Storage.SerDe.Library, Storage.InputFormat, Storage.OutputFormat, Storage.SerDe.Params};
}
