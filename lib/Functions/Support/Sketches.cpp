#include "Functions/Support/Sketches.h"

#include "Basic/Error.h"
#include "Java/DateTime.h"
#include "Java/Murmur.h"
#include "Java/Quirks.h"
#include "Java/Random.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Endian.h>
#include <llvm/Support/LEB128.h>
#include <llvm/Support/raw_ostream.h>

#include <bit>
#include <cmath>

namespace hivec {

namespace endian = llvm::support::endian;

static uint64_t nextOddCoefficient(JavaRandom &Random) {
  int32_t Value = 0;
  while (Value % 2 == 0)
    Value = Random.nextInt();
  return Value < 0 ? Value + (1 << 30) : Value;
}

DistinctSketch::DistinctSketch(size_t Count) {
  JavaRandom Factors(99397), Addends(9876413);
  while (Hashes.size() < Count)
    Hashes.push_back({nextOddCoefficient(Factors), nextOddCoefficient(Addends)});
}

void DistinctSketch::add(MutableArrayRef<uint32_t> Sets, int64_t Value) const {
  for (auto [Set, Hash] : llvm::zip_equal(Sets, Hashes)) {
    int64_t Rest = floorMod(int64_t(Hash.first * uint64_t(Value) + Hash.second), INT32_MAX);
    Set |= 1u << std::min(std::countr_zero(uint32_t(Rest)), 31);
  }
}

int64_t DistinctSketch::estimate(ArrayRef<uint32_t> Sets) {
  double Ones = 0;
  for (uint32_t Set : Sets)
    Ones += std::countr_one(Set);
  return Sets.empty() ? 0 : int64_t(std::exp2(Ones / double(Sets.size())) / 0.77351);
}

std::string DistinctSketch::spell(ArrayRef<uint32_t> Sets) {
  std::string Text;
  for (uint32_t Set : Sets) {
    Text += '{';
    for (; Set != 0; Set &= Set - 1)
      Text += fmt::format("{}{}", std::countr_zero(Set), std::has_single_bit(Set) ? "" : ", ");
    Text += '}';
  }
  return Text;
}

/// "FM", the number of sets in two bytes, and four bytes for each set, all little-endian.
std::string DistinctSketch::serialize(ArrayRef<uint32_t> Sets) {
  if (Sets.empty())
    return "";
  std::string Bytes = "FM";
  Bytes.resize(4 + 4 * Sets.size());
  endian::write16le(&Bytes[2], Sets.size());
  for (auto [Index, Set] : llvm::enumerate(Sets))
    endian::write32le(&Bytes[4 + 4 * Index], Set & INT32_MAX);
  return Bytes;
}

constexpr unsigned SparseIndexBits = 25, SparseRunBits = 6;

void HyperLogLog::add(int64_t Value) {
  char Bytes[8];
  endian::write64be(Bytes, Value);
  add(StringRef(Bytes, sizeof(Bytes)));
}

void HyperLogLog::add(StringRef Bytes) {
  uint64_t Hash = murmurLane(Bytes);
  raise(Hash % (1 << SparseIndexBits), std::countr_zero(Hash >> IndexBits | 1ull << 54) + 1);
}

void HyperLogLog::raise(uint32_t Index, uint8_t Run) {
  uint8_t &Register = Dense.empty() ? Sparse[Index] : Dense[Index % Registers];
  Register = std::max(Register, Run);
  // Past this, five bytes for each would be more than all the registers take.
  if (Sparse.size() > Registers * SparseRunBits / 8 / 5)
    makeDense();
}

void HyperLogLog::makeDense() {
  Dense.resize(Registers);
  for (auto [Index, Run] : Sparse.takeVector())
    raise(Index, Run);
}

void HyperLogLog::merge(const HyperLogLog &Other) {
  for (auto [Index, Run] : Other.Sparse)
    raise(Index, Run);
  if (!Other.Dense.empty())
    makeDense();
  for (auto [Index, Run] : llvm::enumerate(Other.Dense))
    raise(Index, Run);
}

int64_t HyperLogLog::estimate() const {
  auto ByEmptyOnes = [](double All, double Empty) {
    return std::llround(All * std::log(All / Empty));
  };
  if (Dense.empty())
    return ByEmptyOnes(1 << SparseIndexBits, double((1 << SparseIndexBits) - Sparse.size()));
  double Harmonic = 0, Empty = double(llvm::count(Dense, 0));
  for (uint8_t Run : Dense)
    Harmonic += std::ldexp(1, -Run);
  auto Raw = int64_t(0.7213f / (1 + 1.079f / Registers) * Registers * Registers / Harmonic);
  return Raw <= Registers * 5 / 2 && Empty != 0 ? ByEmptyOnes(Registers, Empty) : Raw;
}

/// "HLL", a byte with IndexBits and the registers' width (0 when sparse), the estimate, and then
/// the packed registers, or the number of sparse ones and the differences between them.
std::string HyperLogLog::serialize() const {
  if (empty())
    return "";
  unsigned Width = Dense.empty() ? 0 : std::bit_width(*llvm::max_element(Dense));
  std::string Bytes;
  llvm::raw_string_ostream Out(Bytes);
  Out << "HLL" << char(IndexBits << 4 | Width);
  llvm::encodeULEB128(estimate(), Out);
  if (Dense.empty()) {
    auto Entries = llvm::to_vector(Sparse);
    quirks::sortAsHashMap(Entries, [](auto Entry) { return Entry.first; });
    llvm::encodeULEB128(Entries.size(), Out);
    int64_t Previous = 0;
    for (auto [Index, Run] : Entries) {
      int64_t Packed = Index << SparseRunBits | Run;
      llvm::encodeULEB128(Packed - std::exchange(Previous, Packed), Out);
    }
  }
  unsigned Pending = 0, PendingBits = 0;
  for (uint8_t Run : Dense) {
    Pending = Pending << Width | Run;
    if ((PendingBits += Width) >= 8)
      Out << char(Pending >> (PendingBits -= 8));
  }
  return Bytes;
}

int64_t estimateOfSketch(StringRef Bytes) {
  if (Bytes.empty())
    return 0;
  if (Bytes.size() > 4 && Bytes.starts_with("HLL")) {
    const char *Problem = nullptr;
    uint64_t Estimate =
        llvm::decodeULEB128(Bytes.bytes_begin() + 4, nullptr, Bytes.bytes_end(), &Problem);
    if (!Problem)
      return int64_t(Estimate);
  } else if (Bytes.size() > 4 && Bytes.starts_with("FM") &&
             Bytes.size() == 4u + 4 * endian::read16le(Bytes.data() + 2)) {
    std::vector<uint32_t> Sets;
    for (size_t At = 4; At < Bytes.size(); At += 4)
      Sets.push_back(endian::read32le(Bytes.data() + At));
    return DistinctSketch::estimate(Sets);
  }
  fail(ErrorMsg::FUNCTION_FAILED,
       "these bytes are no sketch of compute_bit_vector_fm or compute_bit_vector_hll");
}

} // namespace hivec
