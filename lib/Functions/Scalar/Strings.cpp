// Measuring, cutting, joining and searching text. Positions count from 1: in UTF-16's units
// where Hive uses Java's String methods, and else in characters.

#include "Functions/Binding.h"
#include "Functions/Family.h"
#include "Functions/Kernel.h"
#include "Functions/Quirks.h"
#include "Functions/Support/JavaText.h"
#include "Java/Character.h"
#include "Java/Utf8.h"
#include "Vector/Compare.h"
#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVectorExtras.h>

namespace hivec {
namespace {

constexpr ErrorMsg WrongArguments = ErrorMsg::INVALID_ARGUMENT;

bool isBinary(const CallSite &Call, size_t Index) {
  return Index < Call.Args.size() && Call.Args[Index].Ty->is(TypeKind::Binary);
}

/// Java's strings end at 2 GB.
void checkResultSize(StringRef Function, Int128 Bytes) {
  if (Bytes > std::numeric_limits<int32_t>::max())
    fail(ErrorMsg::FUNCTION_FAILED, "the result of '{}' would be longer than 2 GB", Function);
}

template <bool InBytes> BoundScalar bindLength(CallSite &Call) {
  checkArity(Call, 1, 1);
  if (!isBinary(Call, 0))
    wantStrictText(Call, 0, WrongArguments);
  if (isBinary(Call, 0))
    return lift(Type::int32(), [](StringRef Bytes) { return int64_t(Bytes.size()); });
  return lift(Type::int32(), [Buffer = std::string()](StringRef Text) mutable {
    if (isAscii(Text))
      return int64_t(Text.size());
    Text = wellFormed(Text, Buffer);
    return int64_t(InBytes ? Text.size() : countCharacters(Text));
  });
}

/// BINARY, CHAR and VARCHAR are kept when every argument is one, and their lengths add up.
const Type *concatenatedType(const CallSite &Call) {
  auto All = [&](std::initializer_list<TypeKind> Kinds) {
    return !Call.Args.empty() && llvm::all_of(Call.Args, [&](const CallSite::Argument &Arg) {
      return llvm::is_contained(Kinds, Arg.Ty->kind());
    });
  };
  if (All({TypeKind::Binary}))
    return Type::binary();
  if (!All({TypeKind::Char, TypeKind::Varchar}))
    return Type::string();
  size_t Length = 0;
  for (const CallSite::Argument &Arg : Call.Args)
    Length += Arg.Ty->length();
  if (All({TypeKind::Char}))
    return Length <= Type::MaxCharLength ? Type::fixedChar(Length) : Type::string();
  return Length <= Type::MaxVarcharLength ? Type::varchar(Length) : Type::string();
}

/// Where CAST gives 'TRUE', concat takes 'true'.
VectorPtr spellBooleans(const VectorPtr &Values) {
  if (!Values->type()->is(TypeKind::Boolean))
    return Values;
  BoundScalar Spell =
      lift(Type::string(), [](bool Value) { return Substring{Value ? "true" : "false"}; });
  return Spell.Kernel->clone()->run(Values, Values->size());
}

/// Writes all the rows that are not NULL into one block, and gives that.
StringRef concatenate(ArrayRef<VectorPtr> Args, Vector &Out) {
  auto Parts =
      llvm::map_to_vector<8>(Args, [](const VectorPtr &Arg) { return Arg->view<StringRef>(); });
  size_t Size = 0;
  for (const auto &Part : Parts)
    for (size_t Row = 0; Row < Out.size(); ++Row)
      Size += Out.isNull(Row) ? 0 : Part[Row].size();
  char *Block = Out.allocateString(Size), *Next = Block;
  for (size_t Row = 0; Row < Out.size(); ++Row) {
    if (Out.isNull(Row))
      continue;
    char *First = Next;
    for (const auto &Part : Parts)
      Next = llvm::copy(Part[Row], Next);
    Out.data<StringRef>()[Row] = {First, size_t(Next - First)};
  }
  return {Block, Size};
}

BoundScalar bindConcat(CallSite &Call) {
  const Type *Result = concatenatedType(Call);
  if (Call.Args.empty())
    return constantKernel(Vector::constant<StringRef>(Result, ""));
  if (Result != Type::binary())
    for (size_t I = 0; I < Call.Args.size(); ++I)
      if (!Call.Args[I].Ty->is(TypeKind::Boolean))
        wantText(Call, I, WrongArguments);
  return batchKernel(Result, [Result](ArrayRef<VectorPtr> Given, size_t Rows) {
    auto Args = llvm::map_to_vector<8>(Given, spellBooleans);
    VectorPtr Out = startResult(Result, Args, Rows);
    if (!isAscii(concatenate(Args, *Out))) {
      auto Repaired =
          llvm::map_to_vector<8>(Args, [](const VectorPtr &Arg) { return wellFormed(Arg); });
      if (Repaired != Args)
        concatenate(Repaired, *Out);
    }
    return finishResult(std::move(Out), Rows, Args);
  });
}

BoundScalar bindConcatWithSeparator(CallSite &Call) {
  checkArity(Call, 2, AnyNumber);
  wantStrictText(Call, 0);
  for (size_t I = 1; I < Call.Args.size(); ++I) {
    const Type *Ty = Call.Args[I].Ty;
    const Type *Item = Ty->is(TypeKind::Array) ? Ty->element() : Ty;
    checkArgument(Call, I, Item->isText() || Item->is(TypeKind::Void), "text or an array of text");
  }
  auto Join = [Text = std::string(), Buffer = std::string()](ArrayRef<VectorPtr> Args, size_t Row,
                                                             Vector &Out) mutable {
    if (Args[0]->isNull(Row))
      return Out.appendNull();
    StringRef Separator = Args[0]->get<StringRef>(Row), Pending;
    Text.clear();
    for (const VectorPtr &Arg : Args.drop_front()) {
      if (Arg->isNull(Row))
        continue;
      Text += std::exchange(Pending, Separator);
      if (!Arg->type()->is(TypeKind::Array)) {
        Text += Arg->get<StringRef>(Row);
        continue;
      }
      Span Items = Arg->get<Span>(Row);
      for (uint32_t I = Items.Offset; I < Items.end(); ++I) {
        Text += I == Items.Offset ? "" : Separator;
        Text += Arg->child(0).isNull(I) ? quirks::NullElementText
                                        : wellFormed(Arg->child(0).get<StringRef>(I), Buffer);
      }
    }
    Out.append<StringRef>(Text);
  };
  return onJavaText(liftRows(Type::string(), OnNull::Call, Join));
}

/// A piece of a value that depends on where Start lies among Size positions.
template <typename F> StringRef cutFrom(int64_t Start, int64_t Length, size_t Size, F Cut) {
  Start += Start < 0 ? int64_t(Size) : -(Start > 0);
  return Start < 0 || Length <= 0 ? "" : Cut(size_t(Start), size_t(Length));
}

StringRef cutBytes(StringRef Bytes, int64_t Start, int64_t Length) {
  return cutFrom(Start, Length, Bytes.size(),
                 [&](size_t First, size_t Count) { return Bytes.substr(First, Count); });
}

/// The result points into Text, or into Out's memory.
StringRef cutText(StringRef Text, int64_t Start, int64_t Length, Vector &Out) {
  StringRef Counted =
      Start < 0 ? Text.take_back(-Start) : Text.take_front(Start + std::max<int64_t>(Length, 0));
  if (isAscii(Counted)) [[likely]]
    return cutBytes(Text, Start, Length);
  std::string Repaired, Halved;
  Text = wellFormed(Text, Repaired);
  StringRef Piece =
      cutFrom(Start, Length, Start < 0 ? countUnits(Text) : 0,
              [&](size_t First, size_t Count) { return sliceUnits(Text, First, Count, Halved); });
  return Repaired.empty() && Halved.empty() ? Piece : Out.copyString(Piece);
}

void nullWhereNoInt(const Vector &Positions, Vector &Out) {
  auto Values = Positions.view<int64_t>();
  for (size_t Row = 0; Row < Out.size(); ++Row)
    if (Values[Row] != int32_t(Values[Row]))
      Out.setNull(Row);
}

template <bool InBytes> BoundScalar substringKernel(const Type *Ty) {
  return batchKernel(Ty, [Ty](ArrayRef<VectorPtr> Args, size_t Rows) {
    VectorPtr Out = startResult(Ty, Args, Rows);
    Out->shareStrings(*Args[0]);
    constexpr static int64_t ToTheEnd = INT32_MAX;
    auto Texts = Args[0]->view<StringRef>();
    auto Starts = Args[1]->view<int64_t>();
    auto Lengths =
        Args.size() == 3 ? Args[2]->view<int64_t>() : VectorView<int64_t>{&ToTheEnd, nullptr, 0};
    for (const VectorPtr &Arg : Args.drop_front())
      if (Arg->type()->is(TypeKind::BigInt))
        nullWhereNoInt(*Arg, *Out);
    StringRef *Pieces = Out->data<StringRef>();
    const bool *Nulls = Out->nulls();
    for (size_t Row = 0, End = Out->size(); Row < End; ++Row)
      if (!Nulls || !Nulls[Row])
        Pieces[Row] = InBytes ? cutBytes(Texts[Row], Starts[Row], Lengths[Row])
                              : cutText(Texts[Row], Starts[Row], Lengths[Row], *Out);
    return finishResult(std::move(Out), Rows, Args);
  });
}

BoundScalar bindSubstring(CallSite &Call) {
  const Type *Ty = isBinary(Call, 0) ? Type::binary() : Type::string();
  const Type *Position =
      Call.rules().has(Feature::FunctionsOfHive4) ? Type::int64() : Type::int32();
  matchSignature(Call, {Ty, Position, Position}, 1);
  return Ty == Type::binary() ? substringKernel<true>(Ty) : substringKernel<false>(Ty);
}

BoundScalar bindSubstringIndex(CallSite &Call) {
  checkArity(Call, 3, 3);
  wantStrictText(Call, 0);
  wantStrictText(Call, 1);
  wantInt(Call, 2);
  auto Cut = [Buffer = std::string()](StringRef Text, StringRef Delimiter,
                                      int64_t Count) mutable -> StringRef {
    if (Delimiter.empty() || Count == 0)
      return "";
    std::string_view View = Text;
    size_t At = Count > 0 ? View.find(Delimiter) : View.rfind(Delimiter);
    for (int64_t Left = std::abs(Count) - 1; Left > 0 && At != StringRef::npos; --Left)
      At = Count > 0 ? View.find(Delimiter, At + 1)
           : At > 0  ? View.rfind(Delimiter, At - 1)
                     : StringRef::npos;
    if (At == StringRef::npos)
      return Text;
    if (Count > 0)
      return Text.take_front(At);
    Text = Text.drop_front(At + quirks::droppedOfDelimiter(Delimiter));
    return startsPair(Delimiter[0]) ? replaceHalves(Text, Buffer) : Text;
  };
  return onJavaText(lift(Type::string(), Cut));
}

template <void (*Convert)(StringRef, std::string &)> BoundScalar bindCase(CallSite &Call) {
  checkArity(Call, 1, 1);
  wantText(Call, 0, WrongArguments);
  const Type *Ty = Call.Args[0].Ty->isText() ? Call.Args[0].Ty : Type::string();
  return lift(Ty, [Ty, Buffer = std::string()](StringRef Text) mutable {
    Convert(Text, Buffer);
    return Ty->is(TypeKind::String) ? StringRef(Buffer) : fitText(Buffer, Ty);
  });
}

template <bool Left, bool Right> Substring trim(StringRef Text, StringRef Characters) {
  while (Left && !Text.empty() && Characters.contains(firstCharacters(Text, 1)))
    Text = Text.drop_front(skipCharacters(Text, 1));
  while (Right && !Text.empty()) {
    size_t Last = Text.size() - 1;
    while (Last > 0 && isContinuationByte(Text[Last]))
      --Last;
    if (!Characters.contains(Text.drop_front(Last)))
      break;
    Text = Text.take_front(Last);
  }
  return {Text};
}

template <bool Left, bool Right> BoundScalar bindTrim(CallSite &Call) {
  checkArity(Call, 1, 2, WrongArguments);
  for (size_t I = 0; I < Call.Args.size(); ++I)
    wantStrictText(Call, I, WrongArguments);
  if (Call.Args.size() == 2)
    return onJavaText(lift(Type::string(), [](StringRef Text, StringRef Characters) {
      return trim<Left, Right>(Text, Characters);
    }));
  return onJavaText(lift(Type::string(), [](StringRef Text) {
    Text = Left ? Text.ltrim(' ') : Text;
    return Substring{Right ? Text.rtrim(' ') : Text};
  }));
}

template <bool OnLeft> BoundScalar bindPad(CallSite &Call) {
  checkArity(Call, 3, 3, WrongArguments);
  wantText(Call, 0);
  wantInt(Call, 1);
  wantText(Call, 2);
  auto Pad = [Buffer = std::string(),
              Halved = std::string()](StringRef Text, int64_t Length,
                                      StringRef Fill) mutable -> std::optional<StringRef> {
    int64_t Missing = Length - int64_t(countUnits(Text));
    auto FillLength = int64_t(countUnits(Fill));
    if (Length < 0 || FillLength == 0)
      return std::nullopt;
    if (Missing <= 0)
      return sliceUnits(Text, 0, Length, Halved);
    checkResultSize(OnLeft ? "lpad" : "rpad", Int128(Missing / FillLength) * Fill.size());
    Buffer = OnLeft ? "" : Text;
    for (; Missing >= FillLength; Missing -= FillLength)
      Buffer += Fill;
    Buffer += sliceUnits(Fill, 0, Missing, Halved);
    Buffer += OnLeft ? Text : "";
    return Buffer;
  };
  return onJavaText(lift(Type::string(), Pad));
}

BoundScalar bindRepeat(CallSite &Call) {
  matchSignature(Call, {Type::string(), Type::int32()});
  return lift(Type::string(), [](StringRef Text, int64_t Times) {
    checkResultSize("repeat", Int128(Times) * int64_t(Text.size()));
    std::string Result;
    for (int64_t I = 0; I < Times && !Text.empty(); ++I)
      Result += Text;
    return Result;
  });
}

BoundScalar bindSpace(CallSite &Call) {
  matchSignature(Call, {Type::int32()});
  return lift(Type::string(),
              [](int64_t Count) { return std::string(std::max<int64_t>(Count, 0), ' '); });
}

BoundScalar bindReverse(CallSite &Call) {
  matchSignature(Call, {Type::string()});
  return lift(Type::string(), [Buffer = std::string()](StringRef Text) mutable {
    Buffer.resize(Text.size());
    if (isAscii(Text)) {
      std::ranges::reverse_copy(Text, Buffer.begin());
      return StringRef(Buffer);
    }
    while (!Text.empty()) {
      // Hive works on the bytes here, so malformed ones are kept.
      StringRef Character = Text.substr(0, Text.find_if_not(isContinuationByte, 1));
      Text = Text.drop_front(Character.size());
      llvm::copy(Character, Buffer.data() + Text.size());
    }
    return StringRef(Buffer);
  });
}

BoundScalar bindReplace(CallSite &Call) {
  matchSignature(Call, {Type::string(), Type::string(), Type::string()});
  return onJavaText(lift(Type::string(), [Buffer = std::string()](StringRef Text, StringRef Old,
                                                                  StringRef New) mutable {
    replaceAll(Text, Old, New, Buffer);
    return StringRef(Buffer);
  }));
}

/// Hive counts the start in units and the result in characters, and compares lengths in bytes.
int64_t position(StringRef Text, StringRef Wanted, int64_t Start) {
  if (Start < 1 || size_t(Start - 1) + Wanted.size() > Text.size())
    return 0;
  if (Wanted.empty())
    return 1; // Hive does not add the start here.
  if (isAscii(Text))
    return int64_t(std::string_view(Text).find(Wanted, Start - 1) + 1);
  std::string RepairedText, RepairedWanted;
  Text = wellFormed(Text, RepairedText);
  size_t At =
      std::string_view(Text).find(wellFormed(Wanted, RepairedWanted), skipUnits(Text, Start - 1));
  return At == StringRef::npos ? 0 : int64_t(countCharacters(Text.take_front(At))) + 1;
}

BoundScalar bindInstr(CallSite &Call) {
  checkArity(Call, 2, 2);
  wantText(Call, 0);
  wantText(Call, 1);
  return lift(Type::int32(),
              [](StringRef Text, StringRef Wanted) { return position(Text, Wanted, 1); });
}

BoundScalar bindLocate(CallSite &Call) {
  checkArity(Call, 2, 3);
  for (size_t I = 0; I < Call.Args.size(); ++I)
    wantText(Call, I);
  if (Call.Args.size() == 3)
    convertArgument(Call, 2, Type::int32());
  return liftRows(
      Type::int32(), OnNull::Call, [](ArrayRef<VectorPtr> Args, size_t Row, Vector &Out) {
        if (Args[0]->isNull(Row) || Args[1]->isNull(Row))
          return Out.appendNull();
        int64_t Start = Args.size() < 3 ? 1 : Args[2]->isNull(Row) ? 0 : Args[2]->get<int64_t>(Row);
        Out.append<int64_t>(
            position(Args[1]->get<StringRef>(Row), Args[0]->get<StringRef>(Row), Start));
      });
}

BoundScalar bindFindInSet(CallSite &Call) {
  matchSignature(Call, {Type::string(), Type::string()});
  return lift(Type::int32(), [](StringRef Wanted, StringRef List) {
    for (int Position = 1;; ++Position) {
      size_t Comma = List.find(',');
      if (List.substr(0, Comma) == Wanted)
        return Position;
      if (Comma == StringRef::npos)
        return 0;
      List = List.drop_front(Comma + 1);
    }
  });
}

BoundScalar bindField(CallSite &Call) {
  checkArity(Call, 2, AnyNumber, WrongArguments);
  checkPrimitives(Call);
  // Values of different kinds are never equal, but a kind's lengths and scales do not matter.
  const Type *Common = Call.Args[0].Ty;
  for (const CallSite::Argument &Arg : Call.Args)
    if (Arg.Ty->kind() == Common->kind() && Arg.Ty != Common)
      Common = Type::get(Common->kind());
  for (size_t I = 0; I < Call.Args.size(); ++I)
    if (Call.Args[I].Ty->kind() == Common->kind())
      convertArgument(Call, I, Common);
  return liftRows(
      Type::int32(), OnNull::Call, [](ArrayRef<VectorPtr> Args, size_t Row, Vector &Out) {
        for (size_t I = 1; I < Args.size() && !Args[0]->isNull(Row); ++I)
          if (Args[I]->type() == Args[0]->type() && equalCells(*Args[0], Row, *Args[I], Row))
            return Out.append<int64_t>(int64_t(I));
        Out.append<int64_t>(0);
      });
}

BoundScalar bindElt(CallSite &Call) {
  checkArity(Call, 2, AnyNumber);
  for (size_t I = 0; I < Call.Args.size(); ++I)
    wantText(Call, I);
  convertArgument(Call, 0, Type::int32());
  return liftRows(Type::string(), OnNull::Call,
                  [](ArrayRef<VectorPtr> Args, size_t Row, Vector &Out) {
                    int64_t Index = Args[0]->isNull(Row) ? 0 : Args[0]->get<int64_t>(Row);
                    if (Index < 1 || size_t(Index) >= Args.size() || Args[Index]->isNull(Row))
                      return Out.appendNull();
                    Out.append<StringRef>(Args[Index]->get<StringRef>(Row));
                  });
}

constexpr Function StringFunctions[] = {
    scalar("char_length", "char_length(text)", "The same as length.",
           "generic.GenericUDFCharacterLength", bindLength<false>),
    scalar("character_length", "character_length(text)", "The same as length.",
           "generic.GenericUDFCharacterLength", bindLength<false>),
    scalar("concat", "concat(text, ...)", "The arguments joined; NULL if any is NULL.",
           "generic.GenericUDFConcat", bindConcat),
    scalar("concat_ws", "concat_ws(separator, text | array, ...)",
           "The arguments that are not NULL, joined with the separator.",
           "generic.GenericUDFConcatWS", bindConcatWithSeparator, 0),
    scalar("elt", "elt(n, text, ...)", "The nth text, or NULL.", "generic.GenericUDFElt", bindElt,
           0),
    scalar("field", "field(x, value, ...)",
           "The position of the first value of x's type that equals x, or 0.",
           "generic.GenericUDFField", bindField, 0),
    scalar("find_in_set", "find_in_set(text, list)",
           "The position of text in a list with commas between its items, or 0.", "UDFFindInSet",
           bindFindInSet),
    scalar("instr", "instr(text, part)", "The position of the first part in text, or 0.",
           "generic.GenericUDFInstr", bindInstr),
    scalar("lcase", "lcase(text)", "The same as lower.", "generic.GenericUDFLower",
           bindCase<toLowerCase>),
    scalar("length", "length(text)", "The number of characters, or of a binary value's bytes.",
           "generic.GenericUDFLength", bindLength<false>),
    scalar("locate", "locate(part, text[, start])",
           "The position of the first part in text from start on, or 0.",
           "generic.GenericUDFLocate", bindLocate, 0),
    scalar("lower", "lower(text)", "The text in lower case.", "generic.GenericUDFLower",
           bindCase<toLowerCase>),
    scalar("lpad", "lpad(text, length, fill)", "The text cut to length, or filled on the left.",
           "generic.GenericUDFLpad", bindPad<true>),
    scalar("ltrim", "ltrim(text[, characters])",
           "The text without the spaces, or the given characters, at its start.",
           "generic.GenericUDFLTrim", bindTrim<true, false>),
    scalar("mid", "mid(text, start[, length])", "The same as substr.", "UDFSubstr", bindSubstring),
    scalar("octet_length", "octet_length(text)", "The number of bytes.",
           "generic.GenericUDFOctetLength", bindLength<true>),
    scalar("position", "position(part, text[, start])", "The same as locate.",
           "generic.GenericUDFLocate", bindLocate, 0),
    scalar("repeat", "repeat(text, n)", "The text n times.", "UDFRepeat", bindRepeat),
    scalar("replace", "replace(text, old, new)", "The text with new in place of each old.",
           "UDFReplace", bindReplace),
    scalar("reverse", "reverse(text)", "The characters in reverse order.", "UDFReverse",
           bindReverse),
    scalar("rpad", "rpad(text, length, fill)", "The text cut to length, or filled on the right.",
           "generic.GenericUDFRpad", bindPad<false>),
    scalar("rtrim", "rtrim(text[, characters])",
           "The text without the spaces, or the given characters, at its end.",
           "generic.GenericUDFRTrim", bindTrim<false, true>),
    scalar("space", "space(n)", "A text of n spaces.", "UDFSpace", bindSpace),
    scalar("substr", "substr(text, start[, length])",
           "The part of text from start on. A negative start counts from the end.", "UDFSubstr",
           bindSubstring),
    scalar("substring", "substring(text, start[, length])", "The same as substr.", "UDFSubstr",
           bindSubstring),
    scalar("substring_index", "substring_index(text, delimiter, n)",
           "What stands before the nth delimiter; for a negative n, after the nth from the end.",
           "generic.GenericUDFSubstringIndex", bindSubstringIndex),
    scalar("trim", "trim(text[, characters])",
           "The text without the spaces, or the given characters, at both ends.",
           "generic.GenericUDFTrim", bindTrim<true, true>),
    scalar("ucase", "ucase(text)", "The same as upper.", "generic.GenericUDFUpper",
           bindCase<toUpperCase>),
    scalar("upper", "upper(text)", "The text in upper case.", "generic.GenericUDFUpper",
           bindCase<toUpperCase>),
};

} // namespace

ArrayRef<Function> stringFunctions() { return StringFunctions; }

} // namespace hivec
