// A SerDe: turns rows into records of bytes, and back. Files frame the records, and so does
// TRANSFORM on its pipes. An encoder or decoder belongs to one thread.
#pragma once

#include "Storage/Format.h"
#include "Vector/Batch.h"

namespace hivec {

class RowEncoder {
public:
  /// Uses the spec's SerDe, properties and columns.
  static std::unique_ptr<RowEncoder> create(const FormatSpec &Spec);
  virtual ~RowEncoder() = default;

  /// Comes before the rows of each batch are encoded.
  virtual void beginBatch(ArrayRef<const Vector *> /*Columns*/, size_t /*Rows*/) {}
  /// Asks for records that are whole Hadoop Writables, as a SequenceFile holds them, and gives
  /// their class. Empty when the records stay the bare content of a Text or a BytesWritable.
  virtual std::string encodeWritables() { return ""; }
  /// Appends one row's record to Out.
  virtual void encode(ArrayRef<const Vector *> Columns, size_t Row, std::string &Out) = 0;
  /// Appends every row's record, each followed by Terminator.
  virtual void encodeLines(const Batch &Rows, std::string &Out, char Terminator = '\n');
};

class RowDecoder {
public:
  /// Uses the spec's SerDe, properties and columns.
  static std::unique_ptr<RowDecoder> create(const FormatSpec &Spec);
  virtual ~RowDecoder() = default;

  /// Offers records that are whole Hadoop Writables of this class. False when it wants the bare
  /// content of a Text or a BytesWritable.
  virtual bool decodeWritables(StringRef /*Class*/) { return false; }
  /// A row for each record, with all the columns. The result does not point into Records.
  virtual Batch decode(ArrayRef<StringRef> Records) = 0;
  /// Decodes the whole lines at the front of Text and drops them from it. AtEnd makes what follows
  /// the last line end a row too. The result may have no rows.
  /// With the property hive.binary.record.max.length, that many bytes count as a line.
  Batch decodeLines(StringRef &Text, bool AtEnd, size_t MaxRows = 2048);

private:
  size_t RecordLength = 0;
};

} // namespace hivec
