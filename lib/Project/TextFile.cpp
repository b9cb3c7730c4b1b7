#include "Project/TextFile.h"

#include "Basic/Error.h"
#include "IO/LocalFileSystem.h"

#include <llvm/Support/ConvertUTF.h>

namespace hivec {

std::string readTextFile(StringRef Path) {
  std::string Bytes = localDisk().readFile(Path), Text;
  ArrayRef<char> Content(Bytes.data(), Bytes.size());
  if (!llvm::hasUTF16ByteOrderMark(Content))
    return Bytes;
  if (!llvm::convertUTF16ToUTF8String(Content, Text))
    fail(ErrorMsg::INVALID_SETTING, "{}: the file is not valid UTF-16; save it as UTF-8", Path);
  return ByteOrderMark.str() + Text;
}

} // namespace hivec
