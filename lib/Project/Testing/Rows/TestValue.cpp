#include "Project/Testing/Rows/TestValue.h"

#include "Basic/Quoting.h"
#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Base64.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Unicode.h>

namespace hivec {

bool TestValue::isBlank() const {
  return llvm::all_of(Items,
                      [](const TestValue &Item) { return Item.K == Null || Item.K == Omitted; });
}

TestValue testValueOf(const Vector &Values, size_t Row, Conventions Rules,
                      const AsWritten &Written) {
  const Type *Ty = Values.type();
  TestValue Value{TestValue::Null, Ty};
  if (Written.Omitted.contains({&Values, Row}))
    return {TestValue::Omitted, Ty};
  if (Values.isNull(Row))
    return Value;
  auto Add = [&](unsigned Part, size_t ItemRow, std::string Key) {
    TestValue &Item =
        Value.Items.emplace_back(testValueOf(Values.child(Part), ItemRow, Rules, Written));
    Item.Key = std::move(Key);
    Item.Part = Part;
  };
  if (Ty->is(TypeKind::Struct)) {
    Value.K = TestValue::Struct;
    for (auto [Index, Part] : llvm::enumerate(Ty->fields()))
      Add(Index, Row, formatYamlText(Part.Name));
  } else if (Ty->is(TypeKind::Union)) {
    Value.K = TestValue::Map;
    Add(Values.get<int64_t>(Row), Row, std::to_string(Values.get<int64_t>(Row)));
  } else if (Ty->is(TypeKind::Array)) {
    Value.K = TestValue::Array;
    for (Span Items = Values.get<Span>(Row); uint32_t Item : llvm::seq(Items.Offset, Items.end()))
      Add(0, Item, "");
  } else if (Ty->is(TypeKind::Map)) {
    Value.K = TestValue::Map;
    for (Span Items = Values.get<Span>(Row); uint32_t Item : llvm::seq(Items.Offset, Items.end()))
      Add(1, Item, formatTestValue(testValueOf(Values.child(0), Item, Rules, Written)));
    std::ranges::stable_sort(Value.Items, {}, &TestValue::Key);
  } else {
    Value.K = TestValue::Scalar;
    Value.Text = cellToString(Values, Row, Rules);
    if (Ty->isFloating()) // From the text, so that a float's 0.1 is the 0.1 that the user wrote.
      parseDouble(Value.Text, Value.Number);
    else if (Ty->is(TypeKind::Decimal))
      Value.Unscaled = Values.getDecimal(Row);
    if (auto Found = Written.Unrounded.find({&Values, Row}); Found != Written.Unrounded.end()) {
      auto [Digits, Scale] = Found->second;
      Value.Text.clear();
      printDecimal(Value.Text, Found->second);
      Value.Excess =
          Decimal{Digits - Value.Unscaled * PowersOfTen[Scale - Ty->scale()], Scale}.toDouble();
    }
  }
  return Value;
}

/// Whether YAML reads Text back from inside a flow collection, without quotes.
static bool isPlainInYaml(StringRef Text) {
  auto IsSafe = [](char C) { return llvm::isAlnum(C) || StringRef("_./<>()+=;^$ -:").contains(C); };
  return !Text.empty() && llvm::all_of(Text, IsSafe) && Text.trim(" :") == Text &&
         !Text.contains(": ") && !Text.starts_with(">") && !Text.starts_with("...") &&
         (Text[0] != '-' || (Text.size() > 1 && llvm::isAlnum(Text[1]))) &&
         !Text.equals_insensitive("null") && Text != "<<";
}

/// YAML's strings are Unicode, so other bytes are written as !!binary.
std::string formatYamlText(StringRef Text) {
  if (isPlainInYaml(Text))
    return Text.str();
  if (!llvm::json::isUTF8(Text))
    return fmt::format("!!binary \"{}\"", llvm::encodeBase64(Text));
  std::string Quoted = "\"";
  for (const llvm::UTF8 *Next = Text.bytes_begin(); Next != Text.bytes_end();) {
    const llvm::UTF8 *Start = Next;
    llvm::UTF32 Code = 0;
    llvm::convertUTF8Sequence(&Next, Text.bytes_end(), &Code, llvm::strictConversion);
    if (char Letter = jsonEscapeLetter(Code))
      Quoted += {'\\', Letter};
    else if (Code > 0xFFFF || llvm::sys::unicode::isPrintable(int(Code)))
      Quoted.append(Start, Next);
    else
      Quoted += fmt::format("\\u{:04X}", Code);
  }
  return Quoted + '"';
}

std::string formatTestEntry(const TestValue &Item) {
  constexpr size_t MaxImplicitKeyLength = 1000;
  return fmt::format("{}{}: {}", Item.Key.size() > MaxImplicitKeyLength ? "? " : "", Item.Key,
                     formatTestValue(Item));
}

std::string formatTestValue(const TestValue &Value) {
  if (Value.K == TestValue::Null || Value.K == TestValue::Omitted)
    return "null";
  if (Value.K == TestValue::Scalar)
    return formatYamlText(Value.Text);
  bool IsArray = Value.K == TestValue::Array;
  std::vector<std::string> Parts;
  for (const TestValue &Item : Value.Items)
    if (Item.K != TestValue::Omitted)
      Parts.push_back(IsArray ? formatTestValue(Item) : formatTestEntry(Item));
  return (IsArray ? "[" : "{") + llvm::join(Parts, ", ") + (IsArray ? "]" : "}");
}

} // namespace hivec
