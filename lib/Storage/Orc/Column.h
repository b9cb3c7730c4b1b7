// Decodes a column of a stripe, from any row group on.
#pragma once

#include "Storage/Orc/Stripe.h"
#include "Storage/WriterClock.h"

namespace orc {
class Type;
} // namespace orc

namespace hivec::orcfile {

/// What the columns of a stripe are decoded with.
struct ColumnContext {
  Stripe &Streams;
  Conventions Rules;
  bool KeepsTimes; ///< As in ScanOptions.
  bool IsProleptic;
  bool HasDecimalRuns; ///< Whether short decimals are stored as integers, as in the draft of ORC 2.
  /// Gives a column's dictionary, by Decode unless another reader of the stripe has it.
  std::function<VectorPtr(uint64_t Column, function_ref<VectorPtr()> Decode)> ShareDictionary;
};

class Column {
public:
  /// Ty is what Stored is in Hive's terms.
  static std::unique_ptr<Column> create(const ColumnContext &Context, const orc::Type &Stored,
                                        const Type *Ty);
  virtual ~Column() = default;

  StoredRows read(size_t Count);
  /// The same as a flat vector, for a count that a damaged file may overstate.
  VectorPtr readMany(uint64_t Count);
  /// Whether it is faster to pass rows with defer(), and to decode only a few with pick().
  virtual bool canDefer() const { return false; }
  void defer(size_t Count);
  /// Rows count from the first that was deferred last.
  VectorPtr pick(const Selection &Rows) {
    return pickValues(Present ? Latest.placesOf(Rows) : Rows);
  }
  void seek(size_t RowGroup);
  virtual bool hasDictionary() const { return false; }

protected:
  Column(const ColumnContext &Context, uint64_t Id, const Type *Ty);

  /// The next Count values that are not NULL.
  virtual StoredRows readValues(size_t Count) = 0;
  virtual void deferValues(size_t /*Count*/) {}
  /// Places may hold NoRow.
  virtual VectorPtr pickValues(const Selection & /*Places*/) { return nullptr; }
  virtual void seekValues(Positions &Place, size_t RowGroup) = 0;

  Stream open(StreamKind Kind) const { return Context.Streams.open(Id, Kind); }
  IntegerRuns openIntegers(StreamKind Kind, Signs Sign) const {
    return {open(Kind), Sign, Context.Streams.encodingOf(Id).Version};
  }

  const ColumnContext &Context;
  const uint64_t Id;
  const Type *const Ty;

private:
  std::optional<BitRuns> Present;
  Presence Latest;
};

// Decimals.cpp
std::unique_ptr<Column> createDecimals(const ColumnContext &Context, uint64_t Id, const Type *Ty);
// Primitives.cpp
std::unique_ptr<Column> createPrimitive(const ColumnContext &Context, const orc::Type &Stored,
                                        const Type *Ty);

/// Appends Count values to a flat vector, a few at a time, so that memory is taken only as they
/// really come.
VectorPtr readInSteps(uint64_t Count, function_ref<VectorPtr(size_t Step)> Read);

inline SmallVector<uint64_t, 0> readIntegers(IntegerRuns &In, size_t Count) {
  SmallVector<uint64_t, 0> Values;
  Values.resize_for_overwrite(Count);
  In.read(Values.data(), Count);
  return Values;
}

} // namespace hivec::orcfile
