// Finds what a simple command calls: a function, another script or shell, a program that only
// starts another, or a tool whose output is plain.
#include "Basic/Encoding.h"
#include "Basic/Lexical.h"
#include "IO/Path.h"
#include "Jobs/Shell/Interpreter.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace hivec::shell {

static bool isShell(StringRef Name) {
  return llvm::is_contained<StringRef>({"sh", "bash", "ksh", "zsh", "dash"}, Name);
}

bool isShellScript(StringRef Path, StringRef Head) {
  StringRef Name = path::baseName(Path);
  if (Name.contains('.'))
    return isShell(Name.rsplit('.').second.lower());
  Head.consume_front(ByteOrderMark);
  SmallVector<StringRef> Words;
  llvm::SplitString(Head.split('\n').first, Words, " \t\r/!");
  return Head.starts_with("#!") && llvm::any_of(Words, isShell);
}

Fields dropOptions(Fields Words, StringRef WithValue) {
  while (!Words.empty() && Words[0].text().starts_with("-")) {
    StringRef Option = Words.consume_front().text();
    if (!Option.starts_with("--") && WithValue.contains(Option.back()) && !Words.empty())
      Words.consume_front();
  }
  return Words;
}

static bool runsCommand(const Word &Whole) {
  return llvm::any_of(Whole.Parts,
                      [](const Part &Each) { return Each.Body || !Each.Operands.empty(); });
}

void Interpreter::runSimple(const Command &Simple) {
  StringRef First = Simple.Words.empty() ? "" : Simple.Words[0].plain();
  // Messages hold much of a script's SQL again, in each of its alternatives.
  if (First == "echo" && !Now.get(Output) && !Defined.Functions.contains(First) &&
      llvm::none_of(Simple.Words, runsCommand))
    return setStatus(true);
  IsTesting = First == "[" || First == "test";
  std::vector<Field> Words = expand(Simple.Words);
  IsTesting = false;
  if (Words.empty()) {
    setStatus(true);
    for (const Assignment &Each : Simple.Assignments)
      assign(Each);
    // $(<file)
    if (Simple.Assignments.empty() && Simple.Redirections.size() == 1 &&
        Simple.Redirections[0].Kind == Redirection::Read)
      print(readFiles({}, Simple.At));
    return;
  }
  if (auto Alias = Defined.Aliases.find(First); Alias != Defined.Aliases.end()) {
    const Program &Parsed = parseText(Alias->second);
    auto Meant =
        llvm::find_if(Parsed.Commands, [](const Command &Each) { return !Each.Words.empty(); });
    if (Meant != Parsed.Commands.end()) {
      std::vector<Field> Longer = expand(Meant->Words);
      llvm::append_range(Longer, Fields(Words).drop_front());
      Words = std::move(Longer);
    }
  }

  // Assignments before a command hold for that command alone.
  std::vector<std::pair<Slot, const Alternatives *>> Hidden;
  std::vector<Slot> Lent;
  for (const Assignment &Each : Simple.Assignments) {
    Hidden.emplace_back(slot(Each.Name), Now.get(slot(Each.Name)));
    assign(Each);
    if (Defined.Exported.insert(slot(Each.Name)).second)
      Lent.push_back(slot(Each.Name));
    if (!Words.empty() && looksLikeSql(valueOf(Each.Name, Each.At).text()) &&
        Simple.Words[0].Parts.size() > 1)
      Shared.Found.skip(Simple.At,
                        fmt::format("a quote inside the SQL ends the value of '{}' "
                                    "before this word, which the shell runs as a command",
                                    Each.Name));
  }
  auto Sql = llvm::find_if(llvm::drop_begin(Simple.Words), [&](const Word &Each) {
    const Contents *Held =
        Each.variable().empty() ? nullptr : Now.possible(slot(Each.variable()))[0]->Held;
    return Held && Held->Elements.size() == 1 && looksLikeSql(Held->Elements[0].text());
  });
  Labels.push_back(Sql == Simple.Words.end() ? "" : Sql->variable().str());
  Sites.push_back(Simple.At);
  call(Words);
  Sites.pop_back();
  Labels.pop_back();
  for (auto [Which, Old] : llvm::reverse(Hidden))
    Now.set(Which, Old);
  for (Slot Which : Lent)
    Defined.Exported.erase(Which);
}

