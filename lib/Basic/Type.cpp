#include "Basic/Type.h"

#include "Basic/Limits.h"
#include "Basic/Quoting.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

#include <array>
#include <memory>
#include <mutex>

namespace hivec {
namespace {

struct KindInfo {
  StringRef Name;
  Physical Layout;
};

constexpr KindInfo Kinds[] = {
    {"void", Physical::Bool},
    {"boolean", Physical::Bool},
    {"tinyint", Physical::Int64},
    {"smallint", Physical::Int64},
    {"int", Physical::Int64},
    {"bigint", Physical::Int64},
    {"float", Physical::Double},
    {"double", Physical::Double},
    {"decimal", Physical::Int64},
    {"string", Physical::String},
    {"varchar", Physical::String},
    {"char", Physical::String},
    {"binary", Physical::String},
    {"date", Physical::Int64},
    {"timestamp", Physical::Int128},
    {"timestamp with local time zone", Physical::Int128},
    {"interval_year_month", Physical::Int64},
    {"interval_day_time", Physical::Int128},
    {"array", Physical::List},
    {"map", Physical::List},
    {"struct", Physical::Struct},
    {"uniontype", Physical::Union},
    {"unknown", Physical::Bool},
};

class TypeReader {
public:
  explicit TypeReader(StringRef Text) : Rest(Text) {}

  const Type *readAll() {
    const Type *Ty = read(0);
    return Rest.trim().empty() ? Ty : nullptr;
  }

private:
  bool accept(StringRef Token) {
    Rest = Rest.ltrim();
    return Rest.consume_front(Token);
  }
  bool number(unsigned &Value) {
    Rest = Rest.ltrim();
    return !Rest.consumeInteger(10, Value);
  }
  StringRef word() {
    StringRef Word = Rest.take_front(Rest.find_first_of("<>(),:"));
    Rest = Rest.drop_front(Word.size());
    return Word.trim();
  }
  std::string fieldName() {
    if (!accept("`"))
      return word().str();
    std::string Name;
    for (; !Rest.empty() && !(Rest.consume_front("`") && !Rest.starts_with("`"));
         Rest = Rest.drop_front())
      Name += Rest.front();
    return Name;
  }

  const Type *readSized(TypeKind Kind) {
    unsigned Size = 0, Scale = 0;
    if (!accept("("))
      return Kind == TypeKind::Decimal ? Type::decimal(10, 0) : nullptr;
    if (!number(Size) || (Kind == TypeKind::Decimal && accept(",") && !number(Scale)) ||
        !accept(")") || Size == 0 || Size > Type::get(Kind)->length() || Scale > Size)
      return nullptr;
    if (Kind == TypeKind::Decimal)
      return Type::decimal(Size, Scale);
    return Kind == TypeKind::Char ? Type::fixedChar(Size) : Type::varchar(Size);
  }

  const Type *readNested(TypeKind Kind, unsigned Depth) {
    if (Depth > MaxNestingDepth || !accept("<"))
      return nullptr;
    if (Kind == TypeKind::Struct && accept(">"))
      return Type::structOf({});
    std::vector<Field> Fields;
    std::vector<const Type *> Types;
    do {
      std::string Name = Kind == TypeKind::Struct ? fieldName() : "";
      const Type *Ty = Kind != TypeKind::Struct || accept(":") ? read(Depth + 1) : nullptr;
      if (!Ty)
        return nullptr;
      Fields.push_back({std::move(Name), Ty});
      Types.push_back(Ty);
    } while (accept(","));
    if (!accept(">"))
      return nullptr;
    if (Kind == TypeKind::Array)
      return Types.size() == 1 ? Type::array(Types[0]) : nullptr;
    if (Kind == TypeKind::Map)
      return Types.size() == 2 ? Type::map(Types[0], Types[1]) : nullptr;
    return Kind == TypeKind::Struct ? Type::structOf(Fields) : Type::unionOf(Types);
  }

