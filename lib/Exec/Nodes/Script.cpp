#include "Exec/Nodes/Script.h"

#include "Basic/Settings.h"
#include "Exec/Executor.h"
#include "IO/LocalFileSystem.h"
#include "IO/Mounts.h"
#include "IO/Path.h"
#include "IO/Process/ChildProcess.h"
#include "Storage/RowCodec.h"
#include "Vector/Cast.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/Staging.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

#include <cstdio>

namespace hivec::exec {

FormatSpec formatOf(const RowFormat &Format, ArrayRef<const Type *> Types,
                    const ExecContext &Execution) {
  FormatSpec Spec;
  Spec.Rules = Execution.Conf;
  Spec.OtherSerDes = Execution.Txn.files().otherSerDes();
  for (auto [Given, Own] : {std::pair(&Format.SerDe, &Spec.SerDe),
                            {&Format.InputFormat, &Spec.InputFormat},
                            {&Format.OutputFormat, &Spec.OutputFormat}})
    if (!Given->empty())
      *Own = *Given;
  Spec.Properties.insert(Format.Properties.begin(), Format.Properties.end());
  for (const Type *Ty : Types)
    Spec.Columns.push_back({fmt::format("_col{}", Spec.Columns.size()), Ty});
  return Spec;
}

namespace {

/// Hive runs no shell: spaces divide words, and quotes that enclose a whole word are dropped.
std::vector<std::string> splitCommand(StringRef Command) {
  std::vector<std::string> Words;
  while (!(Command = Command.ltrim(' ')).empty()) {
    size_t End = 0;
    for (char Quote = 0; End < Command.size() && (Quote || Command[End] != ' '); ++End)
      if (char C = Command[End]; Quote ? C == Quote : C == '"' || C == '\'')
        Quote = Quote ? char(0) : C;
    StringRef Word = Command.take_front(End);
    if (Word.size() > 1 && Word.front() == Word.back() && StringRef("\"'").contains(Word.front()))
      Word = Word.drop_front().drop_back();
    Words.push_back(Word.str());
    Command = Command.drop_front(End);
  }
  return Words;
}

// Under hive.transform.escape.input, fields are divided by ^A here and by tabs in the pipe.
constexpr StringRef Escaped = "\\\n\r\t", EscapeLetters = "\\nrt";

void appendEscaped(StringRef Record, std::string &Out) {
  for (char C : Record) {
    if (size_t Index = Escaped.find(C); Index != StringRef::npos)
      Out += {'\\', EscapeLetters[Index]};
    else
      Out += C == '\1' ? '\t' : C;
  }
}

std::string unescape(StringRef Line) {
  std::string Record;
  for (size_t I = 0; I < Line.size(); ++I) {
    size_t Index =
        Line[I] == '\\' && I + 1 < Line.size() ? EscapeLetters.find(Line[I + 1]) : StringRef::npos;
    Record += Index != StringRef::npos ? Escaped[Index] : Line[I] == '\t' ? '\1' : Line[I];
    I += Index != StringRef::npos;
  }
  return Record;
}

class Script : public UnaryNode {
public:
  Script(Run &TheRun, ExecContext &Execution, Node &Input, const ScriptCall &Call, TypeList Results)
      : UnaryNode(TheRun, std::move(Results), Input), Command(Call.Command),
        MayStopReading(Execution.Conf.get(setting::ExecScriptAllowPartialConsumption)),
        Escapes(Execution.Conf.get(setting::TransformEscapeInput)),
        MostErrorBytes(Execution.Conf.get(setting::ExecScriptMaxerrsize)),

