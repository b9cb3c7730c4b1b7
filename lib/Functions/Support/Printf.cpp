#include "Functions/Support/Printf.h"

#include "Functions/Support/JavaMethods.h"
#include "Java/DateTime.h"
#include "Java/Patterns/FormatSpecifier.h"
#include "Vector/Compare.h"
#include "Vector/Text.h"

namespace hivec {

static uint32_t hashOfBoxed(const Vector &Value, size_t Row) {
  constexpr uint32_t HashOfTrue = 1231, HashOfFalse = 1237;
  if (Value.type()->is(TypeKind::Boolean))
    return Value.get<bool>(Row) ? HashOfTrue : HashOfFalse;
  return javaHashCode(Value, Row);
}

/// As Hadoop's BytesWritable prints itself.
static std::string spellBytes(StringRef Bytes) {
  std::string Text;
  for (uint8_t Byte : Bytes)
    Text += fmt::format("{}{:02x}", Text.empty() ? "" : " ", Byte);
  return Text;
}

static std::string spellCell(const FormatSpecifier &Specifier, const Vector &Value, size_t Row,
                             Conventions Rules) {
  using Category = FormatSpecifier::Category;
  if (Value.isNull(Row))
    return Specifier.null();
  const Type *Ty = Value.type();
  Category Wanted = Specifier.category();
  if (Wanted == Category::Truth)
    return Specifier.general(!Ty->is(TypeKind::Boolean) || Value.get<bool>(Row) ? "true" : "false");
  if (Wanted == Category::Hash)
    return Specifier.general(fmt::format("{:x}", hashOfBoxed(Value, Row)));
  if (Wanted == Category::Text)
    return Specifier.general(Ty->is(TypeKind::Binary) ? spellBytes(Value.get<StringRef>(Row))
                                                      : javaToString(Value, Row, Rules));
  if (Wanted == Category::Character && Ty->isIntegral() && !Ty->is(TypeKind::BigInt))
    return Specifier.character(Value.get<int64_t>(Row));
  if (Wanted == Category::Integer && Ty->isIntegral())
    return Specifier.integer(Value.get<int64_t>(Row), integerBits(Ty));
  if (Wanted == Category::Floating && Ty->isFloating())
    return Specifier.floating(Value.get<double>(Row));
  if (Wanted == Category::Time && Ty->isTimestamp())
    return Specifier.time(Value.get<Int128>(Row), Rules);
  if (Wanted == Category::Time && Ty->is(TypeKind::BigInt))
    return Specifier.time(Int128(Value.get<int64_t>(Row)) * NanosPerMilli, Rules);
  Specifier.refuse("cannot take a value of type " + Ty->name());
}

std::string javaPrintf(StringRef Format, ArrayRef<VectorPtr> Args, size_t Row, Conventions Rules) {
  std::string Out;
  size_t Taken = 0, Last = 0;
  while (true) {
    StringRef Plain = Format.substr(0, Format.find('%'));
    Out += Plain;
    Format = Format.drop_front(Plain.size());
    if (Format.empty())
      return Out;
    FormatSpecifier Next(Format);
    if (Next.category() == FormatSpecifier::Category::Fixed) {
      Next.print(Out, Next.fixed().str());
      continue;
    }
    if (!Next.reusesArgument())
      Last = Next.index() ? Next.index() : ++Taken;
    if (Last - 1 >= Args.size())
      Next.refuse("has no argument");
    Next.print(Out, spellCell(Next, *Args[Last - 1], Row, Rules));
  }
}

} // namespace hivec
