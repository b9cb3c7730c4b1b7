// Java code runs on hivec's own threads, each of which is attached to the JVM at its first call.
//
// Java has one default zone for the process, and Hive 2's dates and timestamps are read in it. So
// the calls of sessions with different zones take turns.
#include "Jvm/Machine.h"

#include "Basic/Error.h"
#include "Java/DateTime.h"
#include "Jvm/Launch.h"
#include "Jvm/Wire.h"

#include <llvm/ADT/ScopeExit.h>

#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

namespace hivec::jvm {
namespace {

constexpr std::chrono::milliseconds WatchInterval(50);

/// A thread's place in the JVM.
class Attachment {
public:
  explicit Attachment(const Launched &Jvm) : Jvm(Jvm), Java(Jvm.Vm->attachAsDaemon()) {
    if (!Java)
      throw std::bad_alloc();
    jni::Object Local = Java->callStatic(Jvm.Bridge, Jvm.CurrentThread, nullptr);
    Java->clearException();
    Thread = Java->newGlobal(Local);
  }
  Attachment(const Attachment &) = delete;
  ~Attachment() {
    Java->deleteGlobal(Thread);
    Jvm.Vm->detach();
  }

  /// Empty when the bridge could not even describe a failure, as when it was stopped.
  StringRef exchange(StringRef Bytes) const {
    jni::Value Buffer{Java->newDirectBuffer(Bytes.data(), int64_t(Bytes.size()))};
    jni::Object Reply =
        Buffer.Reference ? Java->callStatic(Jvm.Bridge, Jvm.Call, &Buffer) : nullptr;
    bool HasThrown = Java->hasException();
    Java->clearException();
    const char *Address = HasThrown || !Reply ? nullptr : Java->addressOf(Reply);
    Java->deleteLocal(Buffer.Reference);
    Java->deleteLocal(Reply);
    return Address ? StringRef(Address + sizeof(uint32_t), llvm::support::endian::read32le(Address))
                   : "";
  }

  const Launched &Jvm;
  jni::Environment *const Java;
  jni::Object Thread;
  const TimeZone *Zone = nullptr; ///< Which Hive's classes keep for each thread.
};

thread_local std::optional<Attachment> OwnAttachment;

class EmbeddedMachine final : public Machine {
public:
  explicit EmbeddedMachine(StringRef ClassPath)
      : ClassPath(ClassPath), Jvm(launch(findInstallation(ClassPath))) {
    std::thread([this] { watch(); }).detach();
  }

  StringRef call(const Request &Message, const TimeZone &Zone,
                 const std::atomic<bool> &Cancelled) override {
    if (OwnAttachment && OwnAttachment->Zone && OwnAttachment->Zone != &Zone)
      OwnAttachment.reset();
    attachment().Zone = &Zone;
    auto Entry = enter(Zone, Cancelled);
    StringRef Reply = attachment().exchange(Message.Bytes);
    if (leave(Entry).Interruptions == 0)
      return Reply;
    OwnAttachment.reset(); // With it goes an interruption that has not arrived yet.
    failAsCancelled();
  }

  StringRef callPlainly(const Request &Message) override {
    return attachment().exchange(Message.Bytes);
  }

  const std::string ClassPath;

private:
  struct RunningCall {
    jni::Object Thread;
    const std::atomic<bool> *Cancelled;
    int32_t Interruptions = 0;
  };
  using CallEntry = std::list<RunningCall>::iterator;

  [[noreturn]] static void failAsCancelled() {
    fail(ErrorMsg::CANCELLED, "the statement was cancelled");
  }

  Attachment &attachment() { return OwnAttachment ? *OwnAttachment : OwnAttachment.emplace(Jvm); }

  CallEntry enter(const TimeZone &Zone, const std::atomic<bool> &Cancelled) {
    std::unique_lock Lock(Mutex);
    while (!Cancelled && CurrentZone != &Zone && !Running.empty())
      Idle.wait_for(Lock, WatchInterval);
    if (Cancelled)
      failAsCancelled();
    if (CurrentZone != &Zone) {
      std::string Id = Zone.idAt(std::time(nullptr));
      if (!Reply(callPlainly(Request(Verb::SetZone).text(Id))).flag())
        fail(ErrorMsg::JAVA_UNAVAILABLE, "this Java does not know the time zone '{}'", Id);
      CurrentZone = &Zone;
    }
    return Running.insert(Running.end(), {attachment().Thread, &Cancelled});
  }

  RunningCall leave(CallEntry Entry) {
    std::lock_guard Lock(Mutex);
    RunningCall Ended = *Entry;
    Running.erase(Entry);
    if (Running.empty())
      Idle.notify_all();
    return Ended;
  }

  /// The bridge interrupts a cancelled call, and says when the time has come to stop it.
  [[noreturn]] void watch() {
    jni::ToolInterface *Tools = nullptr;
    while (true) {
      std::this_thread::sleep_for(WatchInterval);
      std::lock_guard Lock(Mutex);
      for (RunningCall &Call : Running) {
        jni::Environment *Java = *Call.Cancelled ? Jvm.Vm->attachAsDaemon() : nullptr;
        if (!Java)
          continue;
        if (!Tools && (Tools = Jvm.Vm->tools()))
          Tools->allowStopping();
        jni::Value Args[] = {{Call.Thread}, {.Integer = ++Call.Interruptions}};
        jni::Object Exception = Java->callStatic(Jvm.Bridge, Jvm.Interrupt, Args);
        Java->clearException();
        if (Exception && Tools)
          Tools->stop(Call.Thread, Exception);
        Jvm.Vm->detach();
      }
    }
  }

  const Launched Jvm;
  std::mutex Mutex;
  std::condition_variable Idle;
  std::list<RunningCall> Running;
  const TimeZone *CurrentZone = nullptr;
};

} // namespace

Machine &Machine::get(StringRef ClassPath) {
  static std::mutex Starting;
  static EmbeddedMachine *Started = nullptr; // A JVM lasts as long as its process.
  std::lock_guard Lock(Starting);
  if (!Started)
    Started = new EmbeddedMachine(ClassPath);
  if (Started->ClassPath != ClassPath)
    fail(ErrorMsg::INVALID_SETTING,
         "hivec.java.classpath cannot change once the JVM has started, when it was '{}'",
         Started->ClassPath);
  return *Started;
}

} // namespace hivec::jvm
