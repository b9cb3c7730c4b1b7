// Static events of OpenLineage 2.0.2. Nothing has run, so each is a JobEvent and not a RunEvent.
#include "Basic/Quoting.h"
#include "Basic/Version.h"
#include "Emit/Lineage/Formats.h"
#include "Emit/Lineage/Links.h"
#include "Emit/Lineage/Repository.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

#include <set>

namespace hivec::lineage {
namespace {

using llvm::json::Array;
using llvm::json::Object;

/// The roles in which each field of each dataset is used.
using InputFields = std::map<std::pair<Dataset, std::string>, std::set<Role>>;

struct Output {
  std::map<std::string, InputFields> Fields;
  InputFields Rows;
};

class EventWriter {
public:
  EventWriter(const RepositoryLineage &Lineage, const OpenLineageContext &Context)
      : Lineage(Lineage), Context(Context) {}

  Object event(const TracedJob &Job);

private:
  Object facet(StringRef Name, StringRef Version, Object Fields) const;
  Object identity(const Dataset &Which) const;
  Object dataset(const Dataset &Which, Object Facets) const;
  Array inputFields(const InputFields &Inputs) const;
  Object columnLineage(const Output &Written) const;
  Object jobFacets(const TracedJob &Job) const;

  const RepositoryLineage &Lineage;
  const OpenLineageContext &Context;
  std::string Producer = "pkg:generic/hivec@" + versionText().split(' ').second.trim().str();
  StringRef JobName;
};

} // namespace

Object EventWriter::facet(StringRef Name, StringRef Version, Object Fields) const {
  Fields["_producer"] = Producer;
  Fields["_schemaURL"] =
      fmt::format("https://openlineage.io/spec/facets/{0}/{1}.json#/$defs/{1}", Version, Name);
  return Fields;
}

Object EventWriter::identity(const Dataset &Which) const {
  std::string Namespace = Context.TableNamespace;
  StringRef Name = Which.Name;
  if (Which.Scope) {
    Namespace = fmt::format("{}/{}", Context.JobNamespace, JobName);
  } else if (Which.K == Dataset::Path) {
    size_t Scheme = Name.find("://");
    size_t Path = Scheme == StringRef::npos ? 0 : Name.find('/', Scheme + 3);
    Namespace = Path == 0 || Name.starts_with("file:") ? "file" : Name.take_front(Path).str();
    Name = Path == StringRef::npos ? "/" : Name.substr(Path);
    Name.consume_front("file:");
  }
  return Object{{"namespace", jsonText(Namespace)}, {"name", jsonText(Name)}};
}

static Object schemaField(StringRef Name, const Type *Ty) {
  Object Result{{"name", jsonText(Name)}};
  if (!Ty->is(TypeKind::Unknown))
    Result["type"] = jsonText(Ty->name());
  if (const Type *Inner = withoutArrays(Ty); Inner->is(TypeKind::Struct))
    Result["fields"] = Array(llvm::map_range(Inner->fields(), [](const Field &Each) {
      return llvm::json::Value(schemaField(fieldStep(Each.Name).Name, Each.Ty));
    }));
  return Result;
}

Object EventWriter::dataset(const Dataset &Which, Object Facets) const {
  Object Kind{{"datasetType", Which.K == Dataset::Path   ? "FILE"
                              : Which.K == Dataset::View ? "VIEW"
                                                         : "TABLE"}};
  if (auto Known = Lineage.Tables.find(Which); Known != Lineage.Tables.end()) {
    const Table &T = Known->second;
    if (T.Temporary || T.isExternal() || T.isMaterializedView())
      Kind["subType"] = T.Temporary ? "TEMPORARY" : T.isExternal() ? "EXTERNAL" : "MATERIALIZED";
    Array Fields;
    for (const Column &Each : T.allColumns()) {
      Object Described = schemaField(Each.Name, Each.Ty);
      if (Each.Comment)
        Described["description"] = jsonText(*Each.Comment);
      Fields.push_back(std::move(Described));
    }
    Facets["schema"] = facet("SchemaDatasetFacet", "1-2-0", Object{{"fields", std::move(Fields)}});
  }
  Facets["datasetType"] = facet("DatasetTypeDatasetFacet", "1-0-1", std::move(Kind));
  Object Result = identity(Which);
  Result["facets"] = std::move(Facets);
  return Result;
}

static StringRef subtypeOf(Role How) {
  switch (How) {
  case Role::Copy:
    return "IDENTITY";
  case Role::Computed:
    return "TRANSFORMATION";
  case Role::Aggregated:
    return "AGGREGATION";
  case Role::Condition:
    return "CONDITIONAL";
  case Role::Window:
    return "WINDOW";
  case Role::Join:
    return "JOIN";
  case Role::Group:
    return "GROUP_BY";
  case Role::Limit:
  case Role::Order:
    return "SORT";
  default:
    return "FILTER";
  }
}

Array EventWriter::inputFields(const InputFields &Inputs) const {
  Array Result;
  for (const auto &[Source, Roles] : Inputs) {
    Object Input = identity(Source.first);
    Input["field"] = jsonText(Source.second);
    Input["transformations"] = Array(llvm::map_range(Roles, [](Role How) -> llvm::json::Value {
      return Object{{"type", How < Role::Condition ? "DIRECT" : "INDIRECT"},
                    {"subtype", subtypeOf(How)},
                    {"description", roleName(How)}};
    }));
    Result.push_back(std::move(Input));
  }
  return Result;
}

Object EventWriter::columnLineage(const Output &Written) const {
  Object Fields;
  for (const auto &[Name, Inputs] : Written.Fields)
    if (!Inputs.empty())
      Fields[jsonText(Name)] = Object{{"inputFields", inputFields(Inputs)}};
  return facet("ColumnLineageDatasetFacet", "1-2-0",
               Object{{"fields", std::move(Fields)}, {"dataset", inputFields(Written.Rows)}});
}

static std::string uriOfSource(StringRef Directory, StringRef File) {
  llvm::SmallString<128> Path(File);
  llvm::sys::path::make_absolute(Directory, Path);
  llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  return fileUri(Path);
}

Object EventWriter::jobFacets(const TracedJob &Job) const {
  Object Facets{
      {"jobType",
       facet("JobTypeJobFacet", "2-0-4",
             Object{{"processingType", "BATCH"}, {"integration", "HIVE"}, {"jobType", "JOB"}})}};
  if (!Job.Statements.empty())
    Facets["sql"] =
        facet("SQLJobFacet", "1-1-0",
              Object{{"query", jsonText(llvm::join(Job.Statements, ";\n"))}, {"dialect", "hive"}});
  if (!Job.File.empty())
    Facets["sourceCodeLocation"] = facet("SourceCodeLocationJobFacet", "1-1-0",
                                         Object{{"type", "file"},
                                                {"url", uriOfSource(Context.Directory, Job.File)},
                                                {"path", jsonText(Job.File)}});
  return Facets;
}

/// A file has no fields that could be named.
static void addInputs(InputFields &Into, ArrayRef<Link> Sources) {
  for (const Link &Source : Sources)
    if (!Source.BehindView && Source.From.Of.K != Dataset::Path && Source.How != Role::Read &&
        Source.How != Role::Unused)
      Into[{Source.From.Of, Source.From.columnName()}].insert(Source.How);
}

Object EventWriter::event(const TracedJob &Job) {
  JobName = Job.Name;
  std::set<Dataset> Read;
  std::map<Dataset, Output> Written;
  for (size_t Index : Job.Flows) {
    const Flow &Each = Lineage.Flows[Index];
    for (const Link &Use : Each.Uses)
      if (!Use.BehindView)
        Read.insert(Use.From.Of);
    if (Each.Kind == FlowKind::Query)
      continue;
    Output &Target = Written[Each.Target];
    addInputs(Target.Rows, Each.Uses);
    for (const WrittenColumn &Column : Each.Columns) {
      addInputs(Target.Fields[Column.Name], Column.Sources);
      forEachField(Column, [&](const Steps &Path, const Links &Sources) {
        addInputs(Target.Fields[Part{{}, Column.Name, Path}.columnName()], Sources);
      });
    }
  }

  Array Inputs, Outputs;
  for (const Dataset &Which : Read)
    Inputs.push_back(dataset(Which, {}));
  for (const auto &[Which, Target] : Written)
    Outputs.push_back(dataset(Which, Object{{"columnLineage", columnLineage(Target)}}));
  return Object{{"eventTime", Context.Time},
                {"producer", Producer},
                {"schemaURL", "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/JobEvent"},
                {"job", Object{{"namespace", jsonText(Context.JobNamespace)},
                               {"name", jsonText(Job.Name)},
                               {"facets", jobFacets(Job)}}},
                {"inputs", std::move(Inputs)},
                {"outputs", std::move(Outputs)}};
}

std::string formatOpenLineage(const RepositoryLineage &Lineage, const OpenLineageContext &Context) {
  EventWriter Writer(Lineage, Context);
  std::string Text;
  for (const TracedJob &Job : Lineage.Jobs)
    Text += toJsonText(Writer.event(Job)) + "\n";
  // Without an event of their own, these would leave a gap between their target and its sources.
  std::map<std::string, std::vector<size_t>> Unowned;
  for (auto [Index, Each] : llvm::enumerate(Lineage.Flows))
    if (Each.Jobs.empty())
      Unowned[fmt::format("{} {}", flowKindName(Each.Kind), Each.Target.Name)].push_back(Index);
  for (const auto &[Name, Flows] : Unowned)
    Text += toJsonText(Writer.event({.Name = Name, .Flows = Flows})) + "\n";
  return Text;
}

} // namespace hivec::lineage
