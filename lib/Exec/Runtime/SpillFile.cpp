#include "Exec/Runtime/SpillFile.h"

#include "IO/FileError.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"

#include <fcntl.h>
#include <llvm/Support/MathExtras.h>
#include <unistd.h>

namespace hivec::exec {

SpillFile::~SpillFile() {
  if (Descriptor >= 0)
    ::close(Descriptor);
}

void SpillFile::create() {
  localDisk().createDirectories(Directory);
  std::string Path = path::join(Directory, "hivec-spill-XXXXXX");
  Descriptor = ::mkostemp(Path.data(), O_CLOEXEC);
  if (Descriptor < 0)
    failOn("create a spill file in", Directory, errno);
  ::unlink(Path.c_str());
}

SpillFile::Extent SpillFile::write(StringRef Bytes) {
  std::call_once(Created, [&] { create(); });
  // Extents take whole pages, since only those can be discarded.
  Extent Where{End.fetch_add(llvm::alignTo(Bytes.size(), 4096)), Bytes.size()};
  for (size_t Done = 0; Done < Bytes.size();) {
    ssize_t Count =
        ::pwrite(Descriptor, Bytes.data() + Done, Bytes.size() - Done, off_t(Where.Offset + Done));
    if (Count < 0 && errno != EINTR)
      failOn("write a spill file in", Directory, errno);
    Done += std::max<ssize_t>(Count, 0);
  }
  return Where;
}

void SpillFile::read(Extent Where, char *Out) const {
  for (size_t Done = 0; Done < Where.Length;) {
    ssize_t Count =
        ::pread(Descriptor, Out + Done, Where.Length - Done, off_t(Where.Offset + Done));
    if (Count == 0 || (Count < 0 && errno != EINTR))
      failOn("read a spill file in", Directory, Count == 0 ? EIO : errno);
    Done += std::max<ssize_t>(Count, 0);
  }
}

void SpillFile::discard([[maybe_unused]] Extent Where) {
#ifdef FALLOC_FL_PUNCH_HOLE
  // Where this fails, the space comes back when the file is closed.
  (void)::fallocate(Descriptor, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, off_t(Where.Offset),
                    off_t(llvm::alignTo(Where.Length, 4096)));
#endif
}

} // namespace hivec::exec
