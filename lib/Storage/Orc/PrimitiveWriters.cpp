// Encodes the columns of primitive types other than text. Primitives.cpp describes the layouts.
#include "Java/DateTime.h"
#include "Storage/Orc/ColumnWriter.h"

namespace hivec::orcfile {
namespace {

/// Makes the constructor public.
class PrimitiveWriter : public ColumnWriter {
public:
  PrimitiveWriter(const WriteOptions &Options, const Type *Ty) : ColumnWriter(Options, Ty) {}
};

class BooleanWriter final : public PrimitiveWriter {
  using PrimitiveWriter::PrimitiveWriter;

  void writeValues(const Vector &From, ArrayRef<uint32_t> Rows) override {
    note<int64_t>(valuesAt<int64_t, bool>(From, Rows));
    Bits.write(valuesAt<bool>(From, Rows));
  }
  void addPosition(PositionList &Place) override { Bits.addPosition(Place); }
  size_t valueBytes() const override { return Bits.heldBytes(); }
  void takeValues(StreamVisitor Take) override { Take(StreamKind::Data, Bits.finish()); }

  BitRunWriter Bits{Options.How};
};

class TinyIntegerWriter final : public PrimitiveWriter {
  using PrimitiveWriter::PrimitiveWriter;

  void writeValues(const Vector &From, ArrayRef<uint32_t> Rows) override {
    note<int64_t>(valuesAt<int64_t>(From, Rows));
    Bytes.write(valuesAt<uint8_t, int64_t>(From, Rows));
  }
  void addPosition(PositionList &Place) override { Bytes.addPosition(Place); }
  size_t valueBytes() const override { return Bytes.Out.heldBytes(); }
  void takeValues(StreamVisitor Take) override { Take(StreamKind::Data, Bytes.Out); }

  ByteRunWriter Bytes{Options.How};
};

/// Dates too.
class IntegerWriter final : public PrimitiveWriter {
  using PrimitiveWriter::PrimitiveWriter;

  void writeValues(const Vector &From, ArrayRef<uint32_t> Rows) override {
    const SmallVector<int64_t, 0> Values = valuesAt<int64_t>(From, Rows);
    note<int64_t>(Values);
    Numbers.write(Values);
  }
  void addPosition(PositionList &Place) override { Numbers.addPosition(Place); }
  size_t valueBytes() const override { return Numbers.Out.heldBytes(); }
  void takeValues(StreamVisitor Take) override { Take(StreamKind::Data, Numbers.Out); }

  IntegerRunWriter Numbers = integers(Signs::Signed);
};

template <typename Real> class RealWriter final : public PrimitiveWriter {
  using PrimitiveWriter::PrimitiveWriter;

  void writeValues(const Vector &From, ArrayRef<uint32_t> Rows) override {
    note<double>(valuesAt<double>(From, Rows));
    const SmallVector<Real, 0> Values = valuesAt<Real, double>(From, Rows);
    Bytes.write({reinterpret_cast<const char *>(Values.data()), Values.size_in_bytes()});
  }
  void addPosition(PositionList &Place) override { Bytes.addPosition(Place); }
  size_t valueBytes() const override { return Bytes.heldBytes(); }
  void takeValues(StreamVisitor Take) override { Take(StreamKind::Data, Bytes); }

  OutputStream Bytes{Options.How};
};

template <typename T> class DecimalWriter final : public PrimitiveWriter {
  using PrimitiveWriter::PrimitiveWriter;

  void writeValues(const Vector &From, ArrayRef<uint32_t> Rows) override {
    using Unsigned = std::conditional_t<sizeof(T) == sizeof(Int128), UInt128, uint64_t>;
    const SmallVector<T, 0> Values = valuesAt<T>(From, Rows);
    OfGroup.add(Values);
    std::string Encoded;
    for (T Value : Values) {
      putVarint(Encoded, Unsigned(Value) << 1 ^ -Unsigned(Value < 0));
      if (Filter)
        Filter->add(decimalText(Value, Ty->scale()));
    }
    Digits.write(Encoded);
    Scales.write(SmallVector<int64_t, 0>(Rows.size(), Ty->scale()));
  }
  void addPosition(PositionList &Place) override {
    Digits.addPosition(Place);
    Scales.addPosition(Place);
  }
  size_t valueBytes() const override { return Digits.heldBytes() + Scales.Out.heldBytes(); }
  void takeValues(StreamVisitor Take) override {
    Take(StreamKind::Data, Digits);
    Take(StreamKind::Secondary, Scales.Out);
  }

  OutputStream Digits{Options.How};
  IntegerRunWriter Scales = integers(Signs::Signed);
};

/// The file's zone is GMT.
class TimestampWriter final : public PrimitiveWriter {
  using PrimitiveWriter::PrimitiveWriter;

