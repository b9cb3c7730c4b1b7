#include "Metastore/Yaml/CompactionLog.h"

#include "IO/Path.h"
#include "Metastore/Yaml/CatalogFormat.h"
#include "Metastore/Yaml/DocumentStore.h"

namespace hivec {

static constexpr StringRef CompactionsFile = "compactions.yaml";
static constexpr size_t MaxCompactionsKept = 1000;

CompactionLog::CompactionLog(DocumentStore &Documents, StringRef MetastoreDirectory)
    : Documents(Documents), Path(path::join(MetastoreDirectory, CompactionsFile)) {}

std::vector<Compaction> CompactionLog::list() const {
  DocumentPtr File = Documents.read(Path);
  return File ? CatalogFormat::parseCompactions(File->Text, Path) : std::vector<Compaction>();
}

void CompactionLog::add(Compaction Done) {
  // What others have added meanwhile is no conflict.
  Documents.forget(Path);
  Documents.prepareChange({CompactionsFile.str()}, Path);
  std::vector<Compaction> All = list();
  Done.Id = All.empty() ? 1 : All.back().Id + 1;
  All.push_back(std::move(Done));
  if (All.size() > MaxCompactionsKept)
    All.erase(All.begin());
  Documents.write(Path, {CatalogFormat::print(All)});
}

} // namespace hivec
