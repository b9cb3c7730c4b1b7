// Finds the commands that scripts' own comments give for starting them.
#pragma once

#include "Jobs/Finders.h"

namespace hivec {

void findUsageComments(const JobSearch &Search, FoundJobs &Found);
bool hasUsageComment(const SourceTree &Tree, const Script &File);

} // namespace hivec