  static int64_t withoutZeros(int64_t Nanos) {
    if (Nanos == 0 || Nanos % 100 != 0)
      return Nanos * 8;
    int64_t Zeros = 1;
    for (Nanos /= 100; Nanos % 10 == 0; Nanos /= 10)
      ++Zeros;
    return Nanos * 8 + Zeros;
  }

  void writeValues(const Vector &From, ArrayRef<uint32_t> Rows) override {
    const int64_t Epoch = daysFromCivil(2015, 1, 1) * SecondsPerDay;
    const SmallVector<Int128, 0> Times = valuesAt<Int128>(From, Rows);
    OfGroup.add(Times);
    SmallVector<int64_t, 0> Wholes, Fractions;
    for (Int128 Time : Times) {
      auto Whole = int64_t(floorDiv(Time, NanosPerSecond));
      auto Fraction = int64_t(Time - Int128(Whole) * NanosPerSecond);
      if (Filter)
        Filter->add(Whole * 1000 + Fraction / NanosPerMilli);
      if (Whole < 0 && Fraction >= NanosPerMilli && ++Whole == 0 && Options.KeepsLastSecondOf1969)
        Fraction -= NanosPerSecond;
      Wholes.push_back(Whole - Epoch);
      Fractions.push_back(withoutZeros(Fraction));
    }
    Seconds.write(Wholes);
    Nanos.write(Fractions);
  }
  void addPosition(PositionList &Place) override {
    Seconds.addPosition(Place);
    Nanos.addPosition(Place);
  }
  size_t valueBytes() const override { return Seconds.Out.heldBytes() + Nanos.Out.heldBytes(); }
  void takeValues(StreamVisitor Take) override {
    Take(StreamKind::Data, Seconds.Out);
    Take(StreamKind::Secondary, Nanos.Out);
  }

  IntegerRunWriter Seconds = integers(Signs::Signed), Nanos = integers(Signs::Unsigned);
};

} // namespace

std::unique_ptr<ColumnWriter> createPrimitiveWriter(const WriteOptions &Options, const Type *Ty) {
  switch (Ty->kind()) {
  case TypeKind::Boolean:
    return std::make_unique<BooleanWriter>(Options, Ty);
  case TypeKind::TinyInt:
    return std::make_unique<TinyIntegerWriter>(Options, Ty);
  case TypeKind::Float:
    return std::make_unique<RealWriter<float>>(Options, Ty);
  case TypeKind::Double:
    return std::make_unique<RealWriter<double>>(Options, Ty);
  case TypeKind::Timestamp:
  case TypeKind::TimestampTZ:
    return std::make_unique<TimestampWriter>(Options, Ty);
  case TypeKind::Decimal:
    if (Ty->physical() == Physical::Int64)
      return std::make_unique<DecimalWriter<int64_t>>(Options, Ty);
    return std::make_unique<DecimalWriter<Int128>>(Options, Ty);
  default:
    return std::make_unique<IntegerWriter>(Options, Ty);
  }
}

} // namespace hivec::orcfile
