// The Java classes that one session can use as functions and SerDes. The JVM starts only for a
// class that one of its JARs has.
#pragma once

#include "Functions/FunctionProvider.h"
#include "Jvm/SessionJars.h"
#include "Jvm/SessionView.h"
#include "Storage/SerDe.h"

#include <atomic>
#include <map>
#include <mutex>

namespace hivec::jvm {

class Link;
class TaskDirectory;

class SessionClasses final : public FunctionProvider, public SerDeProvider {
public:
  /// The arguments are the session's own, and outlive this.
  SessionClasses(const JarPolicy &Policy, const Settings &Conf, const std::atomic<bool> &Cancelled);
  ~SessionClasses() override;

  void beginStatement(StatementFacts Facts) { Session.Statement = std::move(Facts); }
  SessionJars &jars() { return Jars; }
  /// Lets classes see a file that a function is USING, if it is on this machine.
  void addFile(StringRef Location);
  void clear();

  bool runsCodeToCompile() const override { return true; }
  FunctionDefinition find(const DeclaredFunction &Declared) override;
  std::optional<BoundScalar> bindReflection(CallSite &Call) override;

  bool hasSerDe(StringRef Class) override;
  const SerDe &serDe(StringRef Class) override;
  Link linkToSerDe(StringRef Class) const;

private:
  class JavaFunction;

  Link linkTo(ArrayRef<std::string> Paths, StringRef Class, std::string Subject) const;
  bool isAmong(const ResolvedJars &Found, StringRef Class) const;
  Error missingClass(ErrorMsg Code, std::string Message, const ResolvedJars &Found,
                     StringRef Class) const;

  const JarPolicy &Policy;
  SessionView Session;
  SessionJars Jars;
  std::vector<std::string> FilesOfFunctions;
  mutable std::mutex MakingDirectory;
  mutable std::shared_ptr<const TaskDirectory> Directory;
  /// By their names, classes and the stamps of their JARs.
  std::map<std::string, std::unique_ptr<JavaFunction>> Functions;
};

} // namespace hivec::jvm
