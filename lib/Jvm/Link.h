// A statement's way to one Java class, and to the instances of it that live in the bridge.
#pragma once

#include "Jvm/Machine.h"
#include "Jvm/Wire.h"
#include "Storage/WriterClock.h"

namespace hivec::jvm {

class TaskDirectory;
struct SessionView;

/// What the bridge reports. Position is an argument's or a record's, where one is at fault.
struct JavaFailure : Error {
  using Error::Error;

  std::optional<size_t> Position;
};

/// Thread-safe.
class Link {
public:
  /// Starts the JVM if need be. Subject is how messages name the class.
  Link(ArrayRef<std::string> Jars, StringRef Class, std::string Subject,
       const SessionView &Session);

  /// A request about the class, in its session.
  Request about(Verb Action) const;
  /// Throws JavaFailure for what Java throws.
  Reply send(const Request &Message) const;

  // Values, with dates and timestamps as the JVM's version of Hive counts them, and back.
  VectorPtr toJava(const VectorPtr &Values, size_t Rows) const {
    return Clock.toFile(Values, Rows, Rules);
  }
  VectorPtr fromJava(const VectorPtr &Values) const {
    return Clock.fromFile(Values, Values->size(), Rules);
  }

  Machine &Jvm;
  SourceRange Range;                              ///< Of failures.
  std::shared_ptr<const TaskDirectory> Directory; ///< Null: the process's own.

private:
  std::string Subject, Preamble;
  Conventions Rules;
  WriterClock Clock;
  const std::atomic<bool> &Cancelled;
};

/// An object in the bridge, which is closed and forgotten with this. One thread at a time uses it.
class Instance {
public:
  /// Sends Opening. Read gets the rest of the reply.
  Instance(std::shared_ptr<const Link> Class, const Request &Opening,
           function_ref<void(Reply &)> Read = nullptr);
  Instance(const Instance &) = delete;
  ~Instance();

  Request request(Verb Action) const { return std::move(Request(Action).count(Handle)); }
  Reply send(const Request &Message) const { return Class->send(Message); }

private:
  void release() const noexcept;

  std::shared_ptr<const Link> Class;
  uint32_t Handle;
};

} // namespace hivec::jvm
