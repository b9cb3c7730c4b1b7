#include "Driver/FunctionBindings.h"

#include "Basic/Quoting.h"
#include "Driver/Session.h"
#include "Driver/Shell.h"
#include "Sema/SessionFunctions.h"
#include "Vector/Text.h"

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
  explicit ProgramKernel(const FunctionBinding &Binding) : Binding(Binding) {}

  std::unique_ptr<ScalarKernel> clone() const override {
    return std::make_unique<ProgramKernel>(Binding);
  }

  VectorPtr run(ArrayRef<VectorPtr> Args, size_t Rows) override {
    std::string Input;
    for (size_t Row = 0; Row < Rows; ++Row) {
      for (size_t I = 1; I < Args.size(); ++I) {
        Input += I > 1 ? "\t" : "";
        if (Args[I]->isNull(Row))
          Input += "\\N";
        else
          appendEscaped(Input, cellToString(*Args[I], Row));
      }
      Input += '\n';
    }
    ShellResult Ran = runShell(Binding.Program, Input, Binding.Directory);
    if (Ran.Status)
      fail(ErrorMsg::FUNCTION_FAILED, "the program for {} {}", Binding.Name, Ran.describeFailure());

    VectorPtr Result = Vector::create(Binding.Result);
    for (StringRef Line, Rest = Ran.Output; !Rest.empty();) {
      std::tie(Line, Rest) = Rest.split('\n');
      if (Line == "\\N")
        Result->appendNull();
      else if (!appendParsed(*Result, unescape(Line)))
        fail(ErrorMsg::FUNCTION_FAILED, "the program for {} wrote '{}', which is no {}",
             Binding.Name, Line, Binding.Result->name());
    }
    if (Result->size() != Rows)
      fail(ErrorMsg::FUNCTION_FAILED, "the program for {} wrote {} lines for {} rows", Binding.Name,
           Result->size(), Rows);
    return Result;
  }

private:
  const FunctionBinding &Binding;
};

} // namespace

void declareBindings(SessionFunctions &Functions, ArrayRef<FunctionBinding> Bindings) {
  for (auto [Index, Binding] : llvm::enumerate(Bindings)) {
    Macro M;
    std::string Arguments;
    for (StringRef Name : Binding.Parameters) {
      M.Parameters.push_back({Name.lower(), nullptr});
      Arguments += ", " + quoteName(Name);
    }
    M.Body = Binding.Program.empty() ? Binding.Expression
                                     : fmt::format("external_program({}{})", Index, Arguments);
    Functions.Bindings[StringRef(Binding.Name).lower()] = M;
    Functions.Bindings[Binding.Name] = std::move(M);
  }
}

BoundScalar bindProgram(CallSite &Call, ArrayRef<FunctionBinding> Bindings) {
  const Vector *First = Call.Args.empty() ? nullptr : Call.Args[0].Constant.get();
  size_t Index = First && First->type()->isIntegral() && !First->isNull(0) ? First->get<int64_t>(0)
                                                                           : Bindings.size();
  if (Index >= Bindings.size() || Bindings[Index].Program.empty())
    fail(ErrorMsg::UNBOUND_FUNCTION, Call.Range, "programs are bound to functions in hivec.yaml");
  return {Bindings[Index].Result, std::make_shared<ProgramKernel>(Bindings[Index])};
}

} // namespace hivec
