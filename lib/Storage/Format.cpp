#include "Storage/Format.h"

#include "Basic/Error.h"
#include "Basic/Settings.h"
#include "Storage/FileFormat.h"
#include "Storage/Files/Manifest.h"
#include "Storage/SerDe.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {
namespace {

#define HADOOP(Name) "org.apache.hadoop.mapred." Name
#define HIVE_IO(Name) "org.apache.hadoop.hive.ql.io." Name
#define HIVE_SERDE(Name) "org.apache.hadoop.hive.serde2." Name
#define CONTRIB_SERDE(Name) "org.apache.hadoop.hive.contrib.serde2." Name
#define SYSLOG(Name) "org.apache.hadoop.hive.ql.log.syslog." Name

constexpr StringRef SyslogSerDeClass = SYSLOG("SyslogSerDe");

constexpr NamedFormat NamedFormats[] = {
    {"TEXTFILE", classes::TextInput, HIVE_IO("IgnoreKeyTextOutputFormat"), ""},
    {"SEQUENCEFILE", HADOOP("SequenceFileInputFormat"), HADOOP("SequenceFileOutputFormat"), ""},
    {"RCFILE", HIVE_IO("RCFileInputFormat"), HIVE_IO("RCFileOutputFormat"), ""},
    {"ORC", HIVE_IO("orc.OrcInputFormat"), HIVE_IO("orc.OrcOutputFormat"), HIVE_IO("orc.OrcSerde")},
    {"PARQUET", HIVE_IO("parquet.MapredParquetInputFormat"),
     HIVE_IO("parquet.MapredParquetOutputFormat"), HIVE_IO("parquet.serde.ParquetHiveSerDe")},
    {"AVRO", HIVE_IO("avro.AvroContainerInputFormat"), HIVE_IO("avro.AvroContainerOutputFormat"),
     HIVE_SERDE("avro.AvroSerDe")},
    {"JSONFILE", classes::TextInput, HIVE_IO("IgnoreKeyTextOutputFormat"), HIVE_SERDE("JsonSerDe")},
};

struct FormatClass {
  StringRef Name;
  ClassRole Role;
  FileKind Kind;
  StringRef Recorded = "";
};

constexpr StringRef LzoInputs[] = {
    "com.hadoop.mapred.DeprecatedLzoTextInputFormat", "com.hadoop.mapreduce.LzoTextInputFormat",
    "com.twitter.elephantbird.mapred.input.DeprecatedLzoTextInputFormat"};

constexpr ClassRole Input = ClassRole::InputFormat, Output = ClassRole::OutputFormat;
constexpr FormatClass FormatClasses[] = {
    {classes::TextInput, Input, FileKind::Text},
    {ManifestInput, Input, FileKind::Text},
    {LzoInputs[0], Input, FileKind::Text},
    {LzoInputs[1], Input, FileKind::Text},
    {LzoInputs[2], Input, FileKind::Text},
    {classes::TextOutput, Output, FileKind::Text},
    {HIVE_IO("IgnoreKeyTextOutputFormat"), Output, FileKind::Text, classes::TextOutput},
    {HIVE_IO("HiveBinaryOutputFormat"), Output, FileKind::Text},
    {HADOOP("SequenceFileInputFormat"), Input, FileKind::Sequence},
    {HADOOP("SequenceFileOutputFormat"), Output, FileKind::Sequence,
     HIVE_IO("HiveSequenceFileOutputFormat")},
    {HIVE_IO("HiveSequenceFileOutputFormat"), Output, FileKind::Sequence},
    {HIVE_IO("HiveNullValueSequenceFileOutputFormat"), Output, FileKind::Unknown},
    {HIVE_IO("RCFileInputFormat"), Input, FileKind::RCFile},
    {HIVE_IO("RCFileOutputFormat"), Output, FileKind::RCFile},
    {HIVE_IO("avro.AvroContainerInputFormat"), Input, FileKind::Avro},
    {HIVE_IO("avro.AvroContainerOutputFormat"), Output, FileKind::Avro},
    {HIVE_IO("orc.OrcInputFormat"), Input, FileKind::Orc},
    {HIVE_IO("orc.OrcOutputFormat"), Output, FileKind::Orc},
    {HIVE_IO("parquet.MapredParquetInputFormat"), Input, FileKind::Parquet},
    {HIVE_IO("parquet.MapredParquetOutputFormat"), Output, FileKind::Parquet},
    {"parquet.hive.DeprecatedParquetInputFormat", Input, FileKind::Parquet},
    {"parquet.hive.DeprecatedParquetOutputFormat", Output, FileKind::Parquet},
};

struct KnownFormat {
  FileKind Kind;
  StringRef Name;
  FileFormat (*Get)();
  StringRef Magic, OldMagic = "";
};

constexpr KnownFormat KnownFormats[] = {
    {FileKind::Text, "TEXTFILE", textFormat, ""},
    // Before SequenceFile, whose magic its first version shares.
    {FileKind::RCFile, "RCFILE", rcFileFormat, "RCF\1", "SEQ\6-" HIVE_IO("RCFile$KeyBuffer")},
    {FileKind::Sequence, "SEQUENCEFILE", sequenceFormat, "SEQ\6", "SEQ\5"},
    {FileKind::Avro, "AVRO", avroFormat, "Obj\1"},
    {FileKind::Orc, "ORC", orcFormat, "ORC"},
    {FileKind::Parquet, "PARQUET", parquetFormat, "PAR1"},
};

/// ORC and Parquet do their own encoding.
constexpr SerDe BuiltIntoFormat;

struct SerDeClass {
  StringRef Name;
  const SerDe *Implementation;
  bool UsesDeclaredColumns = false; ///< As hive.serdes.using.metastore.for.schema lists them.
};

constexpr SerDeClass SerDeClasses[] = {
    {classes::LazySimpleSerDe, &DelimitedSerDe, true},
    {HIVE_SERDE("MetadataTypedColumnsetSerDe"), &DelimitedSerDe, true},
    {HIVE_SERDE("columnar.ColumnarSerDe"), &DelimitedSerDe, true},
    {HIVE_SERDE("DelimitedJSONSerDe"), &DelimitedJsonSerDe},
    {HIVE_SERDE("MultiDelimitSerDe"), &MultiDelimitSerDe},
    {CONTRIB_SERDE("MultiDelimitSerDe"), &MultiDelimitSerDe},
    {HIVE_SERDE("lazybinary.LazyBinarySerDe"), &LazyBinarySerDe, true},
    {HIVE_SERDE("columnar.LazyBinaryColumnarSerDe"), &LazyBinarySerDe, true},
    {HIVE_SERDE("OpenCSVSerde"), &CsvSerDe},
    {HIVE_SERDE("JsonSerDe"), &JsonSerDe},
    {"org.apache.hive.hcatalog.data.JsonSerDe", &JsonSerDe},
    {"org.openx.data.jsonserde.JsonSerDe", &JsonSerDe},
    {HIVE_SERDE("RegexSerDe"), &RegexSerDe},
    {CONTRIB_SERDE("RegexSerDe"), &RegexSerDe},
    {SyslogSerDeClass, &SyslogSerDe},
    {HIVE_SERDE("avro.AvroSerDe"), &AvroSerDe},
    {HIVE_IO("orc.OrcSerde"), &BuiltIntoFormat, true},
    {HIVE_IO("parquet.serde.ParquetHiveSerDe"), &BuiltIntoFormat, true},
    {"parquet.hive.serde.ParquetHiveSerDe", &BuiltIntoFormat},
};

constexpr StringRef DefaultHandler = "org.apache.hadoop.hive.ql.metadata.DefaultStorageHandler";

template <typename T, size_t N> const T *findByName(const T (&Table)[N], StringRef Name) {
  const T *Found = llvm::find_if(Table, [&](const T &Entry) { return Entry.Name == Name; });
  return Found == std::end(Table) ? nullptr : Found;
}

[[noreturn]] void unknownClass(StringRef Role, StringRef Name) {
  fail(ErrorMsg::UNKNOWN_CLASS, "this data needs the {} '{}', which hivec does not have", Role,
       Name);
}

std::string headOf(const FileRef &File) {
  std::string Head(512, '\0');
  Head.resize(File.open()->read(0, Head.data(), Head.size()));
  return Head;
}

const KnownFormat &formatOfContent(StringRef Head) {
  // Text may well start with the letters of a magic, but has no zero byte after them.
  bool IsBinary = Head.contains('\0');
  for (const KnownFormat &Format : KnownFormats)
    for (StringRef Magic : {Format.Magic, Format.OldMagic})
      if (IsBinary && !Magic.empty() && Head.starts_with(Magic))
        return Format;
  return KnownFormats[0];
}

} // namespace

