// Expressions have no effects, so they are evaluated while they are parsed, both branches of a
// choice included. What Oozie would fail to compute is opaque.
#include "Jobs/Oozie/Expression.h"

#include "Basic/Error.h"
#include "Basic/Lexical.h"
#include "Java/Regex.h"
#include "Java/Url.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CheckedArithmetic.h>

#include <cmath>

namespace hivec::oozie {

std::optional<int64_t> Value::asInteger() const {
  int64_t Whole = 0;
  StringRef Digits = Text;
  Digits.consume_front("+");
  if (K == Number)
    Digits.consume_back(".0");
  if (!isKnown() || (!Digits.empty() && Digits.getAsInteger(10, Whole)))
    return std::nullopt;
  return Whole;
}

namespace {

enum class Operator : uint8_t {
  Or,
  And,
  Equal,
  NotEqual,
  LessOrEqual,
  GreaterOrEqual,
  Less,
  Greater,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder
};

struct OperatorSpelling {
  Operator Meaning;
  unsigned Precedence;
  StringRef Symbol, Word;
};

constexpr OperatorSpelling Operators[] = {{Operator::Or, 1, "||", "or"},
                                          {Operator::And, 2, "&&", "and"},
                                          {Operator::Equal, 3, "==", "eq"},
                                          {Operator::NotEqual, 3, "!=", "ne"},
                                          {Operator::LessOrEqual, 4, "<=", "le"},
                                          {Operator::GreaterOrEqual, 4, ">=", "ge"},
                                          {Operator::Less, 4, "<", "lt"},
                                          {Operator::Greater, 4, ">", "gt"},
                                          {Operator::Add, 5, "+", ""},
                                          {Operator::Subtract, 5, "-", ""},
                                          {Operator::Multiply, 6, "*", ""},
                                          {Operator::Divide, 6, "/", "div"},
                                          {Operator::Remainder, 6, "%", "mod"}};

/// What a test sees.
Value tested(const Value &Operand) {
  return Operand.K == Value::Unset ? Value{Value::Null} : Operand;
}

std::optional<bool> truthOf(const Value &Operand) {
  Value Seen = tested(Operand);
  if (!Seen.isKnown())
    return std::nullopt;
  return StringRef(Seen.Text).equals_insensitive("true");
}

std::optional<double> realOf(const Value &Operand) {
  double Real = 0;
  if (!Operand.isKnown() || (!Operand.Text.empty() && !llvm::to_float(Operand.Text, Real)))
    return std::nullopt;
  return Real;
}

Value real(double Real) {
  // Beyond these Java prints an exponent, which no script can want.
  if (Real != 0 && !(std::abs(Real) >= 1e-3 && std::abs(Real) < 1e7))
    return {};
  return {Value::Number, fmt::format("{}{}", Real, Real == std::trunc(Real) ? ".0" : "")};
}

Value compute(Operator Op, const Value &Left, const Value &Right) {
  std::optional<int64_t> A = Left.asInteger(), B = Right.asInteger();
  if (A && B && Op != Operator::Divide && !StringRef(Left.Text + Right.Text).contains('.')) {
    std::optional<int64_t> Whole;
    if (Op != Operator::Remainder)
      Whole = Op == Operator::Add        ? llvm::checkedAdd(*A, *B)
              : Op == Operator::Subtract ? llvm::checkedSub(*A, *B)
                                         : llvm::checkedMul(*A, *B);
    else if (*B != 0)
      Whole = int64_t(Int128(*A) % *B);
    return Whole ? Value::integer(*Whole) : Value{};
  }
  std::optional<double> X = realOf(Left), Y = realOf(Right);
  if (!X || !Y)
    return {};
  return real(Op == Operator::Add        ? *X + *Y
              : Op == Operator::Subtract ? *X - *Y
              : Op == Operator::Multiply ? *X * *Y
              : Op == Operator::Divide   ? *X / *Y
                                         : std::fmod(*X, *Y));
}

Value compare(Operator Op, const Value &Left, const Value &Right) {
  if (!Left.isKnown() || !Right.isKnown())
    return {};
  std::partial_ordering Order = Left.Text <=> Right.Text;
  if (Left.K == Value::Boolean || Right.K == Value::Boolean) {
    Order = truthOf(Left) <=> truthOf(Right);
  } else if (Left.K == Value::Number || Right.K == Value::Number) {
    if (!realOf(Left) || !realOf(Right))
      return {};
    Order = realOf(Left) <=> realOf(Right);
  }
  return Value::boolean(Op == Operator::Equal         ? Order == 0
                        : Op == Operator::NotEqual    ? Order != 0
                        : Op == Operator::Less        ? Order < 0
                        : Op == Operator::Greater     ? Order > 0
                        : Op == Operator::LessOrEqual ? Order <= 0
                                                      : Order >= 0);
}

Value apply(Operator Op, const Value &Left, const Value &Right) {
  if (Op >= Operator::Add)
    return compute(Op, Left, Right);
  if (Op >= Operator::Equal)
    return compare(Op, tested(Left), tested(Right));
  bool Decisive = Op == Operator::Or;
  if (truthOf(Left) == Decisive || truthOf(Right) == Decisive)
    return Value::boolean(Decisive);
  return truthOf(Left) && truthOf(Right) ? Value::boolean(!Decisive) : Value{};
}

Value replaceMatches(const Value &Text, const Value &Pattern, const Value &Replacement) {
  if (Pattern.K == Value::Null)
    return Text;
  std::string Result;
  try {
    Regex(Pattern.Text).replace(Text.Text, Replacement.Text, Result);
  } catch (const Error &) {
    return {};
  }
  return Value::string(std::move(Result));
}

Value appendToEach(StringRef List, StringRef Suffix, StringRef Delimiter) {
  std::vector<std::string> Items;
  for (StringRef Item : llvm::split(List, Delimiter))
    if (!Item.empty())
      Items.push_back(Item.str() + Suffix.str());
  return Value::string(llvm::join(Items, Delimiter));
}

/// Oozie's functions that have no prefix.
Value callBasic(StringRef Function, ArrayRef<Value> Arguments) {
  auto Is = [&](StringRef Name, size_t Count) {
    return Function == Name && Arguments.size() == Count;
  };
  if (Is("firstNotNull", 2))
    return Arguments[tested(Arguments[0]).K == Value::Null];
  if (Is("trim", 1) && StringRef(Arguments[0].Text).trim() == Arguments[0].Text)
    return Arguments[0];
  if (llvm::any_of(Arguments, [](const Value &Each) { return Each.K > Value::Partial; }))
    return {};
  bool Known = llvm::all_of(Arguments, [](const Value &Each) { return Each.isKnown(); });
  if (Is("trim", 1))
    return {Known ? Value::String : Value::Partial, StringRef(Arguments[0].Text).trim().str()};
  if (Is("concat", 2))
    return {Known ? Value::String : Value::Partial, Arguments[0].Text + Arguments[1].Text};
  if (!Known)
    return {};
  if (Is("urlEncode", 1))
    return Value::string(encodeForQuery(Arguments[0].Text));
  if (Arguments.size() != 3 ||
      Arguments[0].Text.size() * (Arguments[1].Text.size() + Arguments[2].Text.size()) >
          16 * LongestValue)
    return {};
  if (Function == "replaceAll")
    return replaceMatches(Arguments[0], Arguments[1], Arguments[2]);
  if (Function == "appendAll" && !Arguments[2].Text.empty())
    return appendToEach(Arguments[0].Text, Arguments[1].Text, Arguments[2].Text);
  return {};
}

class ExpressionReader {
public:
  ExpressionReader(StringRef Text, Environment &Names) : Rest(Text), Names(Names) {}

