#include "Storage/Avro/Datum.h"

#include "Storage/Evolution.h"
#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/ConvertUTF.h>

#include <bit>

namespace hivec::avro {

StringRef readBytes(ByteCursor &In, const Node &Written) {
  if (Written.Tag == Kind::Enum)
    return Written.Symbols[readIndex(In, Written.Symbols.size())];
  return Written.Tag == Kind::Fixed ? In.take(Written.Size) : In.zigzagString();
}

double readReal(ByteCursor &In, const Node &Written) {
  if (Written.Tag == Kind::Float)
    return std::bit_cast<float>(In.littleEndian<uint32_t>());
  if (Written.Tag == Kind::Double)
    return std::bit_cast<double>(In.littleEndian<uint64_t>());
  return double(In.zigzag());
}

void skip(ByteCursor &In, const Node &Shape) {
  switch (const Node &Written = readBranch(In, Shape); Written.Tag) {
  case Kind::Null:
    return;
  case Kind::Boolean:
    In.byte();
    return;
  case Kind::Int:
  case Kind::Long:
  case Kind::Float:
  case Kind::Double:
    readReal(In, Written);
    return;
  case Kind::Record:
    for (const Member &Part : Written.Members)
      skip(In, *Part.Value);
    return;
  case Kind::Array:
  case Kind::Map:
    return forEachItem(In, [&] {
      if (Written.Tag == Kind::Map)
        In.zigzagString();
      skip(In, Written.items());
    });
  default:
    readBytes(In, Written);
  }
}

namespace {

bool promotes(Kind From, Kind To) {
  auto IsBytes = [](Kind Tag) { return Tag == Kind::Bytes || Tag == Kind::String; };
  return From == To || (From >= Kind::Int && From < To && To <= Kind::Double) ||
         (IsBytes(From) && IsBytes(To));
}

[[noreturn]] void mismatch(const Node &Written, const Node &Wanted) {
  damaged(fmt::format("it has {} where the table's Avro schema has {}", Written.Ty->name(),
                      Wanted.Ty->name()));
}

size_t branchFor(const Node &Written, const Node &Union) {
  size_t Best = 0;
  int BestScore = 0;
  for (size_t I = 0; I < Union.Members.size(); ++I) {
    const Node &Branch = *Union.Members[I].Value;
    int Score = Branch.Tag == Written.Tag ? 2 + (Branch.Name == Written.Name)
                                          : promotes(Written.Tag, Branch.Tag);
    if (Score > BestScore)
      std::tie(Best, BestScore) = std::pair(I, Score);
  }
  if (BestScore == 0)
    mismatch(Written, Union);
  return Best;
}

void appendWhole(Vector &Out, int64_t Value, int64_t TimeUnit) {
  if (Out.type()->isTimestamp())
    Out.append<Int128>(Int128(Value) * TimeUnit);
  else
    Out.append<int64_t>(Out.type()->is(TypeKind::BigInt) ? Value : int32_t(Value));
}

void appendReal(Vector &Out, double Value) {
  Out.append<double>(Out.type()->is(TypeKind::Float) ? float(Value) : Value);
}

/// A decimal has the scale of the schema that it was written with, if that gives one.
void appendBytes(Vector &Out, StringRef Bytes, const Type *Written) {
  Int128 Unscaled = 0;
  if (!Out.type()->is(TypeKind::Decimal))
    appendParsed(Out, Bytes, Conventions());
  else if (readBigInteger(Bytes, Unscaled))
    appendRescaled(Out, Unscaled, (Written->is(TypeKind::Decimal) ? Written : Out.type())->scale());
  else
    Out.appendNull();
}

/// A default of bytes is a string with a character for each.
std::string bytesOfDefault(StringRef Text) {
  SmallVector<llvm::UTF16> Units;
  llvm::convertUTF8ToUTF16String(Text, Units);
  return {Units.begin(), Units.end()};
}

void appendDefault(const llvm::json::Value *Json, const Node &Shape, Vector &Out) {
  if (!Json || Json->getAsNull() || Out.type()->is(TypeKind::Void))
    return Out.appendNull();
  const llvm::json::Object *Object = Json->getAsObject();
  switch (Shape.Tag) {
  case Kind::Boolean:
    return Out.append<bool>(Json->getAsBoolean().value_or(false));
  case Kind::Int:
  case Kind::Long:
    return appendWhole(Out, Json->getAsInteger().value_or(0), Shape.TimeUnit);
  case Kind::Float:
  case Kind::Double:
    return appendReal(Out, Json->getAsNumber().value_or(0));
  case Kind::String:
  case Kind::Enum:
    return appendBytes(Out, Json->getAsString().value_or(""), Shape.Ty);
  case Kind::Record:
    for (auto [I, Part] : llvm::enumerate(Shape.Members)) {
      const llvm::json::Value *Given = Object ? Object->get(Part.Name) : nullptr;
      appendDefault(Given ? Given : Part.Default, *Part.Value, Out.child(I));
    }
    return Out.closeStruct();
  case Kind::Array:
    if (const llvm::json::Array *Items = Json->getAsArray())
      for (const llvm::json::Value &Item : *Items)
        appendDefault(&Item, Shape.items(), Out.child(0));
    return Out.closeList();
  case Kind::Map:
    if (Object)
      for (const llvm::json::Object::value_type *Entry : llvm::json::sortedElements(*Object)) {
        Out.child(0).append<StringRef>(Entry->first);
        appendDefault(&Entry->second, Shape.items(), Out.child(1));
      }
    return Out.closeList();
  case Kind::Union: // A default is of the first branch.
    if (Shape.items().Tag == Kind::Null)
      return Out.appendNull();
    if (Shape.isOptional())
      return appendDefault(Json, Shape.items(), Out);
    appendDefault(Json, Shape.items(), Out.child(0));
    return Out.closeUnion(0);
  default:
    appendBytes(Out, bytesOfDefault(Json->getAsString().value_or("")), Shape.Ty);
  }
}

bool isNullable(const Node &Shape) {
  return Shape.Tag == Kind::Null ||
         (Shape.Tag == Kind::Union && Shape.tagOf(Shape.Members.size()) < Shape.Members.size());
}

void encodeUnion(const Vector &Values, size_t Row, const Node &Shape, std::string &Out) {
  size_t Tag = Values.isNull(Row) || Shape.isOptional() ? 0 : Values.get<int64_t>(Row);
  const Vector &Chosen = Values.isNull(Row) || Shape.isOptional() ? Values : Values.child(Tag);
  for (size_t I = 0; I < Shape.Members.size(); ++I) {
    const Node &Branch = *Shape.Members[I].Value;
    if (Branch.Tag == Kind::Null ? Chosen.isNull(Row)
                                 : !Chosen.isNull(Row) && Shape.tagOf(I) == Tag) {
      putZigzag(Out, int64_t(I));
      return encode(Chosen, Row, Branch, Out);
    }
  }
  fail(ErrorMsg::GENERIC_ERROR, "the Avro schema does not allow NULL for {}", Shape.Ty->name());
}

void encodeFields(const Vector &Values, size_t Row, const Node &Record, std::string &Out) {
  for (auto [I, Part] : llvm::enumerate(Record.Members))
    encode(Values.child(I), Row, *Part.Value, Out);
}

void encodeBytes(const Vector &Values, size_t Row, const Node &Shape, std::string &Out) {
  bool IsDecimal = Values.type()->is(TypeKind::Decimal);
  std::string Bytes =
      IsDecimal ? bigIntegerBytes(Values.getDecimal(Row)) : Values.get<StringRef>(Row).str();
  if (Shape.Tag == Kind::Enum) {
    auto Symbol = llvm::find(Shape.Symbols, Bytes);
    if (Symbol == Shape.Symbols.end())
      fail(ErrorMsg::GENERIC_ERROR, "'{}' is no symbol of the Avro enum {}", Bytes, Shape.Name);
    return putZigzag(Out, Symbol - Shape.Symbols.begin());
  }
  if (Shape.Tag != Kind::Fixed)
    return putZigzagString(Out, Bytes);
  if (IsDecimal && Bytes.size() < Shape.Size)
    Bytes = bigIntegerBytes(Values.getDecimal(Row), Shape.Size);
  if (Bytes.size() != Shape.Size)
    fail(ErrorMsg::GENERIC_ERROR, "a value of {} bytes does not fit the Avro fixed {} of {}",
         Bytes.size(), Shape.Name, Shape.Size);
  Out += Bytes;
}

} // namespace

const Decoder::RecordPlan &Decoder::planFor(const Node &Written, const Node &Wanted) {
  std::unique_ptr<RecordPlan> &Known = Plans[{&Written, &Wanted}];
  if (Known)
    return *Known;
  RecordPlan Plan;
  Plan.Targets.resize(Written.Members.size());
  for (size_t I = 0; I < Wanted.Members.size(); ++I) {
    const Member &Part = Wanted.Members[I];
    auto Source =
        llvm::find_if(Written.Members, [&](const Member &M) { return M.Name == Part.Name; });
    if (Source == Written.Members.end())
      Source = llvm::find_if(Written.Members, [&](const Member &M) {
        return StringRef(M.Name).equals_insensitive(Part.Name) ||
               llvm::is_contained(Part.Aliases, M.Name);
      });
    size_t Index = Source - Written.Members.begin();
    if (Index < Plan.Targets.size() && !Plan.Targets[Index])
      Plan.Targets[Index] = I;
    else if (Part.Default || isNullable(*Part.Value))
      Plan.Missing.push_back(I);
    else
      damaged(fmt::format("it lacks the field '{}', which has no default", Part.Name));
  }
  Known = std::make_unique<RecordPlan>(std::move(Plan));
  return *Known;
}

void Decoder::readRecord(ByteCursor &In, const Node &Written, const Node &Wanted,
                         ArrayRef<Vector *> Out) {
  const RecordPlan &Plan = planFor(Written, Wanted);
  for (auto [Part, Target] : llvm::zip_equal(Written.Members, Plan.Targets)) {
    if (Target && Out[*Target])
      read(In, *Part.Value, *Wanted.Members[*Target].Value, *Out[*Target]);
    else
      skip(In, *Part.Value);
  }
  for (size_t I : Plan.Missing)
    if (Out[I])
      appendDefault(Wanted.Members[I].Default, *Wanted.Members[I].Value, *Out[I]);
}

void Decoder::readWhole(int64_t Value, const Node &Written, const Node &Wanted, Vector &Out) const {
  if (Out.type()->is(TypeKind::Date))
    return Out.append<int64_t>(Clock.date(int32_t(Value), Rules));
  if (!Out.type()->is(TypeKind::Timestamp))
    return appendWhole(Out, Value, Written.TimeUnit);
  Int128 Time = Int128(Value) * (Written.TimeUnit ? Written.TimeUnit : Wanted.TimeUnit);
  Out.append<Int128>(
      (Written.IsWallTime ? WriterClock::ofWallTimes(true) : Clock).timestamp(Time, Rules));
}

void Decoder::read(ByteCursor &In, const Node &Shape, const Node &Wanted, Vector &Out) {
  const Node &Written = readBranch(In, Shape);
  if (Written.Tag == Kind::Null)
    return Out.appendNull();
  if (Wanted.Tag == Kind::Union) {
    size_t Branch = branchFor(Written, Wanted), Tag = Wanted.tagOf(Branch);
    if (Wanted.isOptional())
      return read(In, Written, *Wanted.Members[Branch].Value, Out);
    read(In, Written, *Wanted.Members[Branch].Value, Out.child(Tag));
    return Out.closeUnion(Tag);
  }
  if (!promotes(Written.Tag, Wanted.Tag))
    mismatch(Written, Wanted);
  switch (Wanted.Tag) {
  case Kind::Boolean:
    return Out.append<bool>(In.byte() != 0);
  case Kind::Int:
  case Kind::Long:
    return readWhole(In.zigzag(), Written, Wanted, Out);
  case Kind::Float:
  case Kind::Double:
    return appendReal(Out, readReal(In, Written));
  case Kind::Record: {
    SmallVector<Vector *, 16> Parts;
    for (size_t I = 0; I < Out.numChildren(); ++I)
      Parts.push_back(&Out.child(I));
    readRecord(In, Written, Wanted, Parts);
    return Out.closeStruct();
  }
  case Kind::Array:
  case Kind::Map:
    forEachItem(In, [&] {
      if (Wanted.Tag == Kind::Array && Wanted.Ty->is(TypeKind::Map))
        return readRecord(In, Written.items(), Wanted.items(), {&Out.child(0), &Out.child(1)});
      if (Wanted.Tag == Kind::Map)
        Out.child(0).append<StringRef>(In.zigzagString());
      read(In, Written.items(), Wanted.items(), Out.child(Wanted.Tag == Kind::Map));
    });
    return Out.closeList();
  default:
    appendBytes(Out, readBytes(In, Written), Written.Ty);
  }
}

void encode(const Vector &Values, size_t Row, const Node &Shape, std::string &Out) {
  if (Shape.Tag == Kind::Null)
    return;
  if (Shape.Tag == Kind::Union)
    return encodeUnion(Values, Row, Shape, Out);
  if (Values.isNull(Row))
    fail(ErrorMsg::GENERIC_ERROR, "the Avro schema does not allow NULL for {}", Shape.Ty->name());
  switch (Shape.Tag) {
  case Kind::Boolean:
    return Out.push_back(char(Values.get<bool>(Row)));
  case Kind::Int:
  case Kind::Long:
    return putZigzag(Out, Shape.Ty->isTimestamp()
                              ? int64_t(floorDiv(Values.get<Int128>(Row), Shape.TimeUnit))
                              : Values.get<int64_t>(Row));
  case Kind::Float:
    return putLittleEndian(Out, std::bit_cast<uint32_t>(float(Values.get<double>(Row))));
  case Kind::Double:
    return putLittleEndian(Out, std::bit_cast<uint64_t>(Values.get<double>(Row)));
  case Kind::Record:
    return encodeFields(Values, Row, Shape, Out);
  case Kind::Array:
  case Kind::Map: {
    Span Items = Values.get<Span>(Row);
    if (Items.Length)
      putZigzag(Out, Items.Length);
    for (size_t Item = Items.Offset; Item < Items.end(); ++Item) {
      if (Shape.Tag == Kind::Map && Values.child(0).isNull(Item))
        fail(ErrorMsg::GENERIC_ERROR, "Avro cannot store a map with a NULL key");
      if (Shape.Tag == Kind::Map)
        putZigzagString(Out, Values.child(0).get<StringRef>(Item));
      if (Shape.Tag == Kind::Array && Shape.Ty->is(TypeKind::Map))
        encodeFields(Values, Item, Shape.items(), Out);
      else
        encode(Values.child(Shape.Tag == Kind::Map), Item, Shape.items(), Out);
    }
    return putZigzag(Out, 0);
  }
  default:
    encodeBytes(Values, Row, Shape, Out);
  }
}

} // namespace hivec::avro
