#include "Assist/Workspace/JobIndex.h"

#include "Assist/Statement/Descriptions.h"
#include "Parse/Splitter.h"
#include "Parse/Substitution.h"

namespace hivec::assist {
namespace {

/// The one spelling of a variable: hiveconf:day, env:DAY, or for a hivevar just day.
StringRef variableKey(StringRef Written) {
  Written.consume_front("hivevar:");
  return Written;
}

class Indexer : public Hook {
public:
  explicit Indexer(const Job &TheJob) {
    for (const JobValue &Each : TheJob.Variables)
      Origins[Each.Name] = {Each.From, Each.From ? "" : "the command line"};
  }

  void run(HookEvent Event, const HookContext &Context) override {
    if (Event != HookEvent::PreSubstitute)
      return;
    const SourceText &Statement = Context.Text;
    Extent = Statement.written({0, uint32_t(Statement.Text.size())});
    addVariables(Context.TheSession, Statement);
    Command Typed = classifyCommand(Statement.Text);
    if (Typed.Kind == CommandKind::Set && Typed.Arguments.contains('='))
      addAssignment(Context.TheSession, Statement, Typed.Arguments);
    else if (Typed.Kind == CommandKind::Source)
      addSourced(Context.TheSession, Statement, Typed.Arguments);
    else if (Typed.Kind == CommandKind::Sql)
      addNames(Context.TheSession, Statement);
  }

  JobIndex Index;

private:
  struct Origin {
    SourcePlace At;
    std::string Otherwise;
  };

  static SourcePlace placeOf(const SourceText &Statement, StringRef Part) {
    auto Begin = uint32_t(Part.data() - Statement.Text.data());
    return Statement.written({Begin, Begin + uint32_t(Part.size())});
  }

  void add(Occurrence Found) {
    if (Found.How != Role::Read && Found.At.File == Extent.File)
      Found.Statement = Extent.Range;
    Index.Occurrences.push_back(std::move(Found));
  }

  static std::string originWithoutPlace(Session &TheSession, StringRef Name) {
    if (Name.consume_front("hiveconf:"))
      return TheSession.settings().values().contains(Name)
                 ? "hivec.yaml, hive-site.xml or the command line"
                 : "the setting's default";
    return Name.contains(':') ? "the editor's own environment" : "hivec.yaml or the command line";
  }

  void addVariables(Session &TheSession, SourceText Statement) {
    auto Nothing = [](StringRef) { return std::optional<std::string>(); };
    std::vector<UndefinedVariable> Uses;
    try {
      Uses = substituteVariables(Statement, Nothing);
    } catch (const Error &) { // NOLINT(bugprone-empty-catch): the check reports it.
    }
    for (const UndefinedVariable &Use : Uses) {
      std::string Name = variableKey(Use.Name).str();
      Occurrence Found{.What = {SymbolKind::Variable, Name}, .At = Statement.written(Use.Range)};
      auto Known = Origins.find(Name);
      if (Known != Origins.end() && Known->second.At)
        Found.DefinedAt = Known->second.At.written();
      if (std::optional<std::string> Value = TheSession.lookUp(Name)) {
        Found.Detail =
            fmt::format("{} = {}", Name, shownValue(TheSession.settings(), Name, *Value));
        Found.Origin = Found.DefinedAt          ? "from " + Found.DefinedAt.describe()
                       : Known != Origins.end() ? "from " + Known->second.Otherwise
                                                : "from " + originWithoutPlace(TheSession, Name);
      } else {
        Found.Detail = Name;
        Found.Origin = TheSession.variables().Unknown.contains(Name)
                           ? "known only when the job runs"
                           : "not defined";
      }
      add(std::move(Found));
    }
  }

  void addAssignment(Session &TheSession, const SourceText &Statement, StringRef Arguments) {
    auto [Written, Value] = Arguments.split('=');
    Written = Written.trim();
    if (Written.empty())
      return;
    std::string Name =
        Written.contains(':') ? variableKey(Written).str() : "hiveconf:" + Written.str();
    SourcePlace At = placeOf(Statement, Written);
    Origins[Name] = {At};
    add({.What = {SymbolKind::Variable, Name},
         .How = Role::Definition,
         .At = At,
         .DefinedAt = At,
         .Detail =
             fmt::format("{} = {}", Name, shownValue(TheSession.settings(), Name, Value.trim()))});
  }

