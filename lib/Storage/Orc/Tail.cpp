#include "Storage/Orc/Tail.h"

#include "Storage/Orc/Protobuf.h"

namespace hivec {
namespace {

using namespace orcfile;

// The numbers of fields, by message.
constexpr uint64_t TailFooter = 2;
constexpr uint64_t PostscriptFooterLength = 1, PostscriptCompression = 2;
constexpr uint64_t FooterCalendar = 11;
constexpr uint64_t JulianGregorianCalendar = 1, ProlepticCalendar = 2;

std::string varint(uint64_t Value) {
  std::string Bytes;
  for (; Value >= 0x80; Value >>= 7)
    Bytes += char(Value | 0x80);
  return Bytes += char(Value);
}

std::string encodeField(uint64_t Number, uint64_t Value) {
  return varint(Number << 3 | Varint) + varint(Value);
}

/// A few bytes, as they are added to a stream.
std::string asChunk(std::string Bytes, bool IsCompressed) {
  // A chunk's header is twice its length, plus one if it is stored as it is.
  if (IsCompressed)
    Bytes.insert(0, {char(Bytes.size() * 2 + 1), 0, 0});
  return Bytes;
}

} // namespace

std::optional<bool> saysProleptic(StringRef Tail) {
  uint64_t Calendar = fieldOf(Tail, TailFooter)[FooterCalendar].Value;
  if (Calendar != JulianGregorianCalendar && Calendar != ProlepticCalendar)
    return std::nullopt;
  return Calendar == ProlepticCalendar;
}

std::string nameCalendar(StringRef Ending, bool IsProleptic) {
  size_t Length = uint8_t(Ending.back());
  StringRef Postscript = Ending.drop_back().take_back(Length);
  std::string Added = asChunk(
      encodeField(FooterCalendar, IsProleptic ? ProlepticCalendar : JulianGregorianCalendar),
      fieldOf(Postscript, PostscriptCompression).Value != 0);
  std::string Edited;
  forEachField(Postscript, [&](const ProtoField &Next) {
    Edited += Next.Number == PostscriptFooterLength
                  ? encodeField(Next.Number, Next.Value + Added.size())
                  : Next.Encoded.str();
  });
  return Ending.drop_back(Length + 1).str() + Added + Edited + char(Edited.size());
}

} // namespace hivec
