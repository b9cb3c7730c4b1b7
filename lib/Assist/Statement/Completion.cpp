// The parser says which keywords could stand at the cursor, and whether a name could. If so, the
// statement is repaired and analyzed with CursorWord there, and what Sema looked for that name in
// is what can be offered.
#include "Assist/Statement/Completion.h"

#include "Assist/Statement/CommandCompletion.h"
#include "Assist/Statement/Descriptions.h"
#include "Assist/Statement/Inspection.h"
#include "Basic/Lexical.h"
#include "Basic/Quoting.h"
#include "Driver/StatementRunner.h"
#include "Metastore/Catalog.h"
#include "Metastore/CatalogViewer.h"
#include "Parse/Recovery.h"
#include "Parse/Splitter.h"
#include "Parse/Substitution.h"
#include "Sema/SessionFunctions.h"
#include "Storage/Format.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec::assist {
namespace {

/// Where the quotation or the comment begins that the text ends in; npos when it ends in neither.
size_t openQuotationOrComment(StringRef Before) {
  std::string Marked = (Before + CursorWord).str();
  for (size_t At = 0; At < Before.size();) {
    StringRef Rest = StringRef(Marked).substr(At);
    size_t Length = isQuote(Rest[0]) ? quotationLength(Rest) : commentLength(Rest);
    if (Length > Before.size() - At)
      return At;
    At += std::max<size_t>(Length, 1);
  }
  return StringRef::npos;
}

class Completer {
public:
  Completer(Session &TheSession, Transaction &Txn, Completions &Result)
      : TheSession(TheSession), Txn(Txn), Metadata(Txn.catalog()), Result(Result) {}

  void offerNames(const SourceText &Statement, StringRef Previous) {
    Inspection Found(TheSession, Txn, Statement);
    HidesColumns =
        llvm::any_of(llvm::make_second_range(Found.names().Mentions),
                     [&](const Mention &Each) { return Each.Owner && isHidden(*Each.Owner); });
    if (Found.names().AtCursor.Written.isValid())
      return offerInExpression(Found, Previous);
    for (const Mention &Each : llvm::make_second_range(Found.names().Mentions))
      if (Found.text().slice(Each.Range).contains(CursorWord))
        offerInPlaceOf(Each, Found.names());
  }

  void offerKeywords(ArrayRef<std::string> Words) {
    const bool InLowerCase = !Result.Typed.empty() && llvm::isLower(Result.Typed[0]);
    for (StringRef Word : Words)
      offer({SymbolKind::Keyword, InLowerCase ? Word.lower() : Word.str()});
  }

private:
  /// A client of the server learns the columns only of the tables that it may read.
  bool isHidden(const Table &T) const {
    return TheSession.options().Remote && !T.Temporary &&
           !TheSession.metastore().MakeViewer()->maySelect(T);
  }

  void offer(Completion Item) {
    StringRef Name = Item.Name;
    if (!Name.contains(CursorWord) && Name != MissingWord && !holdsVariable(Name) &&
        Offered.emplace(Item.Kind, Item.Qualifier, Item.Name).second)
      Result.Items.push_back(std::move(Item));
  }

  void offerColumn(SymbolKind Kind, const Column &Each, StringRef Holder = {},
                   bool IsAmbiguous = false) {
    if (HidesColumns)
      return;
    std::string Detail = !Each.Ty || Each.Ty->is(TypeKind::Unknown) ? "" : Each.Ty->name();
    if (!Holder.empty())
      Detail += fmt::format("{}in {}", Detail.empty() ? "" : ", ", Holder);
    offer({Kind, Each.Name, Detail, Each.Comment.value_or(""), IsAmbiguous ? Holder.str() : ""});
  }

  void offerColumnsOf(const Table &T) {
    if (isHidden(T))
      return;
    for (const Column &Each : T.allColumns())
      offerColumn(SymbolKind::Column, Each, T.Name);
  }

  void offerColumnsIn(const Scope &Names, StringRef Alias, const QueryContext &Ctx) {
    for (const NamedColumn *Each : Names.expandStar(Alias)) {
      Column Shown{Each->Name, Ctx.typeOf(Each->Id)};
      if (const Table *T = Each->Declared.Owner)
        for (ArrayRef<Column> Declared : {ArrayRef(T->Storage.Columns), ArrayRef(T->PartitionKeys)})
          if (std::optional<size_t> Index = findColumn(Declared, Each->Name))
            Shown.Comment = Declared[*Index].Comment;
      offerColumn(SymbolKind::Column, Shown, Each->Table,
                  Alias.empty() && !Result.IsInBackQuotes && Names.find({}, Each->Name).size() > 1);
    }
  }

  void offerDatabases() {
    for (std::string &Name : Metadata.listDatabases())
      offer({SymbolKind::Database, std::move(Name), "database"});
  }

