#include "Storage/Parquet/GrowingPool.h"

#include <algorithm>
#include <cstring>
#include <sys/mman.h>

namespace hivec::pq {
namespace {

class GrowingPool final : public arrow::MemoryPool {
public:
  arrow::Status Allocate(int64_t Size, int64_t Alignment, uint8_t **Out) override {
    if (!isLarge(Size))
      return Small.Allocate(Size, Alignment, Out);
    return take(::mmap(nullptr, Size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0),
                Out);
  }

  arrow::Status Reallocate(int64_t OldSize, int64_t Size, int64_t Alignment,
                           uint8_t **Bytes) override {
    if (isLarge(OldSize) && isLarge(Size))
      return take(::mremap(*Bytes, OldSize, Size, MREMAP_MAYMOVE), Bytes);
    uint8_t *const Old = *Bytes;
    ARROW_RETURN_NOT_OK(Allocate(Size, Alignment, Bytes));
    std::memcpy(*Bytes, Old, std::min(OldSize, Size));
    Free(Old, OldSize, Alignment);
    return arrow::Status::OK();
  }

  void Free(uint8_t *Bytes, int64_t Size, int64_t Alignment) override {
    if (isLarge(Size))
      ::munmap(Bytes, Size);
    else
      Small.Free(Bytes, Size, Alignment);
  }

  int64_t bytes_allocated() const override { return Small.bytes_allocated(); }
  int64_t total_bytes_allocated() const override { return Small.total_bytes_allocated(); }
  int64_t num_allocations() const override { return Small.num_allocations(); }
  std::string backend_name() const override { return Small.backend_name(); }

private:
  static bool isLarge(int64_t Size) { return Size >= 1 << 20; }

  static arrow::Status take(void *Mapped, uint8_t **Out) {
    if (Mapped == MAP_FAILED)
      throw std::bad_alloc();
    *Out = static_cast<uint8_t *>(Mapped);
    return arrow::Status::OK();
  }

  arrow::MemoryPool &Small = *arrow::system_memory_pool();
};

} // namespace

arrow::MemoryPool *growingPool() {
  static GrowingPool Pool;
  return &Pool;
}

} // namespace hivec::pq
