// The files of the lzop program and of Hadoop's LzopCodec: a header, then blocks of LZO1X with
// their sizes and checksums, then a size of zero.
#include "IO/Bytes.h"
#include "IO/Compression/Lzo.h"

#include <zlib-ng.h>

namespace hivec {
namespace {

constexpr StringRef Magic("\x89LZO\0\r\n\x1a\n", 9);
/// From this version on, the header has three more fields.
constexpr uint16_t LongHeaderVersion = 0x0940;
/// LZO1X-1, LZO1X-1(15) and LZO1X-999, which differ only in how hard they look for matches.
constexpr uint8_t FirstMethod = 1, LastMethod = 3;
/// Hadoop's reader has a buffer of 256 KB, which a block must fit.
constexpr size_t WrittenBlockSize = size_t(128) << 10;

enum Flag : uint16_t {
  AdlerOfPlain = 0x1,
  AdlerOfPacked = 0x2,
  ExtraField = 0x40,
  CrcOfPlain = 0x100,
  CrcOfPacked = 0x200,
  Filtered = 0x800,
  CrcOfHeader = 0x1000,
};

uint32_t adler(StringRef Bytes) { return zng_adler32_z(1, Bytes.bytes_begin(), Bytes.size()); }
uint32_t crc(StringRef Bytes) { return zng_crc32_z(0, Bytes.bytes_begin(), Bytes.size()); }

class LzopSource final : public BlockSource, public BinaryInput<LzopSource> {
public:
  using BlockSource::BlockSource;

  /// Valid until the next call.
  StringRef take(size_t Length) {
    Taken = Input->readUpTo(Length);
    if (Taken.size() != Length)
      damaged("the compressed data ends too soon");
    if (!InFile)
      Header += Taken;
    return Taken;
  }

private:
  struct Checksums {
    std::optional<uint32_t> Adler, Crc;

    void verify(StringRef Bytes) const {
      if ((Adler && *Adler != adler(Bytes)) || (Crc && *Crc != crc(Bytes)))
        damaged("an LZO block's checksum is wrong");
    }
  };

  /// False when no further file follows.
  bool readHeader() {
    std::string Start = Input->readUpTo(Magic.size());
    if (Start.empty())
      return false;
    if (Start != Magic)
      damaged("it lacks the header of an lzop file");
    Header.clear();
    bool IsLong = bigEndian<uint16_t>() >= LongHeaderVersion;
    take(IsLong ? 4 : 2); // The library's version, and the one needed to read the file.
    uint8_t Method = byte();
    take(IsLong); // The level.
    Flags = bigEndian<uint32_t>();
    take((Flags & Filtered ? 4 : 0) + (IsLong ? 12 : 8)); // The filter, the mode and the time.
    take(byte());                                         // The name.
    uint32_t Expected = Flags & CrcOfHeader ? crc(Header) : adler(Header);
    if (bigEndian<uint32_t>() != Expected)
      damaged("the checksum of its lzop header is wrong");
    if (Method < FirstMethod || Method > LastMethod || Flags & Filtered)
      notImplemented("reading an lzop file with a filter, or with another method than LZO1X,");
    if (Flags & ExtraField)
      take(size_t(bigEndian<uint32_t>()) + 4);
    return InFile = true;
  }

  Checksums readChecksums(Flag ForAdler, Flag ForCrc) {
    auto ReadIf = [&](Flag Wanted) {
      return Flags & Wanted ? std::optional(bigEndian<uint32_t>()) : std::nullopt;
    };
    return {ReadIf(ForAdler), ReadIf(ForCrc)};
  }

  bool nextBlock(std::string &Out) override {
    size_t PlainSize = 0;
    for (; PlainSize == 0; InFile = PlainSize != 0) {
      if (!InFile && !readHeader())
        return false;
      PlainSize = bigEndian<uint32_t>();
    }
    size_t PackedSize = bigEndian<uint32_t>();
    Checksums OfPlain = readChecksums(AdlerOfPlain, CrcOfPlain);
    if (PackedSize < PlainSize) {
      Checksums OfPacked = readChecksums(AdlerOfPacked, CrcOfPacked);
      StringRef Packed = take(PackedSize);
      OfPacked.verify(Packed);
      unpackLzo(Packed, PlainSize, Out);
    } else { // What does not shrink is stored as it is.
      Out = take(PackedSize);
    }
    if (Out.size() != PlainSize)
      damaged("an LZO block's size is wrong");
    OfPlain.verify(Out);
    return true;
  }

  std::string Taken, Header;
  uint32_t Flags = 0;
  bool InFile = false;
};

} // namespace

ByteSourcePtr openLzop(ByteSourcePtr Compressed) {
  return std::make_unique<LzopSource>(std::move(Compressed));
}

void startLzop(std::string &Out) {
  constexpr uint16_t Version = 0x1010, LibraryVersion = 0x2030;
  constexpr uint8_t Level = 5;
  constexpr uint32_t RegularFileMode = 0100644;
  std::string Header;
  for (uint16_t Number : {Version, LibraryVersion, LongHeaderVersion})
    putBigEndian(Header, Number);
  Header += {char(FirstMethod), char(Level)};
  putBigEndian<uint32_t>(Header, AdlerOfPlain);
  putBigEndian(Header, RegularFileMode);
  Header.append(8 + 1, '\0'); // No time, and no name.
  putBigEndian(Header, adler(Header));
  Out += Magic;
  Out += Header;
}

void appendLzopBlocks(StringRef Bytes, std::string &Out) {
  for (; !Bytes.empty(); Bytes = Bytes.substr(WrittenBlockSize)) {
    StringRef Block = Bytes.take_front(WrittenBlockSize);
    std::string Packed;
    packLzo(Block, Packed);
    StringRef Stored = Packed.size() < Block.size() ? StringRef(Packed) : Block;
    putBigEndian<uint32_t>(Out, Block.size());
    putBigEndian<uint32_t>(Out, Stored.size());
    putBigEndian(Out, adler(Block));
    Out += Stored;
  }
}

void finishLzop(std::string &Out) { putBigEndian<uint32_t>(Out, 0); }

} // namespace hivec
