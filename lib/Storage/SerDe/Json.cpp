// A JSON object on each line, for HCatalog's, Hive's and OpenX's JsonSerDe. Keys match columns and
// fields without case, and a scalar is read from its text, whether or not it has quotes.
#include "Storage/Bytes.h"
#include "Storage/FileFormat.h"
#include "Storage/SerDe/Delimited.h"
#include "Vector/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Base64.h>

#include <simdjson.h>

namespace hivec {
namespace {

namespace json = simdjson::ondemand;

/// OpenX's mapping.COLUMN properties give other keys to columns and fields.
StringRef keyOf(const FormatSpec &Spec, const std::string &Name) {
  return Spec.get("mapping." + Name, Name);
}

class JsonDecoder final : public RecordDecoder {
public:
  JsonDecoder(const FormatSpec &Spec, DecodeOptions Options)
      : RecordDecoder(Spec, std::move(Options)), Timestamps(Spec),
        IsOpenX(StringRef(Spec.SerDe).starts_with("org.openx.")),
        IgnoresMalformed(isOptionOn(Spec, nullptr, "ignore.malformed.json")),
        DotsInKeys(isOptionOn(Spec, nullptr, "dots.in.keys")),
        MatchesCase(Spec.get("case.insensitive").equals_insensitive("false")) {
    for (const auto &[Property, Key] : Spec.Properties)
      if (StringRef Name = Property; Name.consume_front("mapping."))
        Renamed[Name.lower()] = Key;
  }

private:
  /// Keys mostly come in the fields' order, so the search starts at Likely.
  std::optional<size_t> findField(ArrayRef<Field> Fields, StringRef Key, size_t Likely) const {
    std::string Undotted;
    if (DotsInKeys) {
      llvm::replace(Undotted = Key, '.', '_');
      Key = Undotted;
    }
    for (size_t Tried = 0, I = Likely; Tried < Fields.size(); ++Tried, ++I) {
      I = I == Fields.size() ? 0 : I;
      StringRef Name = Fields[I].Name;
      if (auto Other = Renamed.find(Name); Other != Renamed.end())
        Name = Other->second;
      if (MatchesCase ? Key == Name : Key.equals_insensitive(Name))
        return I;
    }
    // What Hive writes when it has only its internal names for the columns.
    size_t Position = 0;
    if (Key.consume_front("_col") && !Key.getAsInteger(10, Position) && Position < Fields.size())
      return Position;
    return std::nullopt;
  }

  /// Appends to the vectors of the fields that the object has. Of equal keys, the last wins.
  void decodeObject(json::object Object, ArrayRef<Field> Fields, ArrayRef<Vector *> Out) {
    SmallVector<bool, 64> Seen(Fields.size());
    size_t Likely = 0;
    for (json::field Member : Object) {
      std::optional<size_t> Index = findField(Fields, Member.unescaped_key(true).value(), Likely);
      Likely = Index ? *Index + 1 : Likely;
      if (!Index || !Out[*Index])
        continue;
      if (std::exchange(Seen[*Index], true))
        dropLast(*Out[*Index]);
      decodeValue(Member.value(), *Out[*Index]);
    }
  }

  static void dropLast(Vector &Values) {
    size_t Last = Values.size() - 1;
    if (Values.mayHaveNulls())
      Values.mutableNulls()[Last] = false;
    Values.resize(Last);
    if (Values.type()->physical() >= Physical::Struct)
      for (size_t I = 0; I < Values.numChildren(); ++I)
        dropLast(Values.child(I));
  }

  void decodeScalar(StringRef Text, bool Quoted, Vector &Out) const {
    const Type *Ty = Out.type();
    Int128 Time = 0;
    if (Ty->is(TypeKind::Binary))
      return appendBinaryText(Out, Text);
    if (Ty->is(TypeKind::Timestamp) && readTimestamp(Text, Time))
      return Out.append<Int128>(Time);
    // JSON may spell a whole number as 1e3.
    if (int64_t Whole = 0; Ty->isIntegral() && !Quoted && Text.contains_insensitive('e') &&
                           parseDecimal(Text, Type::MaxInt64Precision, 0, Whole) &&
                           wrapInteger(Whole, integerBits(Ty)) == Whole)
      return Out.append<int64_t>(Whole);
    if (!appendParsed(Out, Text) && !(Quoted && Text.empty()))
      damaged(fmt::format("the JSON value {} is not of type {}", Text.take_front(60), Ty->name()));
  }

