// A repository of scripts, and its hivec.yaml.
#pragma once

#include "Basic/SettingSources.h"
#include "Driver/Session.h"
#include "Jobs/Job.h"
#include "Project/RemoteAccess.h"

namespace hivec {

/// An entry of `jobs`.
struct JobRule {
  std::string Glob;
  SourcePlace At;
  /// Set, though perhaps empty, for an item of a list, which is a job of its own for each script.
  /// Any other entry adds to the jobs that there are.
  std::optional<std::string> Name;
  std::vector<JobValue> Variables, Settings;
  std::optional<JobValue> Database;
};

/// What hivec.yaml says beyond a session's options.
struct Project {
  /// The folder of the repository, if the file is in it. One that --config names need not be.
  std::optional<std::string> Root;
  std::vector<std::string> SchemaPaths; ///< Scripts, or folders of them, whose DDL defines tables.
  std::vector<std::string> InitPaths;   ///< Scripts that each session starts with, as .hiverc.
  std::vector<std::string> Databases;   ///< Defined elsewhere.
  std::vector<std::string> Excluded;    ///< Globs.
  std::vector<JobValue> Variables;
  std::vector<JobRule> Rules;
  RemoteAccess Remote;
};

constexpr llvm::StringLiteral ProjectFileName = "hivec.yaml";

/// What a run does with the project, which decides the parts of hivec.yaml that can do harm.
enum class ProjectUse : uint8_t { Compile, Run, Test };

/// The hivec.yaml in Start, or in the nearest folder above it. Empty when there is none.
std::string findProjectFile(StringRef Start);
/// Reads a file that findProjectFile gave. Fails when it is another user's and could do harm.
Project readFoundProjectFile(StringRef Path, ProjectUse Use, SessionOptions &Options,
                             SettingSources &Given);
/// Reads a file that the user named, and so trusts.
Project readProjectFile(StringRef Path, SessionOptions &Options, SettingSources &Given);

/// The dialect of each version that Names have between commas, once. Fails for any other name.
std::vector<const Dialect *> dialectsNamed(ArrayRef<std::string> Names);

} // namespace hivec
