#include "Project/Check/Checker.h"

#include "Parse/Splitter.h"
#include "Project/Check/FindingList.h"
#include "Project/Check/JobChecker.h"
#include "Project/Repository.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace hivec {

bool maySource(const Job &TheJob) {
  for (const Script &File : TheJob.Scripts)
    for (StatementSplitter Splitter(File); std::optional<SourceText> Statement = Splitter.next();)
      if (classifyCommand(Statement->Text).Kind == CommandKind::Source ||
          Statement->Text.starts_with("!"))
        return true;
  return false;
}

SchemaSources CheckInputs::sources() const {
  SchemaSources Sources{Init, Declarations, {}, Databases};
  for (const Job &Each : llvm::concat<const Job>(Jobs, Background))
    Sources.Others.push_back(&Each);
  return Sources;
}

CheckInputs inputsOf(const Repository &Repo, std::vector<Script> Init) {
  CheckInputs Inputs{.Declarations = Repo.schemaJobs(&Repo.tree()),
                     .Init = std::move(Init),
                     .Databases = Repo.config().Databases,
                     .Tree = &Repo.tree()};
  FoundJobs Found = Repo.findJobs();
  for (Job &Each : Found.Jobs)
    (Repo.isAskedAbout(Each) ? Inputs.Jobs : Inputs.Background).push_back(std::move(Each));
  for (SkippedJob &Each : Found.Skipped)
    if (Each.At && Repo.isAskedAbout(Each.At.written().File->name()))
      Inputs.Skipped.push_back(std::move(Each));
  return Inputs;
}

CheckInputs inputsOf(const Repository &Repo, std::vector<Script> Init, Job TheJob) {
  CheckInputs Inputs = inputsOf(Repo, std::move(Init));
  llvm::append_range(Inputs.Background, std::exchange(Inputs.Jobs, {}));
  llvm::erase_if(Inputs.Background, [&](const Job &Each) { return Each.Name == TheJob.Name; });
  Inputs.Jobs.push_back(std::move(TheJob));
  Inputs.Skipped.clear();
  return Inputs;
}

Outcome CheckReport::outcome() const {
  auto First = llvm::find_if(Findings, [](const Finding &Each) { return Each.IsError; });
  return First == Findings.end() ? Outcome() : Outcome{*First, First->Reached};
}

CheckReport checkJobs(SessionOptions Options, const CheckInputs &Inputs,
                      const std::shared_ptr<JobObserver> &Observer) {
  JobChecker Checker(std::move(Options), Inputs);
  std::vector<std::optional<JobReport>> Reports(Inputs.Jobs.size());
  std::set<Script> Sourced;
  auto MaySource = llvm::map_to_vector(Inputs.Jobs, maySource);
  for (bool OfSourcing : {true, false})
    for (auto [Each, Report, Sources] : llvm::zip(Inputs.Jobs, Reports, MaySource))
      if (Sources == OfSourcing && !(isOnlyAScript(Each) && Sourced.contains(Each.Scripts[0]))) {
        Report = Checker.check(Each, /*OnlyShapes=*/Observer && !OfSourcing);
        Sourced.insert(Report->Sourced.begin(), Report->Sourced.end());
      }

  FindingList Findings(Inputs);
  for (auto [Each, Report] : llvm::zip(Inputs.Jobs, Reports)) {
    if (!Report)
      continue;
    if (Observer)
      Report->Findings = Checker.observe(Each, Report->Shapes, Observer);
    for (Finding &One : Report->Findings)
      Findings.add(std::move(One), &Each);
  }
  for (Finding &One : Checker.findingsOfNoJob())
    Findings.add(std::move(One), nullptr);
  return {Findings.take(), std::move(Checker.Schema)};
}

} // namespace hivec
