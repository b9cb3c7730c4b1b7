#include "Basic/SettingValues.h"

#include "Basic/Error.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/MathExtras.h>

namespace hivec {
namespace {

[[noreturn]] void rejectValue(const SettingInfo &Info, StringRef Wanted, StringRef Text) {
  fail(ErrorMsg::INVALID_SETTING, "{} takes {}, not '{}'", Info.Name, Wanted, Text);
}

int64_t readInteger(const SettingInfo &Info, StringRef Text) {
  if (Info.Type.Kind == SettingKind::Size) {
    if (std::optional<int64_t> Bytes = parseSize(Text))
      return *Bytes;
    rejectValue(Info, "a size such as 500MB", Text);
  }
  int64_t Value = 0;
  if (Text.trim().ltrim('+').getAsInteger(10, Value))
    rejectValue(Info, "a whole number", Text);
  return Value;
}

double readNumber(const SettingInfo &Info, StringRef Text) {
  double Value = 0;
  StringRef Digits = Text.trim();
  Digits.consume_back_insensitive("f");
  if (Digits.empty() || !llvm::to_float(Digits, Value))
    rejectValue(Info, "a number", Text);
  return Value;
}

/// A count and one of Hive's units. Without a unit it is in the one that the type names.
setting::Duration readDuration(const SettingInfo &Info, StringRef Text) {
  using namespace std::chrono_literals;
  std::string Lower = Text.trim().lower();
  StringRef Unit = Lower;
  int64_t Count = 0;
  bool HasCount = !Unit.consumeInteger(10, Count);
  auto Scale = llvm::StringSwitch<setting::Duration>(Unit.ltrim())
                   .Cases({"", "l"}, Info.Type.Kind == SettingKind::Millis ? 1ms : 1000ms)
                   .Case("ns", 1ns)
                   .StartsWith("nsec", 1ns)
                   .Case("us", 1us)
                   .StartsWith("usec", 1us)
                   .Case("ms", 1ms)
                   .StartsWith("msec", 1ms)
                   .Case("s", 1s)
                   .StartsWith("sec", 1s)
                   .Case("m", 1min)
                   .StartsWith("min", 1min)
                   .Case("h", 1h)
                   .StartsWith("hour", 1h)
                   .Case("d", 24h)
                   .StartsWith("day", 24h)
                   .Default(0s);
  if (!HasCount || Scale == 0s)
    rejectValue(Info, "a time such as 60s or 500ms", Text);
  return Scale * double(Count);
}

unsigned readClass(const SettingInfo &Info, StringRef Text) {
  StringRef Name = Text.trim();
  if (Name.starts_with("org.apache.hadoop.hive."))
    Name = Name.rsplit('.').second;
  SmallVector<StringRef> Built = Info.Type.choices();
  if (auto *Found = llvm::find(Built, Name); Found != Built.end())
    return unsigned(Found - Built.begin());
  refuseValue(Info, Text, "the classes that are built in are " + llvm::join(Built, ", "));
}

unsigned readChoice(const SettingInfo &Info, StringRef Text) {
  if (Info.Type.Kind == SettingKind::Class)
    return readClass(Info, Text);
  for (auto [Index, Word] : llvm::enumerate(Info.Type.choices()))
    if (Word.equals_insensitive(Text.trim()))
      return unsigned(Index);
  fail(ErrorMsg::INVALID_SETTING, "{} is one of: {}", Info.Name,
       StringRef(llvm::join(Info.Type.choices(), " ")).lower());
}

setting::List readList(StringRef Text) {
  setting::List Items;
  for (StringRef Item : llvm::split(Text, ','))
    if (!Item.trim().empty())
      Items.push_back(Item.trim());
  return Items;
}

} // namespace

bool readBool(StringRef Text) { return Text.trim().equals_insensitive("true"); }

std::string canonicalValue(const SettingInfo &Info, StringRef Text) {
  switch (Info.Type.Kind) {
  case SettingKind::Bool:
    return fmt::to_string(readBool(Text));
  case SettingKind::Int:
  case SettingKind::Size:
    return fmt::to_string(readInteger(Info, Text));
  case SettingKind::Number:
    return fmt::to_string(readNumber(Info, Text));
  case SettingKind::Seconds:
  case SettingKind::Millis:
    return fmt::to_string(readDuration(Info, Text).count());
  case SettingKind::Choice:
  case SettingKind::Class:
    return fmt::to_string(readChoice(Info, Text));
  case SettingKind::List:
    return llvm::join(readList(Text), ",");
  case SettingKind::Text:
    break;
  }
  return Text.trim().str();
}

void refuseValue(const SettingInfo &Info, StringRef Text, std::string Note) {
  throw Error(ErrorMsg::NOT_IMPLEMENTED, {},
              fmt::format("{}={} is not implemented", Info.Name, Text))
      .note(std::move(Note));
}

SmallVector<StringRef> SettingType::choices() const { return readList(Choices); }

std::optional<int64_t> parseSize(StringRef Text) {
  int64_t Value = 0;
  Text = Text.trim();
  Text.consume_front("+");
  if (Text.consumeInteger(10, Value))
    return std::nullopt;
  Text = Text.ltrim();
  Text.consume_back_insensitive("b");
  if (Text.empty())
    return Value;
  size_t Power = Text.size() == 1 ? StringRef("kmgtp").find(llvm::toLower(Text[0])) : Text.npos;
  if (Power == Text.npos || llvm::MulOverflow(Value, int64_t(1) << 10 * (Power + 1), Value))
    return std::nullopt;
  return Value;
}

template <> bool parseSetting(SettingKey, StringRef Text) { return readBool(Text); }
template <> StringRef parseSetting(SettingKey, StringRef Text) { return Text; }
template <> setting::List parseSetting(SettingKey, StringRef Text) { return readList(Text); }
template <> int64_t parseSetting(SettingKey Key, StringRef Text) {
  return readInteger(infoOf(Key), Text);
}
template <> double parseSetting(SettingKey Key, StringRef Text) {
  return readNumber(infoOf(Key), Text);
}
template <> setting::Duration parseSetting(SettingKey Key, StringRef Text) {
  return readDuration(infoOf(Key), Text);
}
unsigned parseChoice(SettingKey Key, StringRef Text) { return readChoice(infoOf(Key), Text); }

} // namespace hivec