        Encoder(RowEncoder::create(formatOf(Call.ToScript, Input.Types, Execution))),
        Decoder(RowDecoder::create(formatOf(Call.FromScript, Types, Execution))),
        Rules(Execution.Conf) {
    if (Execution.Txn.mounts().isSandbox())
      fail(ErrorMsg::SANDBOX_VIOLATION, "the sandbox does not run scripts, such as '{}'", Command);
    Launch.Words = splitCommand(Command);
    if (Launch.Words.empty())
      fail(ErrorMsg::SCRIPT_INIT_ERROR, "the script's command is empty");
    exposeFiles(Execution);
    std::vector<std::string> Wrapper = splitCommand(Execution.Conf.get(setting::ExecScriptWrapper));
    Launch.Words.insert(Launch.Words.begin(), Wrapper.begin(), Wrapper.end());
    exposeSettings(Execution.Conf);
  }

  bool isSatisfied() const override { return Next->isSatisfied() || StoppedReading; }
  bool isOrdered() const override { return input().isOrdered(); }

  Consumer &open(Lane &TheLane) override {
    return TheLane.inOrder(TheLane.consume(
        [this, Out = Outlet(TheRun, *Next, Next->open(TheLane))](const Batch &Rows) mutable {
          if (isSatisfied())
            return;
          if (!Child)
            Child.emplace(
                Launch, [this] { TheRun.checkCancelled(); },
                [this](StringRef Bytes) { passOnErrors(Bytes); });
          StoppedReading =
              !Child->write(encode(Rows), [&](StringRef Bytes) { return receive(Bytes, Out); });
        }));
  }

  /// As in Hive, a script that gets no rows is never started.
  void finish() override {
    if (!Child)
      return;
    runMorsels(TheRun, *Next, 1, 1, [&](size_t, Outlet &Out) {
      std::optional<int> Status =
          Child->finish([&](StringRef Bytes) { return receive(Bytes, Out); });
      if (Status.value_or(0) != 0)
        fail(ErrorMsg::SCRIPT_CLOSING_ERROR, "the script '{}' ended with status {}", Command,
             *Status);
      // In Hive it is a race whether a script may leave a few rows unread. Here one that answers
      // may.
      if (Status && !MayStopReading && (StoppedReading || (!Answered && Child->leftInput())))
        throw Error(ErrorMsg::SCRIPT_IO_ERROR, {},
                    fmt::format("the script '{}' did not read all of its input", Command))
            .note("set hive.exec.script.allow.partial.consumption=true to allow this");
      decode(/*AtEnd=*/true, Out);
    });
    Child.reset();
  }

private:
  /// As on a cluster, the script runs in a directory that holds the added files.
  void exposeFiles(ExecContext &Execution) {
    if (Execution.AddedFiles.empty())
      return;
    Launch.Directory =
        localDisk().createUniqueDirectory(Execution.Txn.staging().scratchDirectory(), "script");
    for (const std::string &File : Execution.AddedFiles) {
      std::string Copy = path::join(Launch.Directory, path::baseName(File));
      if (localDisk().exists(Copy))
        continue;
      localDisk().copy(Execution.Txn.mounts().fileAt(File), Copy);
      std::ignore = llvm::sys::fs::setPermissions(Copy, llvm::sys::fs::owner_all);
    }
    for (std::string &Word : Launch.Words)
      if (!localDisk().exists(path::join(Launch.Directory, Word)) &&
          StringRef(Word).contains('/') && localDisk().exists(Word))
        Word = path::absolute(Word);
    if (std::string Added = path::join(Launch.Directory, Launch.Words[0]);
        localDisk().exists(Added))
      Launch.Words[0] = Added;
  }

  void exposeSettings(const Settings &Conf) {
    constexpr size_t TruncatedLength = 20 << 10;
    auto Hidden = Conf.get(setting::ScriptOperatorEnvBlacklist);
    bool Truncates = Conf.get(setting::ScriptOperatorTruncateEnv);
    auto Expose = [&](StringRef Name, StringRef Value) {
      std::string Entry = Name.str();
      std::ranges::replace_if(Entry, [](char C) { return !llvm::isAlnum(C); }, '_');
      Launch.Environment.push_back(
          fmt::format("{}={}", Entry, Truncates ? Value.take_front(TruncatedLength) : Value));
    };
    for (const auto &[Name, Value] : Conf.values())
      if (!llvm::is_contained(Hidden, Name) && !Conf.hides(Name))
        Expose(Name, Value);
    Expose(Conf.get(setting::ScriptOperatorIdEnvVar),
           fmt::format("SCR_{}", TheRun.numberMorsels(1)));
  }

