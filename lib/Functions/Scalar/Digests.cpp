// Checksums, cryptographic digests, AES and random identifiers.
#include "Functions/Binding.h"
#include "Functions/Family.h"
#include "Functions/Kernel.h"
#include "Functions/Support/Crypto.h"
#include "Functions/Support/Digest.h"
#include "Functions/Support/Md5.h"
#include "Java/Uuid.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CRC.h>

namespace hivec {
namespace {

BoundScalar bindCrc32(CallSite &Call) {
  matchTextOrBinary(Call);
  return lift(Type::int64(), [](StringRef Bytes) {
    return int64_t(llvm::crc32(llvm::arrayRefFromStringRef(Bytes)));
  });
}

BoundScalar digestKernel(std::string Algorithm) {
  return lift(Type::string(), [Algorithm = std::move(Algorithm)](StringRef Bytes) {
    return hexDigest(Algorithm.c_str(), Bytes);
  });
}

BoundScalar bindMd5(CallSite &Call) {
  matchTextOrBinary(Call);
  return batchKernel(Type::string(), [](ArrayRef<VectorPtr> Args, size_t Rows) {
    VectorPtr Out = startResult(Type::string(), Args, Rows);
    std::vector<StringRef> Texts;
    Texts.reserve(Out->size());
    char *Digits = Out->allocateString(Out->size() * Md5Digits);
    for (size_t Row = 0; Row < Out->size(); ++Row) {
      if (Out->isNull(Row))
        continue;
      Out->data<StringRef>()[Row] = {Digits + Texts.size() * Md5Digits, Md5Digits};
      Texts.push_back(Args[0]->get<StringRef>(Row));
    }
    md5OfEach(Texts, Digits);
    return finishResult(std::move(Out), Rows, Args);
  });
}

BoundScalar bindSha1(CallSite &Call) {
  matchTextOrBinary(Call);
  return digestKernel("SHA1");
}

void wantBytes(CallSite &Call, size_t Index) {
  if (!Call.Args[Index].Ty->is(TypeKind::Binary))
    wantStrictText(Call, Index);
}

BoundScalar bindSha2(CallSite &Call) {
  checkArity(Call, 2, 2);
  wantBytes(Call, 0);
  wantInt(Call, 1);
  requireConstant(Call, 1);
  int64_t Bits = constantInteger(Call, 1).value_or(-1);
  if (!llvm::is_contained({0, 1, 224, 256, 384, 512}, Bits))
    return constantKernel(Vector::constantNull(Type::string()));
  return digestKernel(fmt::format("SHA{}", Bits == 0 ? 256 : Bits));
}

/// In ECB mode with PKCS #5 padding, which is what Java means by "AES".
std::optional<std::string> applyAes(StringRef In, StringRef Key, bool Encrypts) {
  const EVP_CIPHER *Cipher = Key.size() == 16   ? CRYPTO(EVP_aes_128_ecb)()
                             : Key.size() == 24 ? CRYPTO(EVP_aes_192_ecb)()
                             : Key.size() == 32 ? CRYPTO(EVP_aes_256_ecb)()
                                                : nullptr;
  if (!Cipher)
    return std::nullopt;
  if (In.empty() && !Encrypts)
    return "";
  std::unique_ptr<EVP_CIPHER_CTX, void (*)(EVP_CIPHER_CTX *)> Context(CRYPTO(EVP_CIPHER_CTX_new)(),
                                                                      CRYPTO(EVP_CIPHER_CTX_free));
  std::string Out(In.size() + EVP_MAX_BLOCK_LENGTH, '\0');
  auto *Bytes = reinterpret_cast<uint8_t *>(Out.data());
  int Body = 0, Tail = 0;
  if (!CRYPTO(EVP_CipherInit)(Context.get(), Cipher, Key.bytes_begin(), nullptr, Encrypts) ||
      !CRYPTO(EVP_CipherUpdate)(Context.get(), Bytes, &Body, In.bytes_begin(), int(In.size())) ||
      !CRYPTO(EVP_CipherFinal)(Context.get(), Bytes + Body, &Tail))
    return std::nullopt;
  Out.resize(Body + Tail);
  return Out;
}

template <bool Encrypts> BoundScalar bindAes(CallSite &Call) {
  checkArity(Call, 2, 2);
  if (Encrypts)
    wantBytes(Call, 0);
  else
    wantBinary(Call, 0);
  wantBytes(Call, 1);
  return lift(Type::binary(),
              [](StringRef In, StringRef Key) { return applyAes(In, Key, Encrypts); });
}

BoundScalar bindUuid(CallSite &Call) {
  matchSignature(Call, {});
  return batchKernel(Type::string(), [](ArrayRef<VectorPtr>, size_t Rows) {
    VectorPtr Out = Vector::create(Type::string());
    while (Out->size() < Rows)
      Out->append<StringRef>(randomUuid());
    return Out;
  });
}

constexpr Function DigestFunctions[] = {
    scalar("crc32", "crc32(text | binary)", "The CRC-32 checksum, as a BIGINT.", "UDFCrc32",
           bindCrc32),
    scalar("md5", "md5(text | binary)", "The MD5 digest, in hexadecimal.", "UDFMd5", bindMd5),
    scalar("sha1", "sha1(text | binary)", "The SHA-1 digest, in hexadecimal.", "UDFSha1", bindSha1),
    scalar("sha", "sha(text | binary)", "The same as sha1.", "UDFSha1", bindSha1),
    scalar("sha2", "sha2(text | binary, bits)",
           "The SHA-2 digest of 224, 256 (or 0), 384 or 512 bits, in hexadecimal.",
           "generic.GenericUDFSha2", bindSha2),
    scalar("aes_encrypt", "aes_encrypt(text | binary, key)",
           "The bytes enciphered by AES in ECB mode. NULL unless the key has 16, 24 or 32 bytes.",
           "generic.GenericUDFAesEncrypt", bindAes<true>),
    scalar("aes_decrypt", "aes_decrypt(binary, key)",
           "The bytes that aes_encrypt was given. NULL when they cannot be deciphered.",
           "generic.GenericUDFAesDecrypt", bindAes<false>),
    scalar("uuid", "uuid()", "A random UUID, as text.", "UDFUUID", bindUuid, Volatile),
};

} // namespace

ArrayRef<Function> digestFunctions() { return DigestFunctions; }

} // namespace hivec
