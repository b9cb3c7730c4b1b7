#include "Assist/Workspace/Hover.h"

#include "Assist/Workspace/Focus.h"
#include "Metastore/Catalog.h"
#include "Parse/Splitter.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec::assist {
namespace {

/// "Lead a, b and 3 more."
std::string sentenceOf(StringRef Lead, ArrayRef<std::string> Names) {
  constexpr size_t MostNamed = 12;
  std::string Text = fmt::format("{} {}", Lead, llvm::join(Names.take_front(MostNamed), ", "));
  return Text +
         (Names.size() > MostNamed ? fmt::format(" and {} more.", Names.size() - MostNamed) : ".");
}

/// A script that several jobs start has a value in each.
std::optional<Hover> describeVariable(Workspace &Files, const Cursor &At) {
  constexpr size_t MostJobs = 20;
  StringRef Line = At.File->position(At.Offset).LineText;
  if (!Line.contains('{') && !Line.contains('$'))
    return std::nullopt;
  SourcePlace About;
  std::map<std::pair<std::string, std::string>, std::vector<std::string>> JobsOfValue;
  for (const CheckedJobs::Entry &Each :
       Files.jobs().jobsOf(At.File->name(), /*WithIndex=*/true, MostJobs))
    for (const Occurrence &Use : Each.Index->Occurrences)
      if (Use.What.Kind == SymbolKind::Variable && Use.How == Role::Read &&
          Use.At.File == At.File && Use.At.Range.touches(At.Offset) &&
          At.Offset != Use.At.Range.End) {
        About = Use.At;
        JobsOfValue[{Use.Detail, Use.Origin}].push_back(Each.TheJob->Name);
      }
  if (!About)
    return std::nullopt;
  Hover Result{About};
  for (const auto &[Value, Jobs] : JobsOfValue) {
    Result.Text.Code += (Result.Text.Code.empty() ? "" : "\n") + Value.first;
    Result.Text.Notes.push_back(
        JobsOfValue.size() == 1
            ? fmt::format("{}{}.", llvm::toUpper(Value.second[0]), Value.second.substr(1))
            : sentenceOf(fmt::format("{} is {}, in", Value.first, Value.second), Jobs));
  }
  return Result;
}

/// What a launcher or a template puts in the place of its own variable, such as $day or {{ ds }}.
std::optional<Hover> describeReplaced(Workspace &Files, const Cursor &At) {
  constexpr size_t MostJobs = 50;
  for (const CheckedJobs::Entry &Each :
       Files.jobs().jobsOf(At.File->name(), /*WithIndex=*/false, MostJobs))
    for (const Script &Text : Each.TheJob->Scripts)
      for (ArrayRef<Excerpt> Rest = Text->excerpts(); !Rest.empty(); Rest = Rest.drop_front()) {
        SourcePlace From = Rest[0].From.written();
        if (Rest[0].IsCopy || From.File != At.File || !From.Range.touches(At.Offset) ||
            At.Offset == From.Range.End || From.text().find_first_of("${%") != 0)
          continue;
        StringRef Value = Text->text().slice(
            Rest[0].TextOffset, Rest.size() > 1 ? Rest[1].TextOffset : StringRef::npos);
        std::string Name = From.text().trim("${} ").str();
        return Hover{From,
                     {fmt::format("{} = {}", Name, shownValue({}, Name, Value)),
                      {fmt::format("As the job {} has it.", Each.TheJob->Name)}}};
      }
  return std::nullopt;
}

class StatementHover {
public:
  explicit StatementHover(const Focus &Here)
      : Here(Here), Metadata(Here.TheSession.transaction().catalog()),
        Found(Here.TheSession, Here.TheSession.transaction(), Here.Statement) {}

  std::optional<Hover> describe() {
    if (std::vector<const Mention *> Names = Here.mentionsIn(Found); !Names.empty())
      if (std::optional<Description> Text = describeMention(*Names.back()))
        return Hover{Found.text().written(Names.back()->Range), std::move(*Text)};
    for (const auto &[Range, Each] : Found.names().Stars)
      if (Here.touches(Found.text(), Range))
        return Hover{Found.text().written(Range), describeStar(Each)};
    auto [Range, Value] = narrowestExpression();
    if (!Value || Value->Ty->is(TypeKind::Unknown))
      return std::nullopt;
    return Hover{Found.text().written(Range), withSources({Value->Ty->name()}, Value)};
  }

  /// The whole name of a table's column, if that is what was described.
  std::string TableColumn;

private:
  std::pair<SourceRange, const Expr *> narrowestExpression() const {
    std::pair<SourceRange, const Expr *> Best;
    for (const auto &[Range, Value] : Found.names().Expressions)
      if (Here.touches(Found.text(), Range) && (!Best.second || Range.size() < Best.first.size()))
        Best = {Range, Value};
    return Best;
  }

  Description withSources(Description Text, const Expr *Value) {
    std::vector<std::string> Sources = Value ? Found.sourcesOf(Value) : std::vector<std::string>();
    std::erase(Sources, TableColumn);
    if (!Sources.empty())
      Text.Notes.push_back(sentenceOf("From", Sources));
    return Text;
  }

