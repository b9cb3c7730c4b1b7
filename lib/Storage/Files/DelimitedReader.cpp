// Reads delimited text a column at a time. The DelimiterIndex of a chunk of lines tells where every
// cell is, and a batch's columns are lazy, so a cell is parsed only if the query uses its column
// and has not filtered its row out. Strings are not copied: they point into the chunk, and keep it
// alive.
#include "Storage/Files/DelimitedReader.h"

#include "Java/Utf8.h"
#include "Storage/Files/DelimiterIndex.h"
#include "Storage/Files/Records.h"
#include "Storage/SerDe/Delimited.h"
#include "Vector/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Endian.h>

namespace hivec {
namespace {

// The quick parsers read whole words, past the end of a cell and into the chunk's padding. They
// take the usual spellings only, and leave the rest to DelimitedSyntax.

uint64_t wordAt(const char *Bytes) { return llvm::support::endian::read64le(Bytes); }

/// The first Count bytes of Word, 1 to 8, as a number. False unless all are digits.
///
/// All eight bytes are worked on at once. The XOR turns each digit into its value, and the shift
/// drops what follows the cell and leaves leading zeros. A byte is above 9 if adding 0x76 sets its
/// high bit. Each multiplication then joins neighbours: digits into pairs, pairs into fours, and
/// those into one.
inline bool readDigits(uint64_t Word, size_t Count, uint64_t &Value) {
  Word = (Word ^ 0x3030303030303030) << (64 - 8 * Count);
  bool AllDigits = !(((Word + 0x7676767676767676) | Word) & 0x8080808080808080);
  Word = (Word * 10 + (Word >> 8)) & 0x00ff00ff00ff00ff;
  Word = (Word * (1 + (100 << 16)) >> 16) & 0x0000ffff0000ffff;
  Value = Word * (1 + (uint64_t(10000) << 32)) >> 32;
  return AllDigits;
}

struct QuickInteger {
  unsigned Bits;

  bool operator()(StringRef Cell, int64_t &Out) const {
    uint64_t Value = 0;
    if (Cell.size() - 1 < 8 && Bits >= 32 && readDigits(wordAt(Cell.data()), Cell.size(), Value)) {
      Out = int64_t(Value);
      return true;
    }
    return parseInteger(Cell, Bits, Out);
  }
};

struct QuickDecimal {
  unsigned Precision, Scale;
  bool TakesPadding;

  template <typename T> bool operator()(StringRef Cell, T &Out) const {
    // Up to eight digits, with the point where the scale puts it. Without the point they are the
    // unscaled value, so the word is joined from the bytes before it and those one further on. The
    // sizes are unsigned: a cell that is too short makes them huge, and fails the same tests.
    size_t Digits = Cell.size() - 1, Whole = Digits - Scale;
    if (Digits <= std::min(Precision, 8u) && Whole - 1 < 7 && Cell.data()[Whole] == '.') {
      uint64_t Front = (uint64_t(1) << 8 * Whole) - 1, Value = 0;
      uint64_t Joined = (wordAt(Cell.data()) & Front) | (wordAt(Cell.data() + 1) & ~Front);
      if (readDigits(Joined, Digits, Value)) {
        Out = T(Value);
        return true;
      }
    }
    return !Cell.empty() && (TakesPadding || (Cell.front() > ' ' && Cell.back() > ' ')) &&
           parseDecimal(Cell, Precision, Scale, Out);
  }
};

class DelimitedReader final : public FileReader, ColumnSource {
public:
  DelimitedReader(const FileScan &Source, const DelimitedSyntax &Syntax, const FileRef &Origin,
                  ChunkSupply NextChunk)
      : Source(Source), Syntax(Syntax), Origin(Origin), NextChunk(std::move(NextChunk)),
        Reported(Source.stored().size()) {}

  bool next(Batch &Out) override {
    Begin += std::exchange(Count, 0);
    if (Begin == Index.lines()) {
      if (!NextChunk(Chunk))
        return false;
      Index.build(Chunk.Text, Syntax.fieldDelimiter(), Syntax.Escape);
      Begin = 0;
    }
    // Equal batches, rather than full ones and a scrap.
    size_t Left = Index.lines() - Begin;
    Count = llvm::divideCeil(Left, llvm::divideCeil(Left, Source.Options.BatchRows));
    Out.Rows = Count;
    for (unsigned Column : Source.wanted()) {
      Out.Columns.emplace_back(static_cast<ColumnSource &>(*this), Column);
      Reported[Column] = false;
    }
    return true;
  }

  RowPlace placeOf(size_t Row) const override { return {Chunk.offsetOf(lineOf(Row).data()), 0}; }

private:
  StringRef lineOf(size_t Row) const {
    const uint32_t *Starts = Index.starts();
    return Chunk.Text.slice(Starts[Index.firstCells()[Begin + Row]],
                            Starts[Index.endCells()[Begin + Row]] - 1);
  }

  /// Nothing when the line is too short.
  std::optional<StringRef> cellOf(size_t Row, unsigned Column) const {
    uint32_t Cell = Index.firstCells()[Begin + Row] + Column, End = Index.endCells()[Begin + Row];
    if (Cell >= End)
      return std::nullopt;
    return Chunk.Text.slice(Index.starts()[Cell],
                            Index.starts()[takesRest(Column) ? End : Cell + 1] - 1);
  }

  bool takesRest(unsigned Column) const {
    return Syntax.LastColumnTakesRest && Column + 1 == Source.stored().size();
  }

