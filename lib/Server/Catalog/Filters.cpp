#include "Server/Catalog/Filters.h"

#include "Basic/Error.h"
#include "Basic/Limits.h"
#include "Server/Patterns.h"
#include "Vector/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec::calls {
namespace {

constexpr StringRef TableFieldPrefix = "hive_filter_field_";

/// Gives the value of the key at a position, if the object has one.
using KeyValues = function_ref<std::optional<std::string>(size_t Key)>;
using KeyPredicate = std::function<bool(KeyValues)>;

bool isWordPart(char C) { return llvm::isAlnum(C) || C == '_' || C == '-'; }

/// The word with which Text begins. The name of a table's property may have dots.
StringRef firstWord(StringRef Text) {
  return Text.take_while(
      [&](char C) { return isWordPart(C) || (C == '.' && Text.starts_with(TableFieldPrefix)); });
}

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
  FilterParser(StringRef Subject, StringRef Text, ArrayRef<Column> Keys)
      : Subject(Subject), Whole(Text), Rest(Text), Keys(Keys) {}

  KeyPredicate parse() {
    if (Whole.trim().empty())
      return [](KeyValues) { return true; };
    KeyPredicate Predicate = chain(/*IsOr=*/true, 0);
    if (!Rest.trim().empty())
      reject();
    return Predicate;
  }

private:
  [[noreturn]] void reject() const {
    fail(ErrorMsg::INVALID_JDO_FILTER_EXPRESSION, "cannot read the {} filter '{}' at '{}'", Subject,
         Whole.take_front(200), Rest.take_front(20));
  }

  bool accept(StringRef Token) {
    Rest = Rest.ltrim();
    if (llvm::isAlpha(Token[0]) && firstWord(Rest).size() != Token.size())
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
    StringRef Word = firstWord(Rest);
    std::optional<size_t> Key = findColumn(Keys, Word);
    if (Word.empty() || (!Key && llvm::isAlpha(Word[0])))
      reject();
    Rest = Rest.drop_front(Word.size());
    return {Word, Key};
  }

  /// A key named "date" is tried before the keyword.
  Operand keyOrOperand() {
    Rest = Rest.ltrim();
    StringRef Word = firstWord(Rest);
    if (std::optional<size_t> Key = findColumn(Keys, Word)) {
      Rest = Rest.drop_front(Word.size());
      return {Word, Key};
    }
    return operand();
  }

  KeyPredicate compare(size_t Key, unsigned Wanted, StringRef Literal) {
    const Type *Ty = Keys[Key].Ty;
    std::optional<int64_t> Number = numberOf(Ty, Literal);
    if (Ty->isIntegral() && !Number)
      reject();
    return [=, Text = Literal.str()](KeyValues Values) {
      const std::optional<std::string> Written = Values(Key);
      if (!Written)
        return false;
      std::optional<int64_t> Value = numberOf(Ty, *Written);
      // The client may be able to read a value that is no number here, and filters again.
      if (Number && !Value)
        return *Written != DefaultPartitionValue;
      std::strong_ordering Order = Number ? *Value <=> *Number : *Written <=> Text;
      return bool(Wanted & (Order < 0 ? Less : Order > 0 ? Greater : Equal));
    };
  }

  KeyPredicate comparison() {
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
                 KeyValues Values) { return Values(Key) && Pattern.matches(*Values(Key)); };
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

  KeyPredicate term(unsigned Depth) {
    if (!accept("("))
      return comparison();
    if (Depth == MaxNestingDepth)
      reject();
    KeyPredicate Inner = chain(/*IsOr=*/true, Depth + 1);
    if (!accept(")"))
      reject();
    return Inner;
  }

  KeyPredicate chain(bool IsOr, unsigned Depth) {
    std::vector<KeyPredicate> Terms;
    do
      Terms.push_back(IsOr ? chain(false, Depth) : term(Depth));
    while (accept(IsOr ? "or" : "and"));
    return [IsOr, Terms = std::move(Terms)](KeyValues Values) {
      return IsOr == llvm::any_of(Terms, [&](const auto &Term) { return Term(Values) == IsOr; });
    };
  }

  StringRef Subject, Whole, Rest;
  ArrayRef<Column> Keys;
};

} // namespace

PartitionPredicate parsePartitionFilter(StringRef Text, ArrayRef<Column> Keys) {
  return [Holds = FilterParser("partition", Text, Keys).parse()](ArrayRef<std::string> Values) {
    return Holds([&](size_t Key) { return Values[Key]; });
  };
}

TablePredicate parseTableFilter(StringRef Text) {
  static constexpr StringRef PropertyPrefix = "hive_filter_field_params__";
  enum Key : uint8_t { Owner, LastAccess };
  std::vector<Column> Keys = {{"hive_filter_field_owner__", Type::string()},
                              {"hive_filter_field_last_access__", Type::int64()}};
  for (size_t At = 0; (At = Text.find(PropertyPrefix, At)) != StringRef::npos; ++At)
    Keys.push_back({firstWord(Text.drop_front(At)).str(), Type::string()});
  return [Holds = FilterParser("table", Text, Keys).parse(), Keys](const Table &T) {
    return Holds([&](size_t Key) -> std::optional<std::string> {
      if (Key <= LastAccess)
        return Key == Owner ? T.Owner : std::to_string(T.LastAccessTime);
      auto Found = T.Params.find(Keys[Key].Name.substr(PropertyPrefix.size()));
      return Found == T.Params.end() ? std::nullopt : std::optional(Found->second);
    });
  };
}

} // namespace hivec::calls
