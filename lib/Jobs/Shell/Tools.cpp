// Connects the programs that print text or move files to the script's streams and files.
#include "Basic/Lexical.h"
#include "Jobs/Shell/Interpreter.h"
#include "Jobs/Shell/TextTools.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec::shell {

/// envsubst. A variable that is not exported is unknown, as the caller's environment may have it.
Value Interpreter::substituteEnvironment(const Value &Text, Fields Names) {
  std::string Masked = Text.masked();
  Value Result;
  size_t Done = 0;
  for (size_t At = Masked.find('$'); At != std::string::npos; At = Masked.find('$', At + 1)) {
    StringRef Rest = StringRef(Masked).substr(At + 1);
    bool HasBraces = Rest.consume_front("{");
    StringRef Name = Rest.take_while(isWordCharacter);
    if (Name.empty() || llvm::isDigit(Name[0]) ||
        (!Names.empty() && !Names[0].text().contains(Name)) ||
        (HasBraces && !Rest.substr(Name.size()).starts_with("}")))
      continue;
    Result.append(Text, Done, At);
    Done = At + 1 + Name.size() + 2 * HasBraces;
    Value New = valueOf(Name, Text.place(At, Done));
    New.noteUse(Text.place(At, Done));
    if (spend(New.size()))
      Result.append(New);
  }
  Result.append(Text, Done, Text.size());
  return Result;
}

bool Interpreter::callTool(StringRef Name, Fields Words) {
  const SourcePlace At = Sites.back();
  Fields Operands = Words.drop_front(), Paths = dropOptions(Operands, "");
  auto Run = [&](Fields Passed) {
    std::vector<Value> Values = valuesOf(Passed);
    auto Read = [&](ArrayRef<Value> Named) {
      Value Text = readFiles(Named, At);
      return Name == "cat" || spend(16 * Text.size()) ? Text : Value();
    };
    std::optional<Value> Printed = findTextTool(Name)({At, Values, Read});
    return Printed ? *Printed : unknownResult(Name, At);
  };
  StringRef Option = Operands.empty() ? "" : Operands[0].text();
  if (Name == "printf" && Option == "-v" && Operands.size() > 1) {
    setVariable(Operands[1].text(), Run(Operands.drop_front(2)));
  } else if (Name == "sed" && Option.starts_with("-i") && Operands.size() > 2) {
    writeFile(Operands.back().Text, false, [&] { print(Run(Operands.drop_front())); });
  } else if ((Name == "cp" || Name == "mv") && Paths.size() == 2) {
    if (std::optional<Value> Text = contentsOf(Paths[0].Text))
      set(fileSlot(Paths[1].Text), *Text);
  } else if (Name == "rm") {
    for (const Field &Each : Paths)
      Now.set(fileSlot(Each.Text), nullptr);
  } else if (Name == "tee") {
    Value Text = readFiles({}, At);
    for (const Field &Each : Paths)
      writeFile(Each.Text, Option == "-a", [&] { print(Text); });
    print(Text);
  } else if (Name != "envsubst" && Name != "ls" && !findTextTool(Name)) {
    return llvm::is_contained<StringRef>({"mkdir", "touch", "chmod", "sleep", "wait"}, Name);
  } else if (!Now.get(Output)) {
    // Nothing reads what it prints.
  } else if (Name == "envsubst") {
    print(substituteEnvironment(readFiles({}, At), Operands));
  } else if (Name == "ls") {
    bool AreFiles = !Paths.empty() && !Paths[0].Wildcards.empty();
    print(AreFiles ? join(valuesOf(matchFiles(Paths)), At, "\n") : unknownResult(Name, At));
  } else {
    print(Name == "cat" ? Run(matchFiles(Operands)) : Run(Operands));
  }
  return true;
}

} // namespace hivec::shell
