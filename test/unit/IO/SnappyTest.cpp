// Holds the decoder against the library's, on good blocks and on damaged ones.
#include "IO/Compression/Snappy.h"

#include "IO/Bytes.h"

#include <gtest/gtest.h>
#include <snappy.h>

#include <random>

using namespace hivec;

namespace {

/// Noise, and repeats of every distance and length.
std::string sample(std::mt19937 &Random) {
  std::string Text;
  for (size_t Size = Random() % (2u << Random() % 13); Text.size() < Size;) {
    size_t Offset = Text.empty() || Random() % 2
                        ? 0
                        : 1 + Random() % std::min<size_t>(Text.size(), 1u << Random() % 13);
    for (size_t Length = 1 + Random() % (2u << Random() % 9); Length != 0; --Length)
      Text += Offset ? Text[Text.size() - Offset] : char(Random());
  }
  return Text;
}

std::optional<std::string> unpacked(StringRef Packed, size_t Limit = 1 << 20) {
  std::string Text;
  try {
    unpackSnappy(Packed, Limit, Text);
  } catch (const Damage &) {
    return std::nullopt;
  }
  return Text;
}

TEST(Snappy, AgreesWithTheLibrary) {
  std::mt19937 Random(1);
  for (int Round = 0; Round < 3000; ++Round) {
    std::string Text = sample(Random), Packed;
    snappy::Compress(Text.data(), Text.size(), &Packed);
    ASSERT_EQ(unpacked(Packed), Text);

    // The first two bytes may hold the length, which the library would allocate unchecked.
    if (Packed.size() <= 2)
      continue;
    ASSERT_FALSE(unpacked(StringRef(Packed).drop_back()));
    Packed[2 + Random() % (Packed.size() - 2)] = char(Random());
    bool IsValid = snappy::Uncompress(Packed.data(), Packed.size(), &Text);
    ASSERT_EQ(unpacked(Packed), IsValid ? std::optional(Text) : std::nullopt);
  }
}

TEST(Snappy, ReadsOffsetsOfFourBytes) {
  EXPECT_EQ(unpacked(StringRef("\5\4ab\13\2\0\0\0", 9)), "ababa");
}

TEST(Snappy, RefusesALengthOverTheLimit) {
  EXPECT_EQ(unpacked("\2\4ab", 2), "ab");
  EXPECT_FALSE(unpacked("\2\4ab", 1));
}

} // namespace
