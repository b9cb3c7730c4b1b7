#include "Project/FunctionBindings.h"

#include "Functions/Binding.h"
#include "IO/Path.h"
#include "IO/Process/Shell.h"
#include "Project/JsonValues.h"
#include "Vector/Text.h"

#include <llvm/ADT/StringMap.h>

#include <deque>

namespace hivec {
namespace {

/// Tabs, line breaks and backslashes travel as \t, \n and \\.
void appendEscaped(std::string &Line, StringRef Text) {
  for (char C : Text)
    if (C == '\t' || C == '\n' || C == '\\')
      Line += {'\\', C == '\t' ? 't' : C == '\n' ? 'n' : C};
    else
      Line += C;
}

std::string unescape(StringRef Line) {
  std::string Text;
  while (!Line.empty())
    if (Line.consume_front("\\t"))
      Text += '\t';
    else if (Line.consume_front("\\n"))
      Text += '\n';
    else {
      Text += Line.front();
      Line = Line.drop_front(Line.starts_with("\\\\") ? 2 : 1);
    }
  return Text;
}

class ProgramKernel : public ScalarKernel {
public:
  ProgramKernel(const FunctionBinding &Binding, Conventions Rules)
      : Binding(Binding), Rules(Rules) {}

  std::unique_ptr<ScalarKernel> clone() const override {
    return std::make_unique<ProgramKernel>(Binding, Rules);
  }

  VectorPtr run(ArrayRef<VectorPtr> Args, size_t Rows) override {
    std::string Input;
    for (size_t Row = 0; Row < Rows; ++Row) {
      for (size_t I = 0; I < Args.size(); ++I) {
        Input += I > 0 ? "\t" : "";
        if (Args[I]->isNull(Row))
          Input += "\\N";
        else if (!Args[I]->type()->isPrimitive())
          printJsonValue(Input, *Args[I], Row, Rules);
        else
          appendEscaped(Input, cellToString(*Args[I], Row, Rules));
      }
      Input += '\n';
    }
    ShellResult Ran = runShell(Binding.Program, Input, Binding.Directory);
    if (Ran.Status)
      fail(ErrorMsg::FUNCTION_FAILED, "the program for {} {}", Binding.Name, Ran.describeFailure());

    VectorPtr Result = Vector::create(Binding.Result);
    bool IsNested = !Binding.Result->isPrimitive();
    for (StringRef Line, Rest = Ran.Output; !Rest.empty();) {
      std::tie(Line, Rest) = Rest.split('\n');
      if (Line == "\\N")
        Result->appendNull();
      else if (IsNested ? !appendJsonValue(*Result, Line, Rules)
                        : !appendParsed(*Result, unescape(Line), Rules))
        fail(ErrorMsg::FUNCTION_FAILED, "the program for {} wrote '{}', which is no {}{}",
             Binding.Name, Line, Binding.Result->name(), IsNested ? " in JSON" : "");
    }
    if (Result->size() != Rows)
      fail(ErrorMsg::FUNCTION_FAILED, "the program for {} wrote {} lines for {} rows", Binding.Name,
           Result->size(), Rows);
    return Result;
  }

private:
  const FunctionBinding &Binding;
  Conventions Rules;
};

/// A binding as what Sema can call: a macro for an expression, and a function for a program.
class StandIn : Function {
public:
  explicit StandIn(FunctionBinding Given)
      : Binding(std::move(Given)), ShownName("program:" + Binding.Name) {
    // The name is no built-in's, whose rules the optimizer would apply.
    Name = ShownName;
    Flags = Volatile | Hidden;
    BindScalar = bindProgram;
    Expansion.Body = Binding.Expression;
    for (StringRef Parameter : Binding.Parameters)
      Expansion.Parameters.push_back({Parameter.lower(), nullptr});
  }
  StandIn(const StandIn &) = delete;

  FunctionDefinition definition() const {
    return Binding.Program.empty() ? FunctionDefinition{.Body = &Expansion}
                                   : FunctionDefinition{.Fn = this};
  }

private:
  static BoundScalar bindProgram(CallSite &Call) {
    const FunctionBinding &Binding = static_cast<const StandIn *>(Call.Fn)->Binding;
    checkArity(Call, Binding.Parameters.size(), Binding.Parameters.size());
    return {Binding.Result, std::make_shared<ProgramKernel>(Binding, Call.rules())};
  }

  FunctionBinding Binding;
  std::string ShownName;
  Macro Expansion;
};

class BindingProvider final : public FunctionProvider {
public:
  BindingProvider(ArrayRef<FunctionBinding> Bindings, bool IsOfOneSession)
      : IsOfOneSession(IsOfOneSession) {
    // A class's name keeps its case, and a function's does not.
    for (const FunctionBinding &Binding : Bindings) {
      FunctionDefinition Definition = StandIns.emplace_back(Binding).definition();
      ByName[Binding.Name] = Definition;
      ByName[StringRef(Binding.Name).lower()] = Definition;
    }
  }

  bool runsCodeToCompile() const override { return false; }
  bool isOfOneSession() const override { return IsOfOneSession; }
  FunctionDefinition find(const DeclaredFunction &Declared) override {
    FunctionDefinition Found = ByName.lookup(Declared.Name);
    return Found ? Found : ByName.lookup(Declared.JavaClass);
  }

private:
  bool IsOfOneSession;
  std::deque<StandIn> StandIns;
  llvm::StringMap<FunctionDefinition> ByName;
};

} // namespace

static FunctionBinding readBinding(const YamlFile &File, std::string Name, const YAML::Node &Node) {
  File.checkKeys(Node, {"parameters", "sql", "program", "returns"});
  FunctionBinding Binding{std::move(Name), File.scalars(Node["parameters"]),
                          File.scalar(Node["sql"]), File.scalar(Node["program"]),
                          path::absolute(File.resolve("."))};
  if (Binding.Expression.empty() == Binding.Program.empty())
    File.reject(Node, "a function needs either 'sql' or 'program'");
  if (Binding.Program.empty() && Node["returns"])
    File.reject(Node["returns"], "'returns' is for a program; use CAST in 'sql'");
  std::string Returns = Node["returns"] ? File.scalar(Node["returns"]) : "string";
  Binding.Result = File.type(Node["returns"], Returns);
  return Binding;
}

std::vector<FunctionBinding> readBindings(const YamlFile &File, const YAML::Node &Map) {
  std::vector<FunctionBinding> Bindings;
  for (const auto &[Name, Node] : File.entries(Map))
    Bindings.push_back(readBinding(File, Name, Node));
  return Bindings;
}

std::shared_ptr<FunctionProvider> provideBindings(ArrayRef<FunctionBinding> Bindings,
                                                  bool IsOfOneSession) {
  return std::make_shared<BindingProvider>(Bindings, IsOfOneSession);
}

} // namespace hivec