  std::optional<Value> read() {
    Value Result = choice();
    expect("}");
    return Malformed ? std::nullopt : std::optional(std::move(Result));
  }

  StringRef Rest;

private:
  bool accept(StringRef Symbol) { return (Rest = Rest.ltrim()).consume_front(Symbol); }
  bool acceptWord(StringRef Word) {
    return !Word.empty() && Rest.ltrim().take_while(isWordCharacter) == Word && accept(Word);
  }
  Value reject() {
    Malformed = true;
    Rest = "";
    return {};
  }
  void expect(StringRef Symbol) {
    if (!accept(Symbol))
      reject();
  }

  Value nested(Value (ExpressionReader::*Part)()) {
    constexpr unsigned MostNesting = 64;
    if (Depth == MostNesting)
      return reject();
    ++Depth;
    Value Result = (this->*Part)();
    --Depth;
    return Result;
  }

  Value choice() {
    Value Condition = binary(1);
    if (!accept("?"))
      return Condition;
    Value Then = nested(&ExpressionReader::choice);
    expect(":");
    Value Else = nested(&ExpressionReader::choice);
    if (std::optional<bool> Holds = truthOf(Condition))
      return *Holds ? Then : Else;
    return Then.K == Else.K && Then.Text == Else.Text ? Then : Value{};
  }

