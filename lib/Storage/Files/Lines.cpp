// A range holds the lines that start in it. So a reader skips the line that the byte before its
// range is in, and reads on past the range's end to finish its own last line. Ranges that tile a
// file thus give each line once, wherever they are cut. That needs a reader to know a line's end
// when it sees one, and no count of the lines before or after; LineOptions::allowSplitting says
// when that holds.
#include "Storage/Files/Lines.h"

#include "IO/Bytes.h"

#include <atomic>

namespace hivec {

/// A chunk and its index of delimiters stay in the second-level cache while columns are parsed.
constexpr size_t ChunkSize = size_t(240) << 10;
/// Read past a range's end, to finish its last line at once.
constexpr size_t Overshoot = 1024;
constexpr size_t MaxLineLength = size_t(1) << 30;

LineChunks::LineChunks(const FileRange &Range, LineOptions Options)
    : Options(std::move(Options)), End(Range.End), SizeHint(Range.End),
      // A range starts one byte early, and skips what is left of the line that byte is in.
      StartsInLine(Range.Begin != 0), LinesToSkip(Range.Begin ? 1 : this->Options.Header),
      BufferOffset(Range.Begin ? Range.Begin - 1 : 0) {
  Source = openFileSource(Range, BufferOffset);
  if (Range.End == Range.FileSize)
    End = UINT64_MAX;
  if (const Codec *Packing = codecOfFile(Range.Path)) {
    Source = Packing->Open(std::move(Source));
    SizeHint = End;
  }
}

StringRef LineOptions::takeLine(StringRef &Lines) const {
  size_t Length = 0, Ending = Terminator.size();
  if (Ending) {
    Length = Lines.find(Terminator);
  } else {
    const char *Bytes = Lines.data();
    while (Bytes[Length] != '\n' && Bytes[Length] != '\r')
      ++Length;
    Ending = Lines.substr(Length).starts_with("\r\n") ? 2 : 1;
  }
  StringRef Line = Lines.take_front(Length);
  Lines = Lines.substr(Line.size() + Ending);
  return Line;
}

size_t LineChunks::wholeLinesIn(StringRef Bytes) const {
  if (AtEndOfFile)
    return Bytes.size();
  if (Options.Terminator.empty()) {
    Bytes.consume_back("\r"); // An LF may follow.
    return Bytes.find_last_of("\r\n") + 1;
  }
  size_t Length = 0;
  for (size_t At = 0; (At = Bytes.find(Options.Terminator, Length)) != StringRef::npos;)
    Length = At + Options.Terminator.size();
  return Length;
}

/// The last lines of each chunk wait for the next, until the end of the file drops them.
StringRef LineChunks::withoutFooter(StringRef Lines) const {
  std::vector<size_t> Starts;
  for (StringRef Rest = Lines; !Rest.empty(); Options.takeLine(Rest))
    Starts.push_back(Lines.size() - Rest.size());
  return Lines.take_front(Starts.size() > Options.Footer ? Starts[Starts.size() - Options.Footer]
                                                         : 0);
}

/// Moves the unfinished line to the front of a buffer, and reads more behind it. Vectors of strings
/// point into earlier chunks, so a buffer is used again only when none of them holds it; two take
/// turns, which suits a consumer that keeps just the latest batch. A line that is longer than a
/// chunk doubles the size each time.
void LineChunks::refill() {
  if (Unread.size() > MaxLineLength)
    damaged("a line is longer than 1 GB");
  if (Buffer.Bytes)
    BufferOffset = offsetOf(Unread.data());
  uint64_t Position = BufferOffset + Unread.size();
  size_t Wanted = Position < SizeHint ? std::min<uint64_t>(SizeHint - Position, ChunkSize) : 0;
  size_t Size = Unread.size() + std::max(Wanted + Overshoot, Unread.size());
  size_t Needed = Size + Options.Terminator.size() + 1 + LineChunk::Padding;

  Memory Previous = Buffer; // Holds Unread.
  auto IsFree = [&](const Memory &Candidate, long Holders) {
    return Candidate.Bytes.use_count() == Holders && Candidate.Capacity >= Needed;
  };
  if (!IsFree(Buffer, 2)) {
    std::swap(Buffer, Spare);
    if (!IsFree(Buffer, 1))
      Buffer = {std::make_shared_for_overwrite<char[]>(Needed + Overshoot), Needed + Overshoot};
  }
  // Pairs with the release of the buffer's last holder, which may be another thread.
  std::atomic_thread_fence(std::memory_order_acquire);

  char *Bytes = Buffer.Bytes.get();
  size_t Filled = Unread.size();
  if (Filled)
    std::memmove(Bytes, Unread.data(), Filled);
  while (Filled < Size && !AtEndOfFile) {
    size_t Count = Source->read(Bytes + Filled, Size - Filled);
    Filled += Count;
    AtEndOfFile = Count == 0;
  }
  Unread = {Bytes, Filled};
  if (BufferOffset == 0 && Position == 0)
    Unread.consume_front(ByteOrderMark);

  StringRef Ending = Options.Terminator.empty() ? StringRef("\n") : StringRef(Options.Terminator);
  if (AtEndOfFile && Filled && !Unread.ends_with(Ending)) {
    // After a last CR this makes a CRLF, and so no further line.
    Filled = std::copy(Ending.begin(), Ending.end(), Bytes + Filled) - Bytes;
    Unread = {Unread.data(), Unread.size() + Ending.size()};
  }
  std::memset(Bytes + Filled, 0, LineChunk::Padding);
}

bool LineChunks::next(LineChunk &Out) {
  Out = {};
  while (!Done) {
    refill();
    Done = AtEndOfFile;
    StringRef Text = Unread.take_front(wholeLinesIn(Unread));
    if (Text.empty() && StartsInLine && LinesToSkip) {
      // The line is that of an earlier range, and if it outlasts this one, no other starts here.
      Unread = Unread.take_back(1);
      Done |= offsetOf(Unread.data()) >= End;
      continue;
    }
    if (offsetOf(Text.end()) >= End) {
      // The last line is the one that holds the range's last byte.
      StringRef Rest =
          Text.substr(std::max(End - 1, offsetOf(Text.data())) - offsetOf(Text.data()));
      if (!Rest.empty())
        Options.takeLine(Rest);
      Done = !Text.empty() || Done;
      Text = Text.drop_back(Rest.size());
    }
    for (; LinesToSkip && !Text.empty(); --LinesToSkip)
      Options.takeLine(Text);
    if (Options.Footer)
      Text = withoutFooter(Text);
    Unread = Unread.drop_front(Text.end() - Unread.begin());
    if (!Text.empty()) {
      Out = {Text, offsetOf(Text.data()), Buffer.Bytes};
      return true;
    }
  }
  return false;
}

std::optional<uint64_t> lineNumberAt(const FileRef &File, uint64_t Offset) try {
  LineChunks Chunks({File, 0, Offset + 1, 0}, {});
  uint64_t Number = 0;
  for (LineChunk Chunk; Chunks.next(Chunk);)
    for (StringRef Text = Chunk.Text; !Text.empty(); LineOptions().takeLine(Text))
      ++Number;
  return Number;
} catch (const Error &) {
  return std::nullopt;
}

} // namespace hivec
