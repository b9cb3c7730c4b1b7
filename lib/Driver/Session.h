// One user's run of statements: settings, variables, the current database, and an open transaction.
#pragma once

#include "Basic/Settings.h"
#include "DDL/TaskContext.h"
#include "Driver/Beeline.h"
#include "Driver/CheckedTables.h"
#include "Driver/Client.h"
#include "Driver/Hook.h"
#include "Driver/Variables.h"
#include "IO/Mounts.h"
#include "Jvm/JarPolicy.h"
#include "Parse/PreparedStatements.h"
#include "Warehouse/Home.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Remote/RemotePlaces.h"

namespace hivec {

struct AccessContext;
class Engine;
class FunctionProvider;
struct Command;
struct DefinedElsewhere;
struct UndefinedVariable;

namespace jvm {
class SessionClasses;
}

enum class RunMode : uint8_t {
  Run,
  Explain,    ///< Prints plans. DDL goes to an overlay, and nothing on disk changes.
  Check,      ///< As Explain, but prints nothing, and goes on after an error.
  SyntaxOnly, ///< Only parses. SET and ${} still apply.
};

/// What a session under RunMode::Check takes for granted. Each level includes those before it.
enum class Leniency : uint8_t {
  None,
  Values,      ///< That a variable with no value has a right one.
  Tables,      ///< That a table exists which is defined elsewhere, or whose name is unknown.
  Definitions, ///< That a CREATE which fails has made an open table.
};

struct SessionOptions {
  std::shared_ptr<Home> TheHome;
  RunMode Mode = RunMode::Run;
  std::shared_ptr<Engine> OtherEngine; ///< Null: hivec computes queries itself.
  Mounts Places;
  RemotePlaces::Options Remotes;
  std::shared_ptr<LiveCatalog> Live; ///< What the home is laid over. May be null.
  Settings Conf;                     ///< What RESET returns to.
  Variables Vars;
  /// Asked in this order for the functions that scripts declare, and before their Java classes.
  std::vector<std::shared_ptr<FunctionProvider>> Providers;
  jvm::JarPolicy Jars;
  std::shared_ptr<const DefinedElsewhere> Elsewhere; ///< For RunMode::Check. May be null.
  std::vector<std::pair<Warning, bool>> Warnings;    ///< Turned on or off, in this order.
  /// The repository's file that a script means by a path, as in SOURCE; null when there is none. A
  /// check asks it first, and a run only when the path is not on disk. May be empty.
  std::function<Script(StringRef Written, StringRef FromFile)> FindScript;
  bool WarningsAsErrors = false;
  /// For lineage: a job's CREATE is taken for its first run, also when the home has what it made.
  bool CreatesAnew = false;
  bool Graphviz = false;   ///< EXPLAIN draws the plan.
  bool TimeReport = false; ///< Logs where each statement's time went.
  bool CountsModifiedRows = false;
  /// The user is a client of the server: it sees nothing of this process, and cannot change its
  /// name or the settings that guard it. Places must be a sandbox.
  bool Remote = false;

  /// Whether compiling may run a user's Java class.
  bool runsClasses() const { return Mode == RunMode::Run || Jars.AsksForTypes; }
};

/// Makes the places of Options serve its remote ones. Null when it has none.
std::unique_ptr<RemotePlaces> openRemotes(SessionOptions &Options, const Settings &Conf,
                                          Progress &Status);

/// Lets go of what a statement has read from remote places, and holds in a live catalog.
void releaseRemotes(const MetastoreSession &Metastore, bool ForgetsCatalog);

/// One thread at a time may use a session, on a stack of ThreadStackSize; any may cancel it.
class Session {
public:
  using StatementFilter = std::function<bool(const ast::Stmt &, const SourceText &)>;

  Session(SessionOptions Options, Client &Out);
  ~Session();

  /// Runs one statement or command, as the splitter gives it. Never throws.
  Outcome run(SourceText Statement);
  /// Runs a script up to its first failure or QUIT, and gives that outcome. Under RunMode::Check
  /// or hive.cli.errors.ignore it goes on, and gives the first failure.
  Outcome runScript(std::shared_ptr<const SourceFile> File);
  /// Whether a script goes on after a statement has failed.
  bool goesOnAfterErrors() const;
  /// Runs text that the program made, such as a USE.
  Outcome runText(std::string Name, std::string Text);

