#include "Java/Uuid.h"

#include "Basic/Error.h"

#include <llvm/ADT/StringExtras.h>

#include <unistd.h>

namespace hivec {

std::string spellUuid(StringRef Bytes) {
  std::string Text = llvm::toHex(Bytes, /*LowerCase=*/true);
  for (size_t Place : {8, 13, 18, 23})
    Text.insert(std::min(Place, Text.size()), "-");
  return Text;
}

std::string randomUuid() {
  std::string Bytes(16, '\0');
  if (getentropy(Bytes.data(), Bytes.size()) != 0)
    fail(ErrorMsg::GENERIC_ERROR, "the system has no source of random numbers");
  Bytes[6] = char((Bytes[6] & 0x0f) | 0x40);
  Bytes[8] = char((Bytes[8] & 0x3f) | 0x80);
  return spellUuid(Bytes);
}

} // namespace hivec
