#include "Driver/Session.h"

#include "Auth/Authorization.h"
#include "Basic/Allocation.h"
#include "Basic/Limits.h"
#include "Driver/Commands.h"
#include "Driver/History.h"
#include "Driver/Secrets.h"
#include "Driver/StatementRunner.h"
#include "Driver/Unchecked.h"
#include "Driver/Watchdog.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Jvm/SessionClasses.h"
#include "Metastore/CatalogViewer.h"
#include "Metastore/LiveCatalog.h"
#include "Parse/BeelineSyntax.h"
#include "Parse/Splitter.h"
#include "Sema/Elsewhere.h"
#include "Sema/Sema.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

#include <chrono>

namespace hivec {

Script readScript(StringRef Path) {
  return std::make_shared<SourceFile>(Path.str(), localDisk().readFile(Path));
}

std::unique_ptr<RemotePlaces> openRemotes(SessionOptions &Options, const Settings &Conf,
                                          Progress &Status) {
  if (!Options.Places.hasRemotes())
    return nullptr;
  RemotePlaces::Options How = Options.Remotes;
  How.MayRunJava = Options.runsClasses();
  auto Opened = std::make_unique<RemotePlaces>(*Options.TheHome, Conf, Options.Places, Status,
                                               std::move(How));
  Options.Jars.Places.serveRemotes(Opened->files());
  return Opened;
}

void releaseRemotes(const MetastoreSession &Metastore, bool ForgetsCatalog) {
  if (Metastore.Remote)
    Metastore.Remote->forgetReads();
  if (Metastore.Live)
    Metastore.Live->release();
  if (Metastore.Live && ForgetsCatalog)
    Metastore.Live->forget();
}

Session::Session(SessionOptions GivenOptions, Client &Out)
    : Options(std::move(GivenOptions)), Out(Out), Diags([this](const Diagnostic &Found) {
        Diagnostic Shown = withoutLogin(withCause(Found));
        if (HeldBack && (Shown.IsError || !HeldBack->empty()))
          HeldBack->push_back(std::move(Shown));
        else
          this->Out.diagnose(Shown);
      }),
      Remotes(openRemotes(Options, Conf, Status)),
      Classes(std::make_shared<jvm::SessionClasses>(Options.Jars, Conf, Status.Cancelled)),
      Metastore(Options.TheHome, Conf, Options.Places) {
  throwOnFailedAllocations();
  reset();
  Metastore.Remote = Remotes.get();
  Metastore.Live = Options.Live.get();
  Metastore.OnlyChecks = Options.Mode == RunMode::Check;
  Txn = std::make_unique<Transaction>(
      Metastore, Options.Mode == RunMode::Run ? Transaction::ReadWrite : Transaction::DryRun);
  Metastore.OnNotice = [&Out](StringRef Message) { Out.log(fmt::format("note: {}\n", Message)); };
  Metastore.OnUnmounted = [this](StringRef Message) {
    Diags.warn(Warning::UnmountedTable, {}, Message.str(), "map it with --mount PREFIX=DIR");
  };
  Metastore.OtherSerDes = runsClasses() ? Classes.get() : nullptr;
  Metastore.IsCancelled = [this] { return Status.Cancelled.load(); };
  Metastore.MakeViewer = [this] { return makeViewer(access()); };

  if (Options.Mode == RunMode::Check)
    Diags.enableAllWarnings();
  for (auto [Kind, On] : Options.Warnings)
    Diags.enable(Kind, On);
  Diags.setWarningsAsErrors(Options.WarningsAsErrors);
}

Session::~Session() = default;

void Session::reset() {
  if (Txn)
    Checked.endScript(*Txn);
  Conf = Options.Conf;
  Vars = Options.Vars;
  State = {.Functions = createSessionFunctions(), .Remote = Options.Remote};
  Resources.clear();
  Classes->clear();
  Prepared = {};
  Beeline = {};
  Autocommit = true;
  InTransaction = false;
}

void Session::addJar(const SourceText &Statement, StringRef Written) {
  std::vector<std::string> &Known = Resources["JAR"];
  if (!llvm::is_contained(Known, Written))
    Known.push_back(Written.str());
  Classes->jars().add(Written, [this, Path = Written.str(), From = Statement.written().File] {
    Script Found = Options.FindScript ? Options.FindScript(Path, From->name()) : nullptr;
    return Found ? Found->name().str() : path::join(path::parentOf(From->name()), Path);
  });
}

AccessContext Session::access() { return {Conf, Txn->catalog(), Txn->roles(), user(), State.Role}; }

Diagnostic Session::withCause(Diagnostic Found) const {
  if (Found.Missing && Found.Missing->K == MissingName::Table && Options.Elsewhere &&
      Options.Mode != RunMode::Check &&
      Options.Elsewhere->Tables.contains(Found.Missing->DatabaseName + "." + Found.Missing->Name))
    Found.Notes.emplace_back("it is defined elsewhere, which is enough only for a check; put its "
                             "CREATE into a script, as `hivesql` prints it");
  if (TimedOut && Found.IsError &&
      (Found.Code == ErrorMsg::CANCELLED || Found.Code == ErrorMsg::LOCK_ACQUIRE_CANCELLED)) {
    Found.Code = ErrorMsg::CANCELLED;
    Found.Message =
        fmt::format("the statement was cancelled, as it ran longer than {}={}",
                    setting::QueryTimeoutSeconds, Conf.text(setting::QueryTimeoutSeconds));
  }
  return Found;
}

std::string Session::user() const {
  if (!Options.Remote && Conf.get(setting::SecurityAuthenticatorManager) !=
                             Authenticator::SessionStateConfigUserAuthenticator)
    return Options.Vars.systemProperty("user.name").value_or("");
  StringRef Name = Conf.get(setting::UserName);
  return Name.empty() ? Vars.systemProperty("user.name").value_or("") : Name.str();
}

ParseOptions Session::parseOptions(std::vector<Gap> &Gaps) const {
  return {Conf.get(setting::SupportQuotedIdentifiers) != QuotedIdentifiers::None, &Conf.dialect(),
          isLenient() ? &Gaps : nullptr,
          isLenient() && !Conf.get(setting::SupportSql11ReservedKeywords)};
}

void Session::runSql(SourceText &Statement, Outcome &Result) {
  std::optional<llvm::SaveAndRestore<std::string>> InPreparedDatabase;
  if (std::vector<Gap> Gaps; Options.Mode != RunMode::SyntaxOnly)
    if (std::optional<std::string> Database = Prepared.expand(Statement, parseOptions(Gaps)))
      InPreparedDatabase.emplace(State.Database, *Database);
  if (int64_t Most = Conf.get(setting::QueryMaxLength);
      Most > 0 && int64_t(Statement.Text.size()) > Most)
    fail(ErrorMsg::LIMIT_EXCEEDED, "the statement has {} bytes, and {} allows {}",
         Statement.Text.size(), setting::QueryMaxLength, Most);
  std::optional<Watchdog> Timer;
  if (auto Limit = Conf.get(setting::QueryTimeoutSeconds);
      Limit.count() > 0 && Options.Mode == RunMode::Run)
    Timer.emplace(Limit, Status.Cancelled, TimedOut);
  StatementRunner(*this, Statement, Result, Diags).run();
}

void Session::dispatch(SourceText &Statement, Outcome &Result) {
  Command C = classifyCommand(Statement.Text);
  Result.IsSql = C.Kind == CommandKind::Sql;
  if (Result.IsSql)
    return runSql(Statement, Result);
  Result.Reached = Outcome::Execution;
  if (C.Kind == CommandKind::Shell)
    if (std::optional<BeelineCommand> Own = readBeelineCommand(
            Statement.File->text(), Statement.toFile({0, 1}).Begin, scriptReader()))
      return dispatchBeeline(Statement, Own->Verb, Result);
  dispatchCommand(Statement, C, Result);
}

void Session::dispatchBeeline(const SourceText &Statement, BeelineVerb Verb, Outcome &Result) {
  if (Options.Remote)
    fail(ErrorMsg::SANDBOX_VIOLATION, "a remote session cannot run Beeline's commands");
  Command AsHives = classifyCommand(Statement.Text);
  StringRef Name = AsHives.Arguments.take_until(llvm::isSpace);
  StringRef Arguments = AsHives.Arguments.drop_front(Name.size()).ltrim();
  if (Verb == BeelineVerb::Quit)
    Result.Quit = true;
  else if (Verb == BeelineVerb::Run)
    source(Statement, Arguments.trim("'\""), Result);
  else if (Verb == BeelineVerb::Shell)
    dispatchCommand(Statement,
                    scriptReader() == ScriptReader::Auto && callsShItself(Arguments)
                        ? AsHives
                        : Command{CommandKind::Shell, Arguments},
                    Result);
  else if (auto StandIn = runBeelineCommand(*this, Statement, Verb, Name, Arguments))
    adopt(Statement, run(std::move(*StandIn)), Result);
}

void Session::dispatchCommand(const SourceText &Statement, const Command &C, Outcome &Result) {
  warnOfSwallowedStatement(Diags, Statement, C);
  if (Options.Mode != RunMode::Run && (C.Kind == CommandKind::Shell || C.Kind == CommandKind::Dfs))
    for (const std::shared_ptr<Hook> &H : Observers)
      H->run(HookEvent::SkippedCommand, {*this, Statement});
  if (C.Kind == CommandKind::Quit)
    Result.Quit = true;
  else if (C.Kind == CommandKind::Source)
    source(Statement, C.Arguments, Result);
  else
    runCommand(*this, Statement, C);
}

Outcome Session::run(SourceText Statement) {
  auto Start = std::chrono::steady_clock::now();
  Outcome Result;
  Diags.beginStatement(&Statement);
  Status.BytesRead = Status.BytesToRead = 0;
  TimedOut = false;
  reportErrors(Diags, [&] {
    for (const std::shared_ptr<Hook> &H : Observers)
      H->run(HookEvent::PreSubstitute, {*this, Statement});
    if (Status.Cancelled)
      fail(ErrorMsg::CANCELLED, "the statement was cancelled");
    substitute(Statement);
    if (Statement.Text.size() > MaxStatementSize)
      fail(ErrorMsg::LIMIT_EXCEEDED, "the statement is longer than {} MB", MaxStatementSize >> 20);
    if (std::optional<std::string> Masked = withSecretsMasked(Conf, Statement.Text))
      Out.beginStatement({Statement.File, std::move(*Masked), Statement.Pieces});
    else
      Out.beginStatement(Statement);
    if (!Diags.hasErrors() || Options.Mode == RunMode::Check)
      dispatch(Statement, Result);
  });
  Result.Seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - Start).count();
  if (!Result.Failure && Diags.hasErrors())
    Result.Failure = withoutLogin(withCause(*Diags.firstError()));
  if (Options.Mode == RunMode::Run) {
    reportErrors(Diags, [&] { recordHistory(*this, Statement.Text, Result); });
    if (!Result.Failure)
      Result.Failure = Diags.firstError();
    if (Result.Failure && std::exchange(InTransaction, false))
      reportErrors(Diags, [&] { Txn->rollback(); });
  }
  // A script sees each live object as it first met it. A person expects today's.
  releaseRemotes(Metastore,
                 Options.Remote || (Options.Mode == RunMode::Run && !Metastore.isBatch()));
  Diags.beginStatement(nullptr);
  Out.endStatement(Result);
  return Result;
}

bool Session::goesOnAfterErrors() const {
  return !Status.Cancelled &&
         (Options.Mode == RunMode::Check || Options.Mode == RunMode::SyntaxOnly || Beeline.Force ||
          Conf.get(setting::CliErrorsIgnore));
}

Outcome Session::runScript(std::shared_ptr<const SourceFile> File) {
  Outcome Overall;
  RunningScripts.push_back(File);
  llvm::scope_exit Leave([&] { RunningScripts.pop_back(); });
  StatementSplitter Splitter(std::move(File));
  while (std::optional<SourceText> Statement = Splitter.next(SplitRules::of(Conf))) {
    Outcome Result = run(std::move(*Statement));
    bool Stops = Result.Quit || (Result.Failure && !goesOnAfterErrors());
    if (!Overall.Failure)
      Overall = Result;
    Overall.Quit = Result.Quit;
    if (Stops)
      break;
  }
  return Overall;
}

Outcome Session::runText(std::string Name, std::string Text) {
  return runScript(std::make_shared<SourceFile>(std::move(Name), std::move(Text)));
}

} // namespace hivec
