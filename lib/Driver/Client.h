// Whoever a session works for: the command line, a test, or a connection to the server.
#pragma once

#include "Basic/Diagnostics.h"
#include "Exec/Executor.h"

namespace hivec {

/// How a statement ended.
struct Outcome {
  enum Phase : uint8_t { Parsing, Analysis, Execution };

  std::optional<Diagnostic> Failure; ///< Its first error.
  Phase Reached = Parsing;
  bool IsSql = false; ///< Not a command such as SET.
  bool Quit = false;
  double Seconds = 0;
  /// The rows that it inserted, updated or deleted, under SessionOptions::CountsModifiedRows.
  /// Nothing when it deleted whole files, and so did not see their rows.
  std::optional<uint64_t> ModifiedRows = 0;

  /// The line that Hive's callers look for: "FAILED: SemanticException [Error 10004]: ...".
  std::string failedLine() const;
};

class Client : public ResultSink {
public:
  virtual void beginStatement(const SourceText &) {}
  virtual void endStatement(const Outcome &) {}
  virtual void diagnose(const Diagnostic &Finding) = 0;
  /// A command's output, which has no columns. Text is whole lines.
  virtual void print(StringRef Text) = 0;
  /// What is neither a result nor a diagnostic, such as a hook's output. Text is whole lines.
  virtual void log(StringRef Text) = 0;
};

class DiscardingSink : public ResultSink {
  void begin(ArrayRef<Field>) override {}
  void write(const Batch &) override {}
};

/// Gives Text as a result with one column, a row for each line.
void writeLines(ResultSink &Sink, StringRef ColumnName, StringRef Text);

/// Keeps diagnostics and the latest result in memory.
class RecordingClient : public Client {
public:
  void begin(ArrayRef<Field> NewColumns) override;
  void write(const Batch &Rows) override;
  void diagnose(const Diagnostic &Finding) override { Diagnostics.push_back(Finding); }
  void print(StringRef Text) override { writeLines(*this, "result", Text); }
  void log(StringRef Text) override { Log += Text; }

  size_t rows() const { return Values.empty() ? 0 : Values[0]->size(); }

  std::vector<Field> Columns;
  std::vector<VectorPtr> Values; ///< One for each column.
  std::vector<Diagnostic> Diagnostics;
  std::string Log;
};

} // namespace hivec