void Interpreter::call(Fields Words, bool SeesFunctions) {
  llvm::SaveAndRestore Nested(Depth, Depth + 1);
  if (Words.empty() || Depth > MaxDepth)
    return;
  StringRef Written = Words[0].text(), Name = Written.substr(Written.rfind('/') + 1);
  if (auto Found = Defined.Functions.find(Written);
      SeesFunctions && Found != Defined.Functions.end())
    return callFunction(*Found->second, argumentsOf(Words.drop_front()));
  setStatus(std::nullopt);
  if (!callBuiltin(Written, Words) && !callClient(Words) && !callTool(Name, Words) &&
      !callWrapper(Name, Words) && !callShell(Name, Words) &&
      !callScript(Words, /*IsSurelyShell=*/false))
    callUnknown(Words);
}

bool Interpreter::callWrapper(StringRef Name, Fields Words) {
  struct Wrapper {
    StringRef Name, OptionsWithValue;
    size_t Operands = 0;
  };
  static constexpr Wrapper Wrappers[] = {
      {"sudo", "ugphC"}, {"nohup", ""},     {"time", "fo"},       {"env", "uC"},     {"exec", "a"},
      {"command", ""},   {"builtin", ""},   {"nice", "n"},        {"ionice", "cn"},  {"setsid", ""},
      {"stdbuf", "ioe"}, {"sshpass", "pf"}, {"timeout", "sk", 1}, {"flock", "wE", 1}};
  const Wrapper *Found =
      llvm::find_if(Wrappers, [&](const Wrapper &Each) { return Each.Name == Name; });
  if (Found == std::end(Wrappers))
    return false;
  if (Name == "command" && Words.size() > 1 && Words[1].text() == "-v")
    return callTool("which", Words);
  Fields Rest = dropOptions(Words.drop_front(), Found->OptionsWithValue);
  Rest = Rest.drop_front(std::min(Found->Operands, Rest.size()));
  if (!Rest.empty() && Rest[0].text() == "-c")
    return callShell("su", Words);
  llvm::SaveAndRestore OnlyForCommand(Defined.Exported);
  std::vector<std::pair<Slot, const Alternatives *>> Hidden;
  for (; !Rest.empty() && Rest[0].text().contains('='); Rest.consume_front()) {
    StringRef Variable = Rest[0].text().split('=').first;
    if (!llvm::all_of(Variable, isWordCharacter))
      break;
    Hidden.emplace_back(slot(Variable), Now.get(slot(Variable)));
    setVariable(Variable, Rest[0].Text.slice(Variable.size() + 1));
    Defined.Exported.insert(slot(Variable));
  }
  call(Rest, /*SeesFunctions=*/false);
  for (auto [Which, Old] : llvm::reverse(Hidden))
    Now.set(Which, Old);
  return true;
}

bool Interpreter::callShell(StringRef Name, Fields Words) {
  const SourcePlace At = Sites.back();
  bool SwitchesUser = Name == "su" || Name == "runuser";
  if (!isShell(Name) && !SwitchesUser && Name != "ssh")
    return false;
  Fields Operands = dropOptions(Words.drop_front(), Name == "ssh" ? "bcDEeFIiJLlmOopRSWw" : "oO");
  Fields Options = SwitchesUser ? Words : Words.drop_back(Operands.size());
  const Field *TakesText = llvm::find_if(Options, [](const Field &Each) {
    return Each.text() == "--command" ||
           (Each.text().starts_with("-") && !Each.text().starts_with("--") &&
            Each.text().ends_with("c"));
  });
  if (Name == "ssh" && Operands.size() > 1) {
    Fields Remote = dropOptions(Operands.drop_front(), "ilop");
    runInNewShell(parseText(join(valuesOf(Remote), At, " ")), Words[0].Text, {});
  } else if (Name != "ssh" && TakesText != Options.end() && TakesText + 1 != Words.end()) {
    Fields Passed =
        SwitchesUser ? Fields() : Operands.drop_front(std::min<size_t>(2, Operands.size()));
    runInNewShell(parseText(TakesText[1].Text), Words[0].Text, Passed);
  } else if (isShell(Name) && !Operands.empty()) {
    if (!callScript(Operands, /*IsSurelyShell=*/true))
      callUnknown(Operands);
  } else if (const Contents *Text = pickContents(Input)) {
    Now.set(Input, nullptr);
    runInNewShell(parseText(Text->Elements[0]), Words[0].Text, {});
  }
  return true;
}

