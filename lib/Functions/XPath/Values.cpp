// How XPath converts and compares its values.

#include "Basic/Error.h"
#include "Functions/XPath/Expression.h"
#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>

#include <charconv>
#include <cmath>

namespace hivec::xpath {

bool toBoolean(const Value &Given) {
  if (const auto *Number = std::get_if<double>(&Given))
    return *Number != 0 && !std::isnan(*Number);
  if (const auto *Text = std::get_if<std::string>(&Given))
    return !Text->empty();
  if (const auto *Nodes = std::get_if<NodeSet>(&Given))
    return !Nodes->empty();
  return std::get<bool>(Given);
}

double toNumber(const Value &Given) {
  if (const auto *Number = std::get_if<double>(&Given))
    return *Number;
  if (const auto *Truth = std::get_if<bool>(&Given))
    return *Truth;
  std::string Text = toText(Given);
  StringRef Digits = StringRef(Text).trim();
  double Number = 0;
  bool IsPlain = Digits.find_first_not_of("-.0123456789") == StringRef::npos;
  return IsPlain && parseDouble(Digits, Number) ? Number : NAN;
}

std::string toText(const Value &Given) {
  if (const auto *Text = std::get_if<std::string>(&Given))
    return *Text;
  if (const auto *Nodes = std::get_if<NodeSet>(&Given))
    return Nodes->empty() ? "" : Nodes->front()->value();
  if (const auto *Truth = std::get_if<bool>(&Given))
    return *Truth ? "true" : "false";
  double Number = std::get<double>(Given);
  if (std::isnan(Number))
    return "NaN";
  if (std::isinf(Number))
    return Number < 0 ? "-Infinity" : "Infinity";
  char Digits[400]; // XPath has no exponents.
  std::string Text(
      Digits, std::to_chars(Digits, std::end(Digits), Number + 0.0, std::chars_format::fixed).ptr);
  if (std::abs(Number) < 0x1p53)
    return Text;
  // Java pads the digits that tell the number apart with zeros.
  std::string Short;
  printDouble(Short, Number);
  auto [Mantissa, Exponent] = StringRef(Short).split('E');
  Text = Mantissa;
  std::erase(Text, '.');
  Text.resize(std::stoi(Exponent.str()) + 1 + (Number < 0), '0');
  return Text;
}

NodeSet toNodes(Value Given) {
  if (auto *Nodes = std::get_if<NodeSet>(&Given))
    return std::move(*Nodes);
  fail(ErrorMsg::FUNCTION_FAILED, "an XPath expression has '{}' where nodes belong", toText(Given));
}

static bool areEqual(const Value &Left, const Value &Right) {
  if (std::holds_alternative<bool>(Left) || std::holds_alternative<bool>(Right))
    return toBoolean(Left) == toBoolean(Right);
  if (std::holds_alternative<double>(Left) || std::holds_alternative<double>(Right))
    return toNumber(Left) == toNumber(Right);
  return Left == Right;
}

bool compare(Comparison Operator, const Value &Left, const Value &Right) {
  if (const auto *Nodes = std::get_if<NodeSet>(&Left))
    return std::holds_alternative<bool>(Right) ? compare(Operator, !Nodes->empty(), Right)
                                               : llvm::any_of(*Nodes, [&](const Node *Each) {
                                                   return compare(Operator, Each->value(), Right);
                                                 });
  if (const auto *Nodes = std::get_if<NodeSet>(&Right))
    return std::holds_alternative<bool>(Left) ? compare(Operator, Left, !Nodes->empty())
                                              : llvm::any_of(*Nodes, [&](const Node *Each) {
                                                  return compare(Operator, Left, Each->value());
                                                });
  switch (Operator) {
  case Comparison::Equal:
    return areEqual(Left, Right);
  case Comparison::NotEqual:
    return !areEqual(Left, Right);
  case Comparison::Less:
    return toNumber(Left) < toNumber(Right);
  case Comparison::LessOrEqual:
    return toNumber(Left) <= toNumber(Right);
  case Comparison::Greater:
    return toNumber(Left) > toNumber(Right);
  case Comparison::GreaterOrEqual:
    break;
  }
  return toNumber(Left) >= toNumber(Right);
}

} // namespace hivec::xpath