  /// Forgets what scripts set and declared, as between the scripts of --check. The overlay stays.
  void reset();
  /// A hook that sees every statement, also those that are only compiled.
  void addHook(std::shared_ptr<Hook> H) { Observers.push_back(std::move(H)); }
  void removeHook(const std::shared_ptr<Hook> &H) { std::erase(Observers, H); }
  /// Statements that Keep refuses are only parsed.
  void setFilter(StatementFilter Keep) { Filter = std::move(Keep); }

  /// A check begins with the highest level.
  void setLeniency(Leniency Level) { Lenient = Level; }
  bool isLenient() const { return Lenient != Leniency::None; }

  const SessionOptions &options() const { return Options; }
  Settings &settings() { return Conf; }
  Variables &variables() { return Vars; }
  BeelineOptions &beeline() { return Beeline; }
  ScriptReader scriptReader() const { return Conf.get(setting::HivecScriptClient); }
  SessionState &state() { return State; }
  Client &client() { return Out; }
  DiagnosticEngine &diagnostics() { return Diags; }
  MetastoreSession &metastore() { return Metastore; }
  jvm::SessionClasses &classes() { return *Classes; }
  bool runsClasses() const { return Options.runsClasses(); }
  /// Holds changes between statements only in an overlay or an open transaction.
  Transaction &transaction() { return *Txn; }
  /// Setting Cancelled ends the running statement and its script. The caller clears it.
  Progress &progress() { return Status; }
  std::string user() const;
  /// For the privilege check.
  AccessContext access();
  /// The value of ${Name}.
  std::optional<std::string> lookUp(StringRef Name) const;

  /// Substitutes in place, reports nothing, and gives the variables that have no value.
  std::vector<UndefinedVariable> expandVariables(SourceText &Statement) const;
  /// Gaps is for a lenient session.
  ParseOptions parseOptions(std::vector<Gap> &Gaps) const;
  /// The file that SessionOptions::FindScript has for a path in Statement, or null.
  Script findInRepository(const SourceText &Statement, StringRef Written) const;

  /// As ADD JAR, if Statement has that.
  void addJar(const SourceText &Statement, StringRef Written);

  /// What ADD FILE, JAR and ARCHIVE recorded, by kind.
  std::map<std::string, std::vector<std::string>> Resources;
  /// Whether a statement that is refused is tried under the other versions of Hive, for a note.
  bool NotesOtherVersions = true;

private:
  friend class Compilation;
  friend class StatementRunner;
  void substitute(SourceText &Statement);
  void runSql(SourceText &Statement, Outcome &Result);
  /// Adds what the raiser of an error did not know: that the time ran out, or what hivec.yaml says.
  Diagnostic withCause(Diagnostic Found) const;
  void dispatch(SourceText &Statement, Outcome &Result);
  void dispatchBeeline(const SourceText &Statement, BeelineVerb Verb, Outcome &Result);
  void dispatchCommand(const SourceText &Statement, const Command &C, Outcome &Result);
  void source(const SourceText &Statement, StringRef Written, Outcome &Result);
  /// Null when a check cannot know the file.
  Script findSourced(const SourceText &Statement, StringRef Written) const;
  /// Makes the outcome of what Statement ran its own.
  void adopt(const SourceText &Statement, Outcome Inner, Outcome &Result);

  SessionOptions Options;
  Client &Out;
  Settings Conf;
  Variables Vars;
  SessionState State;
  DiagnosticEngine Diags;
  /// While a statement runs: its diagnostics from the first error on, which may yet gain a note.
  std::optional<std::vector<Diagnostic>> HeldBack;
  Progress Status;
  std::atomic<bool> TimedOut = false;
  std::unique_ptr<RemotePlaces> Remotes; ///< Null when it has no remote places.
  std::shared_ptr<jvm::SessionClasses> Classes;
  MetastoreSession Metastore;
  std::unique_ptr<Transaction> Txn;
  std::vector<std::shared_ptr<Hook>> Observers;
  StatementFilter Filter;
  Leniency Lenient = Options.Mode == RunMode::Check ? Leniency::Definitions : Leniency::None;
  CheckedTables Checked;
  PreparedStatements Prepared;
  bool Autocommit = true, InTransaction = false, ReadOnly = false;
  BeelineOptions Beeline;
  std::vector<Script> RunningScripts; ///< The outermost first.
  size_t SourcedCount = 0;            ///< Since the outermost last sourced one.
};

/// Fails with FILE_ERROR.
Script readScript(StringRef Path);

} // namespace hivec
