// What the tables of sys and information_schema have in common: each is text that is written from
// the catalog whenever it is read.
#pragma once

#include "Basic/Error.h"
#include "Metastore/Model.h"

namespace hivec {

class OutputFile;

/// A value in the text format of these tables.
struct SysCell {
  std::string Text = "\\N";

  SysCell() = default;
  SysCell(StringRef Value) : Text() {
    for (char C : Value) {
      if (C == '\\' || C == '\1' || C == '\n' || C == '\r')
        Text += '\\';
      Text += C == '\n' ? 'n' : C == '\r' ? 'r' : C;
    }
  }
  SysCell(const char *Value) : SysCell(StringRef(Value)) {}
  SysCell(const std::string &Value) : SysCell(StringRef(Value)) {}
  SysCell(const std::optional<std::string> &Value) : SysCell(Value ? SysCell(*Value) : SysCell()) {}
  template <std::integral T> SysCell(T Value) : Text(fmt::format("{}", Value)) {}
};

inline SysCell nullIfEmpty(StringRef Text) { return Text.empty() ? SysCell() : SysCell(Text); }

void writeSysRow(OutputFile &File, ArrayRef<SysCell> Cells);

/// Columns has NAME, or NAME:TYPE when it is not a string, between spaces.
Table defineSysTable(const Database &Holder, StringRef Name, StringRef Columns);

} // namespace hivec
