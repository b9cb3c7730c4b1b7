#include "Jvm/Link.h"

#include "Basic/Settings.h"
#include "Jvm/ClassIndex.h"
#include "Jvm/TaskDirectory.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::jvm {

/// In the order of the kinds in bridge/Failure.java.
static constexpr ErrorMsg CodesOfFailures[] = {
    ErrorMsg::FUNCTION_FAILED,       ErrorMsg::INVALID_ARGUMENT, ErrorMsg::INVALID_ARGUMENT_LENGTH,
    ErrorMsg::INVALID_ARGUMENT_TYPE, ErrorMsg::UNKNOWN_CLASS,    ErrorMsg::INVALID_FUNCTION,
    ErrorMsg::JAVA_UNAVAILABLE,      ErrorMsg::OUT_OF_MEMORY,    ErrorMsg::NOT_IMPLEMENTED};

Link::Link(ArrayRef<std::string> Jars, StringRef Class, std::string Subject, const Settings &Conf,
           const std::atomic<bool> &Cancelled)
    : Jvm(Machine::get(Conf.get(setting::HivecJavaClasspath))), Subject(std::move(Subject)),
      Rules(Conf), Cancelled(Cancelled) {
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
  Common.count(Handle).text(Class);
  auto Shown = llvm::make_filter_range(Conf.values(),
                                       [&](const auto &Entry) { return !Conf.hides(Entry.first); });
  Common.count(std::distance(Shown.begin(), Shown.end()));
  for (const auto &[Name, Value] : Shown)
    Common.text(Name).text(Value);
  Preamble = Common.Bytes.substr(sizeof(Verb));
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