  bool readTimestamp(StringRef Text, Int128 &Time) const {
    if (Timestamps.parse(Text, Time))
      return true;
    if (!IsOpenX)
      return false;
    // OpenX also takes seconds or, from 13 digits on, milliseconds; and ISO 8601.
    if (int64_t Millis = 0; Text.size() >= 13 && !Text.getAsInteger(10, Millis)) {
      Time = Int128(Millis) * NanosPerMilli;
      return true;
    }
    if (parseDecimal(Text, Type::MaxPrecision - 10, 9, Time))
      return true;
    std::string Spaced = Text.str();
    if (size_t At = Text.find('T'); At != StringRef::npos)
      Spaced[At] = ' ';
    return parseTimestampTZ(Spaced, Time);
  }

  void decodeValue(json::value Value, Vector &Out) {
    json::json_type Kind = Value.type();
    if (Kind == json::json_type::null && Value.is_null())
      return Out.appendNull();
    switch (Out.type()->kind()) {
    case TypeKind::Array:
      if (IsOpenX && Kind != json::json_type::array)
        decodeValue(Value, Out.child(0));
      else
        for (json::value Item : Value.get_array())
          decodeValue(Item, Out.child(0));
      return Out.closeList();
    case TypeKind::Map:
      for (json::field Member : Value.get_object()) {
        StringRef Key = Member.unescaped_key(true).value();
        decodeScalar(IsOpenX && !MatchesCase ? Key.lower() : Key.str(), true, Out.child(0));
        decodeValue(Member.value(), Out.child(1));
      }
      return Out.closeList();
    case TypeKind::Struct: {
      SmallVector<Vector *, 16> Parts;
      for (size_t I = 0; I < Out.numChildren(); ++I)
        Parts.push_back(&Out.child(I));
      decodeObject(Value.get_object(), Out.type()->fields(), Parts);
      for (Vector *Part : Parts)
        if (Part->size() == Out.size())
          Part->appendNull();
      return Out.closeStruct();
    }
    case TypeKind::Union:
      notImplemented("reading a UNIONTYPE from JSON");
    default:
      if (Kind == json::json_type::string)
        return decodeScalar(Value.get_string(true).value(), true, Out);
      decodeScalar(StringRef(simdjson::to_json_string(Value).value()).rtrim(), false, Out);
    }
  }

  void decodeLine(StringRef Record, ArrayRef<Vector *> Out) {
    Padded.reserve(Record.size() + simdjson::SIMDJSON_PADDING);
    // Hive's SerDes stop at the object's end, and so let a comma follow it.
    Padded = Record.rtrim(", \t");
    try {
      // The on-demand parser keeps numbers' text, but does not check what it skips.
      if (simdjson::error_code Code = Checker.parse(Padded).error();
          Code && Code != simdjson::BIGINT_ERROR && Code != simdjson::STRING_ERROR)
        throw simdjson::simdjson_error(Code);
      json::document Line = Parser.iterate(Padded.data(), Padded.size(), Padded.capacity());
      decodeObject(Line.get_object(), Columns, Out);
    } catch (const simdjson::simdjson_error &Problem) {
      bool IsWhole = Record.ltrim().starts_with("{") && Padded.ends_with("}");
      damaged(fmt::format("'{}' {}", Record.take_front(60),
                          !IsWhole ? "is not one whole JSON object, as each line must be"
                          : Problem.error() == simdjson::INCORRECT_TYPE
                              ? "does not nest as the table's columns do"
                          : Problem.error() == simdjson::UTF8_ERROR ? "is not UTF-8"
                                                                    : "is not valid JSON"));
    }
  }

