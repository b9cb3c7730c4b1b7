#include "Storage/Orc/Ids.h"

namespace hivec {

static constexpr const char *IdAttribute = "iceberg.id";

void recordIds(orc::Type &Parent, ArrayRef<FieldId> Ids) {
  for (auto [Index, Id] : llvm::enumerate(Ids)) {
    auto &Part = const_cast<orc::Type &>(*std::as_const(Parent).getSubtype(Index));
    Part.setAttribute(IdAttribute, std::to_string(Id.Id));
    Part.setAttribute("iceberg.required", Id.IsRequired ? "true" : "false");
    if (Part.getKind() == orc::LONG)
      Part.setAttribute("iceberg.long-type", Id.Stored == FieldId::MicrosOfDay ? "TIME" : "LONG");
    if (Part.getKind() == orc::BINARY)
      Part.setAttribute("iceberg.binary-type", Id.Stored == FieldId::Uuid    ? "UUID"
                                               : Id.Stored == FieldId::Plain ? "BINARY"
                                                                             : "FIXED");
    if (Id.Stored == FieldId::FixedLength)
      Part.setAttribute("iceberg.length", std::to_string(Id.Length));
    recordIds(Part, Id.Parts);
  }
}

static std::optional<int32_t> idOf(const orc::Type &Part) {
  int32_t Id = 0;
  if (!Part.hasAttributeKey(IdAttribute) ||
      StringRef(Part.getAttributeValue(IdAttribute)).getAsInteger(10, Id))
    return std::nullopt;
  return Id;
}

std::vector<FileField> fileFieldsOf(const orc::Type &Parent) {
  std::vector<FileField> Fields;
  for (uint64_t Index = 0; Index < Parent.getSubtypeCount(); ++Index) {
    const orc::Type &Part = *Parent.getSubtype(Index);
    Fields.push_back({Parent.getKind() == orc::STRUCT ? Parent.getFieldName(Index) : "", idOf(Part),
                      fileFieldsOf(Part)});
  }
  return Fields;
}

/// By ORC's own number of each primitive column.
static void collectLeafIds(const orc::Type &Part, std::map<uint64_t, int32_t> &Ids) {
  if (std::optional<int32_t> Id = idOf(Part); Id && Part.getSubtypeCount() == 0)
    Ids[Part.getColumnId()] = *Id;
  for (uint64_t Index = 0; Index < Part.getSubtypeCount(); ++Index)
    collectLeafIds(*Part.getSubtype(Index), Ids);
}

FileLayout layoutOf(const orc::Reader &File) {
  std::map<uint64_t, int32_t> Ids;
  collectLeafIds(File.getType(), Ids);
  FileLayout Layout;
  for (uint64_t Index = 0; Index < File.getNumberOfStripes(); ++Index) {
    std::unique_ptr<orc::StripeInformation> Stripe = File.getStripe(Index);
    Layout.Starts.push_back(Stripe->getOffset());
    for (uint64_t Number = 0; Number < Stripe->getNumberOfStreams(); ++Number) {
      std::unique_ptr<orc::StreamInformation> Stream = Stripe->getStreamInformation(Number);
      if (auto Found = Ids.find(Stream->getColumnId()); Found != Ids.end())
        Layout.ColumnBytes[Found->second] += Stream->getLength();
    }
  }
  return Layout;
}

} // namespace hivec
