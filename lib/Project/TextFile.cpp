#include "Project/TextFile.h"

#include "Basic/Error.h"
#include "IO/FileError.h"
#include "IO/LocalFileSystem.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/FileSystem.h>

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

void replaceTextFile(StringRef Path, StringRef Text) {
  std::string Real = localDisk().realPath(Path), Old = localDisk().readFile(Real), Bytes;
  SmallVector<llvm::UTF16> Units;
  if (llvm::hasUTF16ByteOrderMark({Old.data(), Old.size()}) && Text.starts_with(ByteOrderMark) &&
      llvm::convertUTF8ToUTF16String(Text, Units)) {
    bool IsLowFirst = Old[0] == '\xFF';
    for (llvm::UTF16 Unit : Units)
      Bytes += {char(IsLowFirst ? Unit : Unit >> 8), char(IsLowFirst ? Unit >> 8 : Unit)};
  } else {
    Bytes = Text;
  }
  llvm::SmallString<256> Draft;
  llvm::sys::fs::createUniquePath(Real + ".%%%%%%%%", Draft, /*MakeAbsolute=*/false);
  try {
    localDisk().writeFile(Draft, Bytes, /*Sync=*/true);
    if (llvm::ErrorOr<llvm::sys::fs::perms> Mode = llvm::sys::fs::getPermissions(Real))
      if (std::error_code Failure = llvm::sys::fs::setPermissions(Draft, *Mode))
        failOn("write", Draft, Failure.value());
    localDisk().rename(Draft, Real);
  } catch (const Error &) {
    localDisk().remove(Draft);
    throw;
  }
}

} // namespace hivec
