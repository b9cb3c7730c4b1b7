#include "Sema/Write/LoadRows.h"

#include "Basic/Settings.h"
#include "IO/Mounts.h"
#include "IO/Path.h"
#include "Iceberg/TableView.h"
#include "Iceberg/Write/FileMaker.h"
#include "Metastore/Locations.h"
#include "Metastore/TableFiles.h"
#include "Sema/Lookup.h"
#include "Sema/Query/Tables.h"
#include "Sema/Write/Write.h"
#include "Storage/Format.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

namespace hivec {

bool checksBucketing(const Settings &Conf) {
  StringRef Mode = Conf.get(setting::MapredMode);
  return Mode.empty() ? Conf.get(setting::StrictChecksBucketing) : Mode == "strict";
}

/// What the path matches. A dry run needs no data, and so finds none.
static std::vector<FileStatus> matchLoadedPath(SemaContext &Sema, const ast::LoadStmt &Load) {
  if (Sema.Files.isDryRun())
    return {};
  const Mounts &Places = Sema.Files.mounts();
  std::string Pattern = Load.Local ? Places.resolveLocal(Load.Path.Text, Mounts::Read)
                                   : Sema.Files.pathOf(Load.Path.Text);
  std::vector<FileStatus> Matches = Places.fileAt(Pattern).System->glob(Pattern);
  if (Matches.size() == 1 && Matches.front().IsDirectory)
    Matches = Matches.front().System->list(Matches.front().Path);
  std::erase_if(Matches,
                [](const FileStatus &File) { return path::isHidden(path::baseName(File.Path)); });
  return Matches;
}

/// Whether each file has the name of another of the table's buckets, such as 000002_0.
static bool areNamedAsBuckets(ArrayRef<FileStatus> Files, unsigned Count) {
  std::set<unsigned> Seen;
  return llvm::all_of(Files, [&](const FileStatus &File) {
    StringRef Name = path::baseName(File.Path);
    unsigned Bucket = 0, Attempt = 0;
    return !Name.consumeInteger(10, Bucket) && Name.consume_front("_") &&
           !Name.consumeInteger(10, Attempt) && Bucket < Count && Seen.insert(Bucket).second;
  });
}

static bool needsQuery(const Settings &Conf, const ast::LoadStmt &Load, const Table &T,
                       ArrayRef<FileStatus> Files) {
  return T.View || Load.InputFormat || (T.isPartitioned() && !Load.Partition) ||
         llvm::any_of(Files, [](const FileStatus &File) { return File.IsDirectory; }) ||
         (!T.Storage.BucketColumns.empty() &&
          (checksBucketing(Conf) || !areNamedAsBuckets(Files, T.Storage.NumBuckets)));
}

/// A table over the files. They hold T's columns, and then the partition keys that have no value.
static Table describeLoadedFiles(const ast::LoadStmt &Load, const Table &T) {
  Table Source{.Database = T.Database, .Name = T.Name + "__loaded", .Kind = TableKind::External};
  Source.Storage = {.Columns = T.allColumns(),
                    .InputFormat = T.Storage.InputFormat,
                    .OutputFormat = T.Storage.OutputFormat,
                    .SerDe = T.Storage.SerDe};
  Source.Params = T.Params;
  for (const char *Key : {"transactional", "COLUMN_STATS_ACCURATE", "numRows", "totalSize"})
    Source.Params.erase(Key);
  if (T.View) {
    const FileKind Kind = iceberg::formatToWrite(*T.View->Table, iceberg::Content::Data);
    const NamedFormat &Format = *findNamedFormat(iceberg::formatName(Kind));
    Source.Storage.InputFormat = Format.InputFormat;
    Source.Storage.SerDe.Library = Format.SerDe;
    Source.Params.clear();
  }
  if (Load.InputFormat) {
    Source.Storage.InputFormat = Load.InputFormat.Text;
    Source.Storage.SerDe.Library = Load.SerDe.Text;
  }
  std::erase_if(Source.Storage.Columns, [&](const Column &Key) {
    return (T.View || findColumn(T.PartitionKeys, Key.Name)) &&
           llvm::any_of(Load.Partition.Values, [&](const ast::PartitionValue &Item) {
             return Item.Value && Item.Column.lower() == Key.Name;
           });
  });
  return Source;
}

static NamedRelation scanLoadedFiles(Analysis &Analyzer, const ast::LoadStmt &Load, const Table &T,
                                     ArrayRef<std::string> Places) {
  const Table Files = describeLoadedFiles(Load, T);
  std::vector<Relation *> Scans;
  for (const std::string &Place : Places) {
    Table &Source = *Analyzer.Ctx.make<Table>(Files);
    Source.Storage.Location = Place;
    Relation *Scan = scanTable(Analyzer, Source, {Source.Name, Load.Path.Range}).Rel;
    ArrayRef<ColumnId> Stored = ArrayRef(Scan->Outputs).take_front(Files.Storage.Columns.size());
    Scans.push_back(Analyzer.Build.project(Scan, Analyzer.Build.columns(Stored)));
  }
  NamedRelation Rows{Scans.size() == 1 ? Scans.front() : Analyzer.Build.unionAll(Scans)};
  for (auto [Id, Known] : llvm::zip(Rows.Rel->Outputs, Files.Storage.Columns))
    Rows.Names.add({.Name = Known.Name, .Id = Id});
  return Rows;
}

/// The locations of what the path matches, or just of the directory that holds it all.
static std::vector<std::string> placesOfLoaded(SemaContext &Sema, const ast::LoadStmt &Load,
                                               ArrayRef<FileStatus> Files) {
  if (Files.empty() && !Sema.Files.isDryRun())
    fail(ErrorMsg::INVALID_PATH, Load.Path.Range, "no files match '{}'", Load.Path.Text);
  if (Load.Path.Text.find_first_of("*?[{") == StringRef::npos || Files.empty())
    return {qualifyLocation(Load.Path.Text)};
  std::vector<std::string> Places;
  for (const FileStatus &File : Files)
    Places.push_back(qualifyLocation(File.Path));
  return Places;
}

bool analyzeLoadOfRows(SemaContext &Sema, const ast::LoadStmt &Load, const Table &T,
                       ResolvedStatement &Result) {
  std::vector<FileStatus> Files = matchLoadedPath(Sema, Load);
  if (!needsQuery(Sema.Conf, Load, T, Files))
    return false;
  Result.Kind = Operation::Load;
  for (const char *Key : {"skip.header.line.count", "skip.footer.line.count"})
    if (unsigned Lines = 0;
        !StringRef(formatSpec(T).get(Key)).trim().getAsInteger(10, Lines) && Lines != 0)
      throw Error(
          ErrorMsg::GENERIC_ERROR, Load.Table.Range,
          fmt::format("this LOAD writes new files, in each of which '{}' would hide rows", Key))
          .note("declare an external table over the files, and insert its rows into a table "
                "without that property");

  // The files decide the partitions, whatever the session allows its own inserts.
  Settings &Conf = *Sema.Ctx.make<Settings>(Sema.Conf);
  Conf.set(setting::ExecDynamicPartitionMode, "nonstrict");
  SemaContext Lenient{Conf,           Sema.Diags,  Sema.Metadata,      Sema.Files,  Sema.Ctx,
                      Sema.Functions, Sema.Source, Sema.OnlyExplained, Sema.Assumed};
  Analysis Analyzer(Lenient);
  ast::Destination Target{.Overwrite = Load.Overwrite,
                          .Table = Load.Table,
                          .Partition = Load.Partition,
                          .Range = Load.Range};
  analyzeInsertOf(Analyzer, Target,
                  scanLoadedFiles(Analyzer, Load, T, placesOfLoaded(Sema, Load, Files)), Result);
  return true;
}

} // namespace hivec
