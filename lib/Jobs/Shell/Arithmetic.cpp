#include "Jobs/Shell/Arithmetic.h"

#include "Basic/Lexical.h"
#include "Jobs/Shell/Syntax.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/SaveAndRestore.h>

namespace hivec::shell {
namespace {

/// As in bash, a result that is too large wraps around.
Number applyOperator(StringRef Operator, Number Left, Number Right) {
  if (!Left || !Right)
    return std::nullopt;
  int64_t A = *Left, B = *Right;
  if (Operator == "/" || Operator == "%")
    return B == 0 ? Number() : int64_t(Operator == "/" ? Int128(A) / B : Int128(A) % B);
  if (Operator == "**") {
    uint64_t Power = 1;
    for (int64_t I = 0; I < B && I < 64; ++I)
      Power *= uint64_t(A);
    return B < 0 || B > 64 ? Number() : int64_t(Power);
  }
  return llvm::StringSwitch<int64_t>(Operator)
      .Case("+", int64_t(Int128(A) + B))
      .Case("-", int64_t(Int128(A) - B))
      .Case("*", int64_t(Int128(A) * B))
      .Case("<<", int64_t(uint64_t(A) << (B & 63)))
      .Case(">>", A >> (B & 63))
      .Case("<", A < B)
      .Case("<=", A <= B)
      .Case(">", A > B)
      .Case(">=", A >= B)
      .Case("==", A == B)
      .Case("!=", A != B)
      .Case("&", A & B)
      .Case("^", A ^ B)
      .Case("|", A | B)
      .Case("&&", A && B)
      .Default(A || B);
}

struct Calculator {
  StringRef Rest;
  function_ref<Number(StringRef)> Read;
  function_ref<void(StringRef, Number)> Write;
  unsigned Depth = 0;

  bool take(StringRef Token) {
    Rest = Rest.ltrim();
    return Rest.consume_front(Token);
  }

  Number list() {
    Number Result = conditional();
    while (take(","))
      Result = conditional();
    return Result;
  }

  Number conditional() {
    llvm::SaveAndRestore Nested(Depth, Depth + 1);
    Number Condition = binary(0);
    if (Depth > 100 || !take("?"))
      return Condition;
    Number IfTrue = conditional();
    take(":");
    Number IfFalse = conditional();
    return !Condition ? Condition : *Condition ? IfTrue : IfFalse;
  }

  Number binary(unsigned Least) {
    static constexpr std::pair<StringRef, unsigned> Operators[] = {
        {"||", 1}, {"&&", 2},  {"==", 6}, {"!=", 6}, {"<=", 7}, {">=", 7}, {"<<", 8},
        {">>", 8}, {"**", 11}, {"|", 3},  {"^", 4},  {"&", 5},  {"<", 7},  {">", 7},
        {"+", 9},  {"-", 9},   {"*", 10}, {"/", 10}, {"%", 10}};
    for (Number Left = unary();;) {
      Rest = Rest.ltrim();
      const auto *Next =
          llvm::find_if(Operators, [&](const auto &Each) { return Rest.starts_with(Each.first); });
      if (Next == std::end(Operators) || Next->second < Least)
        return Left;
      take(Next->first);
      Left = applyOperator(Next->first, Left, binary(Next->second + 1));
    }
  }

  Number unary() {
    llvm::SaveAndRestore Nested(Depth, Depth + 1);
    if (Depth > 100)
      return std::nullopt;
    for (StringRef Step : {"++", "--"})
      if (take(Step)) {
        StringRef Name = word();
        return assign(Name, applyOperator(Step.take_front(), Read(Name), 1));
      }
    for (StringRef Sign : {"+", "-"})
      if (take(Sign))
        return applyOperator(Sign, 0, unary());
    if (take("!"))
      return applyOperator("==", 0, unary());
    if (take("~"))
      return applyOperator("^", -1, unary());
    if (take("(")) {
      Number Inner = list();
      return take(")") ? Inner : Number();
    }
    StringRef Word = word();
    if (Word.empty() || Word.contains(Value::Mask))
      return std::nullopt;
    if (!llvm::isDigit(Word[0]))
      return variable(Word);
    int64_t Literal;
    unsigned Base = Word.consume_front("10#") ? 10 : 0;
    return Word.getAsInteger(Base, Literal) ? Number() : Literal;
  }

  Number variable(StringRef Name) {
    for (StringRef Step : {"++", "--"})
      if (take(Step)) {
        Number Old = Read(Name);
        assign(Name, applyOperator(Step.take_front(), Old, 1));
        return Old;
      }
    for (StringRef Update : {"+=", "-=", "*=", "/=", "%="})
      if (take(Update)) {
        Number Old = Read(Name);
        return assign(Name, applyOperator(Update.take_front(), Old, conditional()));
      }
    return !Rest.starts_with("==") && take("=") ? assign(Name, conditional()) : Read(Name);
  }

  Number assign(StringRef Name, Number New) {
    Write(Name, New);
    return New;
  }

  StringRef word() {
    Rest = Rest.ltrim();
    StringRef Word =
        Rest.take_while([](char C) { return isWordCharacter(C) || C == '#' || C == Value::Mask; });
    Rest = Rest.drop_front(Word.size());
    return Word;
  }
};

} // namespace

Number calculate(StringRef Expression, function_ref<Number(StringRef)> Read,
                 function_ref<void(StringRef, Number)> Write) {
  Calculator Reader{Expression, Read, Write};
  Number Result = Reader.list();
  return Reader.Rest.trim().empty() ? Result : Number();
}

} // namespace hivec::shell
