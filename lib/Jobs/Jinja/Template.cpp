#include "Jobs/Jinja/Template.h"

#include "Basic/Lexical.h"
#include "Basic/Quoting.h"
#include "IO/Path.h"
#include "Jobs/Airflow/Context.h"
#include "Jobs/Python/Variants.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec {

static bool parsesAsJinja(StringRef Tag) {
  ComposedText Text;
  Text.replace({}, Tag);
  try {
    return jinja::parseTemplate(Text) != nullptr;
  } catch (const jinja::TemplateError &) {
    return false;
  }
}

/// Whether Rest starts with a tag that a session would not substitute.
static bool startsJinjaTag(StringRef Rest, bool IsQuoted) {
  constexpr size_t LongestTag = 4096;
  StringRef Closer = Rest.starts_with("{{")   ? "}}"
                     : Rest.starts_with("{%") ? "%}"
                     : Rest.starts_with("{#") ? "#}"
                                              : "";
  size_t End = Closer.empty() ? StringRef::npos : Rest.take_front(LongestTag).find(Closer, 2);
  if (End == StringRef::npos)
    return false;
  StringRef Inside = Rest.slice(2, End), Name = Inside.trim();
  Name.consume_front("params.");
  if (Closer == "}}" && isPlainName(Name) && !llvm::isDigit(Name[0]))
    return false;
  if (!IsQuoted)
    return true;
  StringRef Start = Inside.ltrim("-+").ltrim(), Word = Start.take_while(llvm::isAlpha);
  if (Closer == "%}")
    return jinja::isTagName(Word) && Start.substr(Word.size()).starts_with(' ');
  bool IsSpaced = Inside.starts_with(' ') && Inside.ends_with(' ');
  if (Closer == "#}" || Start.empty() || (!IsSpaced && !parsesAsJinja(Rest.take_front(End + 2))))
    return false;
  // Nested JSON has a colon after its first string.
  if (isQuote(Start[0]))
    return Start.substr(quotationLength(Start)).ltrim().find_first_of("|%~.+") == 0;
  return (!Word.empty() || Start[0] == '(') &&
         (Start.find_first_of("(|[.~+") != StringRef::npos || Start.contains(" if ") ||
          Start.contains(" - ") || Inside.starts_with('-') || Inside.ends_with('-'));
}

bool needsRendering(StringRef Text) {
  // For short needles, StringRef's search is several times slower.
  if (std::string_view Plain = Text; Plain.find("{{") == Plain.npos &&
                                     Plain.find("{%") == Plain.npos &&
                                     Plain.find("{#") == Plain.npos)
    return false;
  for (size_t At = 0, QuoteEnd = 0; At < Text.size(); ++At) {
    StringRef Rest = Text.substr(At);
    bool IsQuoted = At < QuoteEnd;
    if (Rest[0] == '{' && startsJinjaTag(Rest, IsQuoted))
      return true;
    if (!IsQuoted && isQuote(Rest[0]))
      QuoteEnd = At + std::min(quotationLength(Rest), Rest.size());
    else if (size_t Length = IsQuoted ? 0 : commentLength(Rest))
      At += std::min(Length, Rest.size()) - 1;
  }
  return false;
}

std::vector<Rendering> renderTemplate(const Script &File, const JobSearch &Search) {
  airflow::Sources Code(Search);
  airflow::VariableFiles Variables(Code);
  airflow::Variants Readings;
  do {
    airflow::TreeHost Reading(Code, Readings.Chosen, path::parentOf(File->name()));
    python::Interpreter &In = Reading.In;
    In.Start = {File, {0, 0}};
    In.Chosen.startPart("template");
    jinja::Renderer &Templates = Reading.newRenderer();
    airflow::useContext(In, Templates, *runContext(In, Variables, nullptr));
    Templates.Undefined = [&](StringRef Name) {
      return In.unknown(Name, python::Unknown::Presence::Optional);
    };
    try {
      if (Job Rendered; Reading.addScript(Templates.render(File), Rendered))
        Readings.add(std::move(Rendered));
    } catch (const jinja::TemplateError &Mistake) {
      if (Mistake.At.File == File)
        throw;
      fail(Mistake.Code, {0, 0}, "{}: {}", Mistake.At.describe(), Mistake.Message);
    }
  } while (Readings.advance());
  std::vector<Rendering> All;
  for (Job &Each : Readings.finish())
    All.push_back({Each.Scripts[0], std::move(Each.Guessed)});
  return All;
}

} // namespace hivec
