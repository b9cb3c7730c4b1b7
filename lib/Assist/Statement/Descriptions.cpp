#include "Assist/Statement/Descriptions.h"

#include "Basic/Plural.h"
#include "Basic/Quoting.h"
#include "Basic/SettingTable.h"
#include "Driver/Secrets.h"
#include "Driver/Session.h"
#include "Metastore/Catalog.h"
#include "Sema/Assumptions.h"
#include "Sema/SessionFunctions.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec::assist {

std::string declarationOf(StringRef Name, const Type *Ty) {
  return !Ty || Ty->is(TypeKind::Unknown) ? Name.str() : fmt::format("{} {}", Name, Ty->name());
}

std::string describeColumns(StringRef Heading, ArrayRef<Column> Columns) {
  std::vector<std::string> Lines;
  for (const Column &Each : Columns)
    Lines.push_back("  " + declarationOf(Each.Name, Each.Ty) +
                    (Each.Comment ? " COMMENT " + quoteString(*Each.Comment) : ""));
  return Lines.empty() ? Heading.str()
                       : fmt::format("{} (\n{})", Heading, llvm::join(Lines, ",\n"));
}

Description describeTable(Catalog &Metadata, const Table &T) {
  StringRef Kind = T.isView()               ? "VIEW"
                   : T.isMaterializedView() ? "MATERIALIZED VIEW"
                   : T.Temporary            ? "TEMPORARY TABLE"
                   : T.isExternal()         ? "EXTERNAL TABLE"
                                            : "TABLE";
  Description Result{
      describeColumns(fmt::format("{} {}", Kind, T.qualifiedName()), T.Storage.Columns)};
  if (!T.param("comment").empty())
    Result.Notes.push_back(T.param("comment").str());
  if (isOpen(T))
    Result.Notes.emplace_back("Not all of its columns are known, so any name is taken for one.");
  if (!T.isPartitioned())
    return Result;
  Result.Code += describeColumns("\nPARTITIONED BY", T.PartitionKeys);
  if (std::vector<std::string> Names = Metadata.listPartitionNames(T); Names.size() == 1)
    Result.Notes.push_back("1 partition: " + Names.front());
  else if (!Names.empty())
    Result.Notes.push_back(fmt::format("{}, from {} to {}", countOf(Names.size(), "partition"),
                                       Names.front(), Names.back()));
  return Result;
}

FunctionDefinition findCallable(Session &TheSession, StringRef Name) {
  const SessionFunctions &Own = *TheSession.state().Functions;
  if (auto Found = Own.Macros.find(Name); Found != Own.Macros.end())
    return {.Body = &Found->second};
  if (auto Found = Own.Classes.find(Name); Found != Own.Classes.end())
    return {findFunctionByClass(Found->second)};
  return {findFunction(Name, TheSession.settings().dialect())};
}

bool isWrittenAsCall(const Function &Fn) { return Fn.Signature.starts_with(Fn.Name.str() + "("); }

std::string signatureOf(StringRef Name, const FunctionDefinition &Callee) {
  if (Callee.Fn && !Callee.Fn->Signature.empty())
    return Callee.Fn->Signature.str();
  if (!Callee.Body)
    return Name.str() + "(...)";
  std::vector<std::string> Parameters;
  for (const Field &Each : Callee.Body->Parameters)
    Parameters.push_back(declarationOf(Each.Name, Each.Ty));
  return fmt::format("{}({})", Name, llvm::join(Parameters, ", "));
}

Description describeFunction(StringRef Name, const FunctionDefinition &Callee) {
  Description Result{signatureOf(Name, Callee)};
  if (Callee.Body)
    Result.Code = fmt::format("MACRO {}\n{}", Result.Code, Callee.Body->Body);
  else if (Callee.Fn && Callee.Fn == findFunction(Callee.Fn->Name))
    Result.Notes.push_back(Callee.Fn->Summary.str());
  else if (Callee.Fn && !Callee.Fn->JavaClass.empty())
    Result.Notes.push_back(fmt::format("The Java class {}.", Callee.Fn->JavaClass));
  return Result;
}

std::string shownValue(const Settings &Conf, StringRef Name, StringRef Value) {
  Name.consume_front("hiveconf:");
  return Conf.hides(Name) ? "***"
                          : StringRef(redactSecrets(fmt::format("set {}={}", Name, Value)))
                                .split('=')
                                .second.str();
}

std::optional<Description> describeSetting(const Settings &Conf, StringRef Name) {
  const SettingInfo *Info = findSetting(Name);
  if (!Info)
    return std::nullopt;
  Description Result{Name.str()};
  if (std::optional<StringRef> Default = Info->defaultIn(Conf.dialect()))
    Result.Notes.push_back(fmt::format("Its default in Hive {} is {}.", Conf.dialect().version(),
                                       Default->empty() ? "empty" : *Default));
  if (Info->Type.Kind == SettingKind::Choice)
    Result.Notes.push_back(
        fmt::format("It takes {}.", StringRef(llvm::join(Info->Type.choices(), ", ")).lower()));
  if (Info->Status == SettingStatus::ClusterOnly)
    Result.Notes.emplace_back("It only tunes a cluster, and has no effect in hivec.");
  else if (Info->Status == SettingStatus::Refused)
    Result.Notes.emplace_back("hivec refuses any other value.");
  return Result;
}

std::optional<Description> describeName(Session &TheSession, Catalog &Metadata, StringRef Name) {
  if (FunctionDefinition Callee = findCallable(TheSession, Name.lower()))
    return describeFunction(Name.lower(), Callee);
  if (std::optional<Description> Setting = describeSetting(TheSession.settings(), Name))
    return Setting;
  auto [Database, Unqualified] = splitTableName(Name, TheSession.state().Database);
  if (TablePtr T = Metadata.getTable(Database, Unqualified))
    return describeTable(Metadata, *T);
  return std::nullopt;
}

} // namespace hivec::assist