  const Type *read(unsigned Depth) {
    StringRef Word = word();
    const KindInfo *Info =
        llvm::find_if(Kinds, [&](const KindInfo &K) { return K.Name.equals_insensitive(Word); });
    if (Info == std::end(Kinds))
      return nullptr;
    auto Kind = TypeKind(Info - Kinds);
    if (Kind == TypeKind::Decimal || Kind == TypeKind::Varchar || Kind == TypeKind::Char)
      return readSized(Kind);
    return Info->Layout >= Physical::List ? readNested(Kind, Depth) : Type::get(Kind);
  }

  StringRef Rest;
};

} // namespace

Type::Type(TypeKind Kind, unsigned Size, unsigned Scale, std::vector<Field> Fields)
    : Kind(Kind), Layout(Kinds[size_t(Kind)].Layout), Size(Size), Scale(Scale),
      Fields(std::move(Fields)) {
  if (Kind == TypeKind::Decimal && Size > MaxInt64Precision)
    Layout = Physical::Int128;
  Name = spell(false);
  QuotedName = spell(true);
}

std::string Type::spell(bool Quoted) const {
  std::string Text = Kinds[size_t(Kind)].Name.str();
  if (Kind == TypeKind::Decimal)
    return fmt::format("{}({},{})", Text, Size, Scale);
  if (Size)
    return fmt::format("{}({})", Text, Size);
  if (Layout < Physical::List)
    return Text;
  Text += '<';
  llvm::ListSeparator Comma(",");
  for (const Field &F : Fields) {
    Text += StringRef(Comma);
    if (Kind == TypeKind::Struct)
      Text += (Quoted && !isPlainName(F.Name) ? quoteName(F.Name) : F.Name) + ':';
    Text += Quoted ? F.Ty->QuotedName : F.Ty->Name;
  }
  return Text + '>';
}

const Type *Type::unique(TypeKind Kind, unsigned Size, unsigned Scale, std::vector<Field> Fields) {
  static std::mutex Mutex;
  static auto &Types = *new llvm::StringMap<Type>;
  Type Candidate(Kind, Size, Scale, std::move(Fields));
  std::string Key = Candidate.QuotedName;
  std::lock_guard Lock(Mutex);
  return &Types.try_emplace(Key, std::move(Candidate)).first->second;
}

const Type *Type::get(TypeKind Kind) {
  static const auto Simple = [] {
    std::array<const Type *, std::size(Kinds)> Types{};
    for (size_t I = 0; I < Types.size(); ++I)
      if (Kinds[I].Layout < Physical::List)
        Types[I] = unique(TypeKind(I), 0, 0, {});
    Types[size_t(TypeKind::Decimal)] = decimal(MaxPrecision, 18);
    Types[size_t(TypeKind::Varchar)] = varchar(MaxVarcharLength);
    Types[size_t(TypeKind::Char)] = fixedChar(MaxCharLength);
    return Types;
  }();
  return Simple[size_t(Kind)];
}

const Type *Type::decimal(unsigned Precision, unsigned Scale) {
  return unique(TypeKind::Decimal, Precision, Scale, {});
}
const Type *Type::varchar(unsigned Length) { return unique(TypeKind::Varchar, Length, 0, {}); }
const Type *Type::fixedChar(unsigned Length) { return unique(TypeKind::Char, Length, 0, {}); }
const Type *Type::array(const Type *Element) {
  return unique(TypeKind::Array, 0, 0, {{"", Element}});
}
const Type *Type::map(const Type *Key, const Type *Value) {
  return unique(TypeKind::Map, 0, 0, {{"", Key}, {"", Value}});
}
const Type *Type::structOf(ArrayRef<Field> Fields) {
  return unique(TypeKind::Struct, 0, 0, Fields.vec());
}
const Type *Type::unionOf(ArrayRef<const Type *> Alternatives) {
  std::vector<Field> Fields;
  for (const Type *Ty : Alternatives)
    Fields.push_back({"", Ty});
  return unique(TypeKind::Union, 0, 0, std::move(Fields));
}

const Type *Type::parse(StringRef Text) { return TypeReader(Text).readAll(); }

} // namespace hivec
