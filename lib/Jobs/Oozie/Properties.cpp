#include "Jobs/Oozie/Properties.h"

#include "Basic/Encoding.h"
#include "Java/Utf8.h"
#include "Jobs/Oozie/Xml.h"

#include <llvm/ADT/StringSwitch.h>

namespace hivec::oozie {
namespace {

class PropertiesReader {
public:
  explicit PropertiesReader(const Script &File) : File(File), Rest(File->text()) {
    Rest.consume_front(ByteOrderMark);
  }

  Properties read() {
    Properties Found;
    while (!(Rest = Rest.ltrim()).empty()) {
      if (Rest[0] == '#' || Rest[0] == '!') {
        Rest = Rest.substr(Rest.find_first_of("\r\n"));
        continue;
      }
      ComposedText Name = readUpTo("=: \t\f\r\n");
      skipBlanks();
      (void)(Rest.consume_front("=") || Rest.consume_front(":"));
      skipBlanks();
      ComposedText Value = trimmed(readUpTo("\r\n"));
      if (!Name.empty())
        Found.push_back({Name.text().str(), std::move(Value), Name.place()});
    }
    return Found;
  }

private:
  SourcePlace take(size_t Length) {
    auto Begin = uint32_t(File->text().size() - Rest.size());
    Rest = Rest.substr(Length);
    return {File, {Begin, uint32_t(File->text().size() - Rest.size())}};
  }

  bool skipContinuation() {
    if (!Rest.consume_front("\\\r\n") && !Rest.consume_front("\\\n") && !Rest.consume_front("\\\r"))
      return false;
    Rest = Rest.ltrim(" \t\f");
    return true;
  }

  void skipBlanks() {
    do
      Rest = Rest.ltrim(" \t\f");
    while (skipContinuation());
  }

  void readEscape(ComposedText &Out) {
    // A character beyond U+FFFF takes two escapes.
    constexpr size_t UnitLength = 6;
    std::u16string Units;
    uint16_t Unit = 0;
    for (StringRef Next = Rest; Next.size() >= UnitLength && Next.starts_with("\\u") &&
                                !Next.slice(2, UnitLength).getAsInteger(16, Unit);
         Next = Next.drop_front(UnitLength))
      Units += char16_t(Unit);
    StringRef Letter = Rest.substr(1, 1);
    std::string Text;
    appendUnits(Text, Units);
    if (Units.empty())
      Text = llvm::StringSwitch<StringRef>(Letter)
                 .Case("n", "\n")
                 .Case("r", "\r")
                 .Case("t", "\t")
                 .Case("f", "\f")
                 .Default(Letter);
    Out.replace(take(Units.empty() ? 2 : Units.size() * UnitLength), Text);
  }

  ComposedText readUpTo(StringRef Stops) {
    ComposedText Text;
    while (!Rest.empty() && !Stops.contains(Rest[0]))
      if (Rest[0] != '\\')
        Text.copy(take(Rest.find_if([&](char C) { return C == '\\' || Stops.contains(C); })));
      else if (!skipContinuation())
        readEscape(Text);
    return Text;
  }

  Script File;
  StringRef Rest;
};

} // namespace

Properties readPropertiesFile(const Script &File) { return PropertiesReader(File).read(); }

Properties propertiesIn(const Element &Parent) {
  Properties Found;
  for (const Element *Each : Parent.children("property"))
    if (const Element &Name = Each->child("name"), &Value = Each->child("value");
        !Name.Text.empty())
      Found.push_back({Name.Text.text().str(), Value.Text, Name.At, bool(Value)});
  return Found;
}

} // namespace hivec::oozie
