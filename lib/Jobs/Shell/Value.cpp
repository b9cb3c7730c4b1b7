#include "Jobs/Shell/Value.h"

#include "Basic/Encoding.h"
#include "Basic/Lexical.h"
#include "Jobs/Job.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec::shell {

Value Value::ofFile(const Script &File) {
  Value Whole;
  Whole.Text.copy({File, {0, uint32_t(File->text().size())}});
  return Whole;
}

Value Value::unknown(const SourcePlace &From, StringRef Name, Gap::Cause Kind) {
  Value Result(From, unknownValue(Name));
  Result.Gaps.push_back({0, Result.size(), Kind});
  return Result;
}

Value Value::withUnknowns(const SourcePlace &From, StringRef Written) {
  Value Result(From, Written);
  for (size_t Begin = Written.find("${"); Begin != StringRef::npos;) {
    size_t End = Written.find('}', Begin);
    if (End == StringRef::npos)
      break;
    Result.Gaps.push_back({Begin, End + 1, Gap::Variable});
    Begin = Written.find("${", End);
  }
  return Result;
}

const Gap *Value::gapAt(size_t Offset) const {
  auto Found = llvm::partition_point(Gaps, [&](const Gap &Each) { return Each.End <= Offset; });
  return Found != Gaps.end() && Found->Begin <= Offset ? &*Found : nullptr;
}

void Value::append(const Value &Other, size_t Begin, size_t End) {
  for (size_t *Edge : {&Begin, &End})
    if (const Gap *Cut = Other.gapAt(*Edge); Cut && Cut->Begin < *Edge)
      *Edge = Cut->End;
  auto Each =
      llvm::partition_point(Other.Gaps, [&](const Gap &Part) { return Part.Begin < Begin; });
  for (; Each != Other.Gaps.end() && Each->Begin < End; ++Each)
    Gaps.push_back({Each->Begin - Begin + size(), Each->End - Begin + size(), Each->Kind});
  auto Used =
      llvm::partition_point(Other.Uses, [&](const UsedWord &Word) { return Word.End <= Begin; });
  for (; Begin < End && Used != Other.Uses.end() && Used->Begin < End; ++Used)
    Uses.push_back({std::max(Used->Begin, Begin) - Begin + size(),
                    std::min(Used->End, End) - Begin + size(), Used->At});
  Text.append(Other.Text, Begin, End);
}

void Value::noteUse(const SourcePlace &Use) {
  if (Use && !empty() && text().find_first_of(" \t\n(,") == StringRef::npos)
    Uses = {{0, size(), Use}};
}

ComposedText Value::withWordsAtUses() const {
  ComposedText Placed;
  for (const UsedWord &Word : Uses) {
    Placed.append(Text, Placed.size(), Word.Begin);
    Placed.replace(Word.At, text().slice(Word.Begin, Word.End));
  }
  Placed.append(Text, Placed.size(), size());
  return Placed;
}

Value Value::slice(size_t Begin, size_t End) const {
  Value Part;
  Part.append(*this, Begin, End);
  return Part;
}

std::string Value::masked() const {
  std::string Masked = text().str();
  for (const Gap &Each : Gaps)
    std::fill(Masked.data() + Each.Begin, Masked.data() + Each.End, Mask);
  return Masked;
}

std::optional<int64_t> Value::number() const {
  int64_t Number;
  return text().trim().getAsInteger(10, Number) ? std::nullopt : std::optional(Number);
}

Script Value::wholeFile() const {
  Script File = place().File;
  return File && File->text().rtrim() == text().rtrim() ? File : nullptr;
}

Value join(ArrayRef<Value> Values, const SourcePlace &At, StringRef Separator) {
  Value Joined;
  for (const Value &Each : Values) {
    if (&Each != Values.begin())
      Joined.append(At, Separator);
    Joined.append(Each);
  }
  return Joined;
}

Value withPlainLines(const Value &Text) {
  Value Plain;
  size_t Begin = byteOrderMarkLength(Text.text());
  bool HasBareReturns = !Text.text().contains('\n');
  for (size_t End;
       (End = Text.text().find(HasBareReturns ? "\r" : "\r\n", Begin)) != StringRef::npos;
       Begin = End + 1) {
    Plain.append(Text, Begin, End);
    if (HasBareReturns)
      Plain.append(Text.place(End, End + 1), "\n");
  }
  Plain.append(Text, Begin, Text.size() - Text.text().ends_with("\r"));
  return Plain;
}

std::vector<Value> linesOf(const Value &Text) {
  std::vector<Value> Lines;
  for (size_t Begin = 0, End; Begin < Text.size(); Begin = End) {
    End = std::min(Text.text().find('\n', Begin), Text.size() - 1) + 1;
    Lines.push_back(Text.slice(Begin, End));
  }
  return Lines;
}

bool looksLikeSql(StringRef Text) {
  for (Text = Text.ltrim(); size_t Length = commentLength(Text);)
    Text = Text.substr(Length).ltrim();
  // How a statement starts, and what follows somewhere after that.
  static constexpr std::pair<StringRef, StringRef> Shapes[] = {
      {"select", "from"}, {"insert", "select"},  {"insert", "values"},   {"with", "select"},
      {"from", "select"}, {"create", "("},       {"create", "select"},   {"create", "exists"},
      {"drop", "exists"}, {"drop", ";"},         {"alter", "partition"}, {"load", "inpath"},
      {"msck", "repair"}, {"truncate", ";"},     {"use", ";"},           {"set", ";"},
      {"add", ";"},       {"analyze", "compute"}};
  auto [First, Rest] = llvm::getToken(Text);
  return llvm::any_of(Shapes, [&](const auto &Shape) {
    return First.equals_insensitive(Shape.first) && Rest.contains_insensitive(Shape.second);
  });
}

} // namespace hivec::shell