  Value binary(unsigned LeastPrecedence) {
    Value Left = unary();
    while (true) {
      const auto *Op = llvm::find_if(Operators, [&](const OperatorSpelling &Each) {
        return Each.Precedence >= LeastPrecedence && (accept(Each.Symbol) || acceptWord(Each.Word));
      });
      if (Op == std::end(Operators))
        return Left;
      Left = apply(Op->Meaning, Left, binary(Op->Precedence + 1));
    }
  }

  Value unary() {
    if (accept("-"))
      return compute(Operator::Subtract, Value::integer(0), nested(&ExpressionReader::unary));
    if (accept("!") || acceptWord("not")) {
      std::optional<bool> Holds = truthOf(nested(&ExpressionReader::unary));
      return Holds ? Value::boolean(!*Holds) : Value{};
    }
    if (acceptWord("empty")) {
      Value Operand = tested(nested(&ExpressionReader::unary));
      return Operand.isKnown() ? Value::boolean(Operand.Text.empty()) : Value{};
    }
    // Maps come only from a running job, so an entry is unknown, and its key names it.
    for (Value Result = primary();;) {
      if (accept("[")) {
        Value Key = nested(&ExpressionReader::choice);
        expect("]");
        Result = {Value::Opaque, Key.isKnown() ? Key.Text : ""};
      } else if (accept(".")) {
        Result = {Value::Opaque, name().str()};
      } else {
        return Result;
      }
    }
  }

  StringRef name() {
    StringRef Name = (Rest = Rest.ltrim()).take_while(isWordCharacter);
    Rest = Rest.drop_front(Name.size());
    if (Name.empty())
      reject();
    return Name;
  }

  Value quotation() {
    std::string Text;
    for (size_t At = 1; At < Rest.size(); ++At) {
      if (Rest[At] == Rest[0]) {
        Rest = Rest.drop_front(At + 1);
        return Value::string(std::move(Text));
      }
      if (Rest[At] == '\\' && At + 1 < Rest.size() && StringRef("\\'\"").contains(Rest[At + 1]))
        ++At;
      Text += Rest[At];
    }
    return reject();
  }

  Value number() {
    Value Literal{Value::Number,
                  Rest.take_while([](char C) { return llvm::isDigit(C) || C == '.'; }).str()};
    Rest = Rest.drop_front(Literal.Text.size());
    return compute(Operator::Add, Literal, Value::integer(0));
  }

  Value call(StringRef Function) {
    std::vector<Value> Arguments;
    if (!accept(")")) {
      do
        Arguments.push_back(nested(&ExpressionReader::choice));
      while (accept(","));
      expect(")");
    }
    Value Result =
        Function.contains(':') ? Names.call(Function, Arguments) : callBasic(Function, Arguments);
    return Result.Text.size() > LongestValue ? Value{} : Result;
  }

  Value primary() {
    if (accept("(")) {
      Value Inner = nested(&ExpressionReader::choice);
      expect(")");
      return Inner;
    }
    if (Rest.starts_with("'") || Rest.starts_with("\""))
      return quotation();
    if (!Rest.empty() && llvm::isDigit(Rest[0]))
      return number();
    StringRef Name = name();
    // In `a ? b:c` the colon is no prefix's.
    if (StringRef Local = Rest.substr(1).take_while(isWordCharacter);
        Rest.starts_with(":") && !Local.empty() &&
        Rest.substr(1 + Local.size()).ltrim().starts_with("(")) {
      Name = StringRef(Name.data(), Name.size() + 1 + Local.size());
      Rest = Rest.drop_front(1 + Local.size());
    }
    if (accept("("))
      return call(Name);
    if (Name == "true" || Name == "false")
      return Value::boolean(Name == "true");
    return Name == "null" || Malformed ? Value{Value::Null} : Names.variable(Name);
  }

  Environment &Names;
  unsigned Depth = 0;
  bool Malformed = false;
};

} // namespace

std::optional<Value> consumeExpression(StringRef &Text, Environment &Names) {
  ExpressionReader Reader(Text, Names);
  std::optional<Value> Result = Reader.read();
  if (Result)
    Text = Reader.Rest;
  return Result;
}

} // namespace hivec::oozie