std::optional<StringRef> FormatSpec::find(StringRef Property) const {
  auto Found = Properties.find(Property);
  return Found == Properties.end() ? std::nullopt : std::optional<StringRef>(Found->second);
}

bool isPropertyOn(const FormatSpec &Spec, StringRef Name) {
  return Spec.get(Name).trim().equals_insensitive("true");
}

uint64_t countProperty(const FormatSpec &Spec, StringRef Name) {
  uint64_t Count = 0;
  if (StringRef Text = Spec.get(Name, "0"); Text.trim().getAsInteger(10, Count))
    fail(ErrorMsg::INVALID_SETTING, "{} is '{}', which is not a count", Name, Text);
  return Count;
}

uint64_t countOption(const FormatSpec &Spec, const Settings *Config, Setting<int64_t> Key) {
  int64_t Count = option(Spec, Config, Key);
  if (Count < 0)
    fail(ErrorMsg::INVALID_SETTING, "{} is '{}', which is not a count", Key, Count);
  return uint64_t(Count);
}

ArrayRef<NamedFormat> namedFormats() { return NamedFormats; }

const NamedFormat *findNamedFormat(StringRef Name) {
  std::string Upper = Name.upper();
  if (Upper == "ORCFILE" || Upper == "PARQUETFILE" || Upper == "AVROFILE")
    Upper.resize(Upper.size() - StringRef("FILE").size());
  return findByName(NamedFormats, Upper);
}

