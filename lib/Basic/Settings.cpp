#include "Basic/Settings.h"

#include "Basic/Error.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MathExtras.h>

namespace hivec {

static constexpr SettingInfo Known[] = {
#define HIVEC_SETTING(Name, Kind, Default) {Name, SettingKind::Kind, Default},
#include "Basic/Settings.def"
};

/// Setting either name sets both.
static constexpr std::pair<StringRef, StringRef> RenamedByHadoop[] = {
    {"mapred.output.compression.codec", "mapreduce.output.fileoutputformat.compress.codec"},
    {"mapred.output.compression.type", "mapreduce.output.fileoutputformat.compress.type"}};

ArrayRef<SettingInfo> knownSettings() { return Known; }

const SettingInfo *findSetting(StringRef Name) {
  const SettingInfo *Found =
      llvm::partition_point(Known, [&](const SettingInfo &S) { return S.Name < Name; });
  return Found != std::end(Known) && Found->Name == Name ? Found : nullptr;
}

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

static std::optional<double> parseNumber(StringRef Text) {
  double Value = 0;
  Text = Text.trim();
  Text.consume_back_insensitive("f");
  return llvm::to_float(Text, Value) && !Text.empty() ? std::optional(Value) : std::nullopt;
}

/// What a setting of this kind takes, if Value is not that.
static StringRef complaint(SettingKind Kind, StringRef Value) {
  int64_t Ignored = 0;
  switch (Kind) {
  case SettingKind::Int:
    return Value.ltrim('+').getAsInteger(10, Ignored) ? "a whole number" : "";
  case SettingKind::Number:
    return parseNumber(Value) ? "" : "a number";
  case SettingKind::Size:
    return parseSize(Value) ? "" : "a size such as 500MB";
  case SettingKind::Bool: // As in Java, all but "true" is false.
  case SettingKind::Text:
    break;
  }
  return "";
}

void Settings::set(StringRef Name, StringRef Value) {
  if (const SettingInfo *Info = findSetting(Name))
    if (StringRef Wanted = complaint(Info->Kind, Value.trim()); !Wanted.empty())
      fail(ErrorMsg::INVALID_SETTING, "{} takes {}, not '{}'", Name, Wanted, Value);
  Values[Name.str()] = Value;
  for (auto [Old, New] : RenamedByHadoop)
    if (Name == Old || Name == New)
      Values[(Name == Old ? New : Old).str()] = Value;
}

std::optional<StringRef> Settings::find(StringRef Name) const {
  if (auto It = Values.find(Name); It != Values.end())
    return It->second;
  const SettingInfo *Info = findSetting(Name);
  return Info ? std::optional(Info->Default) : std::nullopt;
}

int64_t Settings::getInt(StringRef Name) const { return parseSize(getString(Name)).value_or(0); }

double Settings::getNumber(StringRef Name) const {
  return parseNumber(getString(Name)).value_or(0);
}

} // namespace hivec
