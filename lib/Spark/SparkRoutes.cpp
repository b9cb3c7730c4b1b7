#include "Spark/SparkRoutes.h"

#include "Basic/TypeParts.h"
#include "Driver/Session.h"
#include "Emit/Spark/SparkExpr.h"
#include "Exec/Runtime/Run.h"
#include "IO/Compression/Codec.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Java/DateTime.h"
#include "Spark/SparkProcess.h"
#include "Spark/SparkTimes.h"
#include "Storage/FileFormat.h"
#include "Warehouse/Formats/TableFormat.h"
#include "Warehouse/Transaction.h"

namespace hivec {
namespace {

class Router {
public:
  Router(Session &TheSession, const SparkInput &Input, const Partition *Of)
      : TheSession(TheSession), Input(Input), Of(Of),
        Format(TheSession.transaction().formatOf(Input.Source, Of)),
        Spec(formatSpec(Input.Source, Of)), Options(scanOptionsFor(TheSession, Input)) {}

  std::vector<SparkRoute> choose(SparkProcess &Spark, ArrayRef<FileStatus> Files) {
    // Spark is given links to the files, which only a disk has.
    bool AreLocal =
        llvm::all_of(Files, [](const FileStatus &File) { return File.System == &localDisk(); });
    SparkRoute Usual = AreLocal ? routeOfFormat() : SparkRoute::Staged;
    std::vector<SparkRoute> Routes(Files.size(), Usual);
    if (Usual == SparkRoute::Staged || (Usual == SparkRoute::SerDe && !hivecReads()))
      return Routes;
    std::vector<SparkProcess::FileFacts> Facts(Files.size());
    if (Usual != SparkRoute::SerDe)
      Facts = Spark.describe(Usual == SparkRoute::Orc ? "orc" : "parquet", Files,
                             TheSession.progress().Cancelled);
    exec::Run Work(TheSession.settings(), TheSession.progress(), /*SpillDirectory=*/"");
    Work.forEach(Files.size(), Work.Threads, [&](size_t Index) {
      Work.checkCancelled();
      bool Readable = Usual == SparkRoute::SerDe ? hasJavaCodec(Files[Index])
                                                 : hasUsedColumns(Usual, Facts[Index].Row);
      // Spark's own files hold nothing that it cannot, and it knows their calendar. But their
      // timestamps are instants, which its session in UTC would show at other times than Hive 3.
      bool IsSparksOwn = Facts[Index].WrittenBySpark &&
                         !(has(Feature::ZonelessTimestamps) && uses(TypeKind::Timestamp));
      if (!Readable || (!IsSparksOwn && hasDoubtfulTimes(Files[Index])))
        Routes[Index] = SparkRoute::Staged;
    });
    return Routes;
  }

private:
  bool isOn(Setting<bool> Option) const { return option(Spec, &TheSession.settings(), Option); }
  bool has(Feature Wanted) const { return TheSession.settings().dialect().has(Wanted); }
  bool uses(TypeKind Kind) const {
    return llvm::any_of(Input.Columns, [&](unsigned Column) {
      return holdsKind(Options.TableColumns[Column].Ty, Kind);
    });
  }
  /// Spark keeps the padding of those, and the view cannot reach it.
  bool usesNestedChar() const {
    return llvm::any_of(Input.Columns, [&](unsigned Column) {
      const Type *Ty = Options.TableColumns[Column].Ty;
      return !Ty->isPrimitive() && holdsKind(Ty, TypeKind::Char);
    });
  }
  bool hivecReads() const {
    return classRole(Spec.InputFormat) != ClassRole::Unknown &&
           classRole(Spec.SerDe) != ClassRole::Unknown;
  }

  SparkRoute routeOfFormat() const {
    const Table &T = Input.Source;
    // The files of the first two are where Spark's workers may not see them.
    if (showsCatalog(T) || T.Temporary || T.isNonNative() || (hivecReads() && usesNestedChar()))
      return SparkRoute::Staged;
    FileKind Kind = hivecReads() ? fileKind(Spec.InputFormat) : FileKind::Unknown;
    if (Kind == FileKind::Parquet && !isOn(setting::ParquetColumnIndexAccess))
      return SparkRoute::Parquet;
    // Hive reorders the entries of a map from ORC.
    if (Kind == FileKind::Orc && TheSession.settings().get(setting::ExecSchemaEvolution) &&
        !isOn(setting::OrcForcePositionalEvolution) && !uses(TypeKind::Map) &&
        Format.holdsPlainFiles(T, Of))
      return SparkRoute::Orc;

    FormatSpec Declared = formatSpec(T);
    if (std::tie(Spec.InputFormat, Spec.SerDe, Spec.Properties, Spec.Columns) !=
            std::tie(Declared.InputFormat, Declared.SerDe, Declared.Properties, Declared.Columns) ||
        Spec.find("skip.header.line.count") || Spec.find("skip.footer.line.count"))
      return SparkRoute::Staged;
    if (!hivecReads() && uses(TypeKind::Timestamp))
      spark::untranslatable(
          fmt::format("reading timestamps from {}, where hivec cannot check them for nanoseconds,",
                      T.qualifiedName()));
    // Spark may have the classes that hivec lacks.
    return !hivecReads() || isPlainText() ? SparkRoute::SerDe : SparkRoute::Staged;
  }

