#include "Storage/SerDe.h"

#include "Basic/Error.h"
#include "Storage/FileFormat.h"
#include "Storage/Files/Lines.h"

#include <numeric>

namespace hivec {

[[noreturn]] static void cannot(const FormatSpec &Spec, StringRef Action) {
  fail(ErrorMsg::GENERIC_ERROR, "the SerDe '{}' cannot {}", Spec.SerDe, Action);
}

std::unique_ptr<RowDecoder> createDecoder(const FormatSpec &Spec, DecodeOptions Options) {
  if (!serDeOf(Spec).MakeDecoder)
    cannot(Spec, "read this file format");
  return serDeOf(Spec).MakeDecoder(Spec, std::move(Options));
}

std::unique_ptr<CellCodec> createCellCodec(const FormatSpec &Spec, const Settings *Config) {
  if (!serDeOf(Spec).MakeCellCodec)
    cannot(Spec, "be used with RCFile");
  return serDeOf(Spec).MakeCellCodec(Spec, Config);
}

std::vector<Field> serDeFields(const FormatSpec &Spec, const Mounts *Places) {
  auto *Dictate = serDeOf(Spec).Columns;
  SerDeColumns Dictated = Dictate ? Dictate(Spec, Places) : std::nullopt;
  if (!Dictated)
    return Spec.Columns;
  std::vector<Field> Fields;
  for (const SerDeColumn &Column : *Dictated)
    Fields.push_back({Column.Name, Column.Ty});
  return Fields;
}

std::unique_ptr<RowEncoder> RowEncoder::create(const FormatSpec &Spec) {
  if (!serDeOf(Spec).MakeEncoder)
    cannot(Spec, "write this file format");
  return serDeOf(Spec).MakeEncoder(Spec);
}

void RowEncoder::encodeLines(const Batch &Rows, std::string &Out, char Terminator) {
  auto Columns = loadColumns(Rows, Rows.Columns.size());
  beginBatch(Columns, Rows.Rows);
  for (size_t Row = 0; Row < Rows.Rows; ++Row) {
    encode(Columns, Row, Out);
    Out += Terminator;
  }
}

std::unique_ptr<RowDecoder> RowDecoder::create(const FormatSpec &Spec) {
  DecodeOptions Options;
  Options.Wanted.resize(Spec.Columns.size());
  std::iota(Options.Wanted.begin(), Options.Wanted.end(), 0);
  std::unique_ptr<RowDecoder> Decoder = createDecoder(Spec, std::move(Options));
  Decoder->RecordLength = countProperty(Spec, "hive.binary.record.max.length");
  return Decoder;
}

Batch RowDecoder::decodeLines(StringRef &Text, bool AtEnd, size_t MaxRows) {
  std::vector<StringRef> Lines;
  while (!Text.empty() && Lines.size() < MaxRows) {
    if (RecordLength) {
      if (!AtEnd && Text.size() < RecordLength)
        break;
      Lines.push_back(Text.take_front(RecordLength));
      Text = Text.substr(RecordLength);
      continue;
    }
    size_t End = Text.find_first_of("\r\n");
    StringRef Ending = Text.substr(End);
    if (!AtEnd && (Ending.empty() || Ending == "\r"))
      break;
    Lines.push_back(Text.take_front(End));
    Text = Ending.substr(Ending.starts_with("\r\n") ? 2 : 1);
  }
  return decode(Lines);
}

RecordDecoder::RecordDecoder(const FormatSpec &Spec, DecodeOptions Options)
    : Columns(serDeFields(Spec, nullptr)), Rules(Spec.Rules), Options(std::move(Options)) {}

Batch RecordDecoder::decode(ArrayRef<StringRef> Records) {
  std::vector<VectorPtr> Vectors(Columns.size());
  std::vector<Vector *> Out(Columns.size());
  Batch Result{{}, Records.size()};
  for (unsigned Index : Options.Wanted) {
    if (!Vectors[Index]) {
      Vectors[Index] = Vector::create(Columns[Index].Ty);
      Vectors[Index]->reserve(Records.size());
      Out[Index] = Vectors[Index].get();
    }
    Result.Columns.emplace_back(Vectors[Index]);
  }
  for (Row = 0; Row < Records.size(); ++Row) {
    if (Options.Bad)
      Options.Bad->CurrentRow = Row;
    decodeRecord(Records[Row], Out);
    for (unsigned Index : Options.Wanted)
      if (Out[Index]->size() == Row)
        Out[Index]->appendNull();
  }
  return Result;
}

void RecordDecoder::noteBadCell(unsigned Column, StringRef Text) const {
  if (Options.Bad)
    Options.Bad->add(Row, Column, Text);
}

void RecordDecoder::noteLoneCell(StringRef Record, ArrayRef<Vector *> Out) const {
  if (Record.find_first_of(CommonDelimiters) != StringRef::npos)
    for (unsigned Column = 1; Column < Out.size(); ++Column)
      if (Out[Column])
        noteBadCell(Column, Record);
}

} // namespace hivec
