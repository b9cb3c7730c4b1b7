#include "Storage/Files/Records.h"

#include "IO/Bytes.h"
#include "Storage/Files/Lines.h"

namespace hivec {

void reportBadCells(const FileScan &Source, const BadCells &Bad, const FileRef &File,
                    uint64_t Offset, StringRef Line) {
  if (!Source.Options.Unparsed)
    return;
  const Field &Column = Source.stored()[Bad.FirstColumn];
  bool InTextFile = fileKind(Source.Spec.InputFormat) == FileKind::Text;
  Source.Options.Unparsed->add(Bad.Count,
                               {File, Offset, InTextFile, Column.Name, Bad.FirstText, Line.str(),
                                Column.Ty, &serDeOf(Source.Spec) == &CsvSerDe});
}

RecordReader::RecordReader(const FileScan &Source, FileRef Origin)
    : Source(Source), Origin(std::move(Origin)),
      Decoder(createDecoder(Source.Spec, {Source.wanted().vec(), Source.Options.Config, &Bad})) {}

std::optional<uint64_t> RecordReader::currentLine() const {
  if (fileKind(Source.Spec.InputFormat) != FileKind::Text)
    return std::nullopt;
  return lineNumberAt(Origin, placeOf(Bad.CurrentRow).Block);
}

bool RecordReader::next(Batch &Out) {
  for (Begin += Count; Begin == Records.size();) {
    Records.clear();
    Places.clear();
    Begin = Count = 0;
    if (!readRecords())
      return false;
  }
  Count = std::min(Records.size() - Begin, Source.Options.BatchRows);
  Bad = {};
  try {
    Out = Decoder->decode(ArrayRef(Records).slice(Begin, Count));
  } catch (Damage &Found) {
    if (std::optional<uint64_t> Line = currentLine())
      Found.Message = fmt::format("in line {}, {}", *Line, Found.Message);
    throw;
  } catch (Error &Failure) {
    if (Failure.Code == ErrorMsg::FUNCTION_FAILED) { // A user's SerDe has thrown.
      std::optional<uint64_t> Line = currentLine();
      Failure.Notes.insert(Failure.Notes.begin(),
                           Line ? fmt::format("it was reading line {} of '{}'", *Line, Origin.Path)
                                : fmt::format("it was reading '{}'", Origin.Path));
    }
    throw;
  }
  if (Bad.Count)
    reportBadCells(Source, Bad, Origin, placeOf(Bad.FirstRow).Block, Records[Begin + Bad.FirstRow]);
  return true;
}

void RowWriter::write(const Batch &Rows) {
  auto Columns = loadColumns(Rows, Width);
  std::vector<VectorPtr> Recounted;
  for (size_t I = 0; Clock && I < Width; ++I)
    Columns[I] = Recounted.emplace_back(Clock->toFile(Rows[I], Rows.Rows, Rules)).get();
  beginBatch(Columns, Rows.Rows);
  for (size_t Row = 0; Row < Rows.Rows; ++Row)
    RawDataSize += writeRow(Columns, Row);
  RowCount += Rows.Rows;
}

WrittenFile RowWriter::finish() {
  flush();
  File->close();
  return {File->path(), RowCount, File->size(), RawDataSize};
}

} // namespace hivec