  /// Delimited text, without the options that Spark does not hand to Hive's classes, and the
  /// types that later versions read otherwise than those of Hive 2.3.
  bool isPlainText() const {
    if ((has(Feature::JavaTimeText) && uses(TypeKind::Date)) ||
        (has(Feature::StrictBase64) && uses(TypeKind::Binary)))
      return false;
    // Hadoop takes the directory of a text table for a list of patterns.
    std::string Staging = localDisk().realPath(TheSession.options().TheHome->warehouseDirectory());
    return Staging.find_first_of(",*?[]{}\\") == std::string::npos &&
           Spec.InputFormat == classes::TextInput && Spec.SerDe == classes::LazySimpleSerDe &&
           !findOption(Spec, &TheSession.settings(), setting::TextinputformatRecordDelimiter) &&
           !Spec.find("serialization.encoding") && !Spec.find("collection.delim") &&
           !isOn(setting::LazysimpleExtendedBooleanLiteral);
  }

  /// The other codecs may need Hadoop's native library, and Spark would take LZO's index for rows.
  static bool hasJavaCodec(const FileStatus &File) {
    if (path::baseName(File.Path).contains(".lzo.index"))
      return false;
    const Codec *Packing = codecOfFile(File.Path);
    return !Packing ||
           llvm::is_contained<StringRef>({".gz", ".bz2", ".deflate"}, Packing->Extension);
  }

  /// Whether the file has each used column with the table's own type, so that nothing is converted.
  bool hasUsedColumns(SparkRoute Route, const Type *Row) const {
    if (!Row || !Row->is(TypeKind::Struct))
      return false;
    return llvm::all_of(Input.Columns, [&](unsigned Column) {
      const Field &Wanted = Options.TableColumns[Column];
      SmallVector<const Type *> Found;
      for (const Field &Stored : Row->fields())
        if (StringRef(Stored.Name).equals_insensitive(Wanted.Name))
          Found.push_back(Stored.Ty);
      if (Found.empty()) // An ORC file with other names is read by position.
        return Route == SparkRoute::Parquet;
      // Parquet has no CHAR or VARCHAR; the view cuts those that are not nested.
      const Type *Expected =
          Route == SparkRoute::Parquet && Wanted.Ty->isText() ? Type::string() : Wanted.Ty;
      return Found.size() == 1 && StringRef(Found[0]->name()).equals_insensitive(Expected->name());
    });
  }

  /// Writers differ on the zone of any timestamp, and on the calendar of old dates.
  bool hasDoubtfulTimes(const FileStatus &File) const {
    if (uses(TypeKind::Timestamp))
      return true;
    bool Found = false;
    for (unsigned Column : Input.Columns) {
      const Type *Ty = Options.TableColumns[Column].Ty;
      if (Found || !holdsKind(Ty, TypeKind::Date))
        continue;
      ScanOptions Dates = Options;
      Dates.Projection = {Column};
      if (Ty->isPrimitive()) // Statistics then mostly settle it.
        Dates.Predicates = {
            {Column, ColumnPredicate::LessEqual, Vector::constant<int64_t>(Ty, FirstGregorianDay)}};
      Format.scan(Input.Source, Spec, Dates)->forEachBatch(File, [&](const Batch &Rows) {
        Found = Found || hasJulianDate(*Rows[0]);
      });
    }
    return Found;
  }

  Session &TheSession;
  const SparkInput &Input;
  const Partition *Of;
  TableFormat &Format;
  const FormatSpec Spec;
  const ScanOptions Options;
};

} // namespace

ScanOptions scanOptionsFor(Session &TheSession, const SparkInput &Input) {
  return {.TableColumns = formatSpec(Input.Source).Columns,
          .Projection = {Input.Columns.begin(), Input.Columns.end()},
          .Config = &TheSession.settings(),
          .Places = &TheSession.transaction().mounts()};
}

std::vector<SparkRoute> chooseRoutes(Session &TheSession, SparkProcess &Spark,
                                     const SparkInput &Input, const Partition *Of,
                                     ArrayRef<FileStatus> Files) {
  return Router(TheSession, Input, Of).choose(Spark, Files);
}

} // namespace hivec
