#include "Storage/Orc/Stripe.h"

#include "Storage/Orc/Protobuf.h"

#include <orc/Reader.hh>

namespace hivec::orcfile {

/// The streams lie one after the other, in the order in which the footer lists them.
Stripe::Stripe(const StreamSource &Source, const orc::StripeInformation &Where)
    : Offset(Where.getOffset()), Source(Source) {
  const uint64_t Size = Source.File.size();
  if (std::max({Offset, Where.getIndexLength(), Where.getDataLength(), Where.getFooterLength()}) >
          Size ||
      Offset + Where.getLength() > Size)
    damaged("a stripe lies outside the file");
  const uint64_t End = Offset + Where.getIndexLength() + Where.getDataLength();
  uint64_t Next = Offset;
  Stream Footer(Source, {End, End + Where.getFooterLength()});
  forEachField(Footer.takeAll(), [&](const ProtoField &Part) {
    if (Part.Number == field::FooterStream) {
      uint64_t Length = Part[field::StreamLength].Value, Kind = Part[field::StreamCode].Value;
      if (Length > End - Next)
        damaged("a stream lies outside its stripe");
      if (Kind <= uint64_t(StreamKind::BloomFilter))
        Streams[keyOf(uint32_t(Part[field::StreamColumn].Value), StreamKind(Kind))] = {
            Next, Next + Length};
      Next += Length;
    } else if (Part.Number == field::FooterEncoding) {
      uint64_t Kind = Part[field::EncodingKind].Value;
      if (Kind > 3)
        damaged("a column's encoding is of an unknown kind");
      Encodings.push_back(
          {Kind % 2 != 0, RunVersion(Kind / 2), Part[field::EncodingDictionarySize].Value});
    } else if (Part.Number == field::FooterZone) {
      WriterZone = Part.Content;
    }
  });
}

const ColumnEncoding &Stripe::encodingOf(uint64_t Column) const {
  if (Column >= Encodings.size())
    damaged("a stripe lacks a column");
  return Encodings[Column];
}

ArrayRef<IndexEntry> Stripe::indexOf(uint64_t Column) {
  if (auto Known = Indexes.find(Column); Known != Indexes.end())
    return Known->second;
  std::vector<IndexEntry> Entries;
  Stream Index = open(Column, StreamKind::RowIndex);
  forEachField(Index.takeAll(), [&](const ProtoField &Listed) {
    if (Listed.Number != field::IndexEntry)
      return;
    IndexEntry &Entry = Entries.emplace_back();
    forEachField(Listed.Content, [&](const ProtoField &Part) {
      if (Part.Number == field::EntryStatistics)
        Entry.Statistics = Part.Content;
      else if (Part.Number == field::EntryPositions && !Part.Content.data())
        Entry.Positions.push_back(Part.Value);
      else if (Part.Number == field::EntryPositions)
        for (ByteCursor In(Part.Content); !In.atEnd();)
          Entry.Positions.push_back(In.varint());
    });
  });
  return Indexes[Column] = std::move(Entries);
}

void Stripe::listStreams(uint64_t First, uint64_t Last, std::vector<ByteRange> &Out) const {
  for (uint64_t Column = First; Column <= Last; ++Column)
    for (uint8_t Kind = 0; Kind <= uint8_t(StreamKind::BloomFilter); ++Kind)
      if (auto Found = Streams.find(keyOf(Column, StreamKind(Kind))); Found != Streams.end())
        Out.push_back(Found->second);
}

} // namespace hivec::orcfile
