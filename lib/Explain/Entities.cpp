#include "Explain/Entities.h"

#include "Explain/Explain.h"
#include "Explain/Node.h"
#include "Metastore/Catalog.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

static std::string entityName(const Entity &Object) {
  switch (Object.K) {
  case Entity::Database:
    return "database:" + Object.DatabaseName;
  case Entity::Table:
    return Object.DatabaseName + "@" + Object.Name;
  case Entity::Partition:
    return Object.DatabaseName + "@" + Object.Name + "@" + Object.PartitionName;
  case Entity::Function:
    return Object.DatabaseName.empty() ? Object.Name : Object.DatabaseName + "." + Object.Name;
  case Entity::Directory:
    break;
  }
  return Object.Name;
}

std::string explainDependencies(const Plan &ThePlan) {
  ExplainNode Root;
  ExplainNode &Tables = Root.list("input_tables"), &Partitions = Root.list("input_partitions");
  for (const Entity &Input : ThePlan.Statement->Inputs) {
    if (Input.K == Entity::Partition)
      Partitions.group(0).entry("partitionName", entityName(Input));
    if (Input.K != Entity::Table)
      continue;
    ExplainNode &Entry = Tables.group(0).entry("tablename", entityName(Input));
    if (TablePtr Read = ThePlan.Metadata->getTable(Input.DatabaseName, Input.Name))
      Entry.entry("tabletype", tableKindName(Read->Kind).str());
  }
  return Root.json();
}

std::string explainAuthorization(const Plan &ThePlan, const ExplainOptions &Options) {
  bool Formatted = Options.Formatted;
  ExplainNode Root;
  auto Add = [&](StringRef Title, std::vector<std::string> Lines, bool IsList) {
    if (Formatted && IsList) {
      Root.array(Title.str(), std::move(Lines));
    } else if (Formatted) {
      Root.entry(Title.str(), Lines[0]);
    } else {
      ExplainNode &Section = Root.section(Title.str() + ": ");
      for (std::string &Line : Lines)
        Section.section(std::move(Line));
    }
  };
  auto NamesOf = [](ArrayRef<Entity> Entities) {
    std::vector<std::string> Names;
    llvm::transform(Entities, std::back_inserter(Names), entityName);
    return Names;
  };
  Add("INPUTS", NamesOf(ThePlan.Statement->Inputs), true);
  Add("OUTPUTS", NamesOf(ThePlan.Statement->Outputs), true);
  Add("CURRENT_USER", {ThePlan.Ctx->Functions.User}, false);
  Add("OPERATION", {operationInfo(ThePlan.Statement->Kind).Name.str()}, false);
  if (!Options.MissingPrivileges.empty())
    Add("AUTHORIZATION_FAILURES", Options.MissingPrivileges, true);
  return Formatted ? Root.json() + "\n" : Root.text();
}

} // namespace hivec
