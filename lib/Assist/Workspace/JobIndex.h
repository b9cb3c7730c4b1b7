// Where a job's text names what.
#pragma once

#include "Assist/Statement/Inspection.h"
#include "Project/Check/JobChecker.h"

namespace hivec::assist {

/// Places are those at which the user wrote it.
struct Occurrence {
  Symbol What;
  Role How = Role::Read;
  SourcePlace At;
  /// Set where the job itself tells which definition holds: for a variable, a macro, a temporary
  /// function, and what is local.
  SourcePlace DefinedAt;
  /// Only for a definition and a write: its statement, if that is in the same file.
  SourceRange Statement;
  /// For a definition, a type or the like. For a variable, its value and where that is from.
  std::string Detail, Origin;
};

struct JobIndex {
  std::vector<Occurrence> Occurrences;
  std::set<TableKey>
      Tables; ///< All that it depends on, also through views, or would if they existed.
  std::vector<Feed> Feeds;
};

JobIndex indexJob(JobChecker &Checker, const Job &TheJob, ArrayRef<TableState> Shapes);

/// For a Rehearsal: whether the statement can change what the names in later ones mean.
bool affectsLaterNames(const ast::Stmt &Statement, const SourceText &);

} // namespace hivec::assist
