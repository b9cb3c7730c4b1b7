// The password file: a line for each user, as user:rounds:salt:hash, by PBKDF2 with SHA-256.
#pragma once

#include "Basic/LLVM.h"

#include <map>
#include <mutex>
#include <string>

namespace hivec {

class Passwords {
public:
  explicit Passwords(StringRef Path);
  /// Any thread may ask. A user's right password is slow to check only the first time.
  bool accepts(StringRef User, StringRef Password) const;

  /// The file's line for a user.
  static std::string makeLine(StringRef User, StringRef Password);

private:
  struct Entry {
    int Rounds = 0;
    std::string Salt, Hash;
  };
  std::map<std::string, Entry, std::less<>> Users;

  /// By user, a quick hash of the password that was found right. Its salt is only in this process.
  mutable std::map<std::string, std::string, std::less<>> Verified;
  mutable std::mutex Mutex;
  std::string QuickSalt;
};

/// Bytes that nobody can guess.
std::string randomBytes(size_t Count);

} // namespace hivec