  Description describeStar(const Star &Each) {
    std::vector<Column> Columns;
    for (const NamedColumn &One : Each.Columns)
      Columns.push_back({One.Table.empty() ? One.Name : One.Table + "." + One.Name,
                         Found.context().typeOf(One.Id)});
    Description Text{describeColumns("*", Columns)};
    if (Each.IsOpen)
      Text.Notes.emplace_back("It may stand for more columns, which are not known.");
    return Text;
  }

  Description describeColumn(const Mention &Name) {
    TableColumn = fmt::format("{}.{}.{}", Name.Database, Name.TableName, Name.Name);
    std::vector<Column> Columns = Name.Owner ? Name.Owner->allColumns() : std::vector<Column>();
    std::optional<size_t> Index = findColumn(Columns, Name.Name);
    Description Text{declarationOf(TableColumn, Name.Ty || !Index ? Name.Ty : Columns[*Index].Ty)};
    if (Index && Columns[*Index].Comment)
      Text.Notes.push_back(*Columns[*Index].Comment);
    if (Index && *Index >= Name.Owner->Storage.Columns.size())
      Text.Notes.emplace_back("A partition column.");
    return withSources(std::move(Text), Name.Value);
  }

  std::optional<Description> describeCall(const Mention &Name) {
    FunctionDefinition Callee =
        Name.Callee ? Name.Callee : findCallable(Here.TheSession, Name.Name);
    if (!Callee)
      return std::nullopt;
    Description Text = describeFunction(Name.Name, Callee);
    if (auto [Range, Value] = narrowestExpression();
        Value && Range.Begin == Name.Range.Begin && !Value->Ty->is(TypeKind::Unknown))
      Text.Notes.push_back(fmt::format("Here it gives {}.", Value->Ty->name()));
    return Text;
  }

  std::optional<Description> describeMention(const Mention &Name) {
    switch (Name.Kind) {
    case SymbolKind::Database:
      if (DatabasePtr Known = Metadata.getDatabase(Name.Name))
        return Description{"DATABASE " + Known->Name, Known->Comment ? std::vector{*Known->Comment}
                                                                     : std::vector<std::string>()};
      return std::nullopt;
    case SymbolKind::Table:
    case SymbolKind::TableAlias:
      if (Name.Owner)
        return describeTable(Metadata, *Name.Owner);
      if (Name.Kind == SymbolKind::Table)
        return std::nullopt;
      return Description{describeColumns(Name.Name, asColumns(Name.Columns))};
    case SymbolKind::CommonTable:
      return Description{describeColumns("WITH " + Name.Name, asColumns(Name.Columns))};
    case SymbolKind::Column:
      return describeColumn(Name);
    case SymbolKind::ColumnAlias:
    case SymbolKind::Field:
      return withSources({declarationOf(Name.Name, Name.Ty)}, Name.Value);
    case SymbolKind::Function:
      return describeCall(Name);
    default:
      return std::nullopt;
    }
  }

  const Focus &Here;
  Catalog &Metadata;
  Inspection Found;
};

std::optional<Hover> describeCommand(const Focus &Here, const Command &Typed) {
  StringRef Name = Typed.Arguments.split('=').first.trim();
  auto Begin = uint32_t(Name.data() - Here.Statement.Text.data());
  SourceRange Range{Begin, Begin + uint32_t(Name.size())};
  if (Typed.Kind != CommandKind::Set || Name.empty() || !Here.touches(Here.Statement, Range))
    return std::nullopt;
  Name.consume_front("hiveconf:");
  std::optional<Description> Text = describeSetting(Here.TheSession.settings(), Name);
  return Text ? std::optional(Hover{Here.Statement.written(Range), *Text}) : std::nullopt;
}

} // namespace

std::optional<Hover> hoverAt(Workspace &Files, const Cursor &At) {
  std::optional<Hover> Result = describeVariable(Files, At);
  if (Result || (Result = describeReplaced(Files, At)))
    return Result;
  std::string TableColumn;
  visitStatement(Files, At, [&](const Focus &Here) {
    if (Command Typed = classifyCommand(Here.Statement.Text); Typed.Kind != CommandKind::Sql) {
      Result = describeCommand(Here, Typed);
      return;
    }
    StatementHover Statement(Here);
    Result = Statement.describe();
    TableColumn = Statement.TableColumn;
  });
  if (TableColumn.empty())
    return Result;
  std::set<std::string> Sources;
  for (const CheckedJobs::Entry &Each : Files.jobs().allJobs())
    for (const Feed &One : Each.Index->Feeds)
      if (One.Target == TableColumn)
        Sources.insert(One.Source);
  if (std::vector<std::string> Names(Sources.begin(), Sources.end());
      !Names.empty() && !llvm::is_contained(Result->Text.Notes, sentenceOf("From", Names)))
    Result->Text.Notes.push_back(sentenceOf("Filled from", Names));
  return Result;
}

} // namespace hivec::assist
