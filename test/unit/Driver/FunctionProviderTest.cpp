// A session asks its providers in order, and a check runs none of their code.
#include "Functions/FunctionProvider.h"

#include "Driver/Session.h"
#include "Functions/Kernel.h"
#include "Vector/Text.h"

#include <gtest/gtest.h>

#include <set>

namespace hivec {
namespace {

/// Stands for a class loader: every class is a function that gives this provider's word.
class WordProvider final : public FunctionProvider, Function {
public:
  WordProvider(std::string Word, std::string OnlyClass = "")
      : Function{.Name = "word", .BindScalar = bind}, Word(std::move(Word)),
        OnlyClass(std::move(OnlyClass)) {}

  bool runsCodeToCompile() const override { return true; }
  FunctionDefinition find(const DeclaredFunction &Declared) override {
    Asked.push_back(fmt::format("{} {}", Declared.Name, Declared.JavaClass));
    return {OnlyClass.empty() || Declared.JavaClass == OnlyClass ? this : nullptr};
  }

  std::vector<std::string> Asked;

private:
  static BoundScalar bind(CallSite &Call) {
    VectorPtr Value = Vector::constant<StringRef>(Type::string(),
                                                  static_cast<const WordProvider *>(Call.Fn)->Word);
    return constantKernel(Value);
  }

  std::string Word, OnlyClass;
};

/// The one row that a query over the functions a(), b() and lower_case() gives, or its error.
std::string callDeclared(RunMode Mode, std::vector<std::shared_ptr<FunctionProvider>> Providers,
                         StringRef Calls) {
  RecordingClient Out;
  Session Client({.TheHome = Home::throwaway(), .Mode = Mode, .Providers = std::move(Providers)},
                 Out);
  Outcome Ended = Client.runText(
      "script",
      "create temporary function A as 'com.example.A'; create function b as 'com.example.B';"
      "create temporary function lower_case as "
      "'org.apache.hadoop.hive.ql.udf.generic.GenericUDFLower'; select " +
          Calls.str());
  if (Ended.Failure)
    return errorName(Ended.Failure->Code).str();
  return Out.rows() ? cellToString(*Out.Values[0], 0, Conventions()) : "no rows";
}

TEST(FunctionProviders, TheFirstAnswerWins) {
  auto First = std::make_shared<WordProvider>("first", "com.example.A");
  auto Second = std::make_shared<WordProvider>("second");
  EXPECT_EQ(callDeclared(RunMode::Run, {First, Second}, "concat(a(), ' ', default.b())"),
            "first second");
  EXPECT_EQ(First->Asked.front(), "a com.example.A");
  EXPECT_EQ(std::set(Second->Asked.begin(), Second->Asked.end()),
            std::set<std::string>{"b com.example.B"});
}

TEST(FunctionProviders, WithNoAnswerAClassIsABuiltInOrUnbound) {
  auto Only = std::make_shared<WordProvider>("word", "com.example.A");
  EXPECT_EQ(callDeclared(RunMode::Run, {Only}, "lower_case('X')"), "x");
  EXPECT_EQ(callDeclared(RunMode::Run, {Only}, "b()"), "UNBOUND_FUNCTION");
}

TEST(FunctionProviders, CheckingAndExplainingRunNoCode) {
  auto Loader = std::make_shared<WordProvider>("word");
  EXPECT_EQ(callDeclared(RunMode::Check, {Loader}, "a()"), "no rows");
  callDeclared(RunMode::Explain, {Loader}, "a()");
  EXPECT_TRUE(Loader->Asked.empty());
}

} // namespace
} // namespace hivec