  /// Appends any cell.
  void appendCell(size_t Row, unsigned Column, Vector &Out) {
    if (std::optional<StringRef> Cell = cellOf(Row, Column)) {
      if (!Syntax.decode(*Cell, Out))
        Bad.add(Row, Column, *Cell);
      return;
    }
    Out.appendNull();
    if (!cellOf(Row, 1) && lineOf(Row).find_first_of(CommonDelimiters) != StringRef::npos)
      Bad.add(Row, Column, lineOf(Row));
  }

  /// Sets a row of Out from a cell that a quick parser has refused.
  template <typename T>
  [[gnu::noinline]] void setSlowly(size_t Row, unsigned Column, Vector &Out, size_t At) {
    Out.data<T>()[At] = T();
    if (std::optional<StringRef> Cell = cellOf(Row, Column); Cell && *Cell == Syntax.NullMarker)
      return Out.setNull(At);
    if (!Refused || Refused->type() != Out.type())
      Refused = Vector::create(Out.type());
    appendCell(Row, Column, *Refused);
    if (Refused->isNull(Refused->size() - 1))
      return Out.setNull(At);
    T Value = Refused->get<T>(Refused->size() - 1);
    if constexpr (std::is_same_v<T, StringRef>)
      Value = Out.copyString(Value);
    Out.data<T>()[At] = Value;
  }

  template <typename T, typename Parser>
  VectorPtr parseCells(unsigned Column, const Selection *Rows, Parser Parse) {
    size_t Size = Rows ? Rows->size() : Count;
    VectorPtr Result = Vector::create(Source.stored()[Column].Ty, Size);
    T *Out = Result->data<T>();
    const char *Text = Chunk.Text.data();
    const uint32_t *Starts = Index.starts(), *Chosen = Rows ? Rows->data() : nullptr;
    const uint32_t *First = Index.firstCells() + Begin, *End = Index.endCells() + Begin;
    for (size_t I = 0; I < Size; ++I) {
      size_t Row = Chosen ? Chosen[I] : I, Cell = First[Row] + Column;
      if (Cell >= End[Row] ||
          !Parse(StringRef(Text + Starts[Cell], Starts[Cell + 1] - Starts[Cell] - 1), Out[I]))
          [[unlikely]]
        setSlowly<T>(Row, Column, *Result, I);
    }
    Refused.reset();
    return Result;
  }

  VectorPtr parseStrings(unsigned Column, const Selection *Rows) {
    StringRef Marker = Syntax.NullMarker;
    std::optional<char> Escape = Syntax.Escape;
    const Type *Ty = Source.stored()[Column].Ty;
    bool IsBounded = !Ty->is(TypeKind::String);
    VectorPtr Result = parseCells<StringRef>(Column, Rows, [=](StringRef Cell, StringRef &Out) {
      Out = IsBounded ? fitText(Cell, Ty) : Cell;
      return Cell != Marker && !(Escape && Cell.contains(*Escape)) &&
             (!IsBounded || isWellFormed(Cell));
    });
    Result->keepAlive(Chunk.Owner);
    return Result;
  }

  /// Null for a column that has no quick parser.
  VectorPtr parseQuickly(unsigned Column, const Selection *Rows) {
    const Type *Ty = Source.stored()[Column].Ty;
    if (takesRest(Column))
      return nullptr;
    if (Ty->isText())
      return parseStrings(Column, Rows);
    // A marker such as -1 or NaN would be taken for a value.
    if (llvm::any_of(Syntax.NullMarker, llvm::isDigit) || Syntax.NullMarker == "NaN")
      return nullptr;
    if (Ty->isIntegral())
      return parseCells<int64_t>(Column, Rows, QuickInteger{integerBits(Ty)});
    switch (Ty->kind()) {
    case TypeKind::Decimal: {
      QuickDecimal Parse{Ty->precision(), Ty->scale(),
                         Syntax.Rules.has(Feature::PaddedDecimalFields)};
      return Ty->physical() == Physical::Int64 ? parseCells<int64_t>(Column, Rows, Parse)
                                               : parseCells<Int128>(Column, Rows, Parse);
    }
    case TypeKind::Date:
      return parseCells<int64_t>(Column, Rows,
                                 [Rules = Syntax.Rules](StringRef Cell, int64_t &Out) {
                                   return parseDate(Cell, Out, Rules);
                                 });
    case TypeKind::Float:
    case TypeKind::Double:
      return parseCells<double>(Column, Rows, Ty->is(TypeKind::Float) ? parseFloat : parseDouble);
    default:
      return nullptr;
    }
  }

  VectorPtr load(unsigned Column, const Selection *Rows) override {
    Bad = {};
    VectorPtr Result = parseQuickly(Column, Rows);
    if (!Result) {
      Result = Vector::create(Source.stored()[Column].Ty);
      for (size_t I = 0, Size = Rows ? Rows->size() : Count; I < Size; ++I)
        appendCell(Rows ? (*Rows)[I] : I, Column, *Result);
    }
    // A column may be loaded again, for another selection.
    if (Bad.Count && !Reported[Column]) {
      Reported[Column] = true;
      reportBadCells(Source, Bad, Origin, placeOf(Bad.FirstRow).Block, lineOf(Bad.FirstRow));
    }
    return Result;
  }

  const FileScan &Source;
  const DelimitedSyntax &Syntax;
  FileRef Origin;
  ChunkSupply NextChunk;
  LineChunk Chunk;
  DelimiterIndex Index;
  size_t Begin = 0, Count = 0; ///< The batch's lines in the chunk.
  VectorPtr Refused;
  BadCells Bad;
  std::vector<bool> Reported;
};

} // namespace

std::unique_ptr<FileReader> openDelimitedReader(const FileScan &Source,
                                                const DelimitedSyntax &Syntax,
                                                const FileRef &Origin, ChunkSupply NextChunk) {
  return std::make_unique<DelimitedReader>(Source, Syntax, Origin, std::move(NextChunk));
}

} // namespace hivec
