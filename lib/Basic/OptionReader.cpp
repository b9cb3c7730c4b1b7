#include "Basic/OptionReader.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec {

void rejectChoice(StringRef Chooser, StringRef Word, ArrayRef<std::string> Words) {
  fail(ErrorMsg::GENERIC_ERROR, "{} takes {}, not '{}'", Chooser, llvm::join(Words, ", "), Word);
}

bool OptionReader::next() {
  if (Attached)
    fail(ErrorMsg::GENERIC_ERROR, "{} takes no value", Word);
  if (!OptionsEnded && !Rest.empty() && StringRef(Rest.front()) == "--") {
    OptionsEnded = true;
    Rest.consume_front();
  }
  if (Rest.empty())
    return false;
  Word = Rest.consume_front();
  IsOperand = OptionsEnded || !Word.starts_with("-") || Word == "-";
  if (!IsOperand && Word.contains('='))
    std::tie(Word, Attached) = Word.split('=');
  Compared.clear();
  return true;
}

bool OptionReader::is(std::initializer_list<StringRef> Spellings) {
  Compared.append(Spellings);
  return !IsOperand && llvm::any_of(Spellings, [&](StringRef Spelling) {
    return Word == Spelling || (Spelling.starts_with("--") && Word == Spelling.drop_front());
  });
}

void OptionReader::rejectUnknown() const {
  throw Error(ErrorMsg::GENERIC_ERROR, {}, fmt::format("unknown option '{}'", Word))
      .suggest(Word, std::vector<std::string>(Compared.begin(), Compared.end()));
}

StringRef OptionReader::value() {
  if (Attached)
    return *std::exchange(Attached, std::nullopt);
  if (Rest.empty())
    fail(ErrorMsg::GENERIC_ERROR, "{} needs a value", Word);
  return Rest.consume_front();
}

StringRef OptionReader::nonEmptyValue() {
  StringRef Value = value();
  if (Value.empty())
    fail(ErrorMsg::GENERIC_ERROR, "{} needs a value", Word);
  return Value;
}

std::pair<StringRef, StringRef> OptionReader::assignment() {
  StringRef Text = value();
  if (!Text.contains('=') || Text.starts_with("="))
    fail(ErrorMsg::GENERIC_ERROR, "{} takes NAME=VALUE, not '{}'", Word, Text);
  return Text.split('=');
}

int OptionReader::asNumber(StringRef Value, int Least, int Most) const {
  int Number = 0;
  if (!llvm::to_integer(Value, Number, 10) || Number < Least || Number > Most)
    fail(ErrorMsg::GENERIC_ERROR, "{} takes a number from {} to {}, not '{}'", Word, Least, Most,
         Value);
  return Number;
}

} // namespace hivec