  void offerFunctionsOf(StringRef DatabaseName) {
    if (DatabasePtr Holder = Metadata.getDatabase(DatabaseName))
      for (const PermanentFunction &Each : Holder->Functions)
        offer({SymbolKind::Function, Each.Name, signatureOf(Each.Name, {}), Each.ClassName});
  }

  void offerFunctions() {
    const SessionFunctions &Own = *TheSession.state().Functions;
    for (const auto &[Name, Body] : Own.Macros)
      offer({SymbolKind::Function, Name, signatureOf(Name, {.Body = &Body}), Body.Body});
    for (const auto &[Name, Class] : Own.Classes)
      offer({SymbolKind::Function, Name, signatureOf(Name, {}), Class});
    offerFunctionsOf(TheSession.state().Database);
    for (const Function *Fn : allFunctions())
      if (Fn->isListedIn(TheSession.settings().dialect()) && isWrittenAsCall(*Fn))
        offer({SymbolKind::Function, Fn->Name.str(), Fn->Signature.str(), Fn->Summary.str()});
  }

  void offerInPlaceOf(const Mention &Name, const StatementNames &Names) {
    if (Name.How == Role::Definition) {
      if (Name.Kind == SymbolKind::Table && !Name.IsQualified)
        offerDatabases();
    } else if (Name.Kind == SymbolKind::Database) {
      offerDatabases();
    } else if (Name.Kind == SymbolKind::Table) {
      if (!Name.IsQualified)
        for (const std::string &Common : Names.AtCursor.CommonTables)
          offer({SymbolKind::CommonTable, Common, "CTE"});
      if (Metadata.getDatabase(Name.Database))
        for (std::string &Each : Metadata.listTables(Name.Database))
          offer({SymbolKind::Table, std::move(Each), "in " + Name.Database});
      if (!Name.IsQualified)
        offerDatabases();
    } else if (Name.Kind == SymbolKind::Column) {
      for (const Mention &Other : llvm::make_second_range(Names.Mentions))
        if (Other.Kind == SymbolKind::Column && Other.How == Role::Definition &&
            Other.TableName == Name.TableName)
          offerColumn(SymbolKind::Column, {Other.Name, Other.Ty});
      if (Name.Owner)
        for (const Column &Each :
             Name.IsPartitionKey ? Name.Owner->PartitionKeys : Name.Owner->allColumns())
          offerColumn(SymbolKind::Column, Each);
    } else if (Name.Kind == SymbolKind::Function) {
      Name.Database.empty() ? offerFunctions() : offerFunctionsOf(Name.Database);
    } else if (Name.Kind == SymbolKind::FileFormat) {
      for (const NamedFormat &Each : namedFormats())
        offer({SymbolKind::FileFormat, Each.Name.str(), "file format"});
    }
  }

  TablePtr tableNamed(StringRef Written) {
    auto [Database, Name] = splitTableName(Written, TheSession.state().Database);
    if (!isPlainName(Name) || (Written.contains('.') && !isPlainName(Database)))
      return nullptr;
    return Metadata.getTable(Database, Name);
  }

  void offerAfterDot(Inspection &Found, const CursorScope &Here) {
    const std::string &Qualifier = Here.Qualifier;
    for (const Scope &Names : Here.Scopes)
      if (!Qualifier.empty() && Names.hasTable(Qualifier))
        return offerColumnsIn(Names, Qualifier, Found.context());
    const auto &Values = Found.names().Expressions;
    if (auto Value = Values.find(Here.Base); Value != Values.end()) {
      const Type *Ty = Value->second->Ty;
      if (const Type *Struct = Ty->is(TypeKind::Array) ? Ty->element() : Ty;
          Struct->is(TypeKind::Struct))
        for (const Field &Each : Struct->fields())
          offerColumn(SymbolKind::Field, {Each.Name, Each.Ty});
    } else if (!Qualifier.empty()) {
      if (TablePtr T = tableNamed(Qualifier))
        offerColumnsOf(*T);
      offerFunctionsOf(Qualifier);
    }
  }

  void offerInExpression(Inspection &Found, StringRef Previous) {
    const CursorScope &Here = Found.names().AtCursor;
    if (Here.Base.isValid())
      return offerAfterDot(Found, Here);
    for (const Field &Alias : Here.Aliases)
      offerColumn(SymbolKind::Column, {Alias.Name, Alias.Ty});
    for (const Scope &Names : Here.Scopes)
      offerColumnsIn(Names, {}, Found.context());
    for (const Scope &Names : Here.Scopes)
      for (std::string &Alias : Names.tables())
        offer({SymbolKind::TableAlias, std::move(Alias), "table"});
    if (Result.Items.empty())
      offerColumnsOfTablesIn(Previous);
    offerFunctions();
  }

  void offerColumnsOfTablesIn(StringRef Statement) {
    SmallVector<StringRef> Words;
    llvm::SplitString(Statement, Words, " \t\r\n,;()`");
    auto PrecedesTable = [](StringRef Word) {
      return llvm::is_contained({"from", "join", "table", "into", "describe", "desc"},
                                Word.lower());
    };
    for (auto [Before, Word] : llvm::zip(Words, ArrayRef(Words).drop_front(!Words.empty())))
      if (TablePtr T = PrecedesTable(Before) ? tableNamed(Word) : nullptr)
        offerColumnsOf(*T);
  }

