// compactions.yaml: the latest compactions, for SHOW COMPACTIONS.
#pragma once

#include "Metastore/Model.h"

namespace hivec {

class DocumentStore;

class CompactionLog {
public:
  CompactionLog(DocumentStore &Documents, StringRef MetastoreDirectory);

  std::vector<Compaction> list() const;
  /// Gives it the next id.
  void add(Compaction Done);

private:
  DocumentStore &Documents;
  const std::string Path;
};

} // namespace hivec
