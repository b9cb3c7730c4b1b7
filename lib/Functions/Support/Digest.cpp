#include "Functions/Support/Digest.h"

#include "Basic/Error.h"
#include "Functions/Support/Crypto.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec {

std::string hexDigest(const char *Algorithm, StringRef Bytes) {
  // Looking an algorithm up takes a lock, and costs more than a short digest does.
  thread_local std::unique_ptr<EVP_MD, void (*)(EVP_MD *)> Fetched(nullptr, CRYPTO(EVP_MD_free));
  thread_local std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX *)> Context(CRYPTO(EVP_MD_CTX_new)(),
                                                                           CRYPTO(EVP_MD_CTX_free));
  thread_local std::string FetchedName;
  if (FetchedName != Algorithm) {
    Fetched.reset(CRYPTO(EVP_MD_fetch)(nullptr, Algorithm, nullptr));
    FetchedName = Algorithm;
  }
  uint8_t Digest[EVP_MAX_MD_SIZE];
  unsigned Size = 0;
  if (!Fetched || !Context || !CRYPTO(EVP_DigestInit_ex2)(Context.get(), Fetched.get(), nullptr) ||
      !CRYPTO(EVP_DigestUpdate)(Context.get(), Bytes.data(), Bytes.size()) ||
      !CRYPTO(EVP_DigestFinal_ex)(Context.get(), Digest, &Size))
    fail(ErrorMsg::FUNCTION_FAILED, "OpenSSL cannot compute {}", Algorithm);
  return llvm::toHex(ArrayRef(Digest, Size), /*LowerCase=*/true);
}

} // namespace hivec
