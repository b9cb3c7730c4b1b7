// Encodes one column of a stripe, with its row index. A nested column owns those of its parts.
#pragma once

#include "Storage/Orc/BloomFilter.h"
#include "Storage/Orc/RunWriters.h"
#include "Storage/Orc/Statistics.h"
#include "Storage/Orc/Stripe.h"
#include "Vector/Batch.h"

namespace hivec::orcfile {

struct WriteOptions {
  Compression How;
  RunVersion Version = RunVersion::Second;
  uint64_t Stride = 0; ///< The rows of a row group; 0 for no index.
  double DictionaryThreshold = 0;
  /// The last second before 1970 is stored as the first after it, as Hive has it. Counting its
  /// nanoseconds back from 1970, as Arrow does, tells the two apart.
  bool KeepsLastSecondOf1969 = false;
};

using StreamVisitor = function_ref<void(StreamKind, OutputStream &)>;

class ColumnWriter {
public:
  /// Options must outlive it.
  static std::unique_ptr<ColumnWriter> create(const WriteOptions &Options, const Type *Ty);
  virtual ~ColumnWriter() = default;

  /// Adds this column and its parts, in the order of their numbers.
  void listColumns(std::vector<ColumnWriter *> &Out);
  ColumnWriter &part(size_t Index) { return *Parts[Index]; }
  void keepBloomFilters(double FalseRate) { Filter.emplace(Options.Stride, FalseRate); }
  /// Also writes the parts. The rows lie in one row group.
  void write(const Vector &From, ArrayRef<uint32_t> Rows);

  // The rest leave the parts to the caller.
  void startRowGroup();
  void endRowGroup();
  size_t heldBytes() const { return Present.heldBytes() + Filters.size() + valueBytes(); }
  /// The next three end a stripe, in this order.
  void takeIndexes(StreamVisitor Take);
  void takeData(StreamVisitor Take);
  /// Gives the messages ColumnEncoding and ColumnStatistics.
  std::pair<std::string, std::string> endStripe();
  const Statistics &ofFile() const { return OfFile; }

protected:
  ColumnWriter(const WriteOptions &Options, const Type *Ty) : Options(Options), Ty(Ty) {}

  /// None of the rows is NULL.
  virtual void writeValues(const Vector &From, ArrayRef<uint32_t> Rows) = 0;
  virtual void addPosition(PositionList &Place) = 0;
  virtual size_t valueBytes() const = 0;
  /// Encodes what was held back.
  virtual void finishValues() {}
  virtual void takeValues(StreamVisitor Take) = 0;

  IntegerRunWriter integers(Signs Sign) {
    Encoding.Version = Options.Version;
    return {Options.How, Sign, Options.Version};
  }
  /// For the statistics and the Bloom filter.
  template <typename T> void note(ArrayRef<T> Values) {
    OfGroup.add(Values);
    if (Filter)
      for (const T &Value : Values)
        Filter->add(Value);
  }

  struct RowGroup {
    PositionList OfPresence, OfValues;
    std::string Summary; ///< The message ColumnStatistics.
  };

  const WriteOptions &Options;
  const Type *const Ty;
  ColumnEncoding Encoding;
  std::vector<std::unique_ptr<ColumnWriter>> Parts;
  std::vector<RowGroup> Groups;
  Statistics OfGroup{Ty};
  std::optional<BloomFilter> Filter;

private:
  BitRunWriter Present{Options.How};
  Statistics OfStripe{Ty}, OfFile{Ty};
  std::string Filters; ///< The message BloomFilterIndex.
};

std::unique_ptr<ColumnWriter> createPrimitiveWriter(const WriteOptions &Options, const Type *Ty);
std::unique_ptr<ColumnWriter> createTextWriter(const WriteOptions &Options, const Type *Ty);

/// The values of some rows, each of which From holds as a Held.
template <typename T, typename Held = T>
SmallVector<T, 0> valuesAt(const Vector &From, ArrayRef<uint32_t> Rows) {
  SmallVector<T, 0> Values;
  Values.resize_for_overwrite(Rows.size());
  llvm::transform(Rows, Values.begin(), [&](uint32_t Row) { return T(From.get<Held>(Row)); });
  return Values;
}

} // namespace hivec::orcfile
