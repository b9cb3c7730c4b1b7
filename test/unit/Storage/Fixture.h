// A scratch directory, random rows, and ways to write and read them.
#pragma once

#include "Basic/Error.h"
#include "Basic/Settings.h"
#include "Storage/Reader.h"

#include <gtest/gtest.h>

namespace hivec {

using Lines = std::vector<std::string>;

/// A spec for STORED AS Format, with columns written as the fields of a struct.
FormatSpec specOf(StringRef Format, StringRef Columns, StringRef SerDe = "");
/// Seeded. Values are those that every format keeps exactly.
Batch randomRows(ArrayRef<Field> Columns, size_t Count, unsigned Seed);
/// A row to a line, with '|' between cells.
Lines printRows(const Batch &Rows);
/// The message of the error that Action must fail with.
std::string failureOf(ErrorMsg Code, function_ref<void()> Action);

class StorageTest : public testing::Test {
protected:
  void SetUp() override;
  void TearDown() override;

  std::string put(StringRef Name, StringRef Content) const;
  std::string write(const FormatSpec &Spec, const Batch &Rows) const;
  /// Every column of Spec.
  ScanOptions optionsFor(const FormatSpec &Spec) const;
  /// With a RangeSize, cuts the file into ranges of that many bytes.
  Lines read(const FormatSpec &Spec, StringRef Path, uint64_t RangeSize = 0) const {
    return read(Spec, optionsFor(Spec), Path, RangeSize);
  }
  static Lines read(const FormatSpec &Spec, ScanOptions Options, StringRef Path,
                    uint64_t RangeSize = 0);

  std::string Directory;
  Settings Config;
};

} // namespace hivec
