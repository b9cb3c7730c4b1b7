#include "Jobs/Shell/ClientFlags.h"

#include "Basic/Settings.h"
#include "Jobs/SourceTree.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include <algorithm>

namespace hivec::shell {

std::optional<Client> clientNamed(StringRef Program) {
  return llvm::StringSwitch<std::optional<Client>>(Program)
      .Case("hive", Client::Hive)
      .Case("beeline", Client::Beeline)
      .Case("hivec", Client::Hivec)
      .Cases({"spark-sql", "spark2-sql", "spark3-sql"}, Client::SparkSql)
      .Cases({"impala-shell",
              "presto",
              "presto-cli",
              "trino",
              "mysql",
              "mariadb",
              "psql",
              "gsql",
              "vsql",
              "sqlplus",
              "sqlcmd",
              "sqlite3",
              "clickhouse-client",
              "odpscmd",
              "bq",
              "snowsql",
              "cqlsh",
              "sqlline.py",
              "psql.py",
              "sql-client.sh"},
             Client::OtherEngine)
      .Default(std::nullopt);
}

std::optional<Client> clientInVariable(StringRef Name) {
  static constexpr std::pair<StringRef, Client> Hints[] = {
      {"spark", Client::SparkSql},    {"impala", Client::OtherEngine},
      {"mysql", Client::OtherEngine}, {"presto", Client::OtherEngine},
      {"beeline", Client::Beeline},   {"hive", Client::Hive}};
  for (auto [Hint, Program] : Hints)
    if (Name.contains_insensitive(Hint) && !Name.contains_insensitive("archive"))
      return Program;
  return std::nullopt;
}

namespace {

class FlagReader {
public:
  FlagReader(Client Program, ArrayRef<Value> Arguments) : Program(Program), Rest(Arguments) {}

  ClientFlags read() {
    if (Program == Client::Hive || Program == Client::Beeline)
      Flags.Reader = Program == Client::Hive ? ScriptClient::Hive : ScriptClient::Beeline;
    while (!Rest.empty()) {
      const Value &Word = Rest.consume_front();
      if (Word.text().starts_with("-"))
        readOption(Word);
      else if (Program == Client::Hivec || Program == Client::OtherEngine)
        readOperand(Word);
    }
    std::ranges::stable_partition(Flags.Sources, [](const ClientFlags::Source &Each) {
      return Each.Kind == ClientFlags::Source::InitFile;
    });
    return std::move(Flags);
  }

private:
  void readOperand(const Value &Word) {
    if (llvm::any_of(scriptExtensions(), [&](StringRef End) { return Word.text().ends_with(End); }))
      Flags.Sources.push_back(
          {ClientFlags::Source::File, Word.slice(Word.text().starts_with("@"))});
    else if (llvm::is_contained<StringRef>({"test", "jobs", "init", "impact", "trash"},
                                           Word.text()))
      Flags.RunsSql &= Program != Client::Hivec;
  }

  /// Hive's parser of options takes one dash for two, and a value that is joined to its option.
  void readOption(const Value &Word) {
    static constexpr StringRef LongOptions[] = {"define", "database", "execute", "file"};
    StringRef Spelled = Word.text().ltrim('-');
    StringRef Name = Spelled.split('=').first;
    if (!Word.text().starts_with("--") && !llvm::is_contained(LongOptions, Name) &&
        Name.find_first_of("defiu") == 0)
      Name = Name.take_front();
    Attached.reset();
    if (StringRef After = Spelled.drop_front(Name.size()); !After.empty())
      Attached = Word.slice(After.drop_front(After.starts_with("=")));

    auto Is = [&](std::initializer_list<StringRef> Names) {
      return llvm::is_contained(Names, Name);
    };
    bool IsOther = Program == Client::OtherEngine;
    if (Is({"e"}) || (IsOther && Is({"execute", "q", "query", "c", "command"})))
      readText();
    else if (Is({"f"}) || (IsOther && Is({"file", "query_file", "queries-file"})))
      Flags.Sources.push_back({ClientFlags::Source::File, value()});
    else if (Is({"i"}) && !IsOther)
      Flags.Sources.push_back({ClientFlags::Source::InitFile, value()});
    else if (Is({"hivevar"}) || (Is({"d", "define"}) && Program != Client::Beeline && !IsOther))
      readProperty(Flags.Variables);
    else if (Is({"hiveconf"}))
      readProperty(Flags.Settings);
    else if (Is({"auxpath"}))
      readAuxiliaryJars(value());
    else if (Is({"database"}))
      setDatabase(value());
    else if (Is({"u"}))
      readUrl(value());
    else if (Is({"service"}))
      readService(value());
    else if (Is({"version", "help", "H", "orcfiledump", "rcfilecat", "llapdump"}) ||
             (Program == Client::Hivec && Is({"check", "syntax-only", "emit", "job"})))
      Flags.RunsSql &= IsOther;
    else if (Program == Client::Hivec && Is({"home", "mount", "config", "output", "hive-site"}))
      value();
  }

