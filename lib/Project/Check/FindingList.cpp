#include "Project/Check/FindingList.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

void FindingList::add(Finding Found, const Job *TheJob) {
  auto [Entry, IsNew] = Recorded.try_emplace(
      {Found.File ? Found.File->name().str() : "", Found.Range.Begin, Found.Message},
      Findings.size());
  if (IsNew) {
    if (Found.Missing && Found.Missing->K == MissingName::Table && Found.Notes.empty() &&
        llvm::is_contained(Inputs.Databases, Found.Missing->DatabaseName))
      Found.Notes.push_back(
          fmt::format("if it is defined elsewhere, add {}.{} to the 'tables' of 'elsewhere'",
                      Found.Missing->DatabaseName, Found.Missing->Name));
    Found.InJob = TheJob;
    Findings.push_back(std::move(Found));
    JobsOfFinding.emplace_back();
  }
  if (TheJob)
    JobsOfFinding[Entry->second].insert(TheJob);
}

/// Where another file starts a script, the mistake may be in the values that it gives.
std::vector<Finding> FindingList::take() {
  for (auto [Found, Jobs] : llvm::zip(Findings, JobsOfFinding)) {
    const Job *First = Found.InJob;
    if (!Found.IsError || !First || !First->StartedAt ||
        (Found.File && First->StartedAt.written().File->name() == Found.File->name() &&
         First->Kind != Launcher::UsageComment))
      continue;
    std::string Note =
        fmt::format("in the job {}, started at {}", First->Name, First->StartedAt.describe());
    if (Jobs.size() > 1)
      Note += fmt::format(", and in {} more", Jobs.size() - 1);
    Found.Notes.push_back(std::move(Note));
  }
  return std::move(Findings);
}

} // namespace hivec
