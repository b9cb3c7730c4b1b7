#include "Metastore/Thrift/StatisticsWire.h"

#include "Basic/Error.h"
#include "Vector/Text.h"

namespace hivec {
namespace {

/// Turns the lowest or highest value of a column from its text into the protocol's value, and back.
class Bounds {
public:
  Bounds(const Column &C, Conventions Rules) : C(C), Rules(Rules) {}

  // These give false for a text that is no value, which UPDATE STATISTICS may have stored.
  bool parse(StringRef Text, int64_t &Out) const {
    return isTime() ? parseTime(Text, Out) : parseInteger(Text, 64, Out);
  }
  bool parse(StringRef Text, double &Out) const { return parseDouble(Text, Out); }
  bool parse(StringRef Text, hms::Time &Out) const { return parseTime(Text, Out.since1970); }
  bool parse(StringRef Text, hms::Decimal &Out) const {
    std::optional<Decimal> Value = parseDecimal(Text);
    if (!Value)
      return false;
    Out.scale = int16_t(Value->Scale);
    // The shortest run of bytes whose first bit is the sign.
    for (Int128 Rest = Value->Unscaled;; Rest >>= 8) {
      Out.unscaled.insert(0, 1, char(Rest));
      if (Rest == int8_t(Rest))
        return true;
    }
  }

  std::string print(int64_t Value) const {
    return isTime() ? printTime(Value) : std::to_string(Value);
  }
  std::string print(const hms::Time &Value) const { return printTime(Value.since1970); }
  std::string print(double Value) const {
    std::string Text;
    C.Ty->is(TypeKind::Float) ? printFloat(Text, float(Value)) : printDouble(Text, Value);
    return Text;
  }
  std::string print(const hms::Decimal &Value) const {
    StringRef Bytes = Value.unscaled;
    if (Bytes.empty() || Bytes.size() > sizeof(Int128) ||
        unsigned(std::abs(Value.scale)) > Type::MaxPrecision)
      reject();
    Int128 Unscaled = int8_t(Bytes.front());
    for (uint8_t Byte : Bytes.drop_front().bytes())
      Unscaled = Unscaled << 8 | Byte;
    // Java may write 100 as 1 at the scale -2.
    unsigned Zeros = std::max(0, -Value.scale);
    if (!fitsPrecision(Unscaled, Type::MaxPrecision - Zeros))
      reject();
    std::optional<Int128> Fitted =
        rescaleDecimal({Unscaled * PowersOfTen[Zeros], Value.scale + Zeros}, C.Ty);
    if (!Fitted)
      reject();
    std::string Text;
    printDecimal(Text, {*Fitted, C.Ty->scale()});
    return Text;
  }

private:
  bool isTime() const { return C.Ty->isDateTime(); }

  [[noreturn]] void reject() const {
    fail(ErrorMsg::GENERIC_ERROR, "a bound in the statistics of '{}' is no value of type {}",
         C.Name, C.Ty->name());
  }

  bool parseTime(StringRef Text, int64_t &Out) const {
    if (C.Ty->is(TypeKind::Date))
      return parseDate(Text, Out, Rules) || parseInteger(Text, 64, Out);
    Int128 Nanos = 0;
    if (!(C.Ty->is(TypeKind::Timestamp) ? parseTimestamp : parseTimestampTZ)(Text, Nanos, Rules))
      return parseInteger(Text, 64, Out);
    Out = divideNanos(Nanos, NanosPerSecond);
    return true;
  }

  std::string printTime(int64_t Since1970) const {
    constexpr int64_t MostDays = 10'000 * 366;
    const bool IsDate = C.Ty->is(TypeKind::Date);
    if (int64_t Days = IsDate ? Since1970 : Since1970 / SecondsPerDay;
        Days < -MostDays || Days > MostDays)
      reject();
    std::string Text;
    if (IsDate) {
      printDate(Text, Since1970, Rules);
      return Text;
    }
    VectorPtr Value = Vector::create(C.Ty);
    Value->append<Int128>(Int128(Since1970) * NanosPerSecond);
    return cellToString(*Value, 0, Rules);
  }

