// LZO1X, the compression of Hadoop's LZO codecs, and the file format of the lzop program.
#pragma once

#include "IO/ByteSource.h"

namespace hivec {

/// Appends one block.
void packLzo(StringRef Bytes, std::string &Out);
/// Replaces what Out held. Throws Damage, also for a block that holds more than Limit bytes.
void unpackLzo(StringRef Packed, size_t Limit, std::string &Out);

/// Reads any number of lzop files that follow each other, and verifies their checksums.
ByteSourcePtr openLzop(ByteSourcePtr Compressed);
/// An lzop file is a header, any number of these runs of blocks, and a trailer.
void startLzop(std::string &Out);
void appendLzopBlocks(StringRef Bytes, std::string &Out);
void finishLzop(std::string &Out);

} // namespace hivec
