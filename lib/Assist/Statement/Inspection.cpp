#include "Assist/Statement/Inspection.h"

#include "Assist/Statement/StatementSyntax.h"
#include "Driver/StatementRunner.h"
#include "Emit/Lineage/Queries.h"
#include "Parse/Recovery.h"
#include "Parse/Substitution.h"
#include "Sema/Lookup.h"

namespace hivec::assist {

void StatementNames::add(Mention Found) {
  if (!Found.Range.isValid() || Found.Name == MissingWord)
    return;
  for (auto &[Range, Known] : llvm::make_range(Mentions.equal_range(Found.Range)))
    if (std::tie(Known.Kind, Known.Database, Known.TableName, Known.DeclaredAt) ==
        std::tie(Found.Kind, Found.Database, Found.TableName, Found.DeclaredAt)) {
      Known = std::move(Found);
      return;
    }
  SourceRange Range = Found.Range;
  Mentions.emplace(Range, std::move(Found));
}

Mention StatementNames::addTable(SemaContext &Sema, const ast::TableName &Name, Role How) {
  if (Name.Database)
    add({SymbolKind::Database, Name.Database.Range, Name.Database.lower()});
  Mention Found{.Kind = SymbolKind::Table,
                .Range = Name.Table.Range,
                .Name = Name.Table.lower(),
                .How = How,
                .Database = databaseOf(Sema, Name),
                .IsQualified = bool(Name.Database)};
  reportErrors(Sema.Diags, [&] { Found.Owner = findTable(Sema, Name); });
  // A check may take a name with a variable for a table that is spelled otherwise.
  if (const Table *T = Found.Owner; T && How != Role::Definition)
    std::tie(Found.Database, Found.Name, Found.IsTemporary) =
        std::tie(T->Database, T->Name, T->Temporary);
  add(Found);
  return Found;
}

void Inspection::parse(Session &TheSession) {
  TheSession.expandVariables(Text);
  if (TheSession.settings().get(setting::SupportQuotedIdentifiers) == QuotedIdentifiers::Standard)
    requoteNames(Text);
  ParseOptions Options = TheSession.parseOptions(Assumed.Gaps);
  reportErrors(Diags, [&] { Syntax = parseStatement(Text, Tree, Options); });
  if (Syntax && !isa<ast::ClusterStmt>(Syntax))
    return;
  Syntax = nullptr;
  IsRepaired = repairStatement(Text, Options, CursorWord);
  if (IsRepaired)
    Syntax = parseStatement(Text, Tree, Options);
}

Inspection::Inspection(Session &TheSession, Transaction &Txn, SourceText Statement)
    : Text(std::move(Statement)),
      Diags([this](const Diagnostic &Found) { Errors += !Found.Flag; }) {
  reportErrors(Diags, [&] { parse(TheSession); });
  Diags.beginStatement(nullptr);
  Compiled.emplace(TheSession, Txn, Text, Diags, Assumed,
                   Compilation::Purpose{.OnlyExplained = true});
  if (Syntax)
    Resolved = findStatementNames(Compiled->sema(), *Syntax, Names);
}

static void addSourceNames(ArrayRef<lineage::Link> Sources, std::set<std::string> &Into) {
  for (const lineage::Link &Source : Sources)
    if (!Source.From.Column.empty() && !StringRef(Source.From.Column).contains(MissingWord))
      Into.insert(Source.From.name());
}

std::vector<std::string> Inspection::sourcesOf(const Expr *Value) {
  lineage::PlaceFinder Finder;
  lineage::TracedStatement Unused;
  lineage::QueryTracer Tracer(context(), {Text, Finder}, Unused);
  for (const Relation *Query : Names.Queries)
    Tracer.visit(*Query);
  std::set<std::string> Sources;
  addSourceNames(Tracer.Values.trace(Value), Sources);
  return {Sources.begin(), Sources.end()};
}

std::vector<Feed> Inspection::feeds() {
  if (Errors || (Resolved.Destinations.empty() && Names.Created.empty()))
    return {};
  lineage::PlaceFinder Finder;
  std::map<std::string, std::set<std::string>> Sources;
  if (Names.Created.empty()) {
    for (const lineage::Flow &Each :
         traceStatement(Resolved, context(), lineage::StatementPlaces{Text, Finder}).Flows)
      if (Each.Target.K == lineage::Dataset::Table && Each.Target.Scope == 0)
        for (const lineage::WrittenColumn &Column : Each.Columns)
          addSourceNames(Column.Sources, Sources[Each.Target.Name + "." + Column.Name]);
  } else {
    lineage::TracedStatement Unused;
    lineage::QueryTracer Tracer(context(), {Text, Finder}, Unused);
    for (const Relation *Query : Resolved.Probes)
      Tracer.visit(*Query);
    for (const auto &[Column, Id] : Names.Created)
      if (!Column.IsTemporary)
        addSourceNames(
            Tracer.Values.sourcesOf(Id),
            Sources[fmt::format("{}.{}.{}", Column.Database, Column.TableName, Column.Name)]);
  }
  std::vector<Feed> Feeds;
  for (const auto &[Target, Own] : Sources)
    for (const std::string &Source : Own)
      if (Source != Target)
        Feeds.push_back({Target, Source});
  return Feeds;
}

} // namespace hivec::assist