  const Column &C;
  const Conventions Rules;
};

/// Calls Visit with each count that the form has, and the model's.
template <typename Form, typename Model> void forEachCount(Form &Wire, Model &Figures, auto Visit) {
  Visit(Wire.nulls, Figures.NumNulls);
  if constexpr (requires { Wire.distinct; })
    Visit(Wire.distinct, Figures.NumDistinct);
  if constexpr (requires { Wire.trues; }) {
    Visit(Wire.trues, Figures.NumTrues);
    Visit(Wire.falses, Figures.NumFalses);
  }
  if constexpr (requires { Wire.longest; }) {
    Visit(Wire.longest, Figures.MaxLength);
    Visit(Wire.average, Figures.AverageLength);
  }
}

template <typename Form> Form encodeFigures(const ColumnStatistics &Figures, const Bounds &Values) {
  Form Wire;
  forEachCount(Wire, Figures, [](auto &Sent, const auto &Count) { Sent = Count.value_or(-1); });
  if constexpr (requires { Wire.low; }) {
    Wire.__isset.low = Figures.Min && Values.parse(*Figures.Min, Wire.low);
    Wire.__isset.high = Figures.Max && Values.parse(*Figures.Max, Wire.high);
  }
  return Wire;
}

template <typename Form> ColumnStatistics decodeFigures(const Form &Wire, const Bounds &Values) {
  ColumnStatistics Figures;
  forEachCount(Wire, Figures, [](auto Sent, auto &Count) {
    if (Sent >= 0)
      Count = Sent;
  });
  if constexpr (requires { Wire.low; }) {
    if (Wire.__isset.low)
      Figures.Min = Values.print(Wire.low);
    if (Wire.__isset.high)
      Figures.Max = Values.print(Wire.high);
  }
  return Figures;
}

} // namespace

std::optional<hms::ColumnFigures> toWire(const Column &C, const ColumnStatistics &Figures,
                                         TimestampFigures Timestamps, Conventions Rules) {
  hms::ColumnFigures Out;
  Out.column = C.Name;
  Out.type = C.Ty->name();
  const Bounds Values(C, Rules);
  const Type *Ty = C.Ty;
  hms::Figures &Wire = Out.figures;
  if (Ty->is(TypeKind::Boolean))
    Wire.__set_booleans(encodeFigures<hms::BooleanFigures>(Figures, Values));
  else if (Ty->isIntegral() || (Ty->isTimestamp() && Timestamps == TimestampFigures::AsIntegers))
    Wire.__set_integers(encodeFigures<hms::IntegerFigures>(Figures, Values));
  else if (Ty->isFloating())
    Wire.__set_doubles(encodeFigures<hms::DoubleFigures>(Figures, Values));
  else if (Ty->isText())
    Wire.__set_texts(encodeFigures<hms::TextFigures>(Figures, Values));
  else if (Ty->is(TypeKind::Binary))
    Wire.__set_binaries(encodeFigures<hms::BinaryFigures>(Figures, Values));
  else if (Ty->is(TypeKind::Decimal))
    Wire.__set_decimals(encodeFigures<hms::DecimalFigures>(Figures, Values));
  else if (Ty->is(TypeKind::Date))
    Wire.__set_dates(encodeFigures<hms::TimeFigures>(Figures, Values));
  else if (Ty->isTimestamp())
    Wire.__set_timestamps(encodeFigures<hms::TimeFigures>(Figures, Values));
  else
    return std::nullopt;
  return Out;
}

ColumnStatistics fromWire(const Column &C, const hms::Figures &Wire, Conventions Rules) {
  const Bounds Values(C, Rules);
  const Type *Ty = C.Ty;
  const auto &Has = Wire.__isset;
  if (Has.booleans && Ty->is(TypeKind::Boolean))
    return decodeFigures(Wire.booleans, Values);
  if (Has.integers && (Ty->isIntegral() || Ty->isDateTime()))
    return decodeFigures(Wire.integers, Values);
  if (Has.doubles && Ty->isFloating())
    return decodeFigures(Wire.doubles, Values);
  if (Has.texts && Ty->isText())
    return decodeFigures(Wire.texts, Values);
  if (Has.binaries && Ty->is(TypeKind::Binary))
    return decodeFigures(Wire.binaries, Values);
  if (Has.decimals && Ty->is(TypeKind::Decimal))
    return decodeFigures(Wire.decimals, Values);
  if (Has.dates && Ty->is(TypeKind::Date))
    return decodeFigures(Wire.dates, Values);
  if (Has.timestamps && Ty->isTimestamp())
    return decodeFigures(Wire.timestamps, Values);
  fail(ErrorMsg::GENERIC_ERROR, "the statistics of '{}' are not those of a column of type {}",
       C.Name, Ty->name());
}

} // namespace hivec