ClassRole classRole(StringRef ClassName) {
  if (const FormatClass *Found = findByName(FormatClasses, ClassName))
    return Found->Role;
  return findByName(SerDeClasses, ClassName) ? ClassRole::SerDe : ClassRole::Unknown;
}

StringRef recordedOutputFormat(StringRef ClassName) {
  const FormatClass *Found = findByName(FormatClasses, ClassName);
  return Found && !Found->Recorded.empty() ? Found->Recorded : ClassName;
}

FileKind fileKind(StringRef ClassName) {
  const FormatClass *Found = findByName(FormatClasses, ClassName);
  return Found ? Found->Kind : FileKind::Unknown;
}

bool isLzoInputFormat(StringRef ClassName) { return llvm::is_contained(LzoInputs, ClassName); }

StringRef usualInputFormat(StringRef SerDe) {
  // Parquet's SerDe has had two packages, and RCFile has two SerDes.
  StringRef Simple = SerDe.rsplit('.').second;
  if (Simple.ends_with("ColumnarSerDe"))
    return findNamedFormat("RCFILE")->InputFormat;
  for (const NamedFormat &Format : NamedFormats)
    if (!Format.SerDe.empty() && Format.SerDe.rsplit('.').second == Simple)
      return Format.InputFormat;
  return classes::TextInput;
}

bool columnsComeFromSerDe(StringRef ClassName) {
  const SerDeClass *Found = findByName(SerDeClasses, ClassName);
  return Found && !Found->UsesDeclaredColumns;
}

SerDeColumns dictatedColumns(const FormatSpec &Spec, const Mounts &Places) {
  const SerDeClass *Found = findByName(SerDeClasses, Spec.SerDe);
  if (!Found && !(Spec.OtherSerDes && Spec.OtherSerDes->hasSerDe(Spec.SerDe)))
    return std::nullopt;
  auto *Dictate = serDeOf(Spec).Columns;
  return Dictate ? Dictate(Spec, &Places) : std::nullopt;
}