  void passOnErrors(StringRef Bytes) {
    int64_t Room = MostErrorBytes < 0 ? INT64_MAX : MostErrorBytes - ErrorBytes;
    ErrorBytes += int64_t(Bytes.size());
    if (Room < 0)
      return;
    std::string Text = Bytes.take_front(Room).str();
    if (Text.size() < Bytes.size())
      Text +=
          fmt::format("\nnote: the rest of the script's standard error is dropped, as {} is {}\n",
                      setting::ExecScriptMaxerrsize, MostErrorBytes);
    std::fwrite(Text.data(), 1, Text.size(), stderr);
  }

  std::string encode(const Batch &Rows) {
    std::string Bytes;
    if (!Escapes) {
      Encoder->encodeLines(Rows, Bytes);
      return Bytes;
    }
    std::vector<const Vector *> Columns;
    for (size_t Index = 0; Index < Rows.Columns.size(); ++Index)
      Columns.push_back(Rows[Index].get());
    Encoder->beginBatch(Columns, Rows.Rows);
    for (size_t Row = 0; Row < Rows.Rows; ++Row) {
      std::string Record;
      Encoder->encode(Columns, Row, Record);
      appendEscaped(Record, Bytes);
      Bytes += '\n';
    }
    return Bytes;
  }

  /// Decodes whole records from the front of Text, and drops them from it.
  Batch takeRows(StringRef &Text, bool AtEnd) {
    if (!Escapes)
      return Decoder->decodeLines(Text, AtEnd, TheRun.BatchRows);
    std::vector<std::string> Records;
    while (!Text.empty() && Records.size() < TheRun.BatchRows) {
      auto [Line, Rest] = Text.split('\n');
      if (Line.size() == Text.size() && !AtEnd)
        break;
      Records.push_back(unescape(Line.rtrim('\r')));
      Text = Rest;
    }
    return Decoder->decode(std::vector<StringRef>(Records.begin(), Records.end()));
  }

  /// A SerDe may dictate other types than the query has declared.
  Batch asDeclared(Batch Rows) const {
    for (auto [Column, Ty] : llvm::zip_equal(Rows.Columns, Types))
      if (Column.get()->type() != Ty)
        Column = castVector(Column.get(), Rows.Rows, Ty, Rules);
    return Rows;
  }

  bool receive(StringRef Bytes, Outlet &Out) {
    Received += Bytes;
    Answered = true;
    return !Bytes.contains('\n') || decode(/*AtEnd=*/false, Out);
  }

  bool decode(bool AtEnd, Outlet &Out) {
    StringRef Text = Received;
    bool WantsMore = true;
    for (Batch Rows; WantsMore && (Rows = asDeclared(takeRows(Text, AtEnd))).Rows != 0;)
      WantsMore = Out.pushWhole(Rows);
    Received.erase(0, Received.size() - Text.size());
    return WantsMore;
  }

  const std::string Command;
  const bool MayStopReading, Escapes;
  const int64_t MostErrorBytes; ///< Negative: no limit.
  int64_t ErrorBytes = 0;
  std::unique_ptr<RowEncoder> Encoder;
  std::unique_ptr<RowDecoder> Decoder;
  const Conventions Rules;
  Process::Launch Launch;
  std::optional<ChildProcess> Child;
  std::string Received;
  bool Answered = false;
  std::atomic<bool> StoppedReading = false;
};

} // namespace

NodePtr makeScript(Run &TheRun, ExecContext &Execution, Node &Input, const ScriptCall &Call,
                   TypeList Types) {
  return std::make_unique<Script>(TheRun, Execution, Input, Call, std::move(Types));
}

} // namespace hivec::exec
