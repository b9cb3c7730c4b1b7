// Text and bytes in other spellings: character codes, hexadecimal, Base64 and character sets.
#include "Functions/Binding.h"
#include "Functions/Family.h"
#include "Functions/Kernel.h"
#include "IO/Compression/Codec.h"
#include "Java/Charsets/Charset.h"
#include "Java/Utf8.h"
#include "Vector/Cast.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Base64.h>

namespace hivec {
namespace {

BoundScalar bindAscii(CallSite &Call) {
  matchSignature(Call, {Type::string()});
  return lift(Type::int32(), [](StringRef Text) { return Text.empty() ? 0 : int8_t(Text[0]); });
}

std::string characterOf(int64_t Code) {
  std::string Text;
  if (Code >= 0)
    appendCodePoint(Text, char32_t(Code % 256));
  return Text;
}

BoundScalar bindChr(CallSite &Call) {
  if (Call.Args.size() == 1 && Call.Args[0].Ty->isIntegral())
    return lift(Type::string(), [](int64_t Code) { return characterOf(Code); });
  matchSignature(Call, {Type::float64()});
  return lift(Type::string(),
              [](double Code) { return characterOf(Code < 0 ? -1 : truncateDouble(Code, 64)); });
}

BoundScalar bindHex(CallSite &Call) {
  if (Call.Args.size() == 1 && Call.Args[0].Ty->isIntegral())
    return lift(Type::string(), [](int64_t N) { return llvm::utohexstr(N); });
  matchTextOrBinary(Call);
  return lift(Type::string(), [](StringRef Bytes) { return llvm::toHex(Bytes); });
}

BoundScalar bindUnhex(CallSite &Call) {
  matchSignature(Call, {Type::string()});
  return lift(Type::binary(), [](StringRef Digits) {
    std::string Bytes;
    return llvm::tryGetFromHex(Digits, Bytes) ? std::optional(Bytes) : std::nullopt;
  });
}

BoundScalar bindBase64(CallSite &Call) {
  matchSignature(Call, {Type::binary()});
  return lift(Type::string(), [](StringRef Bytes) { return llvm::encodeBase64(Bytes); });
}

/// Takes the alphabet for URLs too, skips what is in neither, and ends at the first '='.
std::string decodeBase64(StringRef Text) {
  constexpr StringRef Alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string Bytes;
  uint32_t Bits = 0, Count = 0;
  for (char C : Text.split('=').first) {
    size_t Digit = Alphabet.find(C == '-' ? '+' : C == '_' ? '/' : C);
    if (Digit == StringRef::npos)
      continue;
    Bits = Bits << 6 | Digit;
    if ((Count += 6) >= 8)
      Bytes += char(Bits >> (Count -= 8));
  }
  return Bytes;
}

BoundScalar bindUnbase64(CallSite &Call) {
  matchSignature(Call, {Type::string()});
  return lift(Type::binary(), [](StringRef Text) { return decodeBase64(Text); });
}

BoundScalar bindDeserialize(CallSite &Call) {
  checkArity(Call, 2, 2, ErrorMsg::INVALID_ARGUMENT);
  wantStrictText(Call, 0);
  wantStrictText(Call, 1);
  return liftRows(
      Type::string(), OnNull::Call, [](ArrayRef<VectorPtr> Args, size_t Row, Vector &Out) {
        if (Args[0]->isNull(Row))
          return Out.appendNull();
        StringRef Message = Args[0]->get<StringRef>(Row);
        StringRef Format = Args[1]->isNull(Row) ? "" : Args[1]->get<StringRef>(Row);
        if (Format.empty() || Format.equals_insensitive("json-0.2"))
          return Out.append<StringRef>(Message);
        if (!Format.starts_with_insensitive("gzip"))
          fail(ErrorMsg::FUNCTION_FAILED,
               "'deserialize' knows the formats gzip and json-0.2, but not '{}'", Format);
        try {
          Out.append<StringRef>(codecNamed("org.apache.hadoop.io.compress.GzipCodec")
                                    .decompress(decodeBase64(Message)));
        } catch (const Error &Failure) {
          fail(ErrorMsg::FUNCTION_FAILED, "'deserialize' cannot unpack '{:.80}': {}", Message,
               Failure.Message);
        }
      });
}

template <bool Encodes> BoundScalar bindRecode(CallSite &Call) {
  checkArity(Call, 2, 2);
  if (Encodes)
    wantStrictText(Call, 0);
  else
    wantBinary(Call, 0);
  wantStrictText(Call, 1);
  return lift(Encodes ? Type::binary() : Type::string(),
              [Sets = Prepared<JavaCharset>(), Out = std::string()](StringRef Value,
                                                                    StringRef Name) mutable {
                JavaCharset &Set = Sets.get(Name, JavaCharset::named);
                Out.clear();
                if (Encodes)
                  Set.encode(Value, JavaCharset::OnError::Fail, Out);
                else
                  Set.decode(Value, JavaCharset::OnError::Fail, Out);
                return StringRef(Out);
              });
}

constexpr Function EncodingFunctions[] = {
    scalar("ascii", "ascii(text)", "The first byte, as a signed number; 0 for ''.", "UDFAscii",
           bindAscii),
    scalar("chr", "chr(n)", "The character whose code is n % 256; '' when n is negative.", "UDFChr",
           bindChr),
    scalar("hex", "hex(integer | text | binary)", "The number, or the bytes, in hexadecimal.",
           "UDFHex", bindHex),
    scalar("unhex", "unhex(text)", "The bytes that hexadecimal digits spell; NULL for other text.",
           "UDFUnhex", bindUnhex),
    scalar("base64", "base64(binary)", "The bytes in Base64.", "UDFBase64", bindBase64),
    scalar("unbase64", "unbase64(text)", "The bytes that Base64 text spells.", "UDFUnbase64",
           bindUnbase64),
    scalar("encode", "encode(text, charset)",
           "The text's bytes in a character set such as 'UTF-16' or 'ISO-8859-1'.",
           "generic.GenericUDFEncode", bindRecode<true>),
    scalar("decode", "decode(binary, charset)", "The text that the bytes spell in a character set.",
           "generic.GenericUDFDecode", bindRecode<false>),
    scalar("deserialize", "deserialize(message, format)",
           "The text of one of the metastore's messages: unpacked from Base64 for the format "
           "'gzip', and as it is for 'json-0.2'.",
           "generic.GenericUDFDeserialize", bindDeserialize, OfHive4),
};

} // namespace

ArrayRef<Function> encodingFunctions() { return EncodingFunctions; }

} // namespace hivec
