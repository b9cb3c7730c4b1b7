#include "SchemaTools/RowCount.h"

#include "Basic/Error.h"
#include "Storage/Reader.h"

#include <llvm/ADT/StringSwitch.h>

#include <cerrno>

namespace hivec {

static const NamedFormat &formatOf(StringRef Path) {
  char Bytes[1024];
  StringRef Start(Bytes, fs::InputFile(Path).read(0, Bytes, sizeof Bytes));
  // Text may start with the same letters as a binary file, but has no zero bytes.
  return *findNamedFormat(
      llvm::StringSwitch<StringRef>(Start.contains('\0') ? Start : "")
          .StartsWith("SEQ", Start.contains("RCFile$KeyBuffer") ? "RCFILE" : "SEQUENCEFILE")
          .StartsWith("RCF", "RCFILE")
          .StartsWith("ORC", "ORC")
          .StartsWith("PAR1", "PARQUET")
          .StartsWith("Obj\1", "AVRO")
          .Default("TEXTFILE"));
}

uint64_t countRowsUnder(StringRef Path) {
  std::vector<fs::FileStatus> Roots = fs::glob(Path);
  if (Roots.empty())
    fs::failOn("read", Path, ENOENT);
  uint64_t Rows = 0;
  for (const fs::FileStatus &Root : Roots) {
    if (Root.Path != Path && fs::isHidden(fs::baseName(Root.Path)))
      continue;
    for (const fs::FileStatus &File : fs::listDataFiles(Root.Path, /*Recursive=*/true)) {
      const NamedFormat &Format = formatOf(File.Path);
      FormatSpec Spec{Format.InputFormat.str(), Format.OutputFormat.str()};
      if (!Format.SerDe.empty())
        Spec.SerDe = Format.SerDe;
      else if (Format.Name == "RCFILE")
        Spec.SerDe = "org.apache.hadoop.hive.serde2.columnar.ColumnarSerDe";
      Spec.Columns = {{"line", Type::string()}};
      Rows += Scan::create(Spec, {Spec.Columns})->countRows(File);
    }
  }
  return Rows;
}

} // namespace hivec
