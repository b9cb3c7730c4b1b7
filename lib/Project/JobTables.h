// Gives a job the tables that it needs and other scripts define, without running those scripts.
#pragma once

#include "Project/Check/Checker.h"

namespace hivec {

/// Where the tables that the job writes lie. A trial must not replace the files at their locations.
enum class WrittenTables : uint8_t { AsDeclared, InTheHome };

/// Creates, empty, the databases, tables, views and functions that the jobs of Inputs use and do
/// not create, that the repository defines, and that the session lacks. Nothing that exists is
/// changed. Gives the names of the new tables.
std::vector<std::string> createTablesFor(Session &TheSession, const CheckInputs &Inputs,
                                         WrittenTables Where);

} // namespace hivec