  void addSourced(Session &TheSession, const SourceText &Statement, StringRef Path) {
    SourceText Expanded = SourceText::whole("", Path.str());
    TheSession.expandVariables(Expanded);
    if (Script File =
            Path.empty() ? nullptr : TheSession.findInRepository(Statement, Expanded.Text))
      add({.What = {SymbolKind::Script, File->name().str()},
           .At = placeOf(Statement, Path),
           .DefinedAt = {File, {0, 0}}});
  }

  Symbol symbolOf(const Mention &Name, const SourcePlace &At, const SourcePlace &DeclaredAt) {
    Symbol What{Name.Kind, Name.Name};
    if (isLocal(Name.Kind))
      What.Scope = fmt::format("{}:{}", DeclaredAt.File->name(), DeclaredAt.Range.Begin);
    if (Name.Kind != SymbolKind::Table && Name.Kind != SymbolKind::Column)
      return What;
    const bool IsTable = Name.Kind == SymbolKind::Table;
    TableKey Key{Name.Database, IsTable ? Name.Name : Name.TableName};
    What.Holder = IsTable ? Key.Database : Key.Database + "." + Key.Name;
    if (Name.IsTemporary)
      What.Scope = TemporaryTables.try_emplace(Key, At.File->name()).first->second;
    Index.Tables.insert(std::move(Key));
    return What;
  }

  static std::string detailOf(const Mention &Name) {
    if (Name.Kind == SymbolKind::Function && Name.Callee)
      return signatureOf(Name.Name, Name.Callee);
    if (Name.Kind == SymbolKind::Table)
      return Name.Owner && Name.Owner->isView() ? "view" : "table";
    return Name.Ty && !Name.Ty->is(TypeKind::Unknown) ? Name.Ty->name() : "";
  }

  void addNames(Session &TheSession, const SourceText &Statement) {
    Inspection Found(TheSession, TheSession.transaction(), Statement);
    for (const Mention &Name : llvm::make_second_range(Found.names().Mentions)) {
      if (Name.Kind == SymbolKind::Field || Name.Kind == SymbolKind::FileFormat ||
          (isLocal(Name.Kind) && !Name.DeclaredAt.isValid()))
        continue;
      Occurrence Each{.How = Name.How, .At = Found.text().written(Name.Range)};
      if (isLocal(Name.Kind))
        Each.DefinedAt = Found.text().written(Name.DeclaredAt);
      Each.What = symbolOf(Name, Each.At, Each.DefinedAt);
      if (Name.How == Role::Definition)
        Each.Detail = detailOf(Name);
      if (Name.Kind == SymbolKind::Function && Name.How == Role::Definition)
        Functions[Name.Name] = Each.At;
      if (auto Own = Functions.find(Name.Name);
          Name.Kind == SymbolKind::Function && Own != Functions.end())
        Each.DefinedAt = Own->second;
      add(std::move(Each));
    }
    for (const Entity &Input : Found.inputs())
      Index.Tables.insert({Input.DatabaseName, Input.Name});
    llvm::append_range(Index.Feeds, Found.feeds());
  }

  SourcePlace Extent; ///< Of the current statement.
  std::map<std::string, Origin> Origins;
  std::map<std::string, SourcePlace> Functions;
  std::map<TableKey, std::string> TemporaryTables; ///< The file that creates each.
};

} // namespace

bool affectsLaterNames(const ast::Stmt &Statement, const SourceText &) {
  return !isa<ast::QueryStmt, ast::InsertStmt, ast::MultiInsertStmt, ast::UpdateStmt,
              ast::DeleteStmt, ast::MergeStmt, ast::ExplainStmt>(Statement);
}

JobIndex indexJob(JobChecker &Checker, const Job &TheJob, ArrayRef<TableState> Shapes) {
  auto Observer = std::make_shared<Indexer>(TheJob);
  Checker.rehearse(TheJob, Shapes, {Observer, affectsLaterNames});
  Observer->Index.Occurrences.shrink_to_fit();
  return std::move(Observer->Index);
}

} // namespace hivec::assist
