#include "Storage/SerDe/JsonRecords.h"

#include "IO/Bytes.h"
#include "Storage/FileFormat.h"
#include "Storage/SerDe/Delimited.h"
#include "Vector/Text.h"

namespace hivec {

JsonRecordDecoder::JsonRecordDecoder(const FormatSpec &Spec, DecodeOptions Options)
    : RecordDecoder(Spec, std::move(Options)), Timestamps(Spec),
      IgnoresMalformed(isPropertyOn(Spec, "ignore.malformed.json")),
      DotsInKeys(isPropertyOn(Spec, "dots.in.keys")),
      MatchesCase(Spec.get("case.insensitive").equals_insensitive("false")) {
  for (const auto &[Property, Key] : Spec.Properties)
    if (StringRef Name = Property; Name.consume_front("mapping."))
      Renamed[Name.lower()] = Key;
}

void JsonRecordDecoder::decodeScalar(StringRef Text, bool Quoted, Vector &Out) const {
  const Type *Ty = Out.type();
  if (Ty->is(TypeKind::Binary))
    return appendBinaryText(Out, Text);
  if (Int128 Time = 0; Ty->is(TypeKind::Timestamp) && Timestamps.parse(Text, Time))
    return Out.append<Int128>(Time);
  // JSON may spell a whole number as 1e3.
  if (int64_t Whole = 0; Ty->isIntegral() && !Quoted && Text.contains_insensitive('e') &&
                         parseDecimal(Text, Type::MaxInt64Precision, 0, Whole) &&
                         wrapInteger(Whole, integerBits(Ty)) == Whole)
    return Out.append<int64_t>(Whole);
  if (!appendParsed(Out, Text, Rules) && !(Quoted && Text.empty()))
    damaged(fmt::format("the JSON value {} is not of type {}", Text.take_front(60), Ty->name()));
}

void JsonRecordDecoder::decodeRecord(StringRef Record, ArrayRef<Vector *> Out) {
  if (Record.trim().empty())
    return;
  if (!IgnoresMalformed)
    return decodeLine(Record, Out);
  // A line may fail halfway, so it is tried on vectors of its own.
  std::vector<VectorPtr> Trial;
  std::vector<Vector *> Targets;
  for (Vector *Column : Out)
    Targets.push_back(Trial.emplace_back(Column ? Vector::create(Column->type()) : nullptr).get());
  try {
    decodeLine(Record, Targets);
  } catch (const Damage &) {
    return;
  }
  for (size_t I = 0; I < Out.size(); ++I)
    if (Out[I] && Trial[I]->size())
      Out[I]->appendFrom(*Trial[I], 0);
}

} // namespace hivec
