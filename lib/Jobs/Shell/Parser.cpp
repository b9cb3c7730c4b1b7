#include "Jobs/Shell/Parser.h"

#include "Basic/Lexical.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/SaveAndRestore.h>

namespace hivec::shell {

std::unique_ptr<Program> parse(const Value &Text) {
  auto Result = std::make_unique<Program>();
  Value Plain = withPlainLines(Text);
  Result->Body = Parser(Plain, *Result).parseAll();
  return Result;
}

Parser::Parser(const Value &Source, Program &Result, unsigned Depth)
    : Source(Source), Masked(Source.masked()), Result(Result), Depth(Depth) {
  // In GBK, Big5 and Shift JIS a character's second byte may look like a backslash or a back quote.
  if (!llvm::json::isUTF8(Masked))
    for (size_t I = 0; I + 1 < Masked.size(); ++I)
      if (uint8_t(Masked[I]) > 0x80 && uint8_t(Masked[I + 1]) >= 0x40)
        Masked[++I] = Value::Mask;
  Text = Masked;
}

bool Parser::take(StringRef Token) {
  bool IsNext = rest().starts_with(Token);
  Offset += IsNext ? Token.size() : 0;
  return IsNext;
}

StringRef Parser::peekWord() const {
  return rest().take_until([](char C) { return StringRef(" \t\n;&|<>()").contains(C); });
}

bool Parser::takeWord(StringRef Keyword) {
  skipBlanks();
  return rest().starts_with(Keyword) && peekWord() == Keyword && take(Keyword);
}

void Parser::skipBlanks() {
  while (take(" ") || take("\t") || take("\\\n")) {
  }
  if (peek() == '#')
    Offset = std::min(Text.find('\n', Offset), Text.size());
}

void Parser::skipLines() {
  for (skipBlanks(); take("\n"); skipBlanks())
    readDocuments();
}

Command *Parser::make(Command::Form Kind, std::vector<const Command *> Children) {
  Command &Made = Result.Commands.emplace_back();
  Made.Kind = Kind;
  Made.At = placeFrom(Offset);
  Made.Children = std::move(Children);
  return &Made;
}

void Parser::report(size_t Begin, std::string Problem) {
  if (Result.ProblemAt)
    return;
  Result.ProblemAt = Source.place(Begin, Begin + 1);
  Result.Problem = std::move(Problem);
}

bool Parser::isTooDeep() {
  if (Depth < MaxDepth)
    return false;
  report(Offset, "the shell is nested too deeply");
  Offset = Text.size();
  return true;
}

const Command *Parser::parseAll() {
  Command *All = make(Command::List, {parseList()});
  // A list stops at a word that ends a construct, and here none is open.
  while (!atEnd()) {
    Offset += std::max<size_t>(peekWord().size(), 1);
    All->Children.push_back(parseList());
  }
  return All;
}

const Command *Parser::parseList() {
  static constexpr StringRef Enders[] = {"then", "else", "elif", "fi", "do", "done", "esac", "}"};
  Command *List = make(Command::List);
  for (skipLines(); !atEnd(); skipLines()) {
    if (peek() == ')' || rest().starts_with(";;") || rest().starts_with(";&") ||
        llvm::is_contained(Enders, peekWord()))
      break;
    size_t Begin = Offset;
    if (take(";") || take("&"))
      continue;
    List->Children.push_back(parseAndOr());
    Offset += Offset == Begin;
  }
  return List;
}

const Command *Parser::parseAndOr() {
  const Command *Left = parsePipeline();
  for (skipBlanks(); rest().starts_with("&&") || rest().starts_with("||"); skipBlanks()) {
    Command::Form Kind = peek() == '&' ? Command::And : Command::Or;
    Offset += 2;
    skipLines();
    Left = make(Kind, {Left, parsePipeline()});
  }
  return Left;
}

const Command *Parser::parsePipeline() {
  if (takeWord("time"))
    takeWord("-p");
  bool IsNegated = takeWord("!");
  std::vector<const Command *> Stages{parseCommand()};
  for (skipBlanks(); peek() == '|' && peek(1) != '|'; skipBlanks()) {
    Offset += peek(1) == '&' ? 2 : 1;
    skipLines();
    Stages.push_back(parseCommand());
  }
  const Command *Whole = Stages.size() == 1 ? Stages[0] : make(Command::Pipeline, Stages);
  return IsNegated ? make(Command::Not, {Whole}) : Whole;
}

Command *Parser::parseCommand() {
  llvm::SaveAndRestore Nested(Depth, Depth + 1);
  if (isTooDeep())
    return make(Command::List);
  skipBlanks();
  Command *Compound = parseCompound();
  if (!Compound)
    return parseSimple();
  do
    skipBlanks();
  while (parseRedirection(*Compound));
  return Compound;
}

Command *Parser::parseCompound() {
  if (take("((")) {
    if (std::optional<Word> Expression = parseArithmetic()) {
      Command *Made = make(Command::Arithmetic);
      Made->Words.push_back(std::move(*Expression));
      return Made;
    }
    Offset -= 2;
  }
  if (take("("))
    return make(Command::Subshell, {parseUpToParenthesis()});
  if (takeWord("{")) {
    Command *Group = make(Command::List, {parseList()});
    takeWord("}");
    return Group;
  }
  if (takeWord("if"))
    return parseIf();
  if (takeWord("case"))
    return parseCase();
  if (takeWord("for") || takeWord("select"))
    return parseFor();
  if (takeWord("while"))
    return make(Command::While, {parseList(), parseLoopBody()});
  if (takeWord("until"))
    return make(Command::While, {make(Command::Not, {parseList()}), parseLoopBody()});
  if (takeWord("[["))
    return parseTest();
  bool IsFunction = takeWord("function");
  skipBlanks();
  StringRef Name = peekWord(), After = rest().drop_front(Name.size()).ltrim(" \t");
  bool HasParentheses = After.consume_front("(") && After.ltrim(" \t").starts_with(")");
  if (Name.empty() || Name.find_first_of("=$\"'`") != StringRef::npos ||
      !(IsFunction || HasParentheses))
    return nullptr;
  Offset = HasParentheses ? Text.find(')', Offset) + 1 : Offset + Name.size();
  return parseFunction(Name);
}

Command *Parser::parseFunction(StringRef Name) {
  Command *Function = make(Command::Function);
  Function->Name = Name;
  skipLines();
  Function->Children = {parseCommand()};
  return Function;
}

Command *Parser::parseIf() {
  Command *First = make(Command::If);
  for (Command *Last = First;;) {
    Last->Children.push_back(parseList());
    takeWord("then");
    Last->Children.push_back(parseList());
    if (!takeWord("elif")) {
      if (takeWord("else"))
        Last->Children.push_back(parseList());
      takeWord("fi");
      return First;
    }
    Command *Next = make(Command::If);
    Last->Children.push_back(Next);
    Last = Next;
  }
}

Command *Parser::parseCase() {
  Command *Case = make(Command::Case);
  skipBlanks();
  Case->Words.push_back(parseWord());
  skipLines();
  takeWord("in");
  for (skipLines(); !takeWord("esac") && !atEnd(); skipLines()) {
    CaseArm Arm;
    take("(");
    do {
      skipBlanks();
      Arm.Patterns.push_back(parseWord());
      skipBlanks();
    } while (take("|"));
    if (!take(")"))
      break;
    Arm.Body = parseList();
    Case->Arms.push_back(std::move(Arm));
    if (!take(";;&") && !take(";;"))
      take(";&");
  }
  return Case;
}

const Command *Parser::parseLoopBody() {
  skipBlanks();
  take(";");
  skipLines();
  if (!takeWord("do"))
    return parseCommand();
  const Command *Body = parseList();
  takeWord("done");
  return Body;
}

Command *Parser::parseFor() {
  skipBlanks();
  if (take("((")) {
    Command *Clauses[3];
    for (Command *&Clause : Clauses) {
      Clause = make(Command::Arithmetic);
      Clause->Words.push_back(parseWord(&Clause == &Clauses[2] ? ")" : ";", Quoting::Document));
      take(";");
    }
    take("))");
    return make(Command::List,
                {Clauses[0], make(Command::While, {Clauses[1], parseLoopBody(), Clauses[2]})});
  }
  Command *Loop = make(Command::For);
  Loop->Name = peekWord();
  Offset += Loop->Name.size();
  skipLines();
  if (takeWord("in")) {
    for (skipBlanks(); !peekWord().empty(); skipBlanks())
      Loop->Words.push_back(parseWord());
  } else {
    Part Arguments{.Kind = Part::Parameter, .IsQuoted = true, .At = Loop->At, .Name = "@"};
    Loop->Words.push_back({{Arguments}, Loop->At});
  }
  Loop->Children = {parseLoopBody()};
  return Loop;
}

Command *Parser::parseTest() {
  Command *Test = make(Command::Test);
  for (skipLines(); !atEnd() && !takeWord("]]") && peek() != ';'; skipLines()) {
    size_t Begin = Offset;
    bool IsExpression = !Test->Words.empty() && Test->Words.back().plain() == "=~";
    Word Next = IsExpression ? parseWord(" \t\n") : parseWord();
    if (Offset == Begin) {
      Offset += peek(1) == peek() && (peek() == '&' || peek() == '|') ? 2 : 1;
      addLiteral(Next, Source.slice(Begin, Offset), /*IsQuoted=*/false);
    }
    Test->Words.push_back(std::move(Next));
  }
  return Test;
}

Command *Parser::parseSimple() {
  static constexpr StringRef Declarers[] = {"export", "local", "declare", "typeset", "readonly"};
  Command *Made = make(Command::Simple);
  size_t Begin = Offset;
  for (;; skipBlanks()) {
    if (parseRedirection(*Made))
      continue;
    if (peekWord().empty() && !rest().starts_with("<(") && !rest().starts_with(">("))
      break;
    std::optional<Assignment> Assigned;
    if (Made->Words.empty() || Made->Kind == Command::Declaration)
      Assigned = parseAssignment();
    if (Assigned)
      Made->Assignments.push_back(std::move(*Assigned));
    else
      Made->Words.push_back(parseWord());
    if (Made->Words.size() == 1 && llvm::is_contained(Declarers, Made->Words[0].plain()))
      Made->Kind = Command::Declaration;
  }
  Made->At = Made->Words.empty() ? placeFrom(Begin) : Made->Words[0].At;
  return Made;
}

std::optional<Assignment> Parser::parseAssignment() {
  size_t Begin = Offset;
  StringRef Name = rest().take_while(isWordCharacter), After = rest().drop_front(Name.size());
  bool HasIndex = After.starts_with("[");
  if (HasIndex)
    After = After.drop_until([](char C) { return C == ']' || C == '\n'; }).substr(1);
  if (Name.empty() || llvm::isDigit(Name[0]) ||
      !(After.starts_with("=") || After.starts_with("+=")))
    return std::nullopt;
  Offset += Name.size();
  Assignment Made{.Name = Name.str(), .At = placeFrom(Begin)};
  if (take("[")) {
    Made.Index = parseWord("]");
    take("]");
  }
  Made.Appends = take("+");
  take("=");
  if (take("("))
    parseElements(Made);
  else
    Made.Assigned = parseWord();
  return Made;
}

void Parser::parseElements(Assignment &Array) {
  Array.IsArray = true;
  for (skipLines(); !take(")") && !peekWord().empty(); skipLines()) {
    Assignment Element{.Name = Array.Name, .At = Array.At};
    if (peek() == '[' && rest().take_until([](char C) { return C == '\n'; }).contains("]=")) {
      take("[");
      Element.Index = parseWord("]");
      take("]=");
    }
    Element.Assigned = parseWord();
    Array.Elements.push_back(std::move(Element));
  }
}

bool Parser::parseRedirection(Command &Owner) {
  static constexpr std::pair<StringRef, Redirection::Form> Operators[] = {
      {"<<<", Redirection::String}, {"<<-", Redirection::Document}, {"<<", Redirection::Document},
      {"<&", Redirection::Other},   {"<>", Redirection::Other},     {"<", Redirection::Read},
      {"&>>", Redirection::Append}, {"&>", Redirection::Write},     {">>", Redirection::Append},
      {">&", Redirection::Write},   {">|", Redirection::Write},     {">", Redirection::Write}};
  StringRef Descriptor = rest().take_while(llvm::isDigit);
  StringRef After = rest().drop_front(Descriptor.size());
  const auto *Operator =
      llvm::find_if(Operators, [&](const auto &Each) { return After.starts_with(Each.first); });
  if (Operator == std::end(Operators) || After.starts_with("<(") || After.starts_with(">("))
    return false;
  auto [Spelling, Kind] = *Operator;
  Offset += Descriptor.size() + Spelling.size();
  skipBlanks();
  size_t Begin = Offset;
  Word &Target = Result.Targets.emplace_back(parseWord());
  if (Kind == Redirection::Document) {
    std::string Delimiter = Text.slice(Begin, Offset).str();
    bool IsQuoted = std::erase_if(Delimiter, [](char C) { return StringRef("'\"\\").contains(C); });
    Target.Parts.clear();
    Documents.push_back({&Target, std::move(Delimiter), IsQuoted, Spelling == "<<-"});
  }
  bool IsStandard = Descriptor.empty() || Descriptor == (Spelling[0] == '<' ? "0" : "1");
  Owner.Redirections.push_back({IsStandard ? Kind : Redirection::Other, &Target});
  return true;
}

void Parser::readDocuments() {
  for (const PendingDocument &Each : std::exchange(Documents, {})) {
    Value Body;
    while (!atEnd()) {
      if (Each.DropsTabs)
        Offset += rest().size() - rest().ltrim('\t').size();
      StringRef Line = rest().take_until([](char C) { return C == '\n'; });
      // Bash wants the delimiter alone on its line, but then takes the rest of the file for text.
      StringRef After = Line.ltrim(" \t");
      if (Each.Delimiter.empty() ? Line.empty()
                                 : After.consume_front(Each.Delimiter) &&
                                       (After.trim().empty() || After.starts_with(")"))) {
        Offset = After.begin() - Text.begin();
        take("\n");
        break;
      }
      Body.append(Source, Offset, Offset + Line.size() + 1);
      Offset = std::min(Offset + Line.size() + 1, Text.size());
    }
    if (Each.IsQuoted)
      addLiteral(*Each.Body, std::move(Body), /*IsQuoted=*/true);
    else
      Parser(Body, Result, Depth + 1).parseParts(*Each.Body, "", Quoting::Document);
  }
}

} // namespace hivec::shell