  Session &TheSession;
  Transaction &Txn;
  Catalog &Metadata;
  Completions &Result;
  bool HidesColumns = false;
  std::set<std::tuple<SymbolKind, std::string, std::string>> Offered;
};

} // namespace

Completions complete(Session &TheSession, Transaction &Txn, const SourceText &Statement,
                     StringRef Previous) {
  StringRef Before = StringRef(Statement.Text).split(CursorWord).first;
  if (std::optional<Completions> OfCommand = completeOutsideSql(TheSession, Before))
    return *OfCommand;
  Completions Result;
  size_t Begin = openQuotationOrComment(Before);
  Result.IsInBackQuotes = Begin != StringRef::npos && Before[Begin] == '`';
  if (Begin != StringRef::npos && !Result.IsInBackQuotes)
    return Result;
  if (!Result.IsInBackQuotes)
    for (Begin = Before.size(); Begin > 0 && isWordCharacter(Before[Begin - 1]);)
      --Begin;
  Result.Typed = Before.substr(Begin + Result.IsInBackQuotes);
  if (!Result.IsInBackQuotes && !Result.Typed.empty() && llvm::isDigit(Result.Typed[0]))
    return Result;

  DiagnosticEngine Unheard([](const Diagnostic &) {});
  reportErrors(Unheard, [&] {
    SourceText Start = SourceText::whole("", Before.take_front(Begin).str());
    TheSession.expandVariables(Start);
    std::vector<Gap> Gaps;
    Continuations Next = continuationsOf(Start.Text, TheSession.parseOptions(Gaps));
    Completer Offers(TheSession, Txn, Result);
    if (Next.TakesName)
      Offers.offerNames(Statement, Previous);
    if (Begin == 0)
      llvm::append_values(Next.Keywords, "RESET", "SOURCE", "ADD", "DFS");
    if (!Result.IsInBackQuotes)
      Offers.offerKeywords(Next.Keywords);
  });
  return Result;
}

Completions completeAt(Session &TheSession, StringRef Text, size_t Offset, StringRef Previous) {
  StatementSplitter Splitter(std::make_shared<SourceFile>(
      "", (Text.take_front(Offset) + CursorWord + Text.substr(Offset)).str()));
  std::string Last = Previous.str();
  while (std::optional<SourceText> Each = Splitter.next(SplitRules::of(TheSession.settings()))) {
    if (StringRef(Each->Text).contains(CursorWord)) {
      Transaction Reading(TheSession.metastore(), Transaction::DryRun);
      return complete(TheSession, Reading, *Each, Last);
    }
    Last = std::move(Each->Text);
  }
  return {};
}

static bool canHold(HostLanguage Host, StringRef Name) {
  return Host == HostLanguage::HiveQL ? !Name.contains('{') : isPlainName(Name);
}

std::optional<std::string> spellName(StringRef Name, const Dialect &Version, HostLanguage Host) {
  if (Name.empty() || !canHold(Host, Name))
    return std::nullopt;
  if (isPlainName(Name) && llvm::isAlpha(Name[0]) && !isReservedWord(Name, Version))
    return Name.str();
  return Host == HostLanguage::Other ? std::nullopt : std::optional(quoteName(Name));
}

std::optional<std::string> spellCompletion(const Completion &Item, const Completions &Among,
                                           const Dialect &Version, HostLanguage Host) {
  if (llvm::is_contained({SymbolKind::Keyword, SymbolKind::Function, SymbolKind::FileFormat,
                          SymbolKind::Setting, SymbolKind::Variable},
                         Item.Kind)) {
    bool IsHarmless = llvm::all_of(
        Item.Name, [](char C) { return isWordCharacter(C) || StringRef(".:-").contains(C); });
    return IsHarmless ? std::optional(Item.Name) : std::nullopt;
  }
  if (!Among.IsInBackQuotes) {
    std::optional<std::string> Name = spellName(Item.Name, Version, Host),
                               Table = spellName(Item.Qualifier, Version, Host);
    return Name && Table ? *Table + "." + *Name : Name;
  }
  if (!canHold(Host, Item.Name))
    return std::nullopt;
  return StringRef(quoteName(Item.Name)).drop_front().drop_back().str();
}

std::optional<std::string> spellFix(const FixIt &Fix, const Dialect &Version, HostLanguage Host) {
  const bool IsQuoted = Fix.At.File->text().take_front(Fix.At.Range.Begin).ends_with('`');
  return spellCompletion({Fix.IsIdentifier ? SymbolKind::Column : SymbolKind::Keyword, Fix.Name},
                         {.IsInBackQuotes = IsQuoted}, Version, Host);
}

} // namespace hivec::assist
