// The password file: a line for each user, as user:rounds:salt:hash, by PBKDF2 with SHA-256.
#pragma once

#include "Basic/LLVM.h"

#include <map>
#include <string>

namespace hivec {

class Passwords {
public:
  explicit Passwords(StringRef Path);
  bool accepts(StringRef User, StringRef Password) const;

  /// The file's line for a user.
  static std::string makeLine(StringRef User, StringRef Password);

private:
  struct Entry {
    int Rounds = 0;
    std::string Salt, Hash;
  };
  std::map<std::string, Entry, std::less<>> Users;
};

/// Bytes that nobody can guess.
std::string randomBytes(size_t Count);

} // namespace hivec
