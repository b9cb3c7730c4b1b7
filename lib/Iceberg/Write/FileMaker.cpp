#include "Iceberg/Write/FileMaker.h"

#include "Basic/Error.h"
#include "IO/Path.h"
#include "Iceberg/Read/FileScans.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec::iceberg {

FileKind formatToWrite(const Metadata &Table, Content Holds) {
  StringRef Name = Table.property("write.format.default", "parquet");
  if (Holds != Content::Data)
    Name = Table.property("write.delete.format.default", Name);
  FileKind Format = formatNamed(Name.trim());
  if (Format == FileKind::Unknown)
    fail(ErrorMsg::INVALID_SETTING, "an Iceberg table's files are Parquet, ORC or Avro, not '{}'",
         Name);
  return Format;
}

/// The table's properties, under the names by which the file formats know them.
static PropertyMap optionsOfWriter(const Metadata &Table, int64_t TargetBytes) {
  PropertyMap Options(Table.Properties.begin(), Table.Properties.end());
  auto Choose = [&](const char *Option, StringRef Property, StringRef Default) {
    if (Table.Properties.contains(Property) || !Options.contains(Option))
      Options[Option] = Table.property(Property, Default).trim().lower();
    return Options[Option];
  };
  auto Limit = [&](const char *Option, StringRef Property, int64_t Default) {
    Options[Option] = std::to_string(std::min(Table.countProperty(Property, Default), TargetBytes));
  };
  if (Table.Properties.contains("write.parquet.compression-codec")) // Else as for any other table.
    Choose("parquet.compression", "write.parquet.compression-codec", "");
  Choose("orc.compress", "write.orc.compression-codec", "zlib");
  std::string AvroCodec = Choose("avro.output.codec", "write.avro.compression-codec", "gzip");
  Options["avro.output.codec"] = AvroCodec == "gzip"           ? "deflate"
                                 : AvroCodec == "zstd"         ? "zstandard"
                                 : AvroCodec == "uncompressed" ? "null"
                                                               : AvroCodec;
  Limit("parquet.block.size", "write.parquet.row-group-size-bytes", 64 << 20);
  Limit("parquet.page.size", "write.parquet.page-size-bytes", 1 << 20);
  Limit("orc.stripe.size", "write.orc.stripe-size-bytes", 64 << 20);
  if (StringRef Names = Table.property("write.orc.bloom.filter.columns"); !Names.empty())
    Options["orc.bloom.filter.columns"] = Names;
  return Options;
}

FileMaker::FileMaker(const Metadata &Table, Content Holds, const Settings &Config, FileRef Staging)
    : Table(Table), Holds(Holds), Format(formatToWrite(Table, Holds)),
      Columns(Holds == Content::Data ? Table.schema().Columns
                                     : std::vector{DeletedFileField, DeletedPositionField}),
      Staging(std::move(Staging)),
      TargetBytes(Table.countProperty("write.target-file-size-bytes", int64_t(512) << 20)),
      NoMetrics(Columns, [&](StringRef Name) {
        return Holds == Content::Data ? MetricsMode::of(Table, Name)
                                      : MetricsMode{true, MetricsMode::Unlimited};
      }) {
  FormatSpec Spec = formatSpecFor(Format, Columns);
  Spec.Properties = optionsOfWriter(Table, std::max<int64_t>(int64_t(TargetBytes), 1024));
  Footers = Scan::create(Spec, {.TableColumns = Spec.Columns});
  Writers = WriterFactory::create(std::move(Spec), Config);
}

/// The directories are only for people to read, so a step may be cut to what any disk allows.
static std::string directoryOfPartition(const Metadata &Table, const PartitionSpec &Spec,
                                        const PartitionValues &Partition) {
  constexpr size_t LongestStep = 100;
  std::string Directory = Table.dataDirectory();
  const std::string Steps = Spec.isPartitioned() ? Spec.pathOf(Partition) : "";
  for (StringRef Step : llvm::split(Steps, '/'))
    Directory = path::join(Directory, Step.take_front(LongestStep));
  return Directory;
}

FileMaker::OpenFile::OpenFile(FileMaker &Maker, const PartitionSpec &Spec,
                              PartitionValues Partition)
    : Maker(Maker), Metrics(Maker.NoMetrics) {
  const bool IsData = Maker.Holds == Content::Data;
  std::string Name = fmt::format("{:05}-{}-{}.{}", Maker.FilesMade++, IsData ? "data" : "delete",
                                 Maker.Batch, formatName(Maker.Format).lower());
  Made.File = {.Holds = Maker.Holds,
               .Format = Maker.Format,
               .Location = path::join(directoryOfPartition(Maker.Table, Spec, Partition), Name),
               .SpecId = Spec.Id,
               .Partition = std::move(Partition),
               .SortOrderId = IsData ? std::optional(0) : std::nullopt};
  Made.Staged = Maker.Staging.child(Name).Path;
  Out = Maker.Writers->open(Maker.Staging.child(Name));
}

void FileMaker::OpenFile::write(ArrayRef<VectorPtr> Columns) {
  Metrics.add(Columns);
  Out->write({{Columns.begin(), Columns.end()}, Columns.front()->size()});
  for (const VectorPtr &Values : Columns)
    BytesSinceMeasured += Values->bytes();
}

bool FileMaker::OpenFile::isFull() {
  if (BytesSinceMeasured < Maker.TargetBytes / 16)
    return false;
  BytesSinceMeasured = 0;
  std::optional<FileStatus> SoFar = Maker.Staging.System->status(Made.Staged);
  return SoFar && SoFar->Size >= Maker.TargetBytes;
}

NewFile FileMaker::OpenFile::finish() {
  WrittenFile Written = Out->finish();
  FileLayout Layout =
      Maker.Footers->recordedLayout({Maker.Staging.System->at(Written.Path), Written.Bytes});
  Made.File.Records = int64_t(Written.Rows);
  Made.File.Bytes = int64_t(Written.Bytes);
  Made.File.Metrics = Metrics.finish(Layout.ColumnBytes);
  Made.File.SplitOffsets.assign(Layout.Starts.begin(), Layout.Starts.end());
  return std::move(Made);
}

} // namespace hivec::iceberg
