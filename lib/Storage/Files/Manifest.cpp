#include "Storage/Files/Manifest.h"

#include "IO/Bytes.h"
#include "IO/FileError.h"
#include "IO/Mounts.h"
#include "IO/Path.h"
#include "Storage/FileFormat.h"
#include "Storage/Files/Lines.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {
namespace {

void addFilesAt(StringRef Place, const Mounts &Places, std::vector<FileStatus> &Files) {
  if (Place.contains('\0'))
    damaged("it is not a list of locations");
  auto [System, Path] = Places.locate(Place, Mounts::Read);
  std::vector<FileStatus> Matches = System->glob(Path);
  if (Matches.empty())
    failOn("open", Path, ENOENT);
  for (FileStatus &Match : Matches) {
    if (Match.Path != Path && path::isHidden(path::baseName(Match.Path)))
      continue;
    if (Match.IsDirectory)
      llvm::append_range(Files, System->listDataFiles(Match.Path, /*Recursive=*/true));
    else
      Files.push_back(std::move(Match));
  }
}

std::vector<FileStatus> filesNamedBy(const FileStatus &Manifest, const Mounts &Places) try {
  std::vector<FileStatus> Files;
  namingFile(Manifest.Path, [&] {
    LineChunks Chunks({Manifest, 0, Manifest.Size, Manifest.Size}, {});
    for (LineChunk Chunk; Chunks.next(Chunk);)
      for (StringRef Text = Chunk.Text; !Text.empty();)
        if (StringRef Line = LineOptions().takeLine(Text); !Line.trim().empty())
          addFilesAt(Line, Places, Files);
  });
  return Files;
} catch (Error &Failure) {
  Failure.note(
      fmt::format("each line of the manifest '{}' must be the location of data", Manifest.Path));
  throw;
}

class ManifestScan final : public Scan {
public:
  ManifestScan(FormatSpec Format, ScanOptions Request)
      : Scan(std::move(Format), std::move(Request)) {
    FormatSpec OfTargets = Spec;
    OfTargets.InputFormat = formatOfRowFiles(Spec.InputFormat, Spec.SerDe);
    Targets = Scan::create(std::move(OfTargets), Options);
  }

  std::vector<FileRange> split(const FileStatus &Manifest) const override {
    std::vector<FileRange> Ranges;
    for (const FileStatus &File :
         filesNamedBy(Manifest, Options.Places ? *Options.Places : NoMounts))
      llvm::append_range(Ranges, Targets->split(File));
    return Ranges;
  }

  std::unique_ptr<Reader> open(const FileRange &Range) const override {
    return Targets->open(Range);
  }
  std::vector<ByteRange> bytesOf(const FileRange &Range) const override {
    return Targets->bytesOf(Range);
  }

private:
  std::unique_ptr<Scan> Targets;
  Mounts NoMounts;
};

} // namespace

std::vector<FileStatus> filesWithRows(StringRef InputFormat, std::vector<FileStatus> Files,
                                      const Mounts &Places) {
  if (InputFormat != ManifestInput)
    return Files;
  std::vector<FileStatus> Named;
  for (const FileStatus &Manifest : Files)
    llvm::append_range(Named, filesNamedBy(Manifest, Places));
  return Named;
}

std::unique_ptr<Scan> makeManifestScan(FormatSpec Spec, ScanOptions Options) {
  return std::make_unique<ManifestScan>(std::move(Spec), std::move(Options));
}

StringRef formatOfRowFiles(StringRef InputFormat, StringRef SerDe) {
  return InputFormat == ManifestInput ? usualInputFormat(SerDe) : InputFormat;
}

} // namespace hivec
