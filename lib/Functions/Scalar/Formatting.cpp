// Writing values by Java's format strings and number patterns.
#include "Functions/Binding.h"
#include "Functions/Family.h"
#include "Functions/Kernel.h"
#include "Functions/Support/JavaText.h"
#include "Functions/Support/Printf.h"
#include "Java/Patterns/NumberPattern.h"

namespace hivec {
namespace {

BoundScalar bindPrintf(CallSite &Call) {
  checkArity(Call, 1, AnyNumber);
  wantStrictText(Call, 0);
  checkPrimitives(Call);
  for (size_t I = 1; I < Call.Args.size(); ++I)
    if (Call.Args[I].Ty->is(TypeKind::Decimal))
      convertArgument(Call, I, Type::float64());
  return onJavaText(
      liftRows(Type::string(), OnNull::Call,
               [Rules = Call.rules()](ArrayRef<VectorPtr> Args, size_t Row, Vector &Out) {
                 if (Args[0]->isNull(Row))
                   return Out.appendNull();
                 Out.append<StringRef>(
                     javaPrintf(Args[0]->get<StringRef>(Row), Args.drop_front(), Row, Rules));
               }));
}

NumberPattern withPlaces(int64_t Places) {
  constexpr int64_t MostPlaces = 340; // Java's limit for doubles.
  if (Places < 0)
    fail(ErrorMsg::FUNCTION_FAILED, "'format_number' cannot keep {} digits", Places);
  return NumberPattern(std::min(Places, MostPlaces));
}

BoundScalar bindFormatNumber(CallSite &Call) {
  checkArity(Call, 2, 2);
  const Type *Number = Call.Args[0].Ty, *Format = Call.Args[1].Ty;
  checkArgument(Call, 0, Number->isNumeric(), "a number");
  checkArgument(Call, 1, Format->isIntegral() || Format->is(TypeKind::String),
                "an integer or a pattern");
  if (Format->isText())
    requireConstant(Call, 1);
  auto Write = [=, Patterns = Prepared<NumberPattern>()](ArrayRef<VectorPtr> Args, size_t Row,
                                                         Vector &Out) mutable {
    auto Compile = [](StringRef Text) { return NumberPattern(Text); };
    NumberPattern Pattern = Format->isText() ? Patterns.get(Args[1]->get<StringRef>(Row), Compile)
                                             : withPlaces(Args[1]->get<int64_t>(Row));
    Out.append<StringRef>(Number->isFloating()
                              ? Pattern.format(Args[0]->get<double>(Row))
                              : Pattern.format({Args[0]->getDecimal(Row), Number->scale()}));
  };
  return liftRows(Type::string(), OnNull::GiveNull, Write);
}

constexpr Function FormattingFunctions[] = {
    scalar("printf", "printf(format, value, ...)",
           "The values written by a format string of Java's Formatter, such as '%-8s %,.2f'.",
           "generic.GenericUDFPrintf", bindPrintf, 0),
    scalar("format_number", "format_number(x, digits | pattern)",
           "x with commas and that many digits after the point, or written by a pattern of Java's "
           "DecimalFormat. Ties go to the even digit.",
           "generic.GenericUDFFormatNumber", bindFormatNumber),
};

} // namespace

ArrayRef<Function> formattingFunctions() { return FormattingFunctions; }

} // namespace hivec
