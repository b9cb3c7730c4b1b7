#include "IO/Path.h"

#include "IO/FileError.h"

#include <llvm/Support/Path.h>

#include <filesystem>

namespace hivec::path {

std::string join(StringRef Directory, StringRef Name) {
  if (Directory.empty() || Name.empty())
    return Directory.str() + Name.str();
  return fmt::format("{}/{}", Directory.rtrim('/'), Name.ltrim('/'));
}

StringRef baseName(StringRef Path) { return llvm::sys::path::filename(Path.rtrim('/')); }
StringRef parentOf(StringRef Path) { return llvm::sys::path::parent_path(Path.rtrim('/')); }

std::string absolute(StringRef Path) {
  std::error_code Code;
  std::filesystem::path Full = std::filesystem::absolute(Path.empty() ? "." : Path.str(), Code);
  if (Code)
    failOn("resolve", Path, Code.value());
  std::string Text = Full.lexically_normal().string();
  while (Text.size() > 1 && Text.back() == '/')
    Text.pop_back();
  return Text;
}

bool isWithin(StringRef Path, StringRef Directory) {
  return Path.consume_front(Directory.rtrim('/')) && (Path.empty() || Path.front() == '/');
}

bool isHidden(StringRef Name) { return Name.starts_with("_") || Name.starts_with("."); }

} // namespace hivec::path
