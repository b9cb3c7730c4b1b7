#include "Warehouse/Sys/SysTables.h"

#include "IO/FileSystem.h"
#include "IO/Path.h"
#include "Storage/Format.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec {

void writeSysRow(OutputFile &File, ArrayRef<SysCell> Cells) {
  for (const SysCell &C : Cells) {
    File.write(C.Text);
    File.write(&C == &Cells.back() ? "\n" : "\1");
  }
}

Table defineSysTable(const Database &Holder, StringRef Name, StringRef Columns) {
  Table T{.Database = Holder.Name,
          .Name = Name.str(),
          .Kind = TableKind::External,
          .Params = {{"EXTERNAL", "TRUE"}}};
  T.Storage.Location = path::join(Holder.Location, T.Name);
  T.Storage.InputFormat = classes::TextInput;
  T.Storage.OutputFormat = classes::TextOutput;
  T.Storage.SerDe = {classes::LazySimpleSerDe.str(),
                     {{"escape.delim", "\\"}, {"serialization.escape.crlf", "true"}}};
  for (StringRef Text : llvm::split(Columns, ' ')) {
    auto [ColumnName, TypeName] = Text.split(':');
    T.Storage.Columns.push_back(
        {ColumnName.str(), TypeName.empty() ? Type::string() : Type::parse(TypeName)});
  }
  return T;
}

} // namespace hivec
