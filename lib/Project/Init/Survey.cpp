#include "Project/Init/Survey.h"

#include "AST/DDL.h"
#include "IO/Path.h"
#include "Project/Check/Baseline.h"
#include "Project/FindFiles.h"
#include "Sema/Elsewhere.h"
#include "Sema/Statement.h"

namespace hivec {
namespace {

class TableUseCollector : public JobObserver {
public:
  explicit TableUseCollector(std::map<const Job *, Survey::JobTables> &Tables) : Tables(Tables) {}

  void beginJob(const Job &TheJob) override { Current = &Tables[&TheJob]; }

  void run(HookEvent Event, const HookContext &Context) override {
    if (Event != HookEvent::PostExecute)
      return;
    if (const ast::TableName *Created = tableCreatedBy(*Context.Syntax))
      Current->Created.insert(keyOf(Context.TheSession, *Created));
    for (const Entity &Object :
         llvm::concat<const Entity>(Context.Statement->Inputs, Context.Statement->Outputs))
      if (Object.K == Entity::Table || Object.K == Entity::Partition)
        Current->Used.insert({Object.DatabaseName, Object.Name});
  }

private:
  std::map<const Job *, Survey::JobTables> &Tables;
  Survey::JobTables *Current = nullptr;
};

Project projectOf(StringRef Directory, const ProjectDraft &Draft) {
  Project Config{.Root = path::absolute(Directory),
                 .Databases = {Draft.Databases.begin(), Draft.Databases.end()}};
  llvm::append_range(Config.Excluded, llvm::make_first_range(Draft.Excluded));
  for (const auto &[Glob, Database] : Draft.JobDatabases)
    Config.Rules.push_back({.Glob = Glob, .Database = JobValue{"database", Database}});
  if (!Draft.InitScript.empty())
    Config.InitPaths.push_back(path::join(Directory, Draft.InitScript));
  return Config;
}

} // namespace

Survey::Survey(StringRef Directory, const ProjectDraft &Draft, SessionOptions Options)
    : Repo(projectOf(Directory, Draft), {Directory.str()}),
      Inputs(inputsOf(Repo, readScripts(Repo.config().InitPaths))) {
  auto Elsewhere = std::make_shared<DefinedElsewhere>();
  for (const std::string &Name : Draft.Tables)
    Elsewhere->Tables.add(Name);
  for (const std::string &Name : Draft.Functions)
    Elsewhere->Functions.add(Name);
  for (const ClusterSetting &Each : Draft.Settings)
    Options.Conf.set(Each.Name, Each.Value);
  Options.Elsewhere = std::move(Elsewhere);
  Report = checkJobs(std::move(Options), Inputs, std::make_shared<TableUseCollector>(Tables));
  removeSilenced(Report.Findings);
}

std::string Survey::pathOf(const Job &TheJob) const {
  return Repo.tree().nameOf(filesOf({.Scripts = {TheJob.Scripts.back()}})[0]->name());
}

std::vector<const Finding *> Survey::errors() const {
  std::vector<const Finding *> Errors;
  for (const Finding &Each : Report.Findings)
    if (!Each.Flag && Each.File)
      Errors.push_back(&Each);
  return Errors;
}

} // namespace hivec
