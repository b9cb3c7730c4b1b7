#include "Functions/Support/Digest.h"

#include "Basic/Error.h"
#include "Functions/Support/Crypto.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec {

std::string hexDigest(const char *Algorithm, StringRef Bytes) {
  // Looking an algorithm up takes a lock, and costs more than a short digest does.
  thread_local std::unique_ptr<EVP_MD, void (*)(EVP_MD *)> Fetched(nullptr, CRYPTO(EVP_MD_free));
  thread_local std::string FetchedName;
  if (FetchedName != Algorithm) {
    Fetched.reset(CRYPTO(EVP_MD_fetch)(nullptr, Algorithm, nullptr));
    FetchedName = Algorithm;
  }
  uint8_t Digest[EVP_MAX_MD_SIZE];
  unsigned Size = 0;
  if (!Fetched ||
      !CRYPTO(EVP_Digest)(Bytes.data(), Bytes.size(), Digest, &Size, Fetched.get(), nullptr))
    fail(ErrorMsg::FUNCTION_FAILED, "OpenSSL cannot compute {}", Algorithm);
  return llvm::toHex(ArrayRef(Digest, Size), /*LowerCase=*/true);
}

std::string randomUuid() {
  uint8_t Bytes[16];
  if (CRYPTO(RAND_bytes)(Bytes, sizeof Bytes) != 1)
    fail(ErrorMsg::FUNCTION_FAILED, "OpenSSL has no source of random numbers");
  Bytes[6] = (Bytes[6] & 0x0f) | 0x40;
  Bytes[8] = (Bytes[8] & 0x3f) | 0x80;
  std::string Text = llvm::toHex(Bytes, /*LowerCase=*/true);
  for (size_t At : {8, 13, 18, 23})
    Text.insert(At, "-");
  return Text;
}

} // namespace hivec
