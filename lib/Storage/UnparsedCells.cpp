// Explains why cells became NULL.
#include "Basic/Encoding.h"
#include "Basic/Error.h"
#include "Storage/FileFormat.h"
#include "Storage/Files/Lines.h"
#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {

using Cell = UnparsedCells::Cell;

constexpr StringRef NullSpellings[] = {"null", "none", "nil", "na", "n/a", "#n/a", "nan", "-"};

/// Short, and without control characters.
static std::string excerpt(StringRef Text) {
  constexpr size_t MaxLength = 40;
  size_t Length = std::min(Text.size(), MaxLength);
  while (Length && Length < Text.size() && isContinuationByte(Text[Length]))
    --Length;
  std::string Shown;
  for (char C : Text.take_front(Length))
    Shown += uint8_t(C) < ' ' ? fmt::format("\\{:03o}", unsigned(C)) : std::string(1, C);
  return Length < Text.size() ? Shown + "..." : Shown;
}

static std::string likelyCause(const Cell &First, bool OnFirstLine) {
  StringRef Text = First.Text, Line = First.Line;
  bool HasDigit = llvm::any_of(Text, llvm::isDigit);
  if (Line.starts_with("\xff\xfe") || Line.starts_with("\xfe\xff") || Text.contains('\0'))
    return "the file looks like UTF-16; save it as UTF-8";
  if (Text.starts_with(ByteOrderMark))
    return "the cell starts with a byte order mark (BOM), as when files are joined";
  if (size_t At = Line.find_first_of(CommonDelimiters); Text == Line && At != StringRef::npos)
    return fmt::format("the file may use another delimiter; try {}'{}'",
                       First.InCsv ? "the SerDe property 'separatorChar'="
                                   : "FIELDS TERMINATED BY ",
                       excerpt(Line.substr(At, 1)));
  if (First.InCsv)
    return "a quote is not closed on its line, and OpenCSVSerde cannot read a cell that spans "
           "lines";
  if (llvm::is_contained(NullSpellings, Text.lower()))
    return fmt::format(
        "if that means NULL, set the table property 'serialization.null.format'='{}'", Text);
  if (Text.trim("\" ").equals_insensitive(First.Column) ||
      (OnFirstLine && !HasDigit && !First.Ty->is(TypeKind::Boolean)))
    return "this looks like a header row; set the table property 'skip.header.line.count'='1'";
  if (Text.starts_with("\"") || Text.ends_with("\""))
    return "delimited text has no quoting; use OpenCSVSerde for a CSV file with quotes";
  if (Text != Text.trim())
    return "the cell has spaces around it; read it as a STRING, then trim and cast it";
  if (First.Ty->is(TypeKind::Date))
    return "a DATE is spelled yyyy-MM-dd; read another spelling as a STRING and convert it";
  if (First.Ty->isTimestamp())
    return "a TIMESTAMP is spelled yyyy-MM-dd HH:mm:ss; name other spellings in the SerDe "
           "property 'timestamp.formats'";
  if (First.Ty->is(TypeKind::Boolean))
    return "a BOOLEAN is true or false; hive.lazysimple.extended_boolean_literal adds t, f, 1 and "
           "0";
  if (int64_t Days = 0; First.Ty->isNumeric() && HasDigit && !parseDate(Text, Days, Conventions()))
    return parseDecimal(Text) && !Text.contains_insensitive('e')
               ? "the number is too large for its type"
               : "a number is digits, with a sign before them and a decimal point among them, and "
                 "has no separators, units or currency signs";
  return "the file's columns may differ from the table's";
}

void UnparsedCells::add(uint64_t Count, Cell First) {
  std::lock_guard Lock(Mutex);
  if (!Total ||
      std::tie(First.File.Path, First.Offset) < std::tie(Earliest.File.Path, Earliest.Offset))
    Earliest = std::move(First);
  Total += Count;
}

std::optional<UnparsedCells::Summary> UnparsedCells::summarize() const {
  std::lock_guard Lock(Mutex);
  if (!Total)
    return std::nullopt;
  std::optional<uint64_t> Line =
      Earliest.InTextFile ? lineNumberAt(Earliest.File, Earliest.Offset) : std::nullopt;
  std::string Place = Line ? fmt::format("{}:{}", Earliest.File.Path, *Line)
                           : fmt::format("byte {} of {}", Earliest.Offset, Earliest.File.Path);
  std::optional<std::string> WrongFormat =
      Line ? explainWrongFormat(FileKind::Text, Earliest.File) : std::nullopt;
  return Summary{fmt::format("{} {} not parse and became NULL; {} '{}' for {} {} at {}", Total,
                             Total == 1 ? "cell did" : "cells did",
                             Total == 1 ? "it is" : "the first is", excerpt(Earliest.Text),
                             Earliest.Column, Earliest.Ty->name(), Place),
                 WrongFormat ? *WrongFormat : likelyCause(Earliest, Line == 1)};
}

} // namespace hivec
