// The character sets that are lists of mappings: Java's own, iconv's, or the one over the other.

#include "Java/Charsets/CharsetCoder.h"
#include "Java/Utf8.h"

#include <llvm/ADT/StringExtras.h>

#include <array>
#include <bit>
#include <unordered_map>

#include <iconv.h>

namespace hivec {
namespace {

/// One direction of one of iconv's sets.
class Iconv {
public:
  Iconv(StringRef To, StringRef From) : Handle(iconv_open(To.str().c_str(), From.str().c_str())) {}
  Iconv(const Iconv &) = delete;
  ~Iconv() {
    if (isOpen())
      iconv_close(Handle);
  }

  bool isOpen() const { return intptr_t(Handle) != -1; }

  /// Appends as much as can be converted, and gives the rest.
  StringRef convert(StringRef In, std::string &Out) {
    char *From = const_cast<char *>(In.data());
    size_t Left = In.size();
    while (Left && step(&From, &Left, Out) == E2BIG) {
    }
    return In.take_back(Left);
  }

  /// Ends a shift sequence, and starts afresh.
  void finish(std::string &Out) { step(nullptr, nullptr, Out); }

  /// Empty unless all of In converts.
  std::string convertWhole(StringRef In) {
    std::string Out;
    bool IsWhole = convert(In, Out).empty();
    finish(Out);
    return IsWhole ? Out : "";
  }

private:
  int step(char **From, size_t *Left, std::string &Out) {
    char Buffer[1024], *To = Buffer;
    size_t Room = sizeof Buffer;
    int Status = iconv(Handle, From, Left, &To, &Room) == size_t(-1) ? errno : 0;
    Out.append(Buffer, To);
    return Status;
  }

  iconv_t Handle;
};

/// For sets in which a byte's meaning depends on the shifts before it.
class IconvCoder final : public CharsetCoder {
public:
  explicit IconvCoder(StringRef Name)
      : Encoder(Name, "UTF-8"), Decoder("UTF-8", Name),
        Replacement(Name.starts_with("ISO-2022-JP") || Name == "CP50221" ? "\uFF1F" : "?") {}
  bool isOpen() const { return Encoder.isOpen() && Decoder.isOpen(); }

  void encode(StringRef Text, std::string &Out, ErrorHandler Report) override {
    while (!(Text = Encoder.convert(Text, Out)).empty()) {
      Report(Text);
      takeCodePoint(Text);
      Encoder.convert(Replacement, Out);
    }
    Encoder.finish(Out);
  }

  void decode(StringRef Bytes, std::string &Out, ErrorHandler Report) override {
    for (; !(Bytes = Decoder.convert(Bytes, Out)).empty(); Bytes = Bytes.drop_front()) {
      Report(Bytes);
      Out += ReplacementText;
    }
    Decoder.finish(Out);
  }

private:
  Iconv Encoder, Decoder;
  StringRef Replacement;
};

/// What each character becomes, by a number for it. Empty text says that it has no mapping.
class Mappings {
public:
  std::string *find(uint32_t Key) {
    std::optional<std::string> &Slot = slot(Key);
    return Slot ? &*Slot : nullptr;
  }
  std::string &add(uint32_t Key, std::string Text) { return slot(Key).emplace(std::move(Text)); }

private:
  std::optional<std::string> &slot(uint32_t Key) {
    return Key < Small.size() ? Small[Key] : Large[Key];
  }

  std::array<std::optional<std::string>, 256> Small;
  std::unordered_map<uint32_t, std::optional<std::string>> Large;
};

/// Starts with Java's mappings. A character that they do not name is asked of iconv, once.
class TableCoder final : public CharsetCoder {
public:
  explicit TableCoder(const CharsetTable &Table)
      : DropsPairs(Table.Nearest == "EUC-JP" || Table.Nearest.starts_with("BIG5-HKSCS")) {
    if (!Table.Nearest.empty()) {
      Encoder.emplace(Table.Nearest, "UTF-8");
      Decoder.emplace("UTF-8", Table.Nearest);
    }
    if (!isOpen())
      return;
    addMappings(Table.BothWays, true, true);
    addMappings(Table.ToDecode, true, false);
    addMappings(Table.ToEncode, false, true);
    for (char C = 0; C >= 0 && KeepsAscii; C = char(C + 1))
      KeepsAscii = bytesOf(C) == StringRef(&C, 1) && textOf({&C, 1}) == StringRef(&C, 1);
  }

  bool isOpen() const { return !Encoder || (Encoder->isOpen() && Decoder->isOpen()); }

  void encode(StringRef Text, std::string &Out, ErrorHandler Report) override {
    while (copyAscii(Text, Out)) {
      StringRef Before = Text, Bytes = bytesOf(takeCodePoint(Text));
      if (Bytes.empty())
        Report(Before);
      Out += Bytes.empty() ? replacement() : Bytes;
    }
  }

