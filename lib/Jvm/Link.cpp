#include "Jvm/Link.h"

#include "Jvm/ClassIndex.h"
#include "Jvm/SessionView.h"
#include "Jvm/TaskDirectory.h"
#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::jvm {

/// In the order of the kinds in bridge/Failure.java.
static constexpr ErrorMsg CodesOfFailures[] = {
    ErrorMsg::FUNCTION_FAILED,       ErrorMsg::INVALID_ARGUMENT, ErrorMsg::INVALID_ARGUMENT_LENGTH,
    ErrorMsg::INVALID_ARGUMENT_TYPE, ErrorMsg::UNKNOWN_CLASS,    ErrorMsg::INVALID_FUNCTION,
    ErrorMsg::JAVA_UNAVAILABLE,      ErrorMsg::OUT_OF_MEMORY,    ErrorMsg::NOT_IMPLEMENTED};

static void writeSession(Request &Message, const SessionView &Session) {
  auto WriteAll = [&](const auto &Values) {
    Message.count(std::distance(Values.begin(), Values.end()));
    for (const auto &[Name, Value] : Values)
      Message.text(Name).text(Value);
  };
  WriteAll(llvm::make_filter_range(
      Session.Conf.values(), [&](const auto &Entry) { return !Session.Conf.hides(Entry.first); }));
  const StatementFacts &Facts = Session.Statement;
  WriteAll(Facts.Variables);
  std::string Start;
  Conventions Rules(Session.Conf);
  printWallTime(Start, WallTime::split(Rules.sessionZone().toWall(Facts.Start)), Rules);
  Message.text(Facts.Database).text(Facts.User).text(Start).count(Facts.Files.size());
  for (const std::string &File : Facts.Files)
    Message.text(File);
}

Link::Link(ArrayRef<std::string> Jars, StringRef Class, std::string Subject,
           const SessionView &Session)
    : Jvm(Machine::get(Session.Conf.get(setting::HivecJavaClasspath))), Subject(std::move(Subject)),
      Rules(Session.Conf), Cancelled(Session.Cancelled) {
  Request Opening(Verb::OpenLoader);
  std::string Stamps;
  Opening.count(Jars.size());
  for (const std::string &Jar : Jars) {
    Opening.text(Jar);
    Stamps += stampOf(Jar);
  }
  Reply Loader = send(Opening.text(Stamps));
  uint32_t Handle = Loader.count();
  if (Loader.flag()) // Its Hive is 3 or later.
    Clock = WriterClock::ofWallTimes(/*IsProleptic=*/true);

  Request Common(Verb::Describe);
  writeSession(Common.count(Handle), Session);
  Preamble = Common.text(Class).Bytes.substr(sizeof(Verb)).str();
}

Request Link::about(Verb Action) const {
  Request Message(Action);
  Message.Bytes += Preamble;
  return Message;
}

Reply Link::send(const Request &Message) const {
  if (Message.Bytes.size() > INT32_MAX)
    fail(ErrorMsg::LIMIT_EXCEEDED, Range, "{} cannot be given more than 2 GB at once", Subject);
  StringRef Bytes;
  auto Call = [&] { Bytes = Jvm.call(Message, Rules.sessionZone(), Cancelled); };
  Directory ? Directory->runIn(Call) : Call();
  Reply Answer(Bytes);
  if (Answer.flag())
    return Answer;
  ErrorMsg Code = CodesOfFailures[Answer.count()];
  JavaFailure Failure(Code, Range, fmt::format("{} {}", Subject, Answer.text()));
  for (uint32_t Left = Answer.count(); Left != 0; --Left)
    Failure.note(Answer.text().str());
  if (Answer.flag())
    Failure.Position = Answer.count();
  throw JavaFailure(Failure);
}

Instance::Instance(std::shared_ptr<const Link> Of, const Request &Opening,
                   function_ref<void(Reply &)> Read)
    : Class(std::move(Of)) {
  Reply Answer = Class->send(Opening);
  Handle = Answer.count();
  try {
    if (Read)
      Read(Answer);
  } catch (...) {
    release();
    throw;
  }
}

Instance::~Instance() { release(); }

void Instance::release() const noexcept {
  try {
    Class->Jvm.callPlainly(request(Verb::Release));
  } catch (const std::exception &) { // NOLINT(bugprone-empty-catch): it then stays in the JVM.
  }
}

} // namespace hivec::jvm
