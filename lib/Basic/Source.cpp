#include "Basic/Source.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

SourceFile::Position SourceFile::position(uint32_t Offset) const {
  StringRef Before = text().take_front(Offset);
  size_t Start = Before.rfind('\n') + 1;
  StringRef Line = text().drop_front(Start).take_until([](char C) { return C == '\n'; });
  return {unsigned(Before.count('\n') + 1), unsigned(Before.size() - Start + 1), Line.rtrim('\r')};
}

const Excerpt &excerptAt(ArrayRef<Excerpt> Excerpts, uint32_t Offset) {
  return llvm::partition_point(Excerpts,
                               [&](const Excerpt &Each) { return Each.TextOffset <= Offset; })[-1];
}

SourcePlace placeIn(ArrayRef<Excerpt> Excerpts, SourceRange Range) {
  const Excerpt &First = excerptAt(Excerpts, Range.Begin);
  SourcePlace Place = First.From;
  if (First.IsCopy)
    Place.Range.Begin += Range.Begin - First.TextOffset;
  if (Range.End <= Range.Begin) {
    Place.Range.End = Place.Range.Begin;
    return Place;
  }
  const Excerpt &Last = excerptAt(Excerpts, Range.End - 1);
  uint32_t End =
      Last.IsCopy ? Last.From.Range.Begin + Range.End - Last.TextOffset : Last.From.Range.End;
  if (Last.From.File == Place.File && End > Place.Range.Begin)
    Place.Range.End = End;
  return Place;
}

StringRef SourcePlace::text() const { return File->text().slice(Range.Begin, Range.End); }

SourcePlace SourcePlace::written() const {
  return File && !File->excerpts().empty() ? placeIn(File->excerpts(), Range).written() : *this;
}

std::string SourcePlace::describe() const {
  SourcePlace Place = written();
  return Place ? fmt::format("{}:{}", Place.File->name(),
                             Place.File->position(Place.Range.Begin).Line)
               : "";
}

SourcePlace SourceText::written(SourceRange Range) const {
  return SourcePlace{File, toFile(Range)}.written();
}

SourceText SourceText::whole(std::string Name, std::string Text) {
  auto File = std::make_shared<SourceFile>(std::move(Name), Text);
  return {std::move(File), std::move(Text), {}};
}

SourceRange SourceText::toFile(SourceRange Range) const {
  if (!Range.isValid() || Pieces.empty())
    return Range;
  auto PieceAt = [&](uint32_t Offset) -> const Piece & {
    auto After =
        llvm::partition_point(Pieces, [&](const Piece &P) { return P.TextOffset <= Offset; });
    return After == Pieces.begin() ? *After : After[-1];
  };
  const Piece &First = PieceAt(Range.Begin);
  uint32_t Begin = First.FileOffset + (First.ReplacedSize ? 0 : Range.Begin - First.TextOffset);
  if (Range.End <= Range.Begin)
    return {Begin, Begin};
  const Piece &Last = PieceAt(Range.End - 1);
  return {Begin, Last.FileOffset + Last.ReplacedSize.value_or(Range.End - Last.TextOffset)};
}

} // namespace hivec