  void decode(StringRef Bytes, std::string &Out, ErrorHandler Report) override {
    while (copyAscii(Bytes, Out)) {
      size_t Size = 0, Longest = std::min<size_t>(Decoder ? 4 : 1, Bytes.size());
      StringRef Text;
      while (Text.empty() && Size < Longest)
        Text = textOf(Bytes.take_front(++Size));
      if (Text.empty()) {
        Report(Bytes);
        Size = sizeOfBadSequence(Bytes);
      }
      Out += Text.empty() ? ReplacementText : Text;
      Bytes = Bytes.drop_front(Size);
    }
  }

private:
  /// In EBCDIC too it is ASCII's question mark, which there is the substitute character.
  StringRef replacement() {
    if (KeepsAscii || !Encoder || !bytesOf('?').empty())
      return "?";
    return bytesOf(U'\uFF1F').empty() ? "\x22\x44" : bytesOf(U'\uFF1F'); // JIS X 0212 has none.
  }

  /// Says whether anything is left.
  bool copyAscii(StringRef &In, std::string &Out) const {
    size_t Size = 0;
    while (KeepsAscii && Size < In.size() && !(In[Size] & 0x80))
      ++Size;
    Out += In.take_front(Size);
    In = In.drop_front(Size);
    return !In.empty();
  }

  void addMappings(StringRef Runs, bool Decodes, bool Encodes) {
    for (; !Runs.empty(); Runs = Runs.ltrim(' ')) {
      uint32_t Sequence = 0, CodePoint = 0, More = 0;
      bool HasBytes = !Runs.consumeInteger(16, Sequence);
      Runs.consume_front(":");
      bool HasCodePoint = !Runs.consumeInteger(16, CodePoint);
      if (Runs.consume_front("+"))
        Runs.consumeInteger(16, More);
      for (uint32_t I = 0; I <= More; ++I) {
        if (Decodes)
          Decoded.add(Sequence + I, HasCodePoint ? spellCodePoint(CodePoint + I) : "");
        if (Encodes)
          Encoded.add(CodePoint + I, HasBytes ? spellSequence(Sequence + I) : "");
      }
    }
  }

  static std::string spellCodePoint(char32_t CodePoint) {
    std::string Text;
    appendCodePoint(Text, CodePoint);
    return Text;
  }

  static std::string spellSequence(uint32_t Sequence) {
    std::string Bytes;
    for (int Shift = (std::bit_width(Sequence | 1) - 1) / 8 * 8; Shift >= 0; Shift -= 8)
      Bytes += char(Sequence >> Shift);
    return Bytes;
  }

  StringRef bytesOf(char32_t CodePoint) {
    if (const std::string *Known = Encoded.find(CodePoint))
      return *Known;
    return Encoded.add(CodePoint, Encoder ? Encoder->convertWhole(spellCodePoint(CodePoint)) : "");
  }

  /// Empty unless Bytes are one character.
  StringRef textOf(StringRef Bytes) {
    if (Bytes.size() > 1 && (Bytes[0] == 0 || (Bytes.size() > 2 && !hasLongSequences(Bytes))))
      return "";
    uint32_t Sequence = 0;
    for (uint8_t Byte : Bytes)
      Sequence = Sequence << 8 | Byte;
    if (const std::string *Known = Decoded.find(Sequence))
      return *Known;
    return Decoded.add(Sequence,
                       Decoder && !startsWithCharacter(Bytes) ? Decoder->convertWhole(Bytes) : "");
  }

  /// Whether iconv would read a shorter character first, which Java does not have.
  bool startsWithCharacter(StringRef Bytes) {
    for (size_t Size = 1; Size < Bytes.size(); ++Size)
      if (!Decoder->convertWhole(Bytes.take_front(Size)).empty())
        return true;
    return false;
  }

  /// Only EUC's single shifts and GB18030's digits start a sequence of more than two bytes.
  static bool hasLongSequences(StringRef Bytes) {
    return Bytes[0] == '\x8E' || Bytes[0] == '\x8F' || llvm::isDigit(Bytes[1]);
  }

  bool isLeadByte(char Byte) {
    std::optional<bool> &Leads = LeadBytes[uint8_t(Byte)];
    if (!Leads) {
      Leads = false;
      for (char Pair[2] = {Byte, ' '}; !*Leads && Pair[1]; Pair[1] = char(Pair[1] + 1))
        Leads = !textOf({Pair, 2}).empty();
    }
    return *Leads;
  }

  /// In most sets, Java drops a second byte with the first only if it could start nothing itself.
  size_t sizeOfBadSequence(StringRef Bytes) {
    if (DropsPairs)
      return std::min<size_t>(2, Bytes.size());
    return Decoder && Bytes.size() > 1 && isLeadByte(Bytes[0]) &&
                   textOf(Bytes.substr(1, 1)).empty() && !isLeadByte(Bytes[1])
               ? 2
               : 1;
  }

  std::optional<Iconv> Encoder, Decoder;
  Mappings Encoded, Decoded;
  std::array<std::optional<bool>, 256> LeadBytes;
  bool DropsPairs, KeepsAscii = true;
};

} // namespace

std::unique_ptr<CharsetCoder> makeTableCoder(const CharsetTable &Table) {
  auto Coder = std::make_unique<TableCoder>(Table);
  return Coder->isOpen() ? std::move(Coder) : nullptr;
}

std::unique_ptr<CharsetCoder> makeIconvCoder(StringRef Name) {
  auto Coder = std::make_unique<IconvCoder>(Name);
  return Coder->isOpen() ? std::move(Coder) : nullptr;
}

} // namespace hivec
