// LZO1X blocks, good and damaged.
#include "IO/Compression/Lzo.h"

#include "IO/Bytes.h"

#include <gtest/gtest.h>

#include <random>

using namespace hivec;
using namespace std::string_literals;

namespace {

/// Noise, and repeats of every distance and length.
std::string lzoSample(std::mt19937 &Random) {
  std::string Text;
  for (size_t Size = Random() % (2u << Random() % 17); Text.size() < Size;) {
    size_t Offset = Text.empty() || Random() % 2
                        ? 0
                        : 1 + Random() % std::min<size_t>(Text.size(), 1u << Random() % 17);
    for (size_t Length = 1 + Random() % (2u << Random() % 10); Length != 0; --Length)
      Text += Offset ? Text[Text.size() - Offset] : char(Random());
  }
  return Text;
}

std::optional<std::string> unpackedLzo(StringRef Packed, size_t Limit) try {
  std::string Text;
  unpackLzo(Packed, Limit, Text);
  return Text;
} catch (const Damage &) {
  return std::nullopt;
}

TEST(Lzo, UnpacksWhatItPacks) {
  std::mt19937 Random(1);
  for (int Round = 0; Round < 400; ++Round) {
    std::string Text = lzoSample(Random), Packed;
    packLzo(Text, Packed);
    ASSERT_EQ(unpackedLzo(Packed, Text.size()), Text);
    ASSERT_TRUE(Text.empty() || !unpackedLzo(Packed, Text.size() - 1));
    ASSERT_FALSE(unpackedLzo(StringRef(Packed).take_front(Random() % Packed.size()), Text.size()));
    Packed[Random() % Packed.size()] = char(Random());
    ASSERT_LE(unpackedLzo(Packed, Text.size()).value_or("").size(), Text.size());
  }
}

TEST(Lzo, ReadsTheShortMatchesThatOnlyOtherPackersUse) {
  // Two literals; two bytes from two back, with one literal; the end.
  EXPECT_EQ(unpackedLzo("\x13xy\x05\0z\x11\0\0"s, 10), "xyxyz");
  // 18 + 8 * 255 + 2 literals; three bytes from 2060 back; the end.
  std::string Long = "xyz" + std::string(2057, '.');
  EXPECT_EQ(unpackedLzo(std::string(9, '\0') + "\2" + Long + "\x0c\2\x11\0\0"s, 3000),
            Long + "xyz");
}

TEST(Lzo, RefusesAMatchBeforeTheStart) { EXPECT_FALSE(unpackedLzo("\x13xy\x08\0\x11\0\0"s, 10)); }

} // namespace
