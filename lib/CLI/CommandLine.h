// hivec's flags.
#pragma once

#include "CLI/ResultPrinter.h"
#include "Driver/Session.h"
#include "Project/RemoteAccess.h"

namespace hivec {

using Assignments = std::vector<std::pair<std::string, std::string>>;

struct CommandLine {
  enum class Action : uint8_t {
    Scripts,
    Init,
    Jobs,
    Impact,
    Test,
    Trash,
    Diff,
    Lsp,
    Help,
    Version
  };
  enum class TrashAction : uint8_t { List, Restore, Empty };
  enum class Emit : uint8_t { Nothing, Dot, Lineage, LineageDot, OpenLineage, SparkSql };
  enum class Engine : uint8_t { Native, Spark };
  enum class DiagnosticFormat : uint8_t { Text, Json, Sarif };

  /// A path, the text of -e, the id of an entry of the trash, or what `hivec diff` compares.
  struct Input {
    std::string Text;
    bool IsPath;
  };

  Action Do = Action::Scripts;
  TrashAction OnTrash = TrashAction::List;
  RunMode Mode = RunMode::Run;
  Emit Output = Emit::Nothing;
  std::vector<Input> Inputs;
  std::vector<std::string> InitPaths, Jars;
  Assignments Variables, Settings, Mounts;
  std::vector<std::pair<Warning, bool>> Warnings;
  std::vector<std::string> Cases;
  std::vector<const Dialect *> Versions; ///< Of --hive. The first is among Settings too.
  const Dialect *UpgradeTo = nullptr;
  std::string Database, Home, HiveSite, JUnit, RestoreInto;
  std::string JobName, SnapshotDirectory;
  RemoteAccess Remote;
  std::vector<std::string> Keys;          ///< Of `hivec diff`.
  std::optional<size_t> SampleRows;       ///< The same.
  std::string Subject;                    ///< The table or column of `hivec impact`.
  std::optional<std::string> Baseline;    ///< Empty: --no-baseline.
  std::optional<std::string> ProjectFile; ///< Empty: --no-config.
  Engine RunsOn = Engine::Native;
  std::string SparkMaster;
  std::optional<OutputFormat> Format;
  DiagnosticFormat Diagnostics = DiagnosticFormat::Text;
  bool Silent = false, Verbose = false, Temp = false, Sandbox = false;
  bool WarningsAsErrors = false, TimeReport = false, Update = false;
  bool Upstream = false, UpdateBaseline = false, CreateTables = false, JavaTypes = false;
};

/// Fails with an Error that says what is wrong.
CommandLine parseCommandLine(ArrayRef<const char *> Arguments);

} // namespace hivec