/// What a program that starts a command for each of its items replaces with the item. Options are
/// the words between the two.
static StringRef placeholderOf(StringRef Program, Fields Options) {
  if (Program != "xargs" && Program != "parallel")
    return Program == "find" ? "{}" : "";
  for (auto [Index, Each] : llvm::enumerate(Options)) {
    StringRef Option = Each.text();
    if (Option == "-I" && Index + 1 < Options.size())
      return Options[Index + 1].text();
    if (Option.consume_front("-I") || Option.consume_front("-i") ||
        Option.consume_front("--replace="))
      return Option.empty() ? "{}" : Option;
  }
  return "{}";
}

std::vector<Field> Interpreter::withUnknownItem(Fields Words, StringRef Placeholder) {
  std::vector<Field> Filled;
  Value Item = unknownResult("item", Sites.back());
  for (const Field &Each : Words) {
    std::string Masked = Each.Text.masked();
    Value Text;
    size_t Done = 0;
    for (size_t At; (At = Masked.find(Placeholder, Done)) != std::string::npos;) {
      Text.append(Each.Text, Done, At);
      Done = At + Placeholder.size();
      Item.noteUse(Each.Text.place(At, Done));
      Text.append(Item);
    }
    Text.append(Each.Text, Done, Masked.size());
    Filled.push_back({std::move(Text)});
  }
  return Filled;
}

void Interpreter::callUnknown(Fields Words) {
  StringRef Name = path::baseName(Words[0].text());
  // Much only starts what follows it: docker exec, kubectl exec, xargs, a site's own wrappers.
  for (size_t I = 1; I + 1 < Words.size(); ++I) {
    StringRef Inner = path::baseName(Words[I].text()), Before = Words[I - 1].text();
    bool IsValue = Before.starts_with("-") && Before != "--" && Name != "xargs" &&
                   Name != "parallel" && !Before.starts_with("-exec");
    if ((clientNamed(Inner) || isShell(Inner)) && !IsValue &&
        Words[I + 1].text().starts_with("-") && Name != "tail" &&
        llvm::any_of(Words.drop_front(I), [](const Field &Each) {
          return llvm::is_contained<StringRef>({"-e", "-f", "-u", "-c", "-lc"}, Each.text());
        })) {
      StringRef Placeholder = placeholderOf(Name, Words.slice(1, I - 1));
      Fields Started = Words.drop_front(I);
      if (Name == "find")
        Started = Started.take_until([](const Field &Each) { return Each.text() == ";"; });
      return call(Placeholder.empty() ? Started.vec() : withUnknownItem(Started, Placeholder),
                  /*SeesFunctions=*/false);
    }
  }
  bool GetsSql =
      llvm::any_of(Words.drop_front(), [](const Field &Each) { return looksLikeSql(Each.text()); });
  // After a broken line the command may be an option, and that may hold a password.
  if (GetsSql && !Words[0].text().starts_with("-") && !Name.contains_insensitive("log") &&
      !Name.contains_insensitive("sqoop"))
    Shared.Found.skip(Sites.back(), fmt::format("'{}' is given SQL, and is not known to start Hive",
                                                Name.take_until(llvm::isSpace)));
  if (Now.get(Output))
    print(unknownResult(Words[0].Text.isKnown() ? Name : "output", Sites.back()));
}

} // namespace hivec::shell
