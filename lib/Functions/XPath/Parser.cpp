// Compiles the text of an XPath 1.0 expression, by recursive descent.

#include "Basic/Error.h"
#include "Functions/XPath/Step.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include <cmath>

namespace hivec::xpath {
namespace {

/// Bounds the depth of the recursion, here and in the compiled expression.
constexpr unsigned MaxOperands = 2000;

using Operation = Value (*)(const Expression &, const Expression &, const Context &);

template <bool Decisive>
Value logical(const Expression &Left, const Expression &Right, const Context &Where) {
  return toBoolean(Left(Where)) == Decisive ? Decisive : toBoolean(Right(Where));
}

template <Comparison Operator>
Value comparison(const Expression &Left, const Expression &Right, const Context &Where) {
  return compare(Operator, Left(Where), Right(Where));
}

template <typename F>
Value arithmetic(const Expression &Left, const Expression &Right, const Context &Where) {
  return F()(toNumber(Left(Where)), toNumber(Right(Where)));
}

struct Remainder {
  double operator()(double Left, double Right) const { return std::fmod(Left, Right); }
};

Value unite(const Expression &Left, const Expression &Right, const Context &Where) {
  NodeSet Nodes = toNodes(Left(Where));
  llvm::append_range(Nodes, toNodes(Right(Where)));
  normalize(Nodes);
  return Nodes;
}

struct BinaryOperator {
  StringRef Spelling;
  unsigned Precedence;
  Operation Run;
};

constexpr unsigned UnionPrecedence = 7;
constexpr BinaryOperator Operators[] = {
    {"or", 1, logical<true>},
    {"and", 2, logical<false>},
    {"=", 3, comparison<Comparison::Equal>},
    {"!=", 3, comparison<Comparison::NotEqual>},
    {"<=", 4, comparison<Comparison::LessOrEqual>},
    {"<", 4, comparison<Comparison::Less>},
    {">=", 4, comparison<Comparison::GreaterOrEqual>},
    {">", 4, comparison<Comparison::Greater>},
    {"+", 5, arithmetic<std::plus<>>},
    {"-", 5, arithmetic<std::minus<>>},
    {"*", 6, arithmetic<std::multiplies<>>},
    {"div", 6, arithmetic<std::divides<>>},
    {"mod", 6, arithmetic<Remainder>},
    {"|", UnionPrecedence, unite},
};

bool startsName(char C) { return llvm::isAlpha(C) || C == '_' || (C & 0x80); }

Expression constant(Value Given) {
  return [Given = std::move(Given)](const Context &) { return Given; };
}

class Parser {
public:
  explicit Parser(StringRef Path) : Path(Path), Rest(Path) {}

  Expression run() {
    Expression Whole = expression();
    if (peek())
      refuse("expected an operator");
    return Whole;
  }

private:
  [[noreturn]] void refuse(StringRef Why) const {
    fail(ErrorMsg::FUNCTION_FAILED, "'{}' is no XPath expression: {} at byte {}", Path, Why,
         Path.size() - Rest.size() + 1);
  }

  char peek() {
    Rest = Rest.ltrim();
    return Rest.empty() ? 0 : Rest[0];
  }

  bool consume(StringRef Token) { return peek() && Rest.consume_front(Token); }

  void expect(StringRef Token) {
    if (!consume(Token))
      refuse(fmt::format("expected '{}'", Token));
  }

  StringRef peekName() {
    return !startsName(peek()) ? "" : Rest.take_while([](char C) {
      return startsName(C) || llvm::isDigit(C) || C == '-' || C == '.';
    });
  }

  /// Takes the next name, and Token after it, if that is what follows.
  std::optional<StringRef> consumeNameBefore(StringRef Token) {
    StringRef Name = peekName(), After = Rest.drop_front(Name.size()).ltrim();
    if (Name.empty() || !After.consume_front(Token))
      return std::nullopt;
    Rest = After;
    return Name;
  }

  Expression expression(unsigned LeastPrecedence = 1) {
    Expression Left = operand();
    while (peek()) {
      const BinaryOperator *Next = llvm::find_if(
          Operators, [&](const BinaryOperator &Known) { return Rest.starts_with(Known.Spelling); });
      if (Next == std::end(Operators) || Next->Precedence < LeastPrecedence)
        break;
      consume(Next->Spelling);
      Left = [Run = Next->Run, Left = std::move(Left), Right = expression(Next->Precedence + 1)](
                 const Context &Where) { return Run(Left, Right, Where); };
    }
    return Left;
  }

