// XPath's functions. Those on text count UTF-16's units, as in Hive.

#include "Functions/XPath/Expression.h"
#include "Java/Utf8.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <cmath>

namespace hivec::xpath {
namespace {

/// An argument that is left out is the context's node.
struct Call {
  const Context &Where;
  ArrayRef<Expression> Arguments;

  Value value(size_t Index) const {
    return Index < Arguments.size() ? Arguments[Index](Where) : NodeSet{Where.At};
  }
  std::string text(size_t Index) const { return toText(value(Index)); }
  double number(size_t Index) const { return toNumber(value(Index)); }
  NodeSet nodes() const { return toNodes(value(0)); }
};

/// Halves go up.
double roundNumber(double Number) {
  return std::copysign(std::floor(Number) + (Number - std::floor(Number) >= 0.5), Number);
}

Value concat(const Call &Given) {
  std::string All;
  for (size_t I = 0; I < Given.Arguments.size(); ++I)
    All += Given.text(I);
  return All;
}

template <bool Before> Value substringBeside(const Call &Given) {
  std::string Text = Given.text(0), Part = Given.text(1);
  size_t At = Text.find(Part);
  return At == Text.npos ? "" : Before ? Text.substr(0, At) : Text.substr(At + Part.size());
}

Value substring(const Call &Given) {
  std::string Text = Given.text(0), Buffer;
  double Start = roundNumber(Given.number(1));
  double End = Given.Arguments.size() > 2 ? Start + roundNumber(Given.number(2)) : INFINITY;
  if (!(Start < End))
    return std::string();
  auto Offset = [&](double Position) {
    return size_t(std::clamp(Position - 1, 0.0, double(Text.size())));
  };
  return sliceUnits(Text, Offset(Start), Offset(End) - Offset(Start), Buffer).str();
}

Value normalizeSpace(const Call &Given) {
  std::string Text = Given.text(0);
  SmallVector<StringRef, 8> Words;
  llvm::SplitString(Text, Words, " \t\r\n");
  return llvm::join(Words, " ");
}

Value translate(const Call &Given) {
  std::u16string From = toUnits(Given.text(1)), To = toUnits(Given.text(2)), Units;
  for (char16_t Unit : toUnits(Given.text(0)))
    if (size_t At = From.find(Unit); At == From.npos || At < To.size())
      Units += At == From.npos ? Unit : To[At];
  std::string Text;
  appendUnits(Text, Units);
  return Text;
}

template <bool Local> Value name(const Call &Given) {
  NodeSet Nodes = Given.nodes();
  return (Nodes.empty() ? "" : Local ? Nodes[0]->localName() : Nodes[0]->Name).str();
}

Value sum(const Call &Given) {
  double Total = 0;
  for (const Node *Each : Given.nodes())
    Total += toNumber(Each->value());
  return Total;
}

Value isInLanguage(const Call &Given) {
  std::string Wanted = Given.text(0);
  for (const Node *Owner = Given.Where.At; Owner; Owner = Owner->parent())
    for (const Node *Inner = Owner + 1; Inner != Owner->end() && Inner->Kind == NodeKind::Attribute;
         ++Inner)
      if (StringRef Language = Inner->Text; Inner->Name == "xml:lang")
        return Language.consume_front_insensitive(Wanted) &&
               (Language.empty() || Language[0] == '-');
  return false;
}

struct LibraryFunction {
  StringRef Name;
  size_t Least, Most;
  Value (*Run)(const Call &);
};

#define GIVES(Result) []([[maybe_unused]] const Call &Given) -> Value { return Result; }

// Hive's parser knows no namespaces, and no DTD that could declare an id is read.
constexpr LibraryFunction Library[] = {
    {"last", 0, 0, GIVES(double(Given.Where.Size))},
    {"position", 0, 0, GIVES(double(Given.Where.Position))},
    {"count", 1, 1, GIVES(double(Given.nodes().size()))},
    {"id", 1, 1, GIVES(NodeSet())},
    {"local-name", 0, 1, name<true>},
    {"name", 0, 1, name<false>},
    {"namespace-uri", 0, 1, GIVES(std::string())},
    {"string", 0, 1, GIVES(Given.text(0))},
    {"concat", 2, SIZE_MAX, concat},
    {"starts-with", 2, 2, GIVES(Given.text(0).starts_with(Given.text(1)))},
    {"contains", 2, 2, GIVES(StringRef(Given.text(0)).contains(Given.text(1)))},
    {"substring-before", 2, 2, substringBeside<true>},
    {"substring-after", 2, 2, substringBeside<false>},
    {"substring", 2, 3, substring},
    {"string-length", 0, 1, GIVES(double(countUnits(Given.text(0))))},
    {"normalize-space", 0, 1, normalizeSpace},
    {"translate", 3, 3, translate},
    {"boolean", 1, 1, GIVES(toBoolean(Given.value(0)))},
    {"not", 1, 1, GIVES(!toBoolean(Given.value(0)))},
    {"true", 0, 0, GIVES(true)},
    {"false", 0, 0, GIVES(false)},
    {"lang", 1, 1, isInLanguage},
    {"number", 0, 1, GIVES(Given.number(0))},
    {"sum", 1, 1, sum},
    {"floor", 1, 1, GIVES(std::floor(Given.number(0)))},
    {"ceiling", 1, 1, GIVES(std::ceil(Given.number(0)))},
    {"round", 1, 1, GIVES(roundNumber(Given.number(0)))},
};

#undef GIVES

} // namespace

Expression makeCall(StringRef Name, std::vector<Expression> Arguments) {
  for (const LibraryFunction &Known : Library)
    if (Known.Name == Name && Arguments.size() >= Known.Least && Arguments.size() <= Known.Most)
      return [Run = Known.Run, Arguments = std::move(Arguments)](const Context &Where) {
        return Run({Where, Arguments});
      };
  return nullptr;
}

} // namespace hivec::xpath
