// MD5 of many short texts at once.
#pragma once

#include "Basic/LLVM.h"

namespace hivec {

constexpr size_t Md5Digits = 32;

/// Writes the digest of each text to Out, one after the other, in lower-case hexadecimal.
void md5OfEach(ArrayRef<StringRef> Texts, char *Out);

} // namespace hivec
