// A type's name used as a function, which Hive takes for a CAST: int('1'), date(ts).
#include "Functions/Binding.h"
#include "Functions/Family.h"
#include "Functions/Kernel.h"
#include "Vector/Cast.h"

namespace hivec {
namespace {

BoundScalar bindConversion(CallSite &Call, const Type *To) {
  checkArity(Call, 1, 1, ErrorMsg::INVALID_ARGUMENT);
  checkArgument(Call, 0, canCast(Call.Args[0].Ty, To), "convertible to " + To->name(),
                ErrorMsg::INVALID_ARGUMENT);
  convertArgument(Call, 0, To);
  return identityKernel(To);
}

template <TypeKind Kind>
constexpr Function conversion(StringRef Name, StringRef Signature, StringRef JavaClass) {
  return scalar(
      Name, Signature, "a, converted as by CAST.", JavaClass,
      [](CallSite &Call) {
        return bindConversion(Call,
                              Kind == TypeKind::Decimal ? Type::decimal(10, 0) : Type::get(Kind));
      },
      NullOnNull | Hidden);
}

constexpr Function ConversionFunctions[] = {
    conversion<TypeKind::Boolean>("boolean", "boolean(a)", "UDFToBoolean"),
    conversion<TypeKind::TinyInt>("tinyint", "tinyint(a)", "UDFToByte"),
    conversion<TypeKind::SmallInt>("smallint", "smallint(a)", "UDFToShort"),
    conversion<TypeKind::Int>("int", "int(a)", "UDFToInteger"),
    conversion<TypeKind::BigInt>("bigint", "bigint(a)", "UDFToLong"),
    conversion<TypeKind::Float>("float", "float(a)", "UDFToFloat"),
    conversion<TypeKind::Double>("double", "double(a)", "UDFToDouble"),
    conversion<TypeKind::Decimal>("decimal", "decimal(a)", "generic.GenericUDFToDecimal"),
    conversion<TypeKind::String>("string", "string(a)", "UDFToString"),
    conversion<TypeKind::Binary>("binary", "binary(a)", "generic.GenericUDFToBinary"),
    conversion<TypeKind::Date>("date", "date(a)", "generic.GenericUDFToDate"),
    conversion<TypeKind::Timestamp>("timestamp", "timestamp(a)", "generic.GenericUDFTimestamp"),
    conversion<TypeKind::IntervalYearMonth>("interval_year_month", "interval_year_month(text)",
                                            "generic.GenericUDFToIntervalYearMonth"),
    conversion<TypeKind::IntervalDayTime>("interval_day_time", "interval_day_time(text)",
                                          "generic.GenericUDFToIntervalDayTime"),
};

} // namespace

ArrayRef<Function> conversionFunctions() { return ConversionFunctions; }

} // namespace hivec
