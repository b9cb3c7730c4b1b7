// Cryptographic digests, as text.
#pragma once

#include "Basic/LLVM.h"

#include <string>

namespace hivec {

/// Algorithm is "MD5", "SHA1", "SHA256" or the like. The digits are in lower case.
std::string hexDigest(const char *Algorithm, StringRef Bytes);

} // namespace hivec