  Value value() { return Attached ? *Attached : Rest.empty() ? Value() : Rest.consume_front(); }

  void readService(const Value &Service) {
    if (Service.text() == "beeline")
      Flags.Reader = ScriptClient::Beeline;
    else
      Flags.RunsSql &= Service.text() == "cli";
  }

  bool operandFollows() const { return !Rest.empty() && !Rest[0].text().starts_with("-"); }

  void readText() {
    Value Text = value();
    // The parser of options takes off double quotes that are still around a value.
    if (Text.size() > 1 && Text.text().starts_with("\"") && Text.text().ends_with("\""))
      Text = Text.slice(1, Text.size() - 1);
    Flags.Sources.push_back({ClientFlags::Source::Text, std::move(Text)});
    if (Program != Client::Hivec && operandFollows() && !Rest[0].isUnknown())
      Flags.LostWord = Rest[0].place();
  }

  static JobValue property(const Value &Name, const Value &Held) {
    return {Name.text().trim().str(), Held.text().str(), (Held.empty() ? Name : Held).place()};
  }

  /// Either name=value, or two words.
  void readProperty(std::vector<JobValue> &Into) {
    Value Pair = value();
    size_t Equals = Pair.text().find('=');
    if (Pair.empty() || Pair.gapAt(0))
      return;
    if (Equals != StringRef::npos)
      Into.push_back(property(Pair.slice(0, Equals), Pair.slice(Equals + 1)));
    else if (operandFollows())
      Into.push_back(property(Pair, Rest.consume_front()));
  }

  void readAuxiliaryJars(const Value &Jars) {
    Flags.Settings.push_back({setting::AuxJarsPath.name().str(), Jars.text().str(), Jars.place()});
  }

  void setDatabase(const Value &Name) {
    if (!Name.empty())
      Flags.Database = JobValue{"database", Name.text().str(), Name.place()};
  }

  /// jdbc:hive2://hosts/database;session's list?settings#variables
  void readUrl(const Value &Url) {
    // Where hive takes a URL, it is Beeline under another name.
    Flags.Reader = ScriptClient::Beeline;
    StringRef Text = Url.text().trim("'\" ");
    if (StringRef Server = Text;
        Server.consume_front("jdbc:") && !Server.starts_with("hive") && !Server.starts_with("${"))
      Flags.OtherServer = Server.split(':').first;
    auto [BeforeVariables, Variables] = Text.split('#');
    auto [BeforeSettings, Settings] = BeforeVariables.split('?');
    StringRef Address = BeforeSettings.split(';').first;
    if (Address.contains("://"))
      Address = Address.split("://").second;
    if (StringRef Database = Address.split('/').second; !Database.empty())
      setDatabase(Url.slice(Database));
    for (auto [List, Into] : {std::pair(Settings, &Flags.Settings), {Variables, &Flags.Variables}})
      for (StringRef Pair; !List.empty();) {
        std::tie(Pair, List) = List.split(';');
        if (size_t Equals = Pair.find('='); Equals != StringRef::npos && Equals > 0)
          Into->push_back(
              property(Url.slice(Pair.take_front(Equals)), Url.slice(Pair.substr(Equals + 1))));
      }
  }

  Client Program;
  ArrayRef<Value> Rest;
  std::optional<Value> Attached;
  ClientFlags Flags;
};

} // namespace

ClientFlags readClientFlags(Client Program, ArrayRef<Value> Arguments) {
  return FlagReader(Program, Arguments).read();
}

} // namespace hivec::shell