bool looksLikeFormat(const FormatSpec &Spec, const FileRef &File) {
  // Hive has checkers for these formats only, and takes as text whatever none of them claims.
  auto IsChecked = [](FileKind Kind) {
    return Kind == FileKind::Sequence || Kind == FileKind::RCFile || Kind == FileKind::Orc;
  };
  FileKind Expected = fileKind(Spec.InputFormat);
  if (Expected == FileKind::Text)
    return !IsChecked(formatOfContent(headOf(File)).Kind);
  if (Expected == FileKind::Orc)
    return headOf(File).starts_with("ORC");
  return !IsChecked(Expected) || formatOfContent(headOf(File)).Kind == Expected;
}

std::optional<std::string> explainWrongFormat(FileKind Expected, const FileRef &File) {
  constexpr std::pair<StringRef, StringRef> Packings[] = {
      {"\x1f\x8b", ".gz"}, {"BZh", ".bz2"}, {"\x28\xb5\x2f\xfd", ".zst"}, {"\x89LZO", ".lzo"}};
  std::string Head = headOf(File);
  if (Head.starts_with("PK\3\4"))
    return "the file is a zip archive or a spreadsheet, which Hive does not read";
  for (auto [Magic, Extension] : Packings)
    if (Head.starts_with(Magic) && Expected != FileKind::Text)
      return "the file is compressed as a whole, which only a TEXTFILE can be";
    else if (Head.starts_with(Magic))
      return StringRef(File.Path).ends_with(Extension)
                 ? std::nullopt
                 : std::optional(fmt::format("the file is compressed, so its name must end with {}",
                                             Extension));
  const KnownFormat &Found = formatOfContent(Head);
  if (Found.Kind == Expected || (Found.Kind == FileKind::Text && StringRef(Head).contains('\0')))
    return std::nullopt;
  // What is left of a file that was cut short is not text.
  for (const KnownFormat &Format : KnownFormats)
    if (Format.Kind == Expected && !Format.Magic.empty() && Head.starts_with(Format.Magic))
      return std::nullopt;
  return fmt::format("the file looks like one of a table that is STORED AS {}", Found.Name);
}

bool isBuiltInSerDe(StringRef Class) { return findByName(SerDeClasses, Class); }

const SerDe &serDeOf(const FormatSpec &Spec) {
  const SerDeClass *Found = findByName(SerDeClasses, Spec.SerDe);
  if (!Found && !Spec.OtherSerDes)
    unknownClass("SerDe", Spec.SerDe);
  return Found ? *Found->Implementation : Spec.OtherSerDes->serDe(Spec.SerDe);
}

void applyHandler(FormatSpec &Spec) {
  if (Spec.Handler != SYSLOG("SyslogStorageHandler"))
    return;
  Spec.Handler.clear();
  Spec.InputFormat = classes::TextInput;
  Spec.OutputFormat = classes::TextOutput;
  Spec.SerDe = SyslogSerDeClass;
  // A carriage return stands for a line end within a message.
  Spec.Properties[setting::TextinputformatRecordDelimiter.name().str()] = "\n";
}

FileFormat formatOf(const FormatSpec &Spec, StringRef ClassName) {
  if (!Spec.Handler.empty() && Spec.Handler != DefaultHandler)
    unknownClass("storage handler", Spec.Handler);
  FileKind Kind = fileKind(ClassName);
  serDeOf(Spec);
  if (!findByName(SerDeClasses, Spec.SerDe) && Kind > FileKind::Sequence)
    notImplemented(
        fmt::format("the SerDe '{}' over other files than text and SequenceFile", Spec.SerDe));
  for (const KnownFormat &Format : KnownFormats)
    if (Format.Kind == Kind)
      return Format.Get();
  unknownClass("file format", ClassName);
}

} // namespace hivec