  Expression operand() {
    if (++Operands > MaxOperands)
      refuse("it is too long");
    if (consume("-"))
      return [Inner = expression(UnionPrecedence)](const Context &Where) -> Value {
        return -toNumber(Inner(Where));
      };
    std::vector<Step> Steps;
    Expression Origin;
    if (peek() == '/') {
      Origin = [](const Context &Where) -> Value { return NodeSet{Where.At->root()}; };
      if (StringRef After = Rest.drop_front().ltrim();
          After.empty() || (!startsName(After[0]) && !StringRef("/.@*").contains(After[0])))
        consume("/");
    } else if ((Origin = primary())) {
      while (Expression Predicate = predicate())
        Origin = [Origin = std::move(Origin),
                  Predicate = std::move(Predicate)](const Context &Where) -> Value {
          NodeSet Nodes = toNodes(Origin(Where));
          filter(Nodes, Predicate);
          return Nodes;
        };
    } else {
      Origin = [](const Context &Where) -> Value { return NodeSet{Where.At}; };
      Steps.push_back(step());
    }
    while (consume("/")) {
      if (Rest.consume_front("/"))
        Steps.push_back({Axis::DescendantOrSelf});
      Steps.push_back(step());
    }
    if (Steps.empty())
      return Origin;
    return [Origin = std::move(Origin), Steps = std::move(Steps)](const Context &Where) -> Value {
      NodeSet Nodes = toNodes(Origin(Where));
      for (const Step &Next : Steps)
        Nodes = Next.apply(Nodes);
      return Nodes;
    };
  }

  /// Empty when a step comes next.
  Expression primary() {
    if (consume("(")) {
      Expression Inner = expression();
      expect(")");
      return Inner;
    }
    if (std::optional<StringRef> Text = literal())
      return constant(Text->str());
    if (StringRef Digits = Rest.take_while([](char C) { return llvm::isDigit(C) || C == '.'; });
        llvm::any_of(Digits, llvm::isDigit)) {
      Rest = Rest.drop_front(Digits.size());
      return constant(toNumber(Digits.str()));
    }
    if (llvm::is_contained({"node", "text", "comment", "processing-instruction"}, peekName()))
      return nullptr;
    std::optional<StringRef> Name = consumeNameBefore("(");
    if (!Name)
      return nullptr;
    std::vector<Expression> Arguments;
    while (!consume(")")) {
      if (!Arguments.empty())
        expect(",");
      Arguments.push_back(expression());
    }
    size_t Count = Arguments.size();
    Expression Call = makeCall(*Name, std::move(Arguments));
    if (!Call)
      refuse(fmt::format("no function '{}' takes {} arguments", *Name, Count));
    return Call;
  }

  std::optional<StringRef> literal() {
    if (peek() != '"' && peek() != '\'')
      return std::nullopt;
    size_t End = Rest.find(Rest[0], 1);
    if (End == StringRef::npos)
      refuse("a string is not closed");
    return std::exchange(Rest, Rest.drop_front(End + 1)).slice(1, End);
  }

  Expression predicate() {
    if (!consume("["))
      return nullptr;
    Expression Inner = expression();
    expect("]");
    return Inner;
  }

  Step step() {
    Step Next;
    if (consume("..")) {
      Next.Along = Axis::Parent;
    } else if (consume(".")) {
      Next.Along = Axis::Self;
    } else {
      Next.Along = axis();
      nodeTest(Next);
    }
    if (StringRef Ahead = Rest.ltrim(); Ahead.consume_front("["))
      if (size_t Position = 0; !Ahead.consumeInteger(10, Position) && Ahead.starts_with("]"))
        Next.LastPosition = Position;
    while (Expression Predicate = predicate())
      Next.Predicates.push_back(std::move(Predicate));
    return Next;
  }

  Axis axis() {
    if (consume("@"))
      return Axis::Attribute;
    StringRef Name = consumeNameBefore("::").value_or("child");
    auto Found = llvm::StringSwitch<std::optional<Axis>>(Name)
                     .Case("self", Axis::Self)
                     .Case("child", Axis::Child)
                     .Case("attribute", Axis::Attribute)
                     .Case("namespace", Axis::Namespace)
                     .Case("descendant", Axis::Descendant)
                     .Case("descendant-or-self", Axis::DescendantOrSelf)
                     .Case("following", Axis::Following)
                     .Case("following-sibling", Axis::FollowingSibling)
                     .Case("parent", Axis::Parent)
                     .Case("ancestor", Axis::Ancestor)
                     .Case("ancestor-or-self", Axis::AncestorOrSelf)
                     .Case("preceding", Axis::Preceding)
                     .Case("preceding-sibling", Axis::PrecedingSibling)
                     .Default(std::nullopt);
    if (!Found)
      refuse(fmt::format("no axis is named '{}'", Name));
    return *Found;
  }

  void nodeTest(Step &Next) {
    if (std::optional<StringRef> Type = consumeNameBefore("(")) {
      if (*Type == "text")
        Next.Kind = NodeKind::Text;
      else if (*Type == "comment")
        Next.Kind = NodeKind::Comment;
      else if (*Type == "processing-instruction")
        std::tie(Next.Kind, Next.Name) =
            std::pair(NodeKind::Instruction, literal().value_or("").str());
      else if (*Type != "node")
        refuse(fmt::format("no kind of node is named '{}'", *Type));
      return expect(")");
    }
    Next.Kind = Next.Along == Axis::Attribute ? NodeKind::Attribute : NodeKind::Element;
    if (consume("*"))
      return;
    std::optional<StringRef> Prefix = consumeNameBefore(":");
    StringRef Name = Prefix && peek() == '*' ? "*" : peekName();
    if (Name.empty())
      refuse("expected a name");
    consume(Name);
    Next.Name = Prefix ? (*Prefix + ":" + Name).str() : Name.str();
  }

  StringRef Path, Rest;
  unsigned Operands = 0;
};

} // namespace

Expression compile(StringRef Path) { return Parser(Path).run(); }

} // namespace hivec::xpath
