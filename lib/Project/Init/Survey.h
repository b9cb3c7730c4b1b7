// One check of a repository under a draft of its hivec.yaml, with what `hivec init` reasons from.
#pragma once

#include "Project/Check/Checker.h"
#include "Project/Init/Draft.h"
#include "Project/Repository.h"

namespace hivec {

struct Survey {
  Survey(StringRef Directory, const ProjectDraft &Draft, SessionOptions Options);
  Survey(const Survey &) = delete;

  /// The path, in the repository, of the file that holds the job's last script.
  std::string pathOf(const Job &TheJob) const;
  std::vector<const Finding *> errors() const;
  /// Whether the repository defines the table.
  bool defines(const TableKey &Key) const { return Report.Schema.Versions.contains(Key); }

  struct JobTables {
    std::set<TableKey> Created, Used; ///< Of the tables that exist.
  };

  Repository Repo;
  CheckInputs Inputs;
  CheckReport Report;
  std::map<const Job *, JobTables> Tables;
};

} // namespace hivec
