// What a stripe's footer and its row indexes say.
#pragma once

#include "Storage/Orc/Fields.h"
#include "Storage/Orc/Runs.h"
#include "Storage/Reader.h"

#include <llvm/ADT/DenseMap.h>

#include <map>

namespace orc {
class StripeInformation;
} // namespace orc

namespace hivec::orcfile {

struct ColumnEncoding {
  bool HasDictionary = false;
  RunVersion Version = RunVersion::First;
  uint64_t DictionarySize = 0;
};

/// A column's entry for one row group.
struct IndexEntry {
  SmallVector<uint64_t, 8> Positions;
  std::string Statistics;
};

/// Columns go by their numbers in the file's tree of types.
class Stripe {
public:
  Stripe(const StreamSource &Source, const orc::StripeInformation &Where);

  bool has(uint64_t Column, StreamKind Kind) const { return Streams.contains(keyOf(Column, Kind)); }
  /// An empty one when the column has none.
  Stream open(uint64_t Column, StreamKind Kind) const {
    return {Source, Streams.lookup(keyOf(Column, Kind))};
  }
  const ColumnEncoding &encodingOf(uint64_t Column) const;
  /// Has an entry for each row group, or none.
  ArrayRef<IndexEntry> indexOf(uint64_t Column);
  /// Adds where the streams of the columns from First to Last are.
  void listStreams(uint64_t First, uint64_t Last, std::vector<ByteRange> &Out) const;

  const uint64_t Offset;
  std::string WriterZone;

private:
  static uint64_t keyOf(uint64_t Column, StreamKind Kind) { return Column << 8 | uint8_t(Kind); }

  const StreamSource &Source;
  llvm::DenseMap<uint64_t, ByteRange> Streams;
  std::vector<ColumnEncoding> Encodings;
  std::map<uint64_t, std::vector<IndexEntry>> Indexes;
};

} // namespace hivec::orcfile
