#include "Assist/Statement/Signatures.h"

#include "Assist/Statement/Descriptions.h"
#include "Basic/Lexical.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec::assist {
namespace {

struct OpenBracket {
  StringRef Function; ///< The word before it, if any.
  size_t Commas = 0;
};

std::vector<OpenBracket> openBrackets(StringRef Text) {
  std::vector<OpenBracket> Open;
  StringRef LastWord;
  while (!Text.empty()) {
    StringRef Word = Text.take_while(isWordCharacter);
    size_t Length = isQuote(Text[0]) ? quotationLength(Text) : commentLength(Text);
    if (Text[0] == '(')
      Open.push_back({LastWord});
    else if (Text[0] == ')' && !Open.empty())
      Open.pop_back();
    else if (Text[0] == ',' && !Open.empty())
      ++Open.back().Commas;
    if (!llvm::isSpace(Text[0]))
      LastWord = Word;
    Text = Text.substr(std::max({Length, Word.size(), size_t(1)}));
  }
  return Open;
}

/// In "substr(text, start[, length])" there are three. A type may hold commas of its own.
std::vector<SourceRange> parametersIn(StringRef Signature) {
  std::vector<SourceRange> Parameters;
  int Depth = 0;
  for (size_t Begin = Signature.find('(') + 1, At = Begin; Begin && At < Signature.size(); ++At) {
    char C = Signature[At];
    if (Depth == 0 && (C == ',' || C == ')')) {
      if (StringRef Name = Signature.slice(Begin, At).trim("[] "); !Name.trim('.').empty())
        Parameters.push_back(
            {uint32_t(Name.begin() - Signature.begin()), uint32_t(Name.end() - Signature.begin())});
      Begin = C == ',' ? At + 1 : 0;
    }
    Depth += (C == '(' || C == '<') - (C == ')' || C == '>');
  }
  return Parameters;
}

} // namespace

std::optional<CallHelp> helpWithCall(Session &TheSession, StringRef Before) {
  std::vector<OpenBracket> Open = openBrackets(Before);
  for (const OpenBracket &Call : llvm::reverse(Open)) {
    std::string Name = Call.Function.lower();
    FunctionDefinition Callee = findCallable(TheSession, Name);
    if (!Callee || (Callee.Fn && !isWrittenAsCall(*Callee.Fn)))
      continue;
    CallHelp Help{signatureOf(Name, Callee),
                  Callee.Body ? Callee.Body->Body : Callee.Fn->Summary.str()};
    Help.Parameters = parametersIn(Help.Signature);
    const bool Repeats = StringRef(Help.Signature).contains("...") && !Help.Parameters.empty();
    Help.Current = Repeats ? std::min(Call.Commas, Help.Parameters.size() - 1) : Call.Commas;
    return Help;
  }
  return std::nullopt;
}

} // namespace hivec::assist
