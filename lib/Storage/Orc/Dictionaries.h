// Lets the readers of the parts of a stripe decode each of its dictionaries once.
#pragma once

#include "Vector/Vector.h"

#include <map>
#include <mutex>

namespace hivec::orcfile {

/// Thread-safe.
class StripeDictionaries {
public:
  VectorPtr get(uint64_t Column, function_ref<VectorPtr()> Decode) {
    std::unique_lock Listing(Mutex);
    Entry &Wanted = Entries[Column];
    Listing.unlock();
    std::lock_guard Decoding(Wanted.Mutex);
    return Wanted.Values ? Wanted.Values : Wanted.Values = Decode();
  }

private:
  struct Entry {
    std::mutex Mutex;
    VectorPtr Values;
  };

  std::mutex Mutex;
  std::map<uint64_t, Entry> Entries;
};

/// Ranges are read in order, so it is enough to remember the stripe that was asked for last.
class LatestDictionaries {
public:
  std::shared_ptr<StripeDictionaries> of(const std::string &Path, uint64_t StripeOffset) {
    std::lock_guard Lock(Mutex);
    if (!Latest || Place != std::pair(Path, StripeOffset))
      Latest = std::make_shared<StripeDictionaries>();
    Place = {Path, StripeOffset};
    return Latest;
  }

private:
  std::mutex Mutex;
  std::pair<std::string, uint64_t> Place;
  std::shared_ptr<StripeDictionaries> Latest;
};

} // namespace hivec::orcfile
