#include "LSP/Positions.h"

#include <gtest/gtest.h>

#include <random>

using namespace hivec;
using namespace hivec::lsp;

TEST(LineTable, CountsTheUnitsOfEachEncoding) {
  struct Piece {
    StringRef Text;
    std::array<int, 3> Units; ///< In the order of Encoding; none for a line's end.
  };
  constexpr Piece Pieces[] = {{"a", {1, 1, 1}},  {"é", {2, 1, 1}},  {"€", {3, 1, 1}},
                              {"😀", {4, 2, 1}}, {"\t", {1, 1, 1}}, {"\n", {}},
                              {"\r\n", {}},      {"\r", {}}};
  std::mt19937 Random(4);
  for (int Round = 0; Round < 600; ++Round) {
    const auto Units = Encoding(Round % 3);
    std::string Text;
    std::vector<std::pair<uint32_t, Position>> Places{{0, {0, 0}}};
    while (Places.size() < 20) {
      const Piece &Next = Pieces[Random() % std::size(Pieces)];
      if (Text.ends_with('\r') && Next.Text == "\n")
        continue;
      Text += Next.Text;
      const Position Last = Places.back().second;
      const int Width = Next.Units[size_t(Units)];
      Places.emplace_back(Text.size(), Width ? Position(Last.line, Last.character + Width)
                                             : Position(Last.line + 1, 0));
    }
    const LineTable Lines(Text, Units);
    for (auto [Offset, At] : Places) {
      EXPECT_EQ(Lines.positionOf(Offset), At) << Text;
      EXPECT_EQ(Lines.offsetOf(At), Offset) << Text;
    }
  }
}

TEST(LineTable, TakesWhatLiesBeyondForTheEnd) {
  const LineTable Lines("ab\r\nc", Encoding::Utf16);
  EXPECT_EQ(Lines.offsetOf({0, 9}), 2U);
  EXPECT_EQ(Lines.offsetOf({7, 0}), 5U);
  EXPECT_EQ(Lines.positionOf(99), Position(1, 1));
}
