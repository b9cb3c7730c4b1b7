#include "Server/PartitionFilter.h"

#include "Basic/Error.h"
#include "Basic/Limits.h"
#include "Server/Patterns.h"
#include "Vector/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec {
namespace {

/// The outcomes of a comparison that make it true.
enum Ordering : unsigned { Less = 1, Equal = 2, Greater = 4 };

/// The value of an integer or a date, which has more than one spelling.
std::optional<int64_t> numberOf(const Type *Ty, StringRef Text) {
  int64_t Number = 0;
  Text = Text.trim();
  Text.consume_front("+");
  bool IsValid = Ty->isIntegral()
                     ? llvm::to_integer(Text, Number, 10)
                     : Ty->is(TypeKind::Date) && parseDate(Text, Number, Conventions());
  return IsValid ? std::optional(Number) : std::nullopt;
}

class FilterParser {
public:
  FilterParser(StringRef Text, ArrayRef<Column> Keys) : Whole(Text), Rest(Text), Keys(Keys) {}

  PartitionPredicate parse() {
    PartitionPredicate Predicate = chain(/*IsOr=*/true, 0);
    if (!Rest.trim().empty())
      reject();
    return Predicate;
  }

private:
  [[noreturn]] void reject() const {
    fail(ErrorMsg::INVALID_JDO_FILTER_EXPRESSION, "cannot read the partition filter '{}' at '{}'",
         Whole.take_front(200), Rest.take_front(20));
  }

  static bool isWordPart(char C) { return llvm::isAlnum(C) || C == '_' || C == '-'; }

  bool accept(StringRef Token) {
    Rest = Rest.ltrim();
    if (llvm::isAlpha(Token[0]) && Rest.take_while(isWordPart).size() != Token.size())
      return false;
    return Rest.consume_front_insensitive(Token);
  }

  struct Operand {
    StringRef Text;
    std::optional<size_t> Key;
  };

  Operand operand() {
    accept("date");
    Rest = Rest.ltrim();
    if (Rest.starts_with("\"") || Rest.starts_with("'")) {
      size_t End = Rest.find(Rest[0], 1);
      if (End == StringRef::npos)
        reject();
      return {std::exchange(Rest, Rest.drop_front(End + 1)).slice(1, End)};
    }
    StringRef Word = Rest.take_while(isWordPart);
    std::optional<size_t> Key = findColumn(Keys, Word);
    if (Word.empty() || (!Key && llvm::isAlpha(Word[0])))
      reject();
    Rest = Rest.drop_front(Word.size());
    return {Word, Key};
  }

  /// A key named "date" is tried before the keyword.
  Operand keyOrOperand() {
    Rest = Rest.ltrim();
    StringRef Word = Rest.take_while(isWordPart);
    if (std::optional<size_t> Key = findColumn(Keys, Word)) {
      Rest = Rest.drop_front(Word.size());
      return {Word, Key};
    }
    return operand();
  }

  PartitionPredicate compare(size_t Key, unsigned Wanted, StringRef Literal) {
    const Type *Ty = Keys[Key].Ty;
    std::optional<int64_t> Number = numberOf(Ty, Literal);
    if (Ty->isIntegral() && !Number)
      reject();
    return [=, Text = Literal.str()](ArrayRef<std::string> Values) {
      std::optional<int64_t> Value = numberOf(Ty, Values[Key]);
      // The client may be able to read a value that is no number here, and filters again.
      if (Number && !Value)
        return Values[Key] != DefaultPartitionValue;
      std::strong_ordering Order = Number ? *Value <=> *Number : Values[Key] <=> Text;
      return bool(Wanted & (Order < 0 ? Less : Order > 0 ? Greater : Equal));
    };
  }

  PartitionPredicate comparison() {
    static constexpr std::pair<StringRef, unsigned> Operators[] = {{"<=", Less | Equal},
                                                                   {">=", Greater | Equal},
                                                                   {"<>", Less | Greater},
                                                                   {"!=", Less | Greater},
                                                                   {"<", Less},
                                                                   {">", Greater},
                                                                   {"=", Equal}};
    Operand Left = keyOrOperand();
    if (Left.Key && accept("like"))
      return [Pattern = ClientPattern::ofPartitionFilter(operand().Text), Key = *Left.Key](
                 ArrayRef<std::string> Values) { return Pattern.matches(Values[Key]); };
    for (auto [Spelling, Wanted] : Operators) {
      if (!accept(Spelling))
        continue;
      Operand Right = keyOrOperand();
      if (Left.Key && !Right.Key)
        return compare(*Left.Key, Wanted, Right.Text);
      if (Right.Key && !Left.Key)
        return compare(*Right.Key,
                       (Wanted & Equal) | (Wanted & Less) << 2 | (Wanted & Greater) >> 2,
                       Left.Text);
    }
    reject();
  }

  PartitionPredicate term(unsigned Depth) {
    if (!accept("("))
      return comparison();
    if (Depth == MaxNestingDepth)
      reject();
    PartitionPredicate Inner = chain(/*IsOr=*/true, Depth + 1);
    if (!accept(")"))
      reject();
    return Inner;
  }

  PartitionPredicate chain(bool IsOr, unsigned Depth) {
    std::vector<PartitionPredicate> Terms;
    do
      Terms.push_back(IsOr ? chain(false, Depth) : term(Depth));
    while (accept(IsOr ? "or" : "and"));
    return [IsOr, Terms = std::move(Terms)](ArrayRef<std::string> Values) {
      return IsOr == llvm::any_of(Terms, [&](const auto &Term) { return Term(Values) == IsOr; });
    };
  }

  StringRef Whole, Rest;
  ArrayRef<Column> Keys;
};

} // namespace

PartitionPredicate parsePartitionFilter(StringRef Text, ArrayRef<Column> Keys) {
  if (Text.trim().empty())
    return [](ArrayRef<std::string>) { return true; };
  return FilterParser(Text, Keys).parse();
}

} // namespace hivec
