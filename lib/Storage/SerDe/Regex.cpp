// RegexSerDe: the groups of input.regex are the columns, and a line that does not match is all
// NULL. The contrib class takes only strings, and can also write, by output.format.string.
#include "Basic/Error.h"
#include "Storage/FileFormat.h"
#include "Storage/SerDe.h"
#include "Vector/Text.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

namespace hivec {
namespace {

bool isContrib(const FormatSpec &Spec) { return StringRef(Spec.SerDe).contains(".contrib."); }

std::string errorText(int Code) {
  PCRE2_UCHAR Text[256];
  pcre2_get_error_message(Code, Text, sizeof Text);
  return reinterpret_cast<const char *>(Text);
}

std::shared_ptr<pcre2_code> compileRegex(const FormatSpec &Spec) {
  std::optional<StringRef> Pattern = Spec.find("input.regex");
  if (!Pattern)
    fail(ErrorMsg::GENERIC_ERROR, "RegexSerDe needs the SerDe property 'input.regex'");
  // Anchoring with options instead would turn the JIT off.
  std::string Whole = fmt::format("\\A(?:{}\\E)\\z", *Pattern);
  uint32_t Flags = PCRE2_DOTALL | PCRE2_UTF | PCRE2_MATCH_INVALID_UTF;
  if (isOptionOn(Spec, nullptr, "input.regex.case.insensitive"))
    Flags |= PCRE2_CASELESS;
  int Code = 0;
  PCRE2_SIZE Offset = 0;
  pcre2_code *Compiled =
      pcre2_compile(StringRef(Whole).bytes_begin(), Whole.size(), Flags, &Code, &Offset, nullptr);
  if (!Compiled)
    fail(ErrorMsg::GENERIC_ERROR, "input.regex is not valid: {}", errorText(Code));
  return {Compiled, pcre2_code_free};
}

class RegexDecoder final : public RecordDecoder {
public:
  RegexDecoder(const FormatSpec &Spec, DecodeOptions Options)
      : RecordDecoder(Spec, std::move(Options)), Regex(compileRegex(Spec)),
        Match(pcre2_match_data_create_from_pattern(Regex.get(), nullptr), pcre2_match_data_free) {
    size_t Groups = pcre2_get_ovector_count(Match.get()) - 1;
    if (Groups != Columns.size() && !isContrib(Spec))
      fail(ErrorMsg::GENERIC_ERROR, "input.regex has {} groups, but the table has {} columns",
           Groups, Columns.size());
    pcre2_jit_compile(Regex.get(), PCRE2_JIT_COMPLETE);
  }

private:
  /// Gives one more than the last group that took part, or 0.
  size_t match(StringRef Record) const {
    auto Run = [&](uint32_t Flags) {
      return pcre2_match(Regex.get(), Record.bytes_begin(), Record.size(), 0, Flags, Match.get(),
                         nullptr);
    };
    int Status = Run(0);
    if (Status == PCRE2_ERROR_JIT_STACKLIMIT)
      Status = Run(PCRE2_NO_JIT);
    if (Status < 0 && Status != PCRE2_ERROR_NOMATCH)
      fail(ErrorMsg::LIMIT_EXCEEDED, "input.regex cannot be matched: {}", errorText(Status));
    return std::max(Status, 0);
  }

  /// This SerDe uses Java's parsers, which differ from those of delimited text.
  static bool appendGroup(Vector &Out, StringRef Text) {
    if (Out.type()->is(TypeKind::Boolean))
      Out.append<bool>(Text.equals_insensitive("true"));
    else if (Out.type()->isIntegral() && Text.contains('.'))
      return false;
    else
      return appendParsed(Out, Text) || Text.empty();
    return true;
  }

  void decodeRecord(StringRef Record, ArrayRef<Vector *> Out) override {
    size_t Groups = match(Record);
    const PCRE2_SIZE *Bounds = pcre2_get_ovector_pointer(Match.get());
    for (unsigned Group = 1; Group < Groups && Group <= Out.size(); ++Group) {
      if (!Out[Group - 1] || Bounds[2 * size_t(Group)] == PCRE2_UNSET)
        continue;
      StringRef Text = Record.slice(Bounds[2 * size_t(Group)], Bounds[2 * Group + 1]);
      if (!appendGroup(*Out[Group - 1], Text))
        noteBadCell(Group - 1, Text);
    }
  }

  std::shared_ptr<pcre2_code> Regex;
  std::shared_ptr<pcre2_match_data> Match;
};

class RegexEncoder final : public RowEncoder {
public:
  explicit RegexEncoder(const FormatSpec &Spec) : Format(Spec.get("output.format.string")) {
    if (!isContrib(Spec) || Format.empty())
      fail(ErrorMsg::GENERIC_ERROR,
           "only the contrib RegexSerDe can write, and it needs 'output.format.string'");
  }

  void encode(ArrayRef<const Vector *> Columns, size_t Row, std::string &Out) override {
    size_t Next = 0;
    for (StringRef Rest = Format; !Rest.empty();) {
      size_t Number = 0;
      if (!Rest.consume_front("%") || Rest.starts_with("%")) {
        Out += Rest[0];
        Rest = Rest.drop_front();
        continue;
      }
      if (Rest.consume_front("s"))
        Number = ++Next;
      else if (Rest.consumeInteger(10, Number) || !Rest.consume_front("$s"))
        notImplemented("a conversion other than %s and %N$s in output.format.string");
      if (Number - 1 >= Columns.size())
        fail(ErrorMsg::GENERIC_ERROR, "output.format.string asks for column {} of {}", Number,
             Columns.size());
      const Vector &Values = *Columns[Number - 1];
      Out += Values.isNull(Row) ? "null" : cellToString(Values, Row);
    }
  }

private:
  std::string Format;
};

SerDeColumns checkSpec(const FormatSpec &Spec, const Mounts *) {
  if (!isContrib(Spec) || Spec.find("input.regex"))
    compileRegex(Spec);
  for (const Field &Column : Spec.Columns)
    if (isContrib(Spec) ? !Column.Ty->is(TypeKind::String) : !Column.Ty->isPrimitive())
      fail(ErrorMsg::GENERIC_ERROR, "{} cannot read column '{}' of type {}", Spec.SerDe,
           Column.Name, Column.Ty->name());
  return std::nullopt;
}

} // namespace

constexpr SerDe RegexSerDe{makeDecoder<RegexDecoder>, makeEncoder<RegexEncoder>, nullptr,
                           checkSpec};

} // namespace hivec
