// What the readers of Hive's and of OpenX's JSON share: their properties, and how text becomes a
// value.
#pragma once

#include "Storage/SerDe.h"
#include "Storage/SerDe/TimestampFormats.h"

namespace hivec {

class JsonRecordDecoder : public RecordDecoder {
public:
  JsonRecordDecoder(const FormatSpec &Spec, DecodeOptions Options);

protected:
  /// Gets no blank line, and throws Damage at one that is malformed.
  virtual void decodeLine(StringRef Record, ArrayRef<Vector *> Out) = 0;
  /// A scalar is read from its text, whether or not it has quotes.
  void decodeScalar(StringRef Text, bool Quoted, Vector &Out) const;

  const TimestampFormats Timestamps;
  const bool IgnoresMalformed, DotsInKeys, MatchesCase;
  /// The keys that mapping.NAME gives to columns and fields, by their names in lower case.
  PropertyMap Renamed;

private:
  void decodeRecord(StringRef Record, ArrayRef<Vector *> Out) final;
};

std::unique_ptr<RowDecoder> makeOpenXDecoder(const FormatSpec &Spec, DecodeOptions Options);

} // namespace hivec
