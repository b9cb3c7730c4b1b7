#include "Server/Network/Passwords.h"

#include "Basic/Error.h"
#include "Project/TextFile.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/RandomNumberGenerator.h>

#include <openssl/crypto.h>
#include <openssl/evp.h>

namespace hivec {

constexpr int DefaultRounds = 100'000;
constexpr size_t HashBytes = 32;

static unsigned char *bytesOf(std::string &Text) {
  return reinterpret_cast<unsigned char *>(Text.data());
}

static std::string derive(StringRef Password, std::string Salt, int Rounds) {
  std::string Hash(HashBytes, 0);
  if (!PKCS5_PBKDF2_HMAC(Password.data(), int(Password.size()), bytesOf(Salt), int(Salt.size()),
                         Rounds, EVP_sha256(), HashBytes, bytesOf(Hash)))
    fail(ErrorMsg::INTERNAL_ERROR, "OpenSSL cannot hash a password");
  return Hash;
}

static bool areSameHash(const std::string &One, const std::string &Other) {
  return !CRYPTO_memcmp(One.data(), Other.data(), HashBytes);
}

std::string randomBytes(size_t Count) {
  std::string Bytes(Count, 0);
  // OpenSSL's generator keeps state for each thread, which a connection's may still be releasing
  // while the process ends.
  if (std::error_code Problem = llvm::getRandomBytes(Bytes.data(), Count))
    fail(ErrorMsg::INTERNAL_ERROR, "the system gives no random bytes: {}", Problem.message());
  return Bytes;
}

Passwords::Passwords(StringRef Path) : QuickSalt(randomBytes(HashBytes)) {
  std::string Content = readTextFile(Path);
  StringRef Text = Content;
  Text.consume_front(ByteOrderMark);
  unsigned Number = 0;
  for (StringRef Line : llvm::split(Text, '\n')) {
    ++Number;
    Line = Line.trim();
    if (Line.empty() || Line.starts_with("#"))
      continue;
    SmallVector<StringRef, 4> Parts;
    Line.split(Parts, ':');
    Entry Item;
    if (Parts.size() != 4 || !llvm::to_integer(Parts[1], Item.Rounds) || Item.Rounds < 1 ||
        !llvm::tryGetFromHex(Parts[2], Item.Salt) || !llvm::tryGetFromHex(Parts[3], Item.Hash) ||
        Item.Hash.size() != HashBytes)
      fail(ErrorMsg::INVALID_SETTING, "{}:{}: expected a line from hivec-server --hash-password",
           Path, Number);
    Users[Parts[0].str()] = std::move(Item);
  }
  if (Users.empty())
    fail(ErrorMsg::INVALID_SETTING,
         "{}: there is no user; hivec-server --hash-password makes a line for one", Path);
}

bool Passwords::accepts(StringRef User, StringRef Password) const {
  std::string Quick = derive(Password, QuickSalt, 1);
  {
    std::lock_guard Lock(Mutex);
    if (auto Known = Verified.find(User);
        Known != Verified.end() && areSameHash(Known->second, Quick))
      return true;
  }
  // An unknown user costs as much as a known one, so that timing does not tell them apart.
  auto It = Users.find(User);
  Entry Item =
      It == Users.end() ? Entry{DefaultRounds, "none", std::string(HashBytes, 0)} : It->second;
  if (!areSameHash(derive(Password, Item.Salt, Item.Rounds), Item.Hash) || It == Users.end())
    return false;
  std::lock_guard Lock(Mutex);
  Verified[User.str()] = std::move(Quick);
  return true;
}

std::string Passwords::makeLine(StringRef User, StringRef Password) {
  if (User.empty() || User.starts_with("#") || User.find_first_of(": \t\r\n") != StringRef::npos ||
      Password.empty())
    fail(ErrorMsg::INVALID_SETTING,
         "give a user's name without ':' or spaces, and a password on standard input");
  std::string Salt = randomBytes(16);
  return fmt::format("{}:{}:{}:{}\n", User, DefaultRounds, llvm::toHex(Salt, true),
                     llvm::toHex(derive(Password, Salt, DefaultRounds), true));
}

} // namespace hivec