  void decodeRecord(StringRef Record, ArrayRef<Vector *> Out) override {
    if (Record.trim().empty())
      return;
    if (!IgnoresMalformed)
      return decodeLine(Record, Out);
    // A line may fail halfway, so it is tried on vectors of its own.
    std::vector<VectorPtr> Trial;
    std::vector<Vector *> Targets;
    for (Vector *Column : Out)
      Targets.push_back(
          Trial.emplace_back(Column ? Vector::create(Column->type()) : nullptr).get());
    try {
      decodeLine(Record, Targets);
    } catch (const Damage &) {
      return;
    }
    for (size_t I = 0; I < Out.size(); ++I)
      if (Out[I] && Trial[I]->size())
        Out[I]->appendFrom(*Trial[I], 0);
  }

  TimestampFormats Timestamps;
  bool IsOpenX, IgnoresMalformed, DotsInKeys, MatchesCase;
  PropertyMap Renamed;
  simdjson::dom::parser Checker;
  json::parser Parser;
  std::string Padded;
};

void putQuoted(std::string &Out, StringRef Text) {
  Out += '"';
  for (char C : Text) {
    if (size_t Short = StringRef("\"\\\b\f\n\r\t").find(C); Short != StringRef::npos)
      Out += {'\\', "\"\\bfnrt"[Short]};
    else if (uint8_t(C) < ' ')
      Out += fmt::format("\\u{:04X}", unsigned(C));
    else
      Out += C;
  }
  Out += '"';
}

class JsonEncoder final : public RowEncoder {
public:
  explicit JsonEncoder(FormatSpec Spec) : Spec(std::move(Spec)) {}

  void encode(ArrayRef<const Vector *> Columns, size_t Row, std::string &Out) override {
    encodeObject(Spec.Columns, Columns, Row, Out);
  }

private:
  void encodeObject(ArrayRef<Field> Fields, ArrayRef<const Vector *> Parts, size_t Row,
                    std::string &Out) const {
    Out += '{';
    for (size_t I = 0; I < Fields.size(); ++I) {
      Out += I ? "," : "";
      putQuoted(Out, keyOf(Spec, Fields[I].Name));
      Out += ':';
      encodeValue(*Parts[I], Row, Out);
    }
    Out += '}';
  }

  void encodeValue(const Vector &Values, size_t Row, std::string &Out) const {
    const Type *Ty = Values.type();
    if (Values.isNull(Row)) {
      Out += "null";
    } else if (Ty->physical() == Physical::List) {
      bool IsMap = Ty->is(TypeKind::Map);
      Span Items = Values.get<Span>(Row);
      Out += IsMap ? '{' : '[';
      for (size_t Item = Items.Offset; Item < Items.end(); ++Item) {
        Out += Item == Items.Offset ? "" : ",";
        if (IsMap) {
          putQuoted(Out, cellToString(Values.child(0), Item));
          Out += ':';
        }
        encodeValue(Values.child(IsMap), Item, Out);
      }
      Out += IsMap ? '}' : ']';
    } else if (Ty->is(TypeKind::Struct)) {
      SmallVector<const Vector *, 16> Parts;
      for (size_t I = 0; I < Values.numChildren(); ++I)
        Parts.push_back(&Values.child(I));
      encodeObject(Ty->fields(), Parts, Row, Out);
    } else if (Ty->is(TypeKind::Union)) {
      notImplemented("writing a UNIONTYPE as JSON");
    } else if (Ty->is(TypeKind::Binary)) {
      putQuoted(Out, llvm::encodeBase64(Values.get<StringRef>(Row)));
    } else if (Ty->isFloating() ? std::isfinite(Values.get<double>(Row))
                                : Ty->isNumeric() || Ty->is(TypeKind::Boolean)) {
      printCell(Out, Values, Row);
    } else {
      putQuoted(Out, cellToString(Values, Row));
    }
  }

  FormatSpec Spec;
};

} // namespace

constexpr SerDe JsonSerDe{makeDecoder<JsonDecoder>, makeEncoder<JsonEncoder>};

} // namespace hivec
