// Has a scan's remote files send the pieces that come next, while the threads work on earlier ones.
#pragma once

#include "IO/Remote/Requests.h"
#include "Storage/Reader.h"

namespace hivec::exec {

/// Thread-safe.
class ReadAhead {
public:
  struct Piece {
    const Scan *Format;
    const FileRange *Range;
  };

  /// Pieces are in the order of reading. Beyond those being read, it holds about Budget bytes.
  ReadAhead(std::vector<Piece> Pieces, uint64_t Budget);

  /// Comes before a piece is read, and waits until its bytes have been asked for.
  void begin(size_t Index);
  void end(size_t Index);

private:
  struct Slot {
    Awaited<FetchedBytes> Held;
    uint64_t Bytes = 0;   ///< A guess, until it is known which the piece needs.
    unsigned Readers = 1; ///< Those that have yet to end: its own, and one that runs into it.
  };

  /// The last piece whose bytes the reader of this one uses. It finishes its last block of records.
  size_t lastUsedBy(size_t Index) const;
  // The caller of these two holds the mutex.
  void startNext();
  void fillWindow();
  FetchedBytes fetch(size_t Index);

  const std::vector<Piece> Pieces;
  const uint64_t Budget;
  std::mutex Mutex;
  std::vector<Slot> Slots;
  size_t Started = 0, Ended = 0;
  uint64_t HeldBytes = 0;
  RequestPool Pool; ///< Last, since its work uses the others.
};

} // namespace hivec::exec
